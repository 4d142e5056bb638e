"""Nothing that the MJ does in secret reaches the players' screen or the recap."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.sheet.character import State
from tests.app.campaign.test_fight import BRAN, FIRST, SECOND, Table, at_the_bridge
from tests.fighters import next_round
from tests.public_forms import recap_of

POISONED = State("custom", name="Poison", value=-2, turns=3)


@pytest.fixture
def table(opened, tmp_path):
    table = at_the_bridge(opened, tmp_path)
    table.fight.next_turn()
    return table


def wound(table, link, amount, secret=False):
    table.workspace.secrecy.set_rolling(secret)
    table.wound(link, amount)
    table.workspace.secrecy.set_rolling(False)
    return table.workspace.journal.entries[0].id


def seen(table, name="Garde 1"):
    return next(each for each in table.fight.public_view().fighters if each.name == name)


def test_a_secret_wound_shows_only_once_it_is_revealed_even_after_a_restart(table, opened):
    before = table.fight.public_view()
    secret = wound(table, FIRST, 6, secret=True)
    wound(table, BRAN, 5, secret=True)
    assert table.fight.public_view() == before
    wound(table, FIRST, 1)
    for number in range(70):
        table.workspace.chronicle.narrate(f"Line {number}")
    table = Table(opened(CampaignWorkspace, table.workspace.folder))
    assert (seen(table).health, seen(table, "Bran").hit_points_left) == ("grazed", 22)
    table.workspace.chronicle.set_secret([secret], False)
    assert seen(table).health == "badly_hurt"


def test_a_wound_that_is_hidden_afterwards_leaves_the_screen_and_undo_takes_nothing_twice(table):
    wound(table, FIRST, 1)
    table.workspace.chronicle.set_secret([wound(table, FIRST, 5)], True)
    assert seen(table).health == "grazed"
    table.undo()
    assert (seen(table).health, table.wounds(FIRST)) == ("grazed", [1])


def test_hit_points_and_healing_given_in_secret_leave_the_word_alone(table):
    wound(table, FIRST, 7)
    wound(table, FIRST, -3, secret=True)
    table.workspace.secrecy.set_rolling(True)
    table.workspace.characters.get(FIRST).edit("Tougher", lambda sheet: replace(sheet, hit_points=40))
    assert seen(table).health == "badly_hurt"


@pytest.mark.parametrize(("moves", "word"), [((2,), "down"), ((-6, 3), "hurt")])
def test_a_public_fall_or_recovery_settles_secret_wounds(table, moves, word):
    wound(table, FIRST, 6, secret=True)
    for amount in moves:
        wound(table, FIRST, amount)
    assert seen(table).health == word


def test_secret_healing_does_not_outlast_the_evening(table):
    wound(table, BRAN, 5)
    wound(table, BRAN, -5, secret=True)
    assert seen(table, "Bran").hit_points_left == 17
    journal = table.workspace.journal
    journal.added.emit([Narration(text="A week later", time="2099-01-01T20:00:00+00:00")])
    assert seen(table, "Bran").hit_points_left == 22


def test_a_state_given_in_secret_is_secret_but_ageing_hides_none(table):
    table.fight.give_state([SECOND], POISONED)
    table.workspace.secrecy.set_rolling(True)
    table.fight.give_state([FIRST], POISONED)
    assert table.sheet(FIRST).states and not seen(table).states
    table.undo()
    assert not table.sheet(FIRST).states and not table.refusals
    next_round(table.fight)
    assert [each.name for each in seen(table, "Garde 2").states] == ["Poison"]


def test_hiding_a_roll_hides_the_state_that_it_left(table):
    roll = table.roll("fright", FIRST, faces=[100])
    table.workspace.chronicle.set_secret([roll.id], True)
    assert not seen(table).states
    table.workspace.chronicle.set_secret([roll.id], False)
    assert [each.kind for each in seen(table).states] == ["fleeing"]
    table.workspace.chronicle.set_secret([roll.id], True)
    table.undo()
    assert not table.sheet(FIRST).states and not table.refusals


def test_what_an_npc_did_while_set_aside_stays_out_of_the_recap_and_off_the_screen(table):
    table.fight.set_aside([SECOND], True)
    table.roll("test", SECOND, skill="Esquive")
    wound(table, SECOND, 2)
    table.roll("test", FIRST, skill="Esquive")
    table.fight.set_aside([SECOND], False)
    recap = recap_of(table.workspace.journal.entries[::-1])
    assert recap.endswith("Into the fight: Garde 2") and recap.count("Garde 2") == 1 and "Garde 1" in recap
    assert [roll.line.who for roll in table.fight.public_view().rolls] == ["Garde 1"]
