import math
from collections import Counter

import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import gaps
from ls_sheet.rules.scenes.scene import ONGOING
from ls_sheet.rules.sheet.character import Bonuses, Character
from ls_sheet.rules.sheet.states import new_state, with_states
from tests.rules.playing import BRUTE, TIRED, YSOLDE, Play, enumerated

# Ysolde runs at +4 and gains 5 m; the Brute runs at +2 and gains 2 m.
FISH = replace(BRUTE, name="Fish", water_breathing=True)
OFF_BALANCE = with_states(YSOLDE, [new_state("off_balance")])
PASS, FAIL = 50, 51


def runner(speed):
    return Character(name=f"Bvit {speed}", bonuses=Bonuses(speed=speed))


def test_a_chase_moves_by_the_winners_speed_until_caught():
    play = Play("chase", YSOLDE, BRUTE, gap=1)
    assert play.round(10, 11)["gap.0.1"] == 6
    assert play.round(10, 95, 12)["gap.0.1"] == 6
    for gap in (4, 2, 0):
        assert play.round(1, 1, 1, 20)["gap.0.1"] == gap
    assert (play.outcome, play.odds(3)) == ("caught", {"caught": 1.0})


def test_the_gap_may_pass_the_escape_distance_and_never_zero():
    play = Play("chase", YSOLDE, BRUTE, gap=8, escape=10).round(20, 1)
    assert (play.outcome, play["gap.0.1"]) == ("escaped", 13)
    assert Play("chase", YSOLDE, BRUTE, gap=1).round(1, 20)["gap.0.1"] == 0


def test_a_negative_speed_gains_nothing():
    assert Play("chase", runner(-2), runner(-3), gap=5).round(20, 1).round(1, 1, 1, 20)["gap.0.1"] == 5
    assert Play("swim", runner(-2), distance=5).round()["remaining"] == 5


def test_a_winded_runner_loses_bonuses_and_rolls_no_more_stamina_but_gains_the_same_metres():
    play = Play("chase", YSOLDE, BRUTE, rules=TIRED, gap=10).round(FAIL, 10, PASS, 7)
    assert (play["winded.0"], play["gap.0.1"]) == (1, 8)
    assert play.round(20, PASS, 1)["gap.0.1"] == 13
    winded = play.scene.mirrored(play.situation, play.moment, 0, YSOLDE)
    assert [state.kind for state in winded.states] == ["winded"]
    assert play.scene.mirrored(play.situation, play.correct("gap.0.1", 0).moment, 0, winded) == YSOLDE


def test_being_off_balance_counts_in_the_first_round_only():
    play = Play("chase", OFF_BALANCE, BRUTE, rules=TIRED, gap=10)
    assert play.round(PASS, 10, PASS, 10)["gap.0.1"] == 10
    assert play.round(PASS, 10, PASS, 10)["gap.0.1"] == 15


def test_in_water_whoever_is_under_loses_the_round():
    play = Play("chase", YSOLDE, BRUTE, rules=TIRED, gap=10, water=True)
    assert play.round(FAIL, PASS, 1)["gap.0.1"] == 8
    assert play.round(FAIL, FAIL)["gap.0.1"] == 8
    assert play.round(PASS, 1, FAIL)["gap.0.1"] == 13
    assert (play["under.0"], play["under.1"], play["winded.0"]) == (0, 2, 0)


@pytest.mark.parametrize(("gap", "outcome"), [(9, "drowning"), (8, "caught")])
def test_the_fourth_failure_drowns_unless_the_round_ends_the_chase(gap, outcome):
    play = Play("chase", YSOLDE, BRUTE, rules=TIRED, gap=gap, water=True)
    for _ in range(4):
        play.round(FAIL, PASS, 1)
    assert play.outcome == outcome


def test_someone_who_breathes_water_is_winded_instead():
    play = Play("swim", FISH, rules=TIRED, distance=4).round(FAIL)
    assert (play["under.0"], play["winded.0"], play["remaining"]) == (0, 1, 2)
    assert play.round().outcome == "arrived"


