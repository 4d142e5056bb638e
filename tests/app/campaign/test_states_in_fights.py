"""What turns and rounds do to states: skipping, durations, poison and terror."""

import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.journal.events import Deed, entry_kind
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.states import new_state
from ls_sheet.wording.rolls import title
from tests.app.campaign.test_fight import BRAN, CELIA, FIRST, SECOND, Table, at_the_bridge
from tests.fighters import write_sides

POISON = State("custom", 2, name="Poison", each_round="pv -3")
BLESSED = State("custom", 1, 2, name="Béni")
VEGA, ROVER = "players/Véga.json", "Rôdeur.json"


@pytest.fixture
def table(opened, tmp_path):
    """It is Célia's turn, then come Garde 1, Bran and Garde 2."""
    table = at_the_bridge(opened, tmp_path)
    table.fight.next_turn()
    return table


def states(table, link):
    return {state.name or state.kind: state.value for state in table.sheet(link).states}


@pytest.mark.parametrize("kind", ["paralysed", "unconscious"])
def test_a_turn_that_is_skipped_counts(table, kind):
    table.fight.give_state([FIRST], State(kind, 2))
    table.fight.give_state([SECOND], State(kind))
    assert table.pass_turns(5) == [(1, BRAN), (2, CELIA), (2, BRAN), (3, CELIA), (3, FIRST)]


def test_when_all_are_paralysed_each_press_counts_one_turn(table):
    table.fight.give_state(table.fight.links, State("paralysed", 1))
    assert table.pass_turns(2) == [(1, FIRST), (2, FIRST)]


def test_a_state_for_one_round_lasts_through_its_bearers_next_turn(table):
    table.pass_turns(2)
    table.fight.give_state([CELIA, BRAN, SECOND], BLESSED)
    seen = []
    for _ in range(6):
        seen.append("".join(link[-6] for link in (CELIA, BRAN, SECOND) if states(table, link)))
        table.fight.next_turn()
    # The last letters of Célia, Bran and Garde 2, from Bran's own turn on.
    assert seen == ["an2", "an2", "an", "n", "n", ""]


def test_a_state_renewed_in_its_last_turn_lasts_again(table):
    for _ in range(2):
        table.fight.give_state([CELIA], BLESSED)
        table.pass_turns(4)
        assert states(table, CELIA) == {"Béni": 2}


def test_having_defended_ends_with_the_round_and_with_the_fight(table):
    table.fight.give_state([FIRST], new_state("defended", -3))
    table.pass_turns(3)
    assert states(table, FIRST)
    table.fight.next_turn()
    assert not states(table, FIRST)
    table.fight.give_state([FIRST], new_state("defended", -3))
    table.fight.end()
    assert not states(table, FIRST)


def test_poison_wounds_once_a_round_whatever_the_mj_does_with_the_turn(table):
    table.fight.give_state([BRAN], POISON)
    table.pass_turns(2)
    table.undo()
    assert table.wounds(BRAN) == [0]
    table.pass_turns(2)
    table.fight.give_turn(BRAN)
    assert table.wounds(BRAN) == [3]
    table.pass_turns(9)
    assert (table.wounds(BRAN), states(table, BRAN)) == ([6], {})
    lines = [
        each for each in table.workspace.journal.entries if isinstance(each, Deed) and not each.withdrawn
    ]
    assert [each.name for each in lines] == ["Poison"] * 2


def test_poison_acts_again_in_the_same_round_of_another_fight(table):
    table.fight.give_state([FIRST], replace(POISON, turns=None))
    table.fight.next_turn()
    key = table.fight.encounter.id
    table.fight.end()
    table.fight.choose(key)
    table.pass_turns(2)
    assert table.wounds(FIRST) == [6]


def test_two_computers_that_pass_the_same_turn_wound_once(table, opened, tmp_path):
    table.fight.give_state([BRAN], POISON)
    table.fight.next_turn()
    table.workspace.flush()
    other = Table(opened(CampaignWorkspace, shutil.copytree(table.workspace.folder, tmp_path / "portable")))
    for each in (other, table):
        each.fight.next_turn()
        each.workspace.flush()
    other.workspace.characters.edit_each("", [BRAN], lambda sheet: with_criterion_moved(sheet, "health", 1))
    other.workspace.flush()
    shutil.copy(other.workspace.folder / BRAN, table.workspace.folder / BRAN)
    table.workspace.characters.get(BRAN).file.poll()
    assert table.wounds(BRAN) == [3 + 1]


def test_whom_the_poison_fells_is_skipped_and_a_list_that_does_not_fit_is_named(table):
    table.fight.give_state([FIRST], replace(POISON, each_round="pv -8"))
    table.fight.give_state([BRAN], replace(POISON, name="Sangsue", each_round="mana -1"))
    assert table.pass_turns(1) == [(1, BRAN)]
    assert [text.partition(":")[0] for text in table.refusals] == ["Sangsue"]


def test_a_secret_poison_leaves_a_secret_line(table):
    table.fight.give_state([FIRST], replace(POISON, secret=True))
    table.fight.next_turn()
    assert table.wounds(FIRST) == [3] and table.workspace.journal.entries[0].secret


def test_outside_a_fight_a_turn_passes_for_everyone(table):
    table.fight.end()
    table.fight.give_state([BRAN, FIRST], POISON)
    for _ in range(3):
        table.workspace.next_turn()
    assert table.wounds(BRAN, FIRST) == [6, 6]


@pytest.fixture
def hold(opened, tmp_path):
    """Véga, whose moral is 60, against a terrifying foe."""
    links = write_sides(tmp_path / "soute", {"Véga": "vega"}, {"Rôdeur": "rodeur"})
    table = Table(opened(CampaignWorkspace, tmp_path / "soute"))
    table.fight.create("La soute", links)
    return table


def moral_rolls(table):
    return [each for each in table.workspace.journal.rolls if each.action == "moral" and not each.withdrawn]


def test_each_round_brings_one_terror_test_which_undo_takes_back(hold):
    hold.pass_turns(3)
    assert [(each.who, title(each)) for each in moral_rolls(hold)] == [("Véga", "Moral · Terror")] * 2
    assert not any(each.subject for each in moral_rolls(hold)), "The journal stores no translated word."
    assert [entry_kind(each).endswith("round") for each in hold.workspace.journal.entries[:4]] == [
        False,
        True,
    ] * 2
    assert states(hold, VEGA).keys() & {"terror_streak", "no_attack"}
    for _ in range(3):
        hold.undo()
    assert not moral_rolls(hold) and not states(hold, VEGA)


def test_with_real_dice_the_test_waits_and_the_streak_ends_with_the_terror(hold):
    hold.workspace.roller.set_real_dice(True)
    seen = []
    for face in (59, 64, 70, 1):
        hold.pass_turns(2)
        assert hold.fight.terror_due == [VEGA]
        hold.fight.roll_terror([face])
        seen.append(states(hold, VEGA))
    assert seen == [{"terror_streak": 5}, {"terror_streak": 10}, {"no_attack": 0}, {"terror_streak": 5}]
    hold.fight.set_aside([ROVER], True)
    hold.fight.next_turn()
    assert not hold.fight.terror_due and not states(hold, VEGA)


def test_a_terror_scene_keeps_its_own_tests(hold):
    scenes = hold.workspace.scenes
    scenes.play_round(scenes.start(SCENES["terror"], [member_of(hold.sheet(VEGA), VEGA)], {}).id, [1])
    hold.pass_turns(3)
    assert (len(moral_rolls(hold)), states(hold, VEGA)) == (1, {"terror_streak": 5})
