from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.quick_moves import TypedMove, typed_blow


def test_the_reason_for_a_blow_tells_a_players_protection_but_not_an_npcs():
    mail = (Item("Cotte", place="worn", protection=3),)
    player, npc = (Character(name="A", kind=kind, items=mail) for kind in ("player", "npc"))
    assert typed_blow("coup 9 hache", player).reason == "hache, blow of 9 − protection (3)"
    assert typed_blow("coup 9 hache", npc) == TypedMove("health", "+6", "hache")
