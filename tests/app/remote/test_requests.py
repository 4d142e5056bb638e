"""Rolls that the MJ asks for."""

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.groups import placings
from ls_sheet.rules.journal.events import Move
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.json.formats import CHARACTER
from tests.stress.computers import NPC_PROTECTION, NPC_SKILL, SECRET_TARGET, guard

BOTH = ["Maëlle", "Bran"]


def rolls(computer):
    return [each for each in computer.journal() if isinstance(each, Roll)]


def outcomes(computer):
    return {each.who: each.outcome for each in rolls(computer) if not each.withdrawn}


def test_everyone_is_asked_and_the_mj_gets_the_groups_result(table, mj, lea, paul):
    mj.ask("test", BOTH, skill="Discrétion", modifier=-2, context="Le garde se retourne")
    table.sync()
    ((document, call),) = lea.seat.calls()
    assert call.context == "Le garde se retourne"
    assert lea.workspace.roller.plan(lea.seat.request(document, call)).check.throw.goal == 10
    lea.answer([11])
    table.sync()
    (asked,) = mj.seat.requests.open()
    assert ([asked.names[key] for key in asked.waiting], lea.seat.calls()) == (["Bran"], [])
    paul.answer([9])
    table.sync()
    (asked,) = mj.seat.requests.open()
    results = placings(mj.seat.requests.answers(asked).values())
    assert [(each.who, each.outcome) for each in results] == [("Bran", "success"), ("Maëlle", "failure")]


def test_only_the_one_who_is_asked_sees_it_even_after_restarts(table, mj, lea, paul):
    mj.ask("moral", ["Bran"])
    mj.stop(killed=True)
    mj.start()
    table.sync()
    paul.stop()
    paul.start()
    assert (len(lea.seat.calls()), len(paul.seat.calls())) == (0, 1)


def test_a_late_answer_does_not_count_twice(table, mj, lea):
    key = mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court")
    table.sync()
    late = lea.answer([5, 6]).roll
    with mj:
        mj.seat.requests.roll_for_absent(key, [15])
    table.sync(rounds=5)
    assert all(outcomes(each) == {"Maëlle": "failure"} for each in table.everyone)
    assert [each.withdrawn for each in rolls(lea) if each.id == late.id] == [True]
    assert lea.document.value.items[1].quantity == 899


def test_a_late_answer_that_gave_a_state_gives_it_back(table, mj, lea):
    key = mj.ask("fright", ["Maëlle"])
    table.sync()
    lea.answer([100])
    with mj:
        mj.seat.requests.roll_for_absent(key, [1])
    assert [each.kind for each in lea.document.value.states] == ["fleeing"]
    table.sync(rounds=5)
    assert (outcomes(lea), lea.document.value.states) == ({"Maëlle": "success"}, ())


@pytest.mark.parametrize(
    ("action", "given", "face", "outcome"),
    [
        ("agility", {"target": 12}, 12, "failure"),
        ("agility", {"target": 12}, 13, "success"),
        ("lockpick", {"target": 12}, 12, "success"),
        ("lockpick", {"target": 21, "modifier": 5}, 19, "failure"),
        ("lockpick", {"target": SECRET_TARGET, "modifier": -3}, 20, "success"),
        ("lockpick", {"inviolable": True}, 20, "failure"),
        ("strength", {"target": 1}, 4, "failure"),
        ("free", {"target": 9, "name": "Esquive"}, 10, "success"),
    ],
)
def test_a_secret_target_is_judged_on_the_mjs_computer(table, mj, lea, action, given, face, outcome):
    mj.ask(action, ["Maëlle"], **given)
    table.sync()
    plan = lea.workspace.roller.plan(lea.seat.request(*lea.seat.calls()[0]))
    assert plan.check.odds().keys() == {"rolled"}
    lea.answer([face])
    table.sync()
    assert all(outcomes(each) == {"Maëlle": outcome} for each in table.everyone)
    assert (rolls(mj)[0].throws[0].goal is None) == ("target" not in given)
    assert not any(
        word in lea.shared_bytes() for word in (b'"goal"', b'"target"', b"inviolable", b"critical_o")
    )


def test_a_verdict_does_not_overrule_a_withdrawal_that_crosses_it(table, mj, lea):
    mj.ask("agility", ["Maëlle"], target=SECRET_TARGET)
    table.sync()
    roll = lea.answer().roll
    lea.tick()
    table.carry(table.everyone)
    with lea:
        lea.workspace.chronicle.set_withdrawn([roll.id], True)
    table.sync()
    assert [outcomes(each) for each in table.everyone] == [{}] * 3


def test_a_judged_failure_leaves_its_state(table, mj, lea):
    mj.ask("blast", ["Maëlle"], target=SECRET_TARGET)
    table.sync()
    lea.answer()
    table.sync()
    assert [each.kind for each in lea.document.value.states] == ["knocked_down"]


def test_an_open_target_is_judged_where_it_is_rolled(table, mj, lea):
    mj.ask("agility", ["Maëlle"], target=12, secret_target=False)
    table.sync()
    assert lea.answer([13]).roll.outcome == "success"