def test_a_swimmer_who_dived_in_winded_can_be_corrected():
    def keys(sheet):
        play = Play("swim", sheet, distance=9)
        return [counter.key for counter in play.scene.counters(play.situation)]

    assert "winded.0" in keys(with_states(YSOLDE, [new_state("winded")]))
    assert "winded.0" not in keys(YSOLDE)


def test_a_crossing_to_each_end():
    play = Play("swim", rules=TIRED, distance=7).round(PASS).round(FAIL).round(FAIL).round(FAIL)
    assert (play["remaining"], play.outcome) == (2, ONGOING)
    assert (play.round(PASS)["remaining"], play.outcome) == (0, "arrived")
    play = Play("swim", rules=TIRED, distance=7).round(FAIL).round(FAIL).round(FAIL).round(FAIL)
    assert (play.outcome, play.odds(5)) == ("drowning", {"drowning": 1.0})
    assert play.correct("rescued.0", 1).round()["remaining"] == 2


def test_a_rescue_brings_the_swimmer_up_to_act_with_no_test():
    play = Play("swim", rules=TIRED, distance=30, rescue="1 2").round(FAIL).round()
    assert (play["under.0"], play["remaining"]) == (0, 25)
    play = Play("chase", YSOLDE, BRUTE, rules=TIRED, gap=10, water=True).round(FAIL, PASS, 1)
    play.correct("rescued.0", 1).round(20, PASS, 1)
    assert (play["gap.0.1"], play["under.0"], play["rescued.0"]) == (13, 0, 0)


def test_each_runs_once_and_every_pair_keeps_its_gap():
    play = Play("chase", runner(3), runner(4), runner(5), runner(6), gap=10, quarries=2).round(17, 1, 5, 14)
    gaps = [play[key] for key in ("gap.0.2", "gap.0.3", "gap.1.2", "gap.1.3")]
    assert gaps == [13, 10, 5, 4]
    assert play.scene.fields(play.situation, play.moment) == {"gap": 4}


def test_one_pursuer_catches_and_all_must_be_lost_to_escape():
    def start():
        return Play("chase", runner(3), runner(4), runner(5), rules=TIRED, gap=4, escape=7)

    assert start().round(PASS, 10, PASS, 20, PASS, 1).outcome == "caught"
    play = start().round(PASS, 10, PASS, 9, PASS, 1)
    assert (play["gap.0.1"], play["gap.0.2"], play.outcome) == (4, 7, ONGOING)
    assert play.round(PASS, 20, PASS, 1).outcome == "escaped"
    assert [each.member for each in play.rolled] == [0, 0, 1, 1]


def test_quarries_may_meet_different_fates():
    play = Play("chase", runner(3), runner(4), runner(5), gap=4, escape=7, quarries=2).round(20, 1, 10)
    assert play.outcome == "split"


def test_in_a_crowded_pursuit_each_rolls_once_and_every_pair_keeps_its_lead():
    quarry, slow, fast = (
        Character(name=f"V{score}", characteristics={"Vitesse": score}) for score in (12, 8, 15)
    )
    play = Play("pursuit", quarry, slow, fast, lead=6).round(10, 10, 10)
    assert (play["lead"], play["lead.0.2"], play.outcome) == (10, 3, ONGOING)
    alone = Play("pursuit", quarry, fast, lead=3).odds(1)
    assert play.scene.outlook(play.situation, play.moment, 6)[1].odds == pytest.approx(alone)
    assert play.round(10, 10, 10).outcome == "caught"
    two = Play("pursuit", slow, fast, quarry, lead=4, quarries=2).round(10, 10, 10)
    assert (two["lead.0.2"], two.outcome) == (0, ONGOING)
    assert two.round(18, 10)["lead.1.2"] == 2


