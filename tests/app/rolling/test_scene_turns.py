"""A scene's rounds count down a character's own states, in play and in the odds."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.scenes.scene import Moment
from ls_sheet.rules.sheet.character import Bonuses, Character, State

CRAMP = State("custom", 2, -6, name="Crampe")


def started(player, scene, given):
    document = player.characters.documents[0]
    document.apply("", lambda sheet: replace(sheet, states=(CRAMP,)))
    member = member_of(document.value, player.characters.link(document))
    return document, player.scenes.start(SCENES[scene], [member], given).id


def turns(document):
    return [state.turns for state in document.value.states if state.kind == "custom"]


def test_rounds_count_down_and_stepping_back_returns_the_turn(player):
    document, key = started(player, "ascent", {"height": 20})
    rolls = [player.scenes.play_round(key, [15])[0] for _ in range(3)]
    assert [roll.throws[0].total - rolls[-1].throws[0].total for roll in rolls] == [-6, -6, 0]
    assert turns(document) == []
    for left in ([], [1], [2]):
        player.scenes.step_back(key)
        assert turns(document) == left


def test_terror_leaves_the_turns_to_the_fight(player):
    document, key = started(player, "terror", {})
    player.scenes.play_round(key, [15])
    assert turns(document) == [2]


@pytest.mark.parametrize("is_winded", [False, True])
def test_a_scene_follows_the_breath_that_is_changed_on_a_sheet(player, is_winded):
    document = player.characters.documents[0]
    before, after = ((), (State("winded"),))[:: 1 if is_winded else -1]
    document.apply("", lambda sheet: replace(sheet, states=before, athletics_level=0))
    members = [member_of(document.value, player.characters.link(document)), member_of(Character(name="Loup"))]
    key = player.scenes.start(SCENES["chase"], members, {"gap": 50}).id
    document.apply("", lambda sheet: replace(sheet, states=after))
    player.scenes.play_round(key, [10, 10])
    assert (player.scenes.run(key).moment.counters["winded.0"], document.value.states) == (is_winded, after)
    for _ in range(2):
        player.undo_stack.undo()
    assert (player.scenes.run(key).moment.counters["winded.0"], document.value.states) == (
        not is_winded,
        before,
    )


def test_a_streak_that_is_ended_on_the_sheet_starts_again(player):
    document, key = started(player, "terror", {})
    player.scenes.play_round(key, [1])
    document.apply("", lambda sheet: replace(sheet, states=()))
    player.scenes.play_round(key, [1])
    assert document.value.states == (State("terror_streak", value=5),)


def odds(scene, sheets, given, rounds):
    situation = SCENES[scene].situation(sheets, default_rules(), given)
    return SCENES[scene].odds(situation, Moment(0, SCENES[scene].start(situation)), rounds)


def test_an_ascents_odds_follow_a_state_that_ends(sheet):
    eager = replace(sheet("maelle"), states=(State("custom", 1, 50, name="Élan"),))
    # The first round surely gains two heights, and the rest is an ordinary climb.
    assert odds("ascent", [eager], {"height": 3}, 2)["arrived"] == pytest.approx(
        odds("ascent", [sheet("maelle")], {"height": 1}, 1)["arrived"]
    )


@pytest.mark.parametrize("value", [-7, 7])
def test_a_pursuits_odds_follow_a_state_that_ends(sheet, value):
    quarry, pursuer = sheet("maelle"), sheet("garde")
    changed = replace(pursuer, states=(State("custom", 1, value, name="Vent"),))
    # A bonus to the first round alone is as good as a shorter lead.
    assert odds("pursuit", [quarry, changed], {"lead": 20}, 5) == pytest.approx(
        odds("pursuit", [quarry, pursuer], {"lead": 20 - value}, 5), abs=1e-9
    )


def chase_odds(scene, given, each_round, rounds):
    runner = Character(name="A", hit_points=20, characteristics={"Vitesse": 12}, bonuses=Bonuses(speed=3))
    poisoned = replace(runner, states=(State("custom", name="Poison", each_round=each_round),))
    situation = SCENES[scene].situation([poisoned, replace(runner, name="B")], default_rules(), given)
    return SCENES[scene].outlook(situation, Moment(0, SCENES[scene].start(situation)), rounds)


@pytest.mark.parametrize(("scene", "given"), [("chase", {"gap": 4}), ("pursuit", {"lead": 4})])
def test_a_poisons_wounds_change_none_of_the_odds_that_a_chase_shows(scene, given):
    assert chase_odds(scene, given, "pv -9", 6) == chase_odds(scene, given, "", 6)


@pytest.mark.parametrize(
    ("scene", "given", "rounds"), [("chase", {"gap": 50}, 3), ("pursuit", {"lead": 200}, 1)]
)
@pytest.mark.parametrize("each_round", ["pv -9", "+Raide -4 2 tours"])
def test_the_rounds_that_the_odds_cover_roll_as_they_foresaw(player, scene, given, rounds, each_round):
    """No wound counts in a run, and a pursuit's odds stop before the poison acts."""
    document, declared = player.characters.documents[0], SCENES[scene]
    poison = State("custom", name="Poison", each_round=each_round)
    document.apply("", lambda sheet: replace(sheet, characteristics={"Vitesse": 12}, states=(poison,)))
    rival = member_of(Character(name="B", characteristics={"Vitesse": 12}))
    run = player.scenes.start(
        declared, [member_of(document.value, player.characters.link(document)), rival], given
    )
    before = document.value
    foreseen = player.scenes.situation(run)
    assert declared.outlook(foreseen, run.moment, 3)[0].rounds == rounds
    for _ in range(rounds):
        moment = player.scenes.run(run.id).moment
        _, expected = declared.play_round(foreseen, moment, player.roller.source([5] * 4))
        faces = [face for each in expected for face in each.resolution.faces]
        rolls = player.scenes.play_round(run.id, faces)
        assert [each.throws for each in rolls] == [
            each.resolution.throws for each in expected if each.resolution.throws
        ]
        foreseen = declared.after_round(foreseen)
    assert document.value != before