def test_one_roll_of_an_npc_faces_the_whole_group(table, mj, lea, paul):
    CHARACTER.write(mj.shared.parent / "Veilleur.json", guard("Veilleur", 11))
    with mj:
        mj.workspace.characters.open(mj.shared.parent / "Veilleur.json")
    mj.ask(
        "opposed", BOTH, rival="Veilleur", faces=[8], skill="Discrétion", against="Ouïe", against_modifier=1
    )
    table.sync()
    lea.answer([7])
    paul.answer([8])
    table.sync()
    assert all(outcomes(each) == {"Maëlle": "win", "Bran": "draw"} for each in table.everyone)
    assert [len(each.throws) for each in (*rolls(mj), *rolls(lea))] == [2, 2, 1, 1]
    assert not any(word in lea.shared_bytes().decode() for word in ("Ouïe", "against"))


def test_a_bare_opponents_score_stays_secret_too(table, mj, lea):
    mj.ask("opposed", ["Maëlle"], skill="Arc", against_score=NPC_SKILL)
    table.sync()
    lea.answer([5])
    table.sync()
    assert outcomes(lea) == {"Maëlle": "loss"}
    assert f":{NPC_SKILL}".encode() not in lea.shared_bytes()


@pytest.mark.parametrize("first", [0, 1])
def test_two_players_oppose_each_other_from_their_own_computers(table, mj, first):
    mj.ask("opposed", ["Maëlle"], rival="Bran", skill="Discrétion", against="Arc")
    for player in (table.players[first], table.players[1 - first]):
        table.sync()
        player.answer([10])
    table.sync()
    assert all(outcomes(each) == {"Maëlle": "loss", "Bran": "rolled"} for each in table.everyone)


@pytest.mark.parametrize("is_asked", [True, False])
def test_an_attack_meets_the_targets_armour_on_the_mjs_computer(table, mj, lea, is_asked):
    if is_asked:
        mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court")
    with mj:
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.next_turn()
    table.sync()
    with lea:
        lea.seat.set_aim(lea.document, "Garde")
    result = lea.answer([1, 5, 4]) if is_asked else lea.roll("attack", weapon="Arc court", faces=[1, 5, 4])
    with lea:
        lea.workspace.blows.choose_effect(result.roll.id, "multiplier")
    table.sync()
    assert [rolls(each)[0].damage.total for each in table.everyone] == [8 - NPC_PROTECTION, 8, 8]
    assert [rolls(each)[0].effect for each in table.players] == ["wounded"] * 2
    assert f'"protection":{NPC_PROTECTION}'.encode() not in lea.shared_bytes()


def test_asking_in_secret_is_refused(mj):
    mj.workspace.secrecy.set_rolling(True)
    with pytest.raises(UserError, match="never secret"):
        mj.ask("moral", BOTH)
    assert mj.seat.requests.open() == []


def dealt_to_guard(mj):
    """The guard cannot parry an arrow, so each blow is settled as it arrives."""
    return [
        each.amount
        for each in mj.journal()
        if isinstance(each, Move) and each.who == "Garde" and not each.withdrawn
    ]


@pytest.mark.parametrize(("his", "dealt"), [([5, 5], [3, 2]), ([18], [3])])
def test_no_hit_is_lost_when_another_attack_arrives(table, mj, lea, paul, his, dealt):
    mj.ask("attack", BOTH, rival="Garde", weapon="Arc court")
    table.sync()
    lea.answer([5, 6])
    table.sync()
    paul.answer(his)
    table.sync()
    assert dealt_to_guard(mj) == dealt
    assert mj.sheet("Garde").value.difficulty.health.value == sum(dealt)


def test_each_absent_players_hit_is_dealt_once(mj):
    key = mj.ask("attack", BOTH, rival="Garde", weapon="Arc court")
    with mj:
        mj.seat.requests.roll_for_absent(key, [5, 6, 5, 5])
    assert sorted(dealt_to_guard(mj)) == [2, 3]


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_her_hit_outlasts_the_mjs_own_attack_unless_she_withdraws_it(table, mj, lea, is_withdrawn):
    mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court")
    table.sync()
    roll = lea.answer([5, 6]).roll
    table.sync()
    mj.roll("attack", "Bran", "Garde", weapon="Arc court", faces=[5, 4])
    with lea:
        lea.workspace.chronicle.set_withdrawn([roll.id], is_withdrawn)
    table.sync()
    assert dealt_to_guard(mj) == ([1] if is_withdrawn else [3, 1])


def test_a_gap_that_is_chosen_after_the_mj_played_on_changes_nothing(table, mj, lea):
    mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court")
    table.sync()
    result = lea.answer([1, 5, 2])
    table.sync()
    with mj:
        mj.workspace.blows.play_defaults()
    with lea:
        lea.workspace.blows.choose_effect(result.roll.id, "gap")
    table.sync()
    assert (dealt_to_guard(mj), rolls(mj)[0].damage.total, rolls(lea)[0].damage.total) == ([1], 1, 4)


def test_a_request_follows_a_campaign_that_is_renamed(table, mj, lea):
    mj.ask("agility", ["Maëlle"], target=12)
    table.sync()
    mj.stop()
    lea.answer([15])
    mj.shared = mj.shared.parent.rename(mj.shared.parent.with_name("renamed")) / "players"
    mj.start()
    table.sync()
    assert outcomes(lea) == {"Maëlle": "success"}


def test_a_restart_closes_the_requests_that_everyone_had_answered(table, mj, lea):
    _, waiting = (mj.ask("moral", [name]) for name in BOTH)
    table.sync()
    lea.answer()
    table.sync()
    mj.stop()
    assert [each.call.id for each in mj.start().seat.requests.open()] == [waiting]
