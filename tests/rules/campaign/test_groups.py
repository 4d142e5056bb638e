"""A group's odds and results, and what a request tells the players."""

import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.groups import group_odds, placings, plan_group
from ls_sheet.rules.fight.pending import pending_blow
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote.calls import Asked, Call, aimed_attack, judged_contest, new_request
from ls_sheet.rules.rolling.throws import Term, Thrown
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say_error
from tests.rules.playing import BRUTE, YSOLDE, plan

ARMED = replace(YSOLDE, items=(Item("Lame", skill="Épée", damage="1D8"),))
RIVAL = replace(BRUTE, id="b", kind="npc", items=(Item("Cuir", place="worn", protection=2),))


def asked(action, given, sheets=None, **options):
    sheets = {"y": ARMED} if sheets is None else sheets
    return new_request(ACTIONS[action], sheets, given, default_rules(), **options)[0]


def test_a_groups_odds_of_all_and_of_none_multiply():
    # D20 + 3 beats 13 half the time, and D20 + 0 does 7 times in 20.
    odds = group_odds([plan("agility", sheet, target=13) for sheet in (YSOLDE, BRUTE)])
    assert (odds.all_succeed, odds.none_succeeds) == pytest.approx((0.5 * 0.35, 0.5 * 0.65))
    assert list(odds.average) == ["success", "failure"]
    assert odds.average == pytest.approx({"success": 0.425, "failure": 0.575})


@pytest.mark.parametrize(
    ("action", "given", "options", "casts", "left_out"),
    [
        ("strength", {}, {}, [(0,), (1,)], []),
        ("strength", {}, {"pooled": True}, [(0, 1)], []),
        ("strength_contest", {}, {"opponent": RIVAL}, [(0, 2), (1, 2)], []),
        ("opposed", {"skill": "Vitesse", "against": "Ouïe"}, {"opponent": RIVAL}, [(2, 0, 1)], []),
        ("opposed", {"skill": "Vitesse", "against": "Vue"}, {"opponent": RIVAL}, [(2, 0)], ["Brute"]),
        ("test", {"skill": "Vol"}, {"pooled": True}, [], ["Ysolde", "Brute"]),
    ],
)
def test_who_rolls_with_whom(action, given, options, casts, left_out):
    group = plan_group(ACTIONS[action], [(YSOLDE, given), (BRUTE, given)], default_rules(), **options)
    assert [each.cast for each in group.entries] == casts
    assert [name for name, _ in group.left_out] == left_out


def test_contests_are_placed_by_their_lead_over_the_best_opponent():
    def contest(who, outcome, *totals):
        return Roll(who=who, action="strength_contest", outcome=outcome, throws=tuple(map(Thrown, totals)))

    rolls = [contest("A", "loss", 20, 21), contest("B", "win", 19, 3, 18), contest("C", "win", 9, 5)]
    lines = placings([*rolls, contest("D", "draw", 7, 7)])
    assert [(each.member, each.margin) for each in lines] == [(2, 4), (1, 1), (3, 0), (0, -1)]


@pytest.mark.parametrize(
    ("action", "given", "options", "told", "secrets", "judged"),
    [
        ("agility", {"target": 12, "modifier": 1}, {}, {"modifier": 1}, {"target": 12}, True),
        ("agility", {"target": 12}, {"secret_target": False}, {"target": 12}, {}, False),
        ("lockpick", {"inviolable": False}, {}, {}, {}, False),
        ("opposed", {"skill": "Vue", "against_score": 9}, {}, {"skill": "Vue"}, {}, True),
        ("attack", {"weapon": "Lame"}, {"rival": RIVAL}, {"weapon": "Lame"}, {}, True),
        (
            "attack",
            {"weapon": "Lame", "protection": 4},
            {"rival": RIVAL, "secret_target": False},
            {"weapon": "Lame"},
            {"protection": 4},
            True,
        ),
    ],
)
def test_a_request_tells_a_player_her_own_side_only(action, given, options, told, secrets, judged):
    request = asked(action, given, **options)
    assert (request.public().parts, request.secrets, request.call.judged) == ({"y": told}, secrets, judged)


def test_a_player_who_is_the_opponent_is_asked_for_her_side():
    options = {"rival": replace(RIVAL, kind="player"), "rival_rolls": True}
    request = asked("opposed", {"skill": "Vue", "against": "Ouïe", "against_modifier": 2}, **options)
    assert request.call.parts == {"y": {"skill": "Vue"}, "b": {"skill": "Ouïe", "modifier": 2}}
    assert (request.names, request.rival_is_npc) == ({"y": "Ysolde", "b": "Brute"}, False)
    assert asked("opposed", {"skill": "Ouïe"}, **options).call.parts["b"] == {"skill": "Ouïe", "modifier": 0}
    assert asked("strength_contest", {}, **options).call.parts == {"y": {}, "b": {}}
    assert list(asked("attack", {"weapon": "Lame"}, **options).call.parts) == ["y"]


def test_a_request_leaves_out_who_cannot_roll_and_is_refused_if_nobody_can():
    assert asked("test", {"skill": "Vue"}, {"b": BRUTE, "y": YSOLDE}).names == {"y": "Ysolde"}
    for sheets, cause in (({}, "Choose at least one player."), ({"b": BRUTE}, "Vue")):
        with pytest.raises(UserError) as refusal:
            asked("test", {"skill": "Vue"}, sheets)
        assert cause in say_error(refusal.value)


@pytest.mark.parametrize(
    ("rolled_against", "given", "dealt"), [(0, None, 8), (0, 0, 10), (0, 4, 6), (0, 11, 0)]
)
def test_her_blow_meets_the_mjs_protection(rolled_against, given, dealt):
    damage = Thrown(10, percent=150, plain_total=7, protection=rolled_against)
    roll = Roll(action="attack", outcome="special", subject="Lame", throws=(Thrown(3), damage))
    aimed = aimed_attack(roll, RIVAL, {} if given is None else {"protection": given})
    judged = pending_blow(aimed, None, RIVAL, default_rules()).with_effect(None, TypedFaces([]))
    assert (judged.damage.total, judged.subject, judged.npcs) == (dealt, "Lame → Brute", ("Brute",))


@pytest.mark.parametrize(("total", "outcome"), [(6, "loss"), (7, "draw"), (8, "win")])
def test_her_contest_is_judged_by_margins(total, outcome):
    roll = Roll(action="opposed", outcome="rolled", throws=(Thrown(10, terms=(Term(12),), under=True),))
    judged = judged_contest(
        roll,
        Thrown(total, "Brute", terms=(Term(9),), under=True),
        Asked(Call("a", "opposed"), rival_is_npc=True),
    )
    assert (judged.outcome, judged.others, judged.npcs) == (outcome, ("Brute",), ("Brute",))
