"""Several moves on several sheets as one line of the journal, and one undo step."""

from functools import partial

import pytest

from ls_sheet.rules.journal.events import Deed, Effect
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.wording.entries import entry_words
from tests.public_forms import public
from tests.stress.computers import Table


@pytest.fixture
def table(qapp, tmp_path):
    table = Table(tmp_path)
    yield table
    table.close()


def fireball(computer, *names, cause=""):
    """The first is tired by it, and the others are wounded."""
    chronicle = computer.workspace.chronicle
    with computer, chronicle.caused_by(cause), chronicle.as_one("Boule de feu"):
        for name, key in zip(names, ("fatigue", "health", "health"), strict=False):
            computer.sheet(name).edit("", partial(with_criterion_moved, key=key, by=3))


def totals(computer, *names):
    with computer:
        sheets = [computer.sheet(name).value for name in names]
    return [sheet.difficulty.fatigue.value + sheet.difficulty.health.value for sheet in sheets]


def standing(computer):
    return [each for each in computer.journal() if not each.withdrawn]


def test_moves_on_two_sheets_are_one_line_for_everyone_and_one_undo_step(table):
    fireball(table.mj, "Maëlle", "Bran")
    table.sync()
    for computer in table.everyone:
        (words,) = map(entry_words, standing(computer))
        assert (words.title, words.figures) == ("Boule de feu", "Maëlle: Fatigue +3 · Bran: +3 wounds")
    for act, total, count in (
        (table.mj.workspace.undo_stack.undo, 0, 0),
        (table.mj.workspace.undo_stack.redo, 3, 1),
    ):
        with table.mj:
            act()
        assert (totals(table.mj, "Maëlle", "Bran"), len(standing(table.mj))) == ([total] * 2, count)


@pytest.mark.parametrize("withdrawn", [0, 1])
def test_a_hidden_npcs_share_is_a_secret_line_that_is_withdrawn_with_the_rest(table, withdrawn):
    fireball(table.mj, "Maëlle", "Garde", "Bran")
    table.sync()
    lines = standing(table.mj)
    assert [(each.names(), each.secret) for each in lines] == [
        (("Maëlle", "Bran"), False),
        (("Garde",), True),
    ]
    assert b"Garde" not in table.players[0].shared_bytes()
    with table.mj:
        table.mj.workspace.chronicle.set_withdrawn([lines[withdrawn].id], True)
    assert (totals(table.mj, "Maëlle", "Garde", "Bran"), standing(table.mj)) == ([0, 0, 0], [])


def test_of_an_npc_on_stage_players_learn_only_that_it_is_wounded(table):
    with table.mj:
        table.mj.workspace.stage.set_shown(["Garde.json"], True)
    fireball(table.mj, "Maëlle", "Garde")
    assert [type(public(each)) for each in standing(table.mj)] == [Deed, Effect]


def test_a_deed_with_one_cause_on_two_computers_stands_once(table):
    for computer in table.everyone[:2]:
        fireball(computer, "Maëlle", "Maëlle", cause="round 2")
    table.sync()
    assert [(totals(each, "Maëlle"), len(standing(each))) for each in table.everyone[:2]] == [([6], 1)] * 2
