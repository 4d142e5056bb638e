import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.move_text import BlowMove
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.wording.moves import blow_reason
from ls_sheet.wording.quick_moves import readings

MAGE = Character(
    name="Ysolde",
    hit_points=20,
    counters=(Counter("Mana", 5, 12), Counter("Pièces d’or", 30)),
    items=(Item("Potion de soin", 2), Item("Manuscrit")),
)


def test_the_reason_for_a_blow_tells_a_players_protection_but_not_an_npcs():
    mail = (Item("Cotte", place="worn", protection=3),)
    player, npc = (Character(name="A", kind=kind, items=mail) for kind in ("player", "npc"))
    assert blow_reason(player, BlowMove("9"), "hache") == "hache, blow of 9 − protection (3)"
    assert blow_reason(npc, BlowMove("9"), "hache") == "hache"


@pytest.mark.parametrize(
    ("text", "moves", "reason", "new"),
    [
        ("pv +1d6+2 potion", [("Hit points", "+1d6+2")], "potion", ()),
        ("mana -2, fat +1 rituel", [("mana", "-2"), ("Fatigue", "+1")], "rituel", ()),
        ("mana -2 sort, raté", [("Mana", "-2")], "sort, raté", ()),
        ("-12 po 5 pa auberge", [("po", "-12"), ("pa", "-5")], "auberge", ("pa",)),
        ("+3 pièces d'or du baron", [("pièces d'or", "+3")], "du baron", ()),
    ],
)
def test_a_line_is_read_as_its_moves_and_their_reason(text, moves, reason, new):
    reading = readings(text, MAGE)[0]
    assert [(each.name, each.amount) for each in reading.moves] == moves
    assert (reading.reason, reading.new_counters) == (reason, new)


@pytest.mark.parametrize(
    ("text", "problem"),
    [("pv -1, man -2", "could be any of"), ("pv -1, mna -2", "Did you mean"), ("12 po", "in front")],
)
def test_a_list_is_never_made_in_part(text, problem):
    with pytest.raises(UserError) as refusal:
        readings(text, MAGE)
    assert problem in str(refusal.value.problems[0])
