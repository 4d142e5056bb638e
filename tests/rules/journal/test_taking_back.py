"""The entries that an edit gives, and what withdrawing each does to the sheet."""

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.journal.events import Move, ScoreRaised
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import sheet_events, with_entry
from ls_sheet.rules.sheet.character import Character, Skill, State
from ls_sheet.rules.sheet.edits import with_criterion_moved, with_entry_changed, with_item_changed
from ls_sheet.rules.sheet.experience import is_ticked, raisable_scores, with_experience_spent, with_tick
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.wording.language import say_error

SHEET = with_ids(
    Character(
        name="Ysolde",
        characteristics={"Force": 9, "Vue": 8},
        skills=(Skill("Armes", 11, None, (Skill("Épée", 9),)), Skill("Nage", 3)),
        action_skills={"acrobatics": 1, "climbing": 2, "lockpicking": 0, "hacking": 0, "Détection": 3},
        hit_points=20,
        counters=(Counter("Or", 30), Counter("XP", 10)),
        items=(Item("Corde"), Item("Flèches", 12)),
    )
)
SCORES = raisable_scores(SHEET)
DAZED, WINDED = State("dazed"), State("winded")


def replayed(sheet, entries, stands):
    for entry in entries:
        sheet = with_entry(sheet, entry, stands)
    return sheet


@pytest.mark.parametrize(
    "after",
    [
        with_criterion_moved(SHEET, "health", 6),
        with_criterion_moved(SHEET, "fatigue", 3),
        replace(SHEET, hit_points=17),
        with_entry_changed(SHEET, "counters", 0, value=18),
        with_item_changed(SHEET, 1, quantity=0),
        *(with_experience_spent(SHEET, score, 2, 10) for score in SCORES),
        *(ticked for score in SCORES if (ticked := with_tick(SHEET, score, True)) != SHEET),
    ],
)
def test_an_edits_entries_take_it_back_and_make_it_again(after):
    entries = sheet_events(SHEET, after)
    assert entries and {(each.who, each.who_id) for each in entries} == {(SHEET.name, SHEET.id)}
    assert replayed(after, entries, stands=False) == SHEET
    assert replayed(SHEET, entries, stands=True) == after


def test_only_the_experience_that_paid_for_a_raise_is_tied_to_it():
    after = with_entry_changed(with_experience_spent(SHEET, SCORES[0], 1, 1), "counters", 0, value=5)
    raised, gold, experience = sheet_events(SHEET, after)
    assert (raised.after - raised.before, gold.cause, experience.cause) == (1, "", raised.id)


def test_a_score_typed_while_experience_is_gained_is_no_raise():
    after = with_entry_changed(with_experience_spent(SHEET, SCORES[0], 1, 0), "counters", 1, value=11)
    assert [type(each) for each in sheet_events(SHEET, after)] == [Move]


def test_a_move_taken_back_stops_at_what_a_sheet_can_hold():
    found = Move(tally="item", tally_id=SHEET.items[0].id, after=5)
    assert with_entry(SHEET, found, False).items[0].quantity == 0
    tougher = Move(tally="hit_points", before=1, after=50)
    assert with_entry(SHEET, tougher, False).hit_points == 1
    assert with_entry(replace(SHEET, hit_points=None), tougher, False).hit_points is None


@pytest.mark.parametrize("entry", [ScoreRaised(name="Vol"), Move(tally="item", name="Vol", tally_id="gone")])
def test_what_has_left_the_sheet_is_named(entry):
    with pytest.raises(UserError) as refusal:
        with_entry(SHEET, entry, False)
    assert "“Vol” is no longer on the sheet of Ysolde" in say_error(refusal.value)


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ({}, [WINDED]),
        ({"gained": (DAZED,)}, [DAZED, WINDED]),
        ({"lost": (WINDED,)}, []),
        ({"gained": (DAZED,), "withdrawn": True}, [WINDED]),
        ({"gained": (DAZED,), "who_id": "someone else"}, [WINDED]),
    ],
)
def test_a_withdrawn_roll_leaves_the_states_that_a_later_roll_has_settled(later, left):
    blank = Roll(action="blast", outcome="failure", who_id=SHEET.id)
    roll, dazed = replace(blank, gained=(DAZED,), lost=(WINDED,)), replace(SHEET, states=(DAZED,))
    assert list(with_entry(dazed, roll, False, [replace(blank, **later)]).states) == left


@pytest.mark.parametrize("score", [each for each in SCORES if each.kind in ("skill", "characteristic")])
def test_a_tick_is_read_back_on_its_own_score_only(score):
    ticked = with_tick(SHEET, score, True)
    assert [each for each in SCORES if is_ticked(ticked, each)] == [score]
