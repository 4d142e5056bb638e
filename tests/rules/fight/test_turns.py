from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ls_sheet.rules.fight import encounters, turns
from ls_sheet.rules.fight.encounters import Encounter, Participant
from ls_sheet.rules.fight.fighters import fighter, head_counts
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import with_criterion

NAMES = "abcdefg"


def encounter_of(links, **fields):
    return Encounter("id", "Pont", participants=tuple(map(Participant, links)), **fields)


def turn(encounter):
    return encounter.round, encounter.acting


def test_the_turn_goes_down_the_order_and_passes_over_those_who_cannot_play():
    encounter, seen = encounter_of("abcd"), []
    for _ in range(5):
        encounter = turns.passed_on(encounter, "bd")
        seen.append(turn(encounter))
    assert seen == [(1, "b"), (1, "d"), (2, "b"), (2, "d"), (3, "b")]
    assert turns.passed_on(encounter, "") == encounter


def test_someone_who_gets_up_after_their_place_has_gone_by_waits_for_the_next_round():
    encounter = turns.passed_on(turns.passed_on(encounter_of("abc"), "bc"), "abc")
    assert [turn(encounter), turn(turns.passed_on(encounter, "abc"))] == [(1, "c"), (2, "a")]


@pytest.mark.parametrize(
    ("acting", "leaving", "after"),
    [("b", "bc", (1, "d")), ("d", "d", (2, "a")), ("c", "cd", (2, "a")), ("c", "a", (1, "c"))],
)
def test_the_turn_passes_on_when_the_one_acting_leaves(acting, leaving, after):
    assert turn(turns.without(encounter_of("abcd", acting=acting), set(leaving), "abcd")) == after


def test_playing_out_of_order_costs_nobody_their_turn():
    encounter, seen = turns.given_to(encounter_of("abcd", acting="a"), "c"), []
    for _ in range(3):
        encounter = turns.passed_on(encounter, "abcd")
        seen.append(turn(encounter))
    assert seen == [(1, "b"), (1, "d"), (2, "a")]


def test_a_newcomer_takes_its_place_without_undoing_an_order_made_by_hand():
    scores = {"a": 5, "b": 15, "c": 3, "d": 4}
    assert "".join(encounters.by_initiative(encounter_of("abcd"), scores, {"d"}).links) == "abdc"


some = st.sets(st.sampled_from(NAMES), max_size=3)
commands = st.one_of(
    st.tuples(st.just("next"), st.none()),
    st.tuples(st.just("next"), st.none()),
    st.tuples(st.sampled_from(("join", "remove", "fall", "rise", "move")), some),
    st.tuples(st.just("sort"), st.dictionaries(st.sampled_from(NAMES), st.integers(0, 5))),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(commands, min_size=10, max_size=60))
def test_whoever_can_play_all_round_long_plays_exactly_once(script):
    encounter, down = encounter_of("abcd"), set()
    played, owed = Counter(), set("abcd")
    for command, argument in script:
        before, able = encounter, set(NAMES) - down
        if command == "next":
            encounter = turns.passed_on(encounter, able)
        elif command == "join":
            encounter = encounters.joined(encounter, dict.fromkeys(sorted(argument), "npc"))
        elif command == "remove":
            encounter = turns.without(encounter, argument, able)
            # Whoever joins again is a newcomer.
            played -= Counter(argument)
        elif command == "sort":
            encounter = encounters.by_initiative(encounter, argument)
        elif command == "move":
            encounter = encounters.moved(encounter, argument, "c")
        else:
            down = down | argument if command == "fall" else down - argument
        playing = set(encounter.links) - down
        owed &= playing
        if command not in ("next", "remove"):
            assert turn(encounter) == turn(before)
        if encounter.round != before.round:
            assert encounter.round == before.round + 1 and owed <= set(played)
            assert encounter.acting == next(link for link in encounter.links if link in playing)
            played, owed = Counter(), playing
        if encounter.acting and turn(encounter) != turn(before):
            played[encounter.acting] += 1
            assert encounter.acting in playing and played[encounter.acting] == 1
        elif command == "next":
            assert not playing


def test_outnumbered_counts_nobody_who_is_down_fleeing_set_aside_or_a_bystander():
    fit = Character(name="A", hit_points=10)
    people = [
        fighter(Participant("a", "party"), fit),
        fighter(Participant("b", "party"), with_criterion(fit, "health", value=9)),
        fighter(Participant("c", "foes"), fit),
        fighter(Participant("d", "third"), fit),
        fighter(Participant("e", "neutral"), fit),
        fighter(Participant("f", "foes"), with_criterion(fit, "health", value=10)),
        fighter(Participant("g", "foes"), replace(fit, states=(State("fleeing"),))),
        fighter(Participant("h", "foes", aside=True), fit),
    ]
    assert [each.absence for each in people[4:]] == ["", "down", "fleeing", "aside"]
    assert head_counts(people, "a") == {"enemies": 2, "allies": 2}
    assert head_counts(people, "c") == {"enemies": 3, "allies": 1}
    assert head_counts(people, "e") is None
