"""A list of moves on open sheets: one undo step, and one line with its dice."""

import pytest
from msgspec.structs import replace

from ls_sheet.app import quick_line
from ls_sheet.app.rolling.moves import make_moves
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.public import public_entry
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.wording.entries import entry_words


@pytest.fixture
def mage(player):
    document = player.characters.documents[0]
    counters = (Counter("Mana", 5, 12), Counter("po", 20))
    document.edit_without_undo(
        lambda sheet: with_criterion(
            replace(sheet, hit_points=20, counters=counters, states=()), "health", value=8
        )
    )
    return document


def figures(document):
    sheet = document.value
    return (
        sheet.difficulty.health.value,
        sheet.counters[0].value,
        [each.name or each.kind for each in sheet.states],
    )


def test_a_list_is_one_line_with_its_roll_and_one_undo_step(player, mage):
    make_moves(player.roller, "Élixir", "pv +1d6+1, mana +2d6, +Béni +2, +à terre", [mage], faces=[4, 6, 6])
    assert figures(mage) == (3, 12, ["Béni", "knocked_down"])
    (line,) = player.journal.entries
    told = entry_words(public_entry(line).line)
    assert told.verdict == "−5 wounds" and told.figures.startswith("Mana +7, Béni +2, Knocked down, 1D6")
    assert [each.faces for each in line.throws] == [[4], [6, 6]]
    player.undo_stack.undo()
    assert figures(mage) == (8, 5, [])


def test_withdrawing_the_line_takes_back_its_moves_and_its_states(player, mage):
    make_moves(player.roller, "Prière", "+Béni +1", [mage])
    make_moves(player.roller, "Grande prière", "pv -2, +Béni +3", [mage])
    player.chronicle.set_withdrawn([player.journal.entries[0].id], True)
    assert figures(mage) == (8, 5, ["Béni"]) and mage.value.states[0].value == 1


def test_the_sign_applies_to_all_the_dice_and_healing_never_wounds(player, mage):
    make_moves(player.roller, "Poison", "pv -1d4+2, pv +1d4-3", [mage], faces=[3, 1])
    assert figures(mage)[0] == 13


@pytest.mark.parametrize(("text", "error"), [("pv +2, Flux -1", UserError), ("mana -1, pv +2d6", FaceNeeded)])
def test_a_list_that_cannot_be_made_changes_nothing(player, mage, text, error):
    with pytest.raises(error):
        make_moves(player.roller, "Sort", text, [mage], faces=[3] if error is FaceNeeded else None)
    assert figures(mage) == (8, 5, []) and not player.journal.entries


def test_one_cause_moves_a_tally_once(player, mage):
    for _ in range(2):
        make_moves(player.roller, "Poison", "pv -2", [mage], cause="poison, round 3")
    assert figures(mage)[0] == 10


def test_coins_move_their_counters_and_offer_to_create_the_others(player, mage):
    meaning = quick_line.meanings(player, "+12 po 5 pa butin", mage, [])[0]
    assert meaning.label == "Create the counter pa  ·  po: 20 → 32  ·  pa: 0 → 5  ·  butin"
    quick_line.apply_move(player, meaning)
    assert [(each.name, each.value) for each in mage.value.counters[1:]] == [("po", 32), ("pa", 5)]
    assert [each.comment for each in player.journal.entries] == ["butin"]
    player.undo_stack.undo()
    assert [(each.name, each.value) for each in mage.value.counters[1:]] == [("po", 20)]
