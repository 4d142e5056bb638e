"""Each action against the rules as written, and its odds against its own rolls."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.abilities import find_ability
from ls_sheet.rules.sheet.character import Armour, Bonuses, Character, Criterion, Difficulty, SavedRoll, Skill
from ls_sheet.rules.sheet.difficulty import cell_range, is_extrapolated, standing, value_for_cell
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say_error
from tests.rules.playing import BRUTE, YSOLDE, enumerated, plan, roll

RULES = default_rules()
REQUESTS = [
    ("dice", [YSOLDE], {"expr": "1D6 sf.6+ - 1D4 + 2", "multiplier": "1.5"}),
    *(("test", [YSOLDE], {"skill": "Vue", "modifier": each}) for each in (-12, -7, 0, 2, 19)),
    ("test", [BRUTE], {"skill": "Vitesse"}),
    ("attack", [replace(YSOLDE, items=(Item("Arc", skill="Vue", damage="D2"),))], {"weapon": "Arc"}),
    (
        "power",
        [
            replace(
                YSOLDE,
                saved_rolls=(SavedRoll("Don", action="test", inputs={"skill": "Vue"}, effect="pv +1d2"),),
            )
        ],
        {"power": "Don"},
    ),
    ("defend", [replace(YSOLDE, defence="Vue")], {}),
    ("faint", [replace(YSOLDE, hit_points=6, faint_threshold=9)], {}),
    ("craft", [YSOLDE], {"material": "Marbre,Bois", "object": "Rois"}),
    ("opposed", [YSOLDE, YSOLDE], {"skill": "Vue", "against": "Ouïe", "modifier": 3}),
    ("opposed", [YSOLDE], {"skill": "Vue", "against_margin": -2}),
    ("search", [YSOLDE], {}),
    ("observe", [YSOLDE], {"shift": 12}),
    ("computing", [YSOLDE], {"shift": -20}),
    ("chance", [YSOLDE], {"percent": 56}),
    *(("lockpick", [YSOLDE], {"target": each}) for each in (5, 20, 21)),
    ("hack", [YSOLDE], {"target": 19, "modifier": -9}),
    ("strength", [YSOLDE], {"target": 1}),
    ("strength", [YSOLDE, BRUTE], {"target": 22, "helpers": "+2 −1"}),
    ("strength_contest", [YSOLDE, BRUTE], {}),
    *((action, [YSOLDE], {"target": 12}) for action in ("agility", "intelligence", "blast")),
    ("knockout", [YSOLDE], {"target": 15, "part": "tete", "protection": 1}),
    ("free", [YSOLDE], {"target": 15, "bonus": "agility", "skill": "detection"}),
    ("jump", [YSOLDE], {"modifier": -6, "run_up": True}),
    *((action, [YSOLDE], {}) for action in ("climb", "catch", "run", "moral", "fright")),
    ("stamina", [YSOLDE], {"round": 7}),
    ("outnumbered", [YSOLDE], {"enemies": 11, "allies": 2}),
]
SMALL = st.integers(-8, 12)
SHEETS = st.builds(
    Character,
    name=st.just("Someone"),
    bonuses=st.builds(Bonuses, SMALL, SMALL, SMALL, SMALL, SMALL),
    action_skills=st.fixed_dictionaries(
        dict.fromkeys(("acrobatics", "climbing", "lockpicking", "hacking"), SMALL)
    ),
    athletics_level=st.integers(0, 5),
    moral=st.integers(0, 100),
    armour=st.builds(Armour, SMALL),
)


def test_every_action_is_enumerated():
    assert {action for action, _, _ in REQUESTS} == set(ACTIONS)


@pytest.mark.parametrize(("action", "sheets", "inputs"), REQUESTS, ids=[each[0] for each in REQUESTS])
def test_odds_are_those_of_trying_every_face(action, sheets, inputs):
    check = plan(action, *sheets, **inputs).check
    counted, missing = enumerated(lambda source: check.resolve(source).outcome, least=1e-7)
    assert missing < 1e-4
    assert check.odds() == pytest.approx(counted, abs=missing + 1e-12)
    if "rolled" in counted:
        counted, missing = enumerated(lambda source: check.resolve(source).fields["total"], least=1e-7)
        for total, chance in check.throws[0].totals().items():
            assert chance == pytest.approx(counted.get(total, 0), abs=missing + 1e-12)


def test_odds_against_several_opponents_are_those_of_trying_every_face():
    check = plan("opposed", YSOLDE, YSOLDE, BRUTE, skill="Ouïe").check
    first, *rivals = (dict(throw.merits().items()) for throw in check.throws)

    def all_under(limit):
        one, other = (sum(chance for merit, chance in rival.items() if merit < limit) for rival in rivals)
        return one * other

    win = sum(chance * all_under(merit) for merit, chance in first.items())
    loss = sum(chance * (1 - all_under(merit + 1)) for merit, chance in first.items())
    assert check.odds() == pytest.approx({"win": win, "draw": 1 - win - loss, "loss": loss}, abs=1e-11)


@given(st.sampled_from(REQUESTS), SHEETS, st.integers(0, 60), st.integers(-60, 60))
def test_odds_sum_to_one(request, sheet, wounds, modifier):
    action, (first, *others), inputs = request
    first = replace(first, bonuses=sheet.bonuses, moral=sheet.moral, difficulty=Difficulty(Criterion(wounds)))
    if any(each.key == "modifier" for each in ACTIONS[action].inputs):
        inputs = inputs | {"modifier": modifier}
    odds = plan(action, first, *others, **inputs).check.odds()
    assert sum(odds.values()) == pytest.approx(1, abs=1e-11)
    assert min(odds.values()) > 0


@pytest.mark.parametrize("score", [-30, -1, 0, 1, 2, 5, 9, 10, 19, 20, 29, 35, 59, 60, 123])
def test_the_outcome_of_every_total(score):
    check, tenth = plan("test", skill="Vue", modifier=score - 8).check, max(1, score // 10)
    for total in range(-40, 260):
        if total <= score:
            expected = "critical" if total <= tenth else "special" if total <= 2 * tenth else "success"
        else:
            expected = "fumble" if total >= (19 if score < 10 else 2 * score) else "failure"
        assert check.judge(total) == expected, total


def verdict(passed):
    return "success" if passed else "failure"


def band(total, *names):
    return names[(total > 5) + (total > 10) + (total > 15)]


@given(SHEETS, st.integers(-2, 30), SMALL)
def test_d20_actions_follow_their_formulas(sheet, target, modifier):
    bonuses, skills, aim = sheet.bonuses, sheet.action_skills, {"target": target, "modifier": modifier}
    for face in (1, 7, 13, 19, 20):
        die = face + modifier

        def result(action, face=face, **inputs):
            resolution = roll(action, [face], sheet, **inputs)
            return resolution.fields["total"], resolution.outcome

        for action, skill in (("lockpick", "lockpicking"), ("hack", "hacking")):
            total = die + bonuses.intelligence + skills[skill]
            assert result(action, **aim) == (total, verdict(face == 20 or total >= target <= 20))
            assert result(action, modifier=modifier) == (total, "rolled")
            assert result(action, inviolable=True, **aim) == (total, "failure")
        total = die + bonuses.strength
        assert result("strength", **aim) == (total, verdict(total > target and total >= 5))
        for action, inputs, total in (
            ("agility", {}, die + bonuses.agility),
            ("intelligence", {}, die + bonuses.intelligence),
            ("blast", {}, die + bonuses.endurance),
            ("knockout", {"protection": 4}, die + bonuses.endurance + 4),
            ("free", {"bonus": "speed", "skill": "hacking"}, die + bonuses.speed + skills["hacking"]),
            ("free", {"bonus": ""}, die),
        ):
            assert result(action, **inputs, **aim) == (total, verdict(total > target))
        for run_up in (False, True):
            total = die + bonuses.agility + skills["acrobatics"] + run_up * bonuses.speed
            expected = band(total, "fall", "hang", "clear", "perfect")
            assert result("jump", modifier=modifier, run_up=run_up) == (total, expected)
        total = die + bonuses.strength + skills["climbing"]
        assert result("climb", modifier=modifier) == (total, band(total, "fall", "stay", "up_one", "up_two"))
        parts = (bonuses.speed, sheet.athletics_level, sheet.armour.run_modifier)
        assert result("run", modifier=modifier) == (die + sum(parts), "rolled")
        assert result("run", modifier=modifier, winded=True)[0] == die + sum(min(0, part) for part in parts)


@given(SHEETS, st.integers(-40, 40), st.integers(1, 30))
def test_d100_actions_follow_their_formulas(sheet, modifier, number):
    moral = min(100, sheet.moral + modifier)
    stamina = max(0, min(100, 100 - 5 * (number - 1) + 5 * sheet.athletics_level))
    edges = (1, 100, moral - 1, moral, moral + 24, moral + 25, stamina, stamina + 1)
    for face in (face for face in edges if 1 <= face <= 100):
        assert roll("moral", [face], sheet, modifier=modifier).outcome == verdict(face < moral)
        fright = "success" if face < moral else "flees" if face >= moral + 25 else "paralysed"
        assert roll("fright", [face], sheet, modifier=modifier).outcome == fright
        assert roll("stamina", [face] * (stamina < 100), sheet, round=number).outcome == verdict(
            face <= stamina
        )


@pytest.mark.parametrize(
    ("action", "faces", "inputs", "outcome", "fields"),
    [
        ("test", [4], {"skill": "RAPIERE"}, "special", {"score": 27, "margin": 23}),
        ("test", [20, 20, 3], {"skill": "armes / epee"}, "fumble", {"score": 20, "total": 43}),
        # (9 + 6) / 2 + 3 + 2 + 3 / 2 is 14, where rounding each part would give 13.
        ("craft", [14], {"material": "Marbre,Bois", "object": "Rois"}, "success", {"score": 14}),
        ("craft", [1, 5], {"object": "Rois", "modifier": -9}, "success", {"score": -3, "margin": 1}),
        ("craft", [20, 19], {"material": "Bois"}, "failure", {"margin": -33}),
        ("opposed", [12, 15], {"skill": "Vue", "against_score": 10}, "win", {"margin": 1}),
        ("opposed", [12, 16, 2], {"skill": "Vue", "against_score": 14, "against_row": 3}, "draw", {}),
        ("opposed", [5], {"skill": "Vue", "against_margin": 4}, "loss", {"margin": -1}),
        ("search", [5], {}, "tier_5", {"total": 5}),
        ("search", [6], {}, "tier_10", {}),
        ("observe", [100], {}, "tier_99", {}),
        ("computing", [6], {}, "tier_20", {}),
        ("search", [15], {"shift": 10}, "tier_15", {}),
        ("search", [100], {"shift": 10}, "tier_100", {}),
        ("search", [1], {"shift": -5}, "tier_5", {}),
        ("search", [86], {"shift": -5}, "tier_99", {}),
        ("computing", [3], {"tiers": "1 2 3 4 5 6 7"}, "tier_3", {}),
        ("chance", [56], {"percent": 56}, "success", {}),
        ("chance", [1], {"percent": 0}, "failure", {}),
        ("strength", [10], {"helpers": "+ 3, −1", "target": 10}, "success", {"total": 11}),
        ("strength_contest", [9, 5], {"against_bonus": 3}, "draw", {"margin": 0}),
        ("knockout", [10], {"part": "Tête", "target": 15}, "failure", {"total": 15}),
        ("free", [10], {"name": "détection", "bonus": "Bintel"}, "rolled", {"total": 17}),
        ("catch", [8, 15], {}, "success", {}),
        ("catch", [7, 20], {}, "failure", {}),
        ("catch", [20, 14], {}, "failure", {}),
        ("outnumbered", [], {"enemies": 10, "allies": 2}, "not_required", {}),
        ("outnumbered", [40], {"enemies": 11, "allies": 2}, "failure", {"total": 40}),
        ("dice", [3, 2], {"expr": "2D6", "multiplier": "1,5"}, "rolled", {"total": 7}),
    ],
)
def test_rolls(action, faces, inputs, outcome, fields):
    resolution = roll(action, faces, **inputs)
    assert (resolution.outcome, resolution.faces) == (outcome, faces)
    assert fields.items() <= resolution.fields.items()


def test_each_side_of_an_opposition_has_its_own_die():
    resolution = roll("opposed", [19, 19, 2, 10], YSOLDE, BRUTE, YSOLDE, skill="Ouïe")
    assert [thrown.total for thrown in resolution.throws] == [19, 21, 10]
    assert (resolution.outcome, resolution.fields["margin"]) == ("loss", -9)


def test_the_difficulty_table_leaves_plain_dice_alone():
    dying = replace(YSOLDE, difficulty=Difficulty(Criterion(99)))
    assert roll("agility", [20], dying).fields["total"] == 23
    assert roll("test", [4, 4, 3], dying, skill="Vue").fields["total"] == 11


@pytest.mark.parametrize(
    ("action", "inputs", "cause"),
    [
        ("test", {"skill": "Rapiere2"}, "Did you mean “Rapière”"),
        ("test", {}, "skill: A value is required"),
        ("craft", {}, "a material, an object, or both"),
        ("craft", {"material": "Carrare"}, "two skills at most"),
        ("craft", {"object": "Bois"}, "not marked as a crafting skill"),
        ("opposed", {"skill": "Vue"}, "one kind of opponent"),
        ("opposed", {"skill": "Vue", "against_score": 1, "against_margin": 1}, "one kind of opponent"),
        ("strength_contest", {}, "needs one opponent"),
        ("search", {"tiers": "5 10"}, "has 8 tiers"),
        ("computing", {"tiers": "1 2 3 3 5 6 7"}, "out of order"),
        ("free", {"skill": "parade"}, "“parade” is not on offer"),
    ],
)
def test_bad_inputs_are_named(action, inputs, cause):
    with pytest.raises(UserError) as refusal:
        plan(action, **inputs)
    assert cause in say_error(refusal.value)


def test_a_name_that_two_skills_share_needs_its_path():
    skills = (Skill("Arcs", 5, None, (Skill("Long", 1),)), Skill("Épées", 7, None, (Skill("Long", 2),)))
    sheet = Character(name="A", skills=(*skills, Skill("Pêche", 3), Skill("Péché", 4)))
    with pytest.raises(UserError, match="could be any of"):
        find_ability(sheet, "long")
    assert [find_ability(sheet, name).score for name in ("epees/long", "Pêche", "Péché")] == [9, 3, 4]


@pytest.mark.parametrize(
    ("value", "step", "limit"),
    [
        (0, 10, 20),
        (10, 10, 20),
        (11, 10, 19),
        (20, 10, 19),
        (21, 10, 16),
        (4, 1, 11),
        (29, 7, 4),
        (9999, 1, 4),
    ],
)
def test_a_criterion_sets_the_die(value, step, limit):
    assert str(standing(Difficulty(armour=Criterion(value, step)), RULES).die) == f"1D20 sf.{limit}+"


def test_the_worst_rows_are_marked_and_never_add_up():
    assert standing(Difficulty(Criterion(10)), RULES).worst == ()
    table = standing(Difficulty(Criterion(25), Criterion(11), Criterion(7, 3)), RULES)
    assert (table.row, table.worst) == (2, ("health", "load"))


def test_cells():
    criterion = Criterion(0, 8)
    ranges = [cell_range(criterion, row, RULES) for row in range(5)]
    assert ranges == [(0, 8), (9, 16), (17, 24), (25, 32), (33, None)]
    assert [value_for_cell(criterion, row, RULES) for row in range(5)] == [0, 9, 17, 25, 33]
    assert [is_extrapolated(row, RULES) for row in range(5)] == [False, False, False, True, True]
