"""A blow with a defence: its odds, its steps, and what it leaves on the defender."""

import msgspec
import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces, TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.defending import Threat, defences
from ls_sheet.rules.actions.fainting import FAINT, calls_for_faint, wounded
from ls_sheet.rules.actions.lights_and_shadows import TEST
from ls_sheet.rules.journal.rolls import Roll, record_roll
from ls_sheet.rules.rolling.blows import dealt, effects_for
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say
from ls_sheet.wording.rolls import verdict
from ls_sheet.wording.throws import working
from tests.public_forms import public
from tests.rules.fight.cast import RULES, attack, attack_plan, sheet
from tests.rules.playing import enumerated

LEGENDS = replace(RULES, legendary_threshold=0)


def in_state(who, *states):
    return replace(sheet(who), states=tuple(states))


def recorded(attacker, target, faces, **given):
    plan = attack_plan(attacker, target, **given)
    return record_roll("attack", "", plan, plan.check.resolve(TypedFaces(faces))).about(
        map(sheet, (attacker, target))
    )


def travelled(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


@pytest.mark.parametrize(
    ("attacker", "target"),
    [("guenievre", "spadassin"), ("vega", "rodeur"), ("rodeur", in_state("vega", State("no_attack")))],
)
def test_a_blow_played_in_steps_on_two_computers_is_the_blow_played_at_once(attacker, target):
    plan = attack_plan(
        attacker, target, weapon=[each.name for each in sheet(attacker).items if each.damage][-1]
    )
    blow, at_once, in_steps = plan.check, RandomFaces(1), RandomFaces(1)
    for _ in range(200):
        struck = travelled(record_roll("attack", "", plan, blow.strike(in_steps)), Roll)
        defence = blow.defence_against(struck)
        defended = travelled(defence.roll(in_steps) if defence else (), tuple[Thrown, ...])
        assert blow.settle(struck, defended, in_steps) == blow.resolve(at_once)


def test_each_choice_has_its_chance_once_the_attack_is_rolled():
    blow = attack("spadassin", "guenievre")
    struck = blow.strike(TypedFaces([7, 6]))
    choices = defences(sheet("guenievre"), Threat("lights_and_shadows", False), RULES)
    chances = {each.name: replace(blow, defence=each).defence_chance(struck) for each in choices}
    assert chances == pytest.approx({"Écu": 0.65, "Esquive": 0.4, "Épée large": 0.75})
    shot = defences(sheet("guenievre"), Threat("lights_and_shadows", True), RULES)
    assert [each.name for each in shot] == ["Écu", "Esquive"]
    assert not defences(sheet("guenievre"), Threat("other_actions", False), RULES)


def test_the_odds_against_someone_terrified_are_those_of_trying_every_face():
    blow = attack(with_item_changed(sheet("rodeur"), 0, damage="5"), in_state("vega", State("no_attack")))
    counted, _ = enumerated(lambda source: dealt(blow.resolve(source)))
    assert blow.damage_odds().chances == pytest.approx(counted)
    struck = blow.strike(TypedFaces([9]))
    # Her moral holds 49 times in 100, and then a 10 or more makes the 15 that a dodge needs.
    assert blow.defence_chance(struck) == pytest.approx(0.49 * 0.55)


def test_each_defence_lowers_the_next_scores():
    defender = sheet("spadassin")
    for score in (9, 6, 3):
        blow = attack("guenievre", defender)
        result = blow.resolve(TypedFaces([10, 5, 18]))
        assert result.throws[-1].goal == score
        defender = blow.defence.applied_to(defender, result.throws)
    assert TEST.plan([defender], RULES, {"skill": "Vue"}).check.throw.bonus == 11 - 9
    assert blow.defence.applied_to(defender, blow.resolve(TypedFaces([16])).throws) == defender


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        (in_state("guenievre", State("paralysed")), "no state"),
        (in_state("guenievre", State("unconscious")), "no state"),
        (wounded(sheet("guenievre"), 22), "no state"),
        (with_item_changed(sheet("guenievre"), 1, place="stored"), "not at hand"),
        (with_item_changed(sheet("guenievre"), 1, quantity=0), "not at hand"),
        (with_item_changed(sheet("guenievre"), 1, blocks=None), "a shot"),
        (replace(sheet("guenievre"), defence="Esquiv"), "mean “Esquive”"),
        ("vega", "no skill in this game"),
    ],
)
def test_a_defence_that_cannot_serve_says_why(target, reason):
    plan = attack_plan("spadassin", target, weapon="Arbalète")
    assert plan.check.defence is None and reason in say(plan.cautions[0].text)