def test_a_crowded_chase_gives_the_next_round_of_each_pair():
    play = Play("chase", YSOLDE, BRUTE, runner(4), gap=2, escape=7)
    outlooks = play.scene.outlook(play.situation, play.moment, 6)
    assert [(each.rounds, each.title) for each in outlooks] == [(1, "Brute → Ysolde"), (1, "Bvit 4 → Ysolde")]
    assert outlooks[1].odds == pytest.approx({"escaped": 0.475, "caught": 0.475, "holds": 0.05})
    far = Play("chase", YSOLDE, BRUTE, runner(4), gap=20)
    expected = {"widens": 0.475, "holds": 0.05, "closes": 0.475}
    assert far.scene.outlook(far.situation, far.moment, 6)[1].odds == pytest.approx(expected)
    with pytest.raises(UserError, match="one quarry and one pursuer"):
        play.odds(1)


@pytest.mark.parametrize(
    ("scene", "sheets", "inputs", "cause"),
    [
        ("chase", [YSOLDE, BRUTE], {"gap": 5, "escape": 5}, "more than the gap"),
        ("chase", [YSOLDE, BRUTE], {"gap": 5, "quarries": 2}, "one pursuer"),
        ("pursuit", [YSOLDE, runner(1)], {"lead": 5}, "has no Vitesse. Add"),
        ("project", [YSOLDE], {"stages": 2}, "a material, an object"),
    ],
)
def test_an_impossible_scene_never_starts(scene, sheets, inputs, cause):
    with pytest.raises(UserError, match=cause):
        Play(scene, *sheets, **inputs)


def test_an_ascent_to_the_top():
    play = Play("ascent", height=4)
    assert [play.round(face)["altitude"] for face in (5, 10, 15, 15)] == [0, 1, 3, 4]
    assert play.outcome == "arrived"


def test_a_low_fall_ends_on_the_ground():
    play = Play("ascent", height=20).correct("altitude", 5).round(4)
    assert (play.outcome, play["altitude"]) == ("fallen", 0)
    assert [offer.action for offer in play.scene.offers(play.situation, play.moment)] == ["agility"]


def test_a_high_fall_goes_on_until_a_catch_or_the_ground():
    play = Play("ascent", height=20).correct("altitude", 16).round(4, 7, 20)
    assert (play["altitude"], play["falling"]) == (11, 1)
    assert (play.round(8, 15)["altitude"], play["falling"]) == (6, 0)
    assert play.round(1, 20, 14).round().outcome == "fallen"


def test_terror_builds_a_streak_that_a_failure_clears():
    play = Play("terror", penalty=15)
    assert [play.round(face)["bonus.0"] for face in (39, 44)] == [5, 10]
    assert play.scene.mirrored(play.situation, play.moment, 0, YSOLDE).states == (
        new_state("terror_streak", 10),
    )
    assert play.scene.outlook(play.situation, play.moment, 9)[0].odds["success"] == pytest.approx(0.49)
    play.round(50)
    assert play.scene.fields(play.situation, play.moment) == {"bonus": 0, "can_attack": False}
    assert play.scene.states(play.situation, play.moment, 0) == (new_state("no_attack"),)
    (reaction,) = play.scene.offers(play.situation, play.moment)
    assert (reaction.action, reaction.given) == ("moral", {"modifier": -15})
    assert play.round(39)["terrified.0"] == 0


@pytest.mark.parametrize(("given", "modifier"), [({}, -25), ({"penalty": 0}, 0)])
def test_reacting_in_terror_takes_the_house_rule_unless_the_scene_has_its_own(given, modifier):
    play = Play("terror", rules=replace(default_rules(), terror_penalty=25), **given).round(99)
    assert play.scene.offers(play.situation, play.moment)[0].given == {"modifier": modifier}


def test_each_faces_terror_alone():
    play = Play("terror", YSOLDE, BRUTE).round(45, 45)
    assert (play["terrified.0"], play["bonus.0"], play["terrified.1"], play["bonus.1"]) == (1, 0, 0, 5)


def test_a_pursuit_grows_and_shrinks_by_the_margins():
    play = Play("pursuit", YSOLDE, BRUTE, lead=5)
    assert play.round(10, 19, 2)["lead"] == 18
    assert (play.round(19, 1, 5)["lead"], play.outcome) == (0, "caught")


