"""What a result offers next, and the states that it leaves."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.journal.rolls import cautions, record_roll
from ls_sheet.rules.sheet.character import Bonuses, Character
from ls_sheet.rules.sheet.states import STATES, new_state, next_turn, with_states
from tests.public_forms import public
from tests.rules.playing import BRUTE, YSOLDE, plan, roll


def having(*kinds, sheet=YSOLDE):
    return with_states(sheet, [new_state(kind) for kind in kinds])


def kinds(sheet):
    return [state.kind for state in sheet.states]


def after(action, faces, sheet=YSOLDE, **inputs):
    return plan(action, sheet, **inputs).applied_to(sheet, roll(action, faces, sheet, **inputs).outcome)


@pytest.mark.parametrize(
    ("action", "face", "inputs", "offered"),
    [
        ("jump", 1, {}, ["agility"]),
        ("jump", 2, {}, ["strength", "jump"]),
        ("jump", 7, {}, []),
        ("jump", 12, {}, ["run", "jump"]),
        ("climb", 4, {}, ["catch", "agility"]),
        ("fright", 65, {}, ["run"]),
        ("fright", 64, {}, []),
        ("hack", 10, {"target": 13}, ["computing"]),
        ("hack", 9, {"target": 13}, []),
        ("observe", 5, {}, ["free"]),
        ("observe", 6, {}, []),
        ("observe", 1, {"shift": -5}, []),
        ("strength", 5, {"target": 15}, ["strength"]),
        ("stamina", 5, {"round": 4}, ["stamina"]),
    ],
)
def test_offers_are_ready_to_roll(action, face, inputs, offered):
    offers = plan(action, **inputs).offers.get(roll(action, [face], **inputs).outcome, ())
    assert [offer.action for offer in offers] == offered
    for offer in offers:
        assert plan(offer.action, **offer.given).check.odds()


def test_offers_carry_their_inputs():
    (again,) = plan("strength", target=15, modifier=2).offers["failure"]
    assert (again.given, again.same_company) == ({"target": 15}, True)
    (again,) = plan("strength_contest", YSOLDE, BRUTE).offers["draw"]
    assert (again.action, again.same_company) == ("strength_contest", True)
    (detection,) = plan("observe").offers["tier_5"]
    assert roll("free", [10], **detection.given).fields["total"] == 13
    effects = plan("test", skill="Vue").offers
    totals = [roll("dice", [5], expr="D6", **effects[each][0].given).fields["total"] for each in effects]
    assert dict(zip(effects, totals, strict=True)) == {"legendary": 15, "critical": 10, "special": 7}


@pytest.mark.parametrize(
    ("action", "sheet", "inputs", "instead"),
    [
        ("jump", YSOLDE, {"obstacle": 2}, "climb"),
        ("search", having("engaged"), {}, "observe"),
        ("observe", having("observed"), {}, None),
        ("stamina", having("winded"), {}, None),
        *(("agility", having(kind), {}, None) for kind in ("paralysed", "dazed", "knocked_down")),
    ],
)
def test_a_caution_warns_and_never_forbids(action, sheet, inputs, instead):
    prepared = plan(action, sheet, **inputs)
    (caution,) = cautions(sheet, prepared)
    assert (caution.instead and caution.instead.action) == instead
    assert prepared.check.odds() == plan(action).check.odds()
    assert cautions(YSOLDE, plan(action)) == ()


@pytest.mark.parametrize(
    ("action", "face", "inputs", "gained"),
    [
        ("jump", 7, {}, ["off_balance"]),
        ("jump", 12, {}, ["extra_move"]),
        ("stamina", 100, {"round": 5}, ["winded"]),
        ("fright", 40, {}, ["paralysed"]),
        ("fright", 39, {}, []),
        ("fright", 65, {}, ["fleeing"]),
        ("outnumbered", 40, {"enemies": 6, "allies": 1}, ["attack_cancelled"]),
        ("outnumbered", 39, {"enemies": 6, "allies": 1}, []),
        ("blast", 1, {"target": 10}, ["knocked_down"]),
        ("knockout", 1, {"target": 10}, ["dazed"]),
        ("observe", 80, {}, ["observed"]),
    ],
)
def test_states_that_a_roll_brings(action, face, inputs, gained):
    assert kinds(after(action, [face], **inputs)) == gained


def test_a_cleared_jump_costs_the_next_run_or_jump_once():
    landed = next_turn(after("jump", [7]))
    assert roll("run", [10], landed).fields["total"] == 14 - 2
    assert roll("jump", [10], landed).fields["total"] == 14 - 1
    assert roll("climb", [10], landed).fields["total"] == 11
    assert kinds(after("run", [10], landed)) == kinds(next_turn(landed)) == []
    assert kinds(after("jump", [10], landed)) == ["off_balance"]


def test_being_off_balance_is_never_a_gain():
    slow = Character(name="Slow", bonuses=Bonuses(speed=-3))
    assert roll("run", [10], having("off_balance", sheet=slow)).fields["total"] == 7


def test_the_extra_move_is_the_last():
    soaring = after("jump", [20])
    assert "perfect" not in plan("jump", soaring).offers
    assert kinds(after("jump", [20], soaring)) == []


def test_states_feed_rolls_unless_the_mj_overrules():
    assert roll("run", [10], having("winded")).fields["total"] == 8
    assert roll("run", [10], having("winded"), winded=False).fields["total"] == 14
    assert roll("fright", [], having("immune")).outcome == "not_required"
    assert roll("fright", [99], having("immune"), immune=False).outcome == "flees"
    assert roll("moral", [49], with_states(YSOLDE, [new_state("terror_streak", 10)])).outcome == "success"


def test_turns_end_only_the_states_that_have_a_duration():
    sheet = next_turn(having(*STATES))
    assert set(STATES) - set(kinds(sheet)) == {
        "extra_move",
        "no_attack",
        "observed",
        "attack_cancelled",
        "defended",
    }
    assert set(kinds(sheet)) - set(kinds(next_turn(next_turn(sheet)))) == {"off_balance"}


def test_a_secret_target_leaves_no_trace_in_the_public_roll():
    record = record_roll("lockpick", "Ysolde", plan("lockpick", target=23), roll("lockpick", [9], target=23))
    hidden = public(replace(record, secret_target=True))
    assert (record.throws[0].goal, record.remarks) == (23, ("critical_only",))
    assert (hidden.throws[0].goal, hidden.throws[0].margin, hidden.remarks) == (None, None, ())
    assert public(replace(record, secret=True)) is None