@pytest.mark.parametrize(
    ("target", "given"), [("ogre", {"defence": "Écu"}), (None, {"defence": "Écu"}), ("ogre", {"target": 5})]
)
def test_inputs_that_cannot_count_are_refused(target, given):
    with pytest.raises(UserError):
        attack("guenievre", target, **given)


def test_a_legendary_blow_may_lower_the_defence_instead():
    blow = attack("guenievre", "spadassin", LEGENDS)
    tripled = blow.resolve(TypedFaces([1, 4, 5, 9]))
    assert (effects_for(tripled), dealt(tripled)) == (("multiplier", "gap", "feint"), 0)
    struck = blow.aimed(blow.strike(TypedFaces([1, 4, 5])), "feint")
    feint = blow.settle(struck, blow.defence_against(struck).roll(TypedFaces([9])), TypedFaces([]))
    assert (dealt(feint), feint.throws[-1].goal, feint.faces) == (6, 9 - 15, [1, 4, 5, 9])


def test_a_gap_calls_for_the_defence_that_the_armour_had_made_needless():
    blow = attack("spadassin", "guenievre", protection=30)
    stopped = blow.resolve(TypedFaces([1, 4, 6]))
    assert (blow.is_open(stopped), blow.is_open(blow.aimed(stopped, "gap"))) == (False, True)


def test_a_weapon_that_needs_no_roll_meets_the_armour_and_no_defence():
    thrower = replace(sheet("spadassin"), items=(Item("Bombe", damage="2D6", sure_hit=True),))
    roll = recorded(thrower, "guenievre", [3, 4])
    assert (verdict(roll), roll.own, roll.defence) == ("Success, 4 damage", None, None)
    assert [each.total for each in public(roll).throws] == [4]


def test_the_journal_explains_the_defence_and_shows_players_only_their_own():
    parried = recorded("ogre", "guenievre", [11, 6, 6, 5, 13])
    assert verdict(parried, in_full=True) == "Success, 6 damage after the defence"
    lines = [line.replace("\u00a0", " ") for line in working(parried)]
    assert lines[-2].endswith("− protection (3) − defence (8) = 6")
    assert lines[-1].startswith("Guenièvre, defence – 1D20 sf.20+: 13, needing 13 or under (Bouclier)")
    assert public(parried).defence == parried.defence
    dodged = public(replace(recorded("guenievre", "spadassin", [10, 5, 9]), unseen=()))
    assert (dodged.defence, dodged.damage.total, dodged.damage.blocked) == (None, 7, 0)


def test_a_wound_under_the_threshold_calls_for_fainting_and_healing_does_not():
    fresh = sheet("guenievre")
    calls = [calls_for_faint(fresh, wounded(fresh, wound)) for wound in (15, 16, 21, 22)]
    assert calls == [False, True, True, False]
    dazed = wounded(fresh, 18)
    assert not calls_for_faint(dazed, wounded(dazed, -1))
    assert not calls_for_faint(fresh, replace(dazed, game="other_actions"))
    plan = FAINT.plan([dazed], RULES, {})
    roll = record_roll("faint", "", plan, plan.check.resolve(TypedFaces([9])))
    assert verdict(roll) == "Unconscious, 5 minutes"
    assert not calls_for_faint(dazed, wounded(plan.applied_to(dazed, roll.outcome), 1))