def test_long_crafting_adds_its_margins():
    play = Play("project", material="Marbre", stages=2)
    assert (play.odds(1), play.odds(2)) == ({ONGOING: 1.0}, {"finished": 1.0})
    assert [play.round(face)["margin"] for face in (4, 17)] == [5, -3]
    assert play.outcome == "finished"
    assert [offer.given for offer in play.scene.offers(play.situation, play.moment)] == [
        {"skill": "Mécanique"}
    ]


def played_out(play, start, source, rounds):
    play.situation, play.moment = start
    for _ in range(rounds):
        if play.outcome == ONGOING:
            play.draw(source)
    return play.outcome


QUICKLY_TIRED = replace(default_rules(), stamina_drop=15)


@pytest.mark.parametrize(
    ("start", "rounds"),
    [
        (lambda: Play("chase", OFF_BALANCE, BRUTE, rules=QUICKLY_TIRED, gap=3, escape=16), 6),
        (
            lambda: Play(
                "chase", YSOLDE, BRUTE, rules=QUICKLY_TIRED, gap=4, escape=25, water=True, rescue="5"
            ),
            8,
        ),
        (lambda: Play("chase", YSOLDE, FISH, rules=TIRED, gap=9, water=True).round(FAIL, PASS, 3), 4),
        (lambda: Play("swim", BRUTE, rules=QUICKLY_TIRED, distance=10, rescue="6"), 9),
        (lambda: Play("ascent", height=9, modifier=2).correct("altitude", 6), 4),
        (lambda: Play("pursuit", YSOLDE, BRUTE, lead=6), 4),
    ],
    ids=["land", "water", "mid-chase", "swim", "ascent", "pursuit"],
)
def test_a_seeded_simulation_agrees_with_the_odds(start, rounds):
    play, source, trials = start(), RandomFaces(2026), 1200
    odds, beginning = play.odds(rounds), (play.situation, play.moment)
    counts = Counter(played_out(play, beginning, source, rounds) for _ in range(trials))
    assert sum(odds.values()) == pytest.approx(1, abs=1e-10)
    assert len(counts) > 1
    assert counts.keys() <= odds.keys()
    for outcome, chance in odds.items():
        assert abs(counts[outcome] / trials - chance) < 4 * math.sqrt(chance * (1 - chance) / trials)


@pytest.mark.parametrize(
    ("start", "rounds"),
    [
        (lambda: Play("chase", OFF_BALANCE, BRUTE, gap=2, escape=7), 1),
        (lambda: Play("swim", rules=TIRED, distance=10).correct("under.0", 3), 2),
        (lambda: Play("ascent", height=4), 3),
        (lambda: Play("pursuit", YSOLDE, YSOLDE, lead=3), 1),
    ],
    ids=["chase", "swim", "ascent", "pursuit"],
)
def test_short_scenes_have_the_odds_of_trying_every_face(start, rounds):
    play = start()
    odds, beginning = play.odds(rounds), (play.situation, play.moment)
    counted, missing = enumerated(lambda source: played_out(play, beginning, source, rounds), least=1e-6)
    assert odds == pytest.approx(counted, abs=missing + 1e-12)


def test_odds_with_too_many_paths_are_refused(monkeypatch):
    with pytest.raises(UserError, match="fewer rounds"):
        Play("pursuit", YSOLDE, BRUTE, rules=replace(TIRED, difficulty_limits=(2,)), lead=5).odds(200)
    monkeypatch.setattr(gaps, "_MAX_EFFORT", 50)
    with pytest.raises(UserError, match="fewer rounds"):
        Play("chase", YSOLDE, BRUTE, gap=50).odds(10)


def test_an_endless_chase_is_refused_in_its_first_rounds(monkeypatch):
    efforts, check = [], gaps.check_effort
    monkeypatch.setattr(
        gaps, "check_effort", lambda effort, limit: (efforts.append(effort), check(effort, limit))
    )
    rules = replace(default_rules(), stamina_start=50, stamina_drop=0, drowning_failures=50)
    with pytest.raises(UserError, match="fewer rounds"):
        Play("chase", YSOLDE, BRUTE, rules=rules, gap=300, water=True).odds(200)
    assert len(efforts) < 60
