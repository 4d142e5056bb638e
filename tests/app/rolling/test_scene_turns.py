"""A scene's rounds count down a character's own states, in play and in the odds."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.scenes.scene import Moment
from ls_sheet.rules.sheet.character import Character, State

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
