import json

import pytest
from msgspec.structs import replace

from ls_sheet.app.rolling.rests import restored
from ls_sheet.dice.sources import TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.moral import nerve_check
from ls_sheet.rules.fight.initiative import fixed_initiative
from ls_sheet.rules.house.house_rules import HouseRules, Rest, Tier, default_rules
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.storage.json.formats import RULES
from ls_sheet.wording.language import say_error
from tests.rules.fight.cast import attack
from tests.rules.playing import YSOLDE, Play, plan, roll

TWO_TIERS = (Tier(60), Tier(100))


def outcome(action, *faces, **inputs):
    return lambda rules: roll(action, faces, rules=rules, **inputs).outcome


def success(action, **inputs):
    return lambda rules: round(plan(action, rules=rules, **inputs).check.odds()["success"], 6)


def chain(rules):
    """The total of 1, 19, 8, or of as many of them as the die takes."""
    rules = replace(rules, difficulty_limits=(19,))
    source = TypedFaces((1, 19, 8))
    return plan("test", rules=rules, skill="Vue").check.resolve(source).fields["total"]


def fall(rules):
    return Play("ascent", rules=rules, height=20).correct("altitude", 8).round(1, 20, 20)["altitude"]


def defended(rules):
    defence = attack("guenievre", "spadassin", rules).defence
    return defence.applied_to(YSOLDE, defence.roll(TypedFaces([5]))).states[0].value


# Each rule, another value for it, a result, and that result by default and with the value.
CHANGES = [
    ("difficulty_limits", (15,), lambda rules: str(plan("test", rules=rules, skill="Vue").check.throw.dice),
     "1D20 sf.20+", "1D20 sf.15+"),
    ("low_chain_limit", 20, chain, -26, -18),
    ("legendary_threshold", -5, outcome("test", 1, 6, skill="Vue"), "critical", "legendary"),
    ("search_tiers", TWO_TIERS, outcome("search", 8), "tier_10", "tier_60"),
    ("observe_tiers", TWO_TIERS, outcome("observe", 61), "tier_75", "tier_100"),
    ("computing_tiers", TWO_TIERS, outcome("computing", 8), "tier_20", "tier_60"),
    ("critical_locks", False, outcome("lockpick", 16, target=22), "failure", "success"),
    ("lock_limit", 22, outcome("hack", 19, target=22), "failure", "success"),
    ("minimum_strength", 8, outcome("strength", 8, target=2), "success", "failure"),
    ("jump_bands", (8, 12, 20), outcome("jump", 4), "hang", "fall"),
    ("climb_bands", (1, 2, 3), outcome("climb", 4), "fall", "up_two"),
    ("fall_heights", 2, fall, 3, 6),
    ("catch_agility", 15, outcome("catch", 12, 20), "success", "failure"),
    ("catch_climb", 10, outcome("catch", 20, 10), "failure", "success"),
    ("athletics_run_bonus", 3, lambda rules: roll("run", [10], rules=rules).fields["total"], 14, 16),
    ("stamina_start", 70, success("stamina", round=5), 0.85, 0.55),
    ("stamina_drop", 10, success("stamina", round=5), 0.85, 0.65),
    ("stamina_per_level", 12, success("stamina", round=5), 0.85, 0.92),
    ("drowning_failures", 1, lambda rules: Play("swim", rules=rules, distance=9).correct("under.0", 2).outcome,
     "ongoing", "drowning"),
    ("flee_margin", 10, outcome("fright", 50), "paralysed", "flees"),
    ("terror_bonus", 8, lambda rules: Play("terror", rules=rules).round(1)["bonus.0"], 5, 8),
    ("outnumbered_ratio", 2, lambda rules: list(plan("outnumbered", rules=rules, enemies=3, allies=1).check.odds()),
     ["not_required"], ["success", "failure"]),
    ("initiative_formula", "Vue - Vue + 3", lambda rules: fixed_initiative(YSOLDE, rules), None, 3),
    ("parry_blocks", 1,
     lambda rules: attack("guenievre", "spadassin", rules, defence="Rapière").defence.stops("critical"), 8, 2),
    ("defence_penalty", 5, defended, -3, -5),
    ("undefended_target", 17, lambda rules: round(attack("vega", "drone", rules).odds()["success"], 6), 0.85, 0.5),
    ("terror_penalty", 30, lambda rules: round(nerve_check(YSOLDE, rules).odds()["success"], 6), 0.29, 0.09),
    ("rests", (Rest("Halte", "fatigue -2"),),
     lambda rules: restored(rules.rests[0], with_criterion(YSOLDE, "fatigue", value=5)),
     ["Fatigue: 5 → 0"], ["Fatigue: 5 → 3"]),
]  # fmt: skip


def read(**members):
    return RULES.parse(json.dumps(members).encode()).value


def test_every_house_rule_is_shown_changing_a_result():
    assert {change[0] for change in CHANGES} == set(HouseRules.__struct_fields__) - {"unknown"}


@pytest.mark.parametrize(
    ("key", "value", "result", "usual", "changed"), CHANGES, ids=[each[0] for each in CHANGES]
)
def test_a_house_rule_changes_a_result(key, value, result, usual, changed):
    handed_over = RULES.parse(RULES.dump(replace(default_rules(), **{key: value}))).value
    assert (result(default_rules()), result(handed_over)) == (usual, changed)


def test_a_legendary_total_must_still_be_a_success():
    assert roll("test", [9], YSOLDE, rules=read(legendary_threshold=12), skill="Vue").outcome == "failure"


def test_the_bundled_defaults_are_a_valid_file_and_fill_in_what_a_file_leaves_out():
    default_rules().check()
    assert read(terror_bonus="+7") == replace(default_rules(), terror_bonus=7)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("difficulty_limits", [20, 1], "for ever"),
        ("difficulty_limits", [21], "never reach"),
        ("difficulty_limits", [16, 19], "higher limit"),
        ("difficulty_limits", [], "1 to 12 items"),
        ("low_chain_limit", 1, "for ever"),
        ("search_tiers", [{"up_to": 50}, {"up_to": 20}], "20 must be above 50"),
        ("observe_tiers", [{"up_to": 50}, {"up_to": 50}], "out of order"),
        ("computing_tiers", [{"up_to": 101}], "from 1 to 100"),
        ("jump_bands", [5, 10], "3 to 3 items"),
        ("climb_bands", [5, 15, 10], "10 must be above 15"),
        ("fall_heights", 0, "from 1 to"),
        ("stamina_drop", -5, "from 0 to 100"),
        ("drowning_failures", 0, "from 1 to"),
        ("initiative_formula", "1D20 +", "1D20 +"),
        ("rests", [{"moves": "pv 1d6"}], "not a move"),
        ("rests", [{"moves": "pv +1d0"}], "sides"),
        ("critical_locks", "sometimes", "true or false"),
    ],
)
def test_an_impossible_value_is_refused_with_its_cause(key, value, cause):
    with pytest.raises(UserError) as refusal:
        read(**{key: value})
    assert say_error(refusal.value).startswith(key)
    assert cause in say_error(refusal.value)
