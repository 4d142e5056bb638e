"""What a played evening leaves for its summary and its recap."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.journal.events import FightEnded
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.throws import DAMAGE, Thrown
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.edits import with_criterion
from tests.fighters import next_round
from tests.public_forms import recap_of, summary_of

MAELLE, FIRST, SECOND = "players/Maëlle.json", "Garde 1.json", "Garde 2.json"


@pytest.fixture
def table(open_campaign):
    """Maëlle has begun to fight two guards."""
    workspace = open_campaign()
    workspace.characters.edit_each("", [MAELLE, FIRST, SECOND], lambda sheet: replace(sheet, hit_points=40))
    workspace.fight.create("La trahison du duc", [MAELLE, FIRST, SECOND])
    workspace.fight.next_turn()
    return workspace


def fell(table, link):
    table.characters.get(link).edit("", lambda sheet: with_criterion(sheet, "health", value=sheet.hit_points))


def journal(table):
    return list(table.journal.entries)[::-1]


def ending(table):
    table.fight.end()
    (found,) = (each for each in journal(table) if isinstance(each, FightEnded))
    return found


def test_a_victory_says_who_fell_and_who_fled(table):
    fell(table, FIRST)
    table.fight.give_state([SECOND], State("fleeing"))
    table.fight.end()
    result = "Fight against Garde ×2: victory in 1 round. Out of the fight: Garde 1. Fled: Garde 2."
    assert summary_of(journal(table)).splitlines()[3:] == [f"- {result}"]
    full = recap_of(journal(table))
    assert "- Garde 2 – Fleeing\n" in full and full.endswith(result) and "duc" not in full


def test_undoing_the_end_withdraws_it(table):
    ending(table)
    table.undo_stack.undo()
    assert summary_of(journal(table)).endswith("- Fight against Garde ×2: 1 round.")


@pytest.mark.parametrize("turns_between", [0, 3])
@pytest.mark.parametrize(("losers", "result"), [((FIRST, SECOND), "victory"), ((MAELLE,), "defeat")])
def test_a_fight_that_is_never_ended_has_the_result_that_ending_it_gives(
    table, losers, result, turns_between
):
    for link in losers:
        fell(table, link)
        for _ in range(turns_between):
            table.fight.next_turn()
    unended = summary_of(journal(table))
    table.fight.end()
    assert f"Fight against Garde ×2: {result} in" in unended and unended == summary_of(journal(table))


def test_a_fight_that_is_never_ended_is_not_won_while_a_foe_is_back_up(table):
    fell(table, FIRST)
    table.fight.give_state([SECOND], State("unconscious"))
    assert "victory" in summary_of(journal(table))
    table.fight.end_state([SECOND], State("unconscious"))
    assert "victory" not in summary_of(journal(table))


def test_a_foe_who_joins_in_the_last_round_counts(table):
    table.fight.set_aside([SECOND], True)
    next_round(table.fight)
    table.fight.set_aside([SECOND], False)
    fell(table, FIRST)
    assert "Fight against Garde ×2: 2 rounds." in summary_of(journal(table))
    assert "Into the fight: Garde 2" in recap_of(journal(table))
    table.undo_stack.undo()
    table.undo_stack.undo()
    assert "Fight against Garde 1: 2 rounds." in summary_of(journal(table))


def test_a_foe_who_changes_sides_in_the_last_round_counts_and_keeps_his_public_name(table):
    table.characters.get(SECOND).edit("", lambda sheet: replace(sheet, public_name="Ombre"))
    next_round(table.fight)
    table.fight.set_side([SECOND], "party")
    fell(table, FIRST)
    assert "Fight against Garde 1: victory" in summary_of(journal(table))
    assert "Into the fight: Ombre 2" in recap_of(journal(table))


def test_a_defeat_and_a_bystander(table):
    table.fight.set_side([SECOND], "neutral")
    fell(table, MAELLE)
    found = ending(table)
    assert (found.outcome, found.foes, len(found.fallen)) == ("loss", ("Garde 1",), 1)


def test_whoever_is_helped_up_had_fallen_all_the_same(table):
    fell(table, FIRST)
    table.characters.get(FIRST).edit("", lambda sheet: with_criterion(sheet, "health", value=0))
    table.fight.end()
    assert summary_of(journal(table)).endswith("broken off after 1 round. Out of the fight: Garde 1.")


def test_the_end_holds_no_secret_fall_flight_name_or_reinforcement(table):
    table.characters.get(FIRST).edit("", lambda sheet: replace(sheet, public_name="Ombre"))
    table.secrecy.set_rolling(True)
    fell(table, FIRST)
    table.fight.give_state([FIRST], State("fleeing"))
    table.secrecy.set_rolling(False)
    table.fight.set_aside([SECOND], True)
    found = ending(table)
    assert (found.outcome, found.foes, found.fallen, found.fled) == ("", ("Ombre 1",), (), ())
    assert "Garde" not in recap_of(journal(table)) and "Fleeing" not in recap_of(journal(table))


def test_states_are_told_without_an_npcs_figures_and_withdrawn_with_their_line(table):
    table.fight.give_state([FIRST, MAELLE], State("custom", name="Aveuglé", value=-7))
    table.fight.give_state([SECOND], State("immune"))
    told = recap_of(journal(table))
    assert "Garde 1" in told and "Aveuglé" in told and "Immune" not in told
    assert not any("Garde 1" in line and "7" in line for line in told.splitlines())
    table.chronicle.set_withdrawn([table.journal.entries[0].id], True)
    assert not table.characters.sheet(SECOND).states


def test_an_encounter_that_never_began_has_no_end(open_campaign):
    workspace = open_campaign()
    workspace.fight.create("Plus tard", [MAELLE, FIRST])
    workspace.fight.end()
    assert not workspace.journal.entries


def test_an_npcs_critical_matters_only_if_it_hurt():
    def blow(weapon, damage):
        throws = (Thrown(1, "Garde"), Thrown(damage, "Garde", role=DAMAGE, plain_total=damage, protection=0))
        names = {"who": "Garde", "others": ("Bran",), "npcs": ("Garde",), "unseen": ()}
        return Roll(action="attack", subject=weapon, outcome="critical", throws=throws, **names)

    told = summary_of([blow("Dague", 0), blow("Hache", 9)])
    assert "Hache: Critical, 9 damage" in told and "Dague" not in told
