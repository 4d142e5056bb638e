import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces, TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import (
    Campaign,
    next_number,
    relinked,
    with_encounter,
    with_note,
    with_numbers_given,
)
from ls_sheet.rules.campaign.groups import placings, rival_placings
from ls_sheet.rules.campaign.locks import Lock, announced_plan
from ls_sheet.rules.campaign.npcs import copy_of, fresh, series_name, with_tags
from ls_sheet.rules.fight import encounters
from ls_sheet.rules.fight.encounters import Encounter, Participant
from ls_sheet.rules.fight.initiative import fixed_initiative
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.rules.sheet.character import Character, State


def encounter_of(links, **fields):
    return Encounter("id", "Pont", participants=tuple(map(Participant, links)), **fields)


def rolled(action, sheets, faces, **inputs):
    plan = ACTIONS[action].plan(sheets, default_rules(), inputs)
    return record_roll(action, sheets[0].name, plan, plan.check.resolve(TypedFaces(faces)))


def test_joining_sides_players_apart_and_adds_nobody_twice():
    joined = encounters.joined(encounter_of("a"), {"a": "player", "b": "player", "c": "npc"})
    assert [(each.link, each.side) for each in joined.participants] == [
        ("a", "foes"),
        ("b", "party"),
        ("c", "foes"),
    ]
    with pytest.raises(UserError):
        encounters.joined(joined, {str(number): "npc" for number in range(200)})


@pytest.mark.parametrize(
    ("links", "before", "order"),
    [("d", "a", "dabc"), ("ac", None, "bdac"), ("ab", "b", "abcd"), ("a", "c", "bacd")],
)
def test_moving_in_the_order_of_play(links, before, order):
    assert "".join(encounters.moved(encounter_of("abcd"), set(links), before).links) == order


def test_initiative_sorts_highest_first_keeps_ties_and_leaves_the_unknown_last():
    scores = {"a": None, "b": -1, "c": 12, "d": 12, "e": 15}
    assert "".join(encounters.by_initiative(encounter_of("abcde"), scores).links) == "ecdba"
    assert fixed_initiative(Character(name="A", characteristics={"INITIATIVE": 9}), default_rules()) == 9


@pytest.mark.parametrize("target", [5, 15, 20, 21, 30])
@pytest.mark.parametrize("inviolable", [False, True])
@pytest.mark.parametrize("modifier", [-12, 0, 9])
def test_an_announced_total_is_judged_as_the_same_roll_made_here(sheet, target, inviolable, modifier):
    lock = Lock("id", "Coffre", target=target, inviolable=inviolable)
    for face in range(1, 21):
        roll = rolled("lockpick", [sheet("maelle")], [face], modifier=modifier, **lock.given)
        plan = announced_plan(lock, roll.throws[0].total, default_rules(), natural_20=face == 20)
        assert plan.check.resolve(TypedFaces([])).outcome == roll.outcome


def test_a_number_is_never_given_twice():
    campaign = with_numbers_given(Campaign(), ["Garde 5", "garde 2", "Élite 1", "Sans numéro"])
    assert next_number(campaign, "GARDE", []) == 6
    assert next_number(campaign, "Garde", ["Garde 9", "Garde du pont 40"]) == 10
    assert next_number(campaign, "Elite", []) == 2
    assert next_number(campaign, "Loup", ["Loup"]) == 1
    assert series_name("Garde 3") == "Garde"
    assert len(series_name("x" * 200) + " 999999999") <= 200


def test_notes_and_encounters_follow_a_renamed_file():
    campaign = with_encounter(with_note(Campaign(), "a", "traître"), encounter_of("ab", acting="a"))
    moved = relinked(campaign, {"a": "z"})
    assert (moved.note("z"), moved.note("a")) == ("traître", "")
    assert (moved.encounters[0].links, moved.encounters[0].acting) == (["z", "b"], "z")


def test_copies_vary_within_their_spread_and_only_when_asked(sheet):
    model, source = sheet("maelle"), RandomFaces(1)
    same = copy_of(model, "Copie", 0, source)
    assert same.id and replace(same, id="", name=model.name, kind="player") == model
    copies = [copy_of(model, "Copie", 2, source) for _ in range(200)]
    assert {each.characteristics["Force"] for each in copies} == {9, 10, 11, 12, 13}
    assert {each.skills[0].score for each in copies} == {12, 13, 14, 15, 16}
    assert {each.bonuses.speed for each in copies} == {2, 3, 4}
    assert {each.moral for each in copies} == set(range(54, 67))
    assert len({each.id for each in copies}) == 200


def test_a_copy_of_a_fearless_creature_is_fearless(sheet):
    drone = replace(sheet("garde"), states=(State("immune"), State("fleeing")))
    assert fresh(drone).states == (State("immune"),)


def test_a_fresh_npc_is_healed_but_keeps_its_armour(sheet):
    template = fresh(sheet("garde"))
    assert (template.difficulty.health.value, template.difficulty.armour.value) == (0, 17)


def test_tags_ignore_case_and_accents():
    tagged = with_tags(Character(name="A", tags=("Élite", "pont")), ["elite", "nuit"], ["PONT"])
    assert tagged.tags == ("Élite", "nuit")


def test_results_are_sorted_best_first(sheet):
    garde = [sheet("garde")]
    tests = [rolled("test", garde, [face], skill="Vue") for face in (14, 2, 9, 12)]
    assert [(each.member, each.margin) for each in placings(tests)] == [(1, 9), (2, 2), (3, -1), (0, -3)]
    searches = [rolled("search", garde, [face]) for face in (34, 90, 22, 3)]
    assert [each.member for each in placings(searches)] == [3, 2, 0, 1]
    runs = [rolled("run", garde, [face]) for face in (3, 17)]
    assert [each.member for each in placings(runs)] == [1, 0]


def test_each_opponent_is_compared_with_the_one_roll(sheet):
    sheets = [sheet("maelle"), *[sheet("garde")] * 3]
    contest = rolled("opposed", sheets, [12, 9, 6, 3], skill="Discrétion", against="Ouïe")
    results = [(each.member, each.outcome, each.margin) for each in rival_placings(contest)]
    assert results == [(3, "win", 7), (2, "draw", 4), (1, "loss", 1)]
