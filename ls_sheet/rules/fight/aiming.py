"""What a fighter can do, and the chances of a weapon against a target, in either game."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from ls_sheet.messages import UserError, Words
from ls_sheet.rules.actions.attack import ATTACK, WEAPON
from ls_sheet.rules.actions.lights_and_shadows import usual_roll, usual_score
from ls_sheet.rules.actions.usual_rolls import Call, action_skill_roll, weapon_roll
from ls_sheet.rules.fight.courage import attackable
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.tactics import ChosenAttack, choose_weapon, options, tactic_of, weakest
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.checks import Banded
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, action_skill_label
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import weapons


class AttackChances(Struct, frozen=True):
    """A weapon's chances to hit a target, and to put it down.

    `down` counts the defence and fainting. It is `None` without hit points, or for dice too wide to sum at once.
    """

    hit: float
    down: float | None


class BestSkill(Struct, frozen=True):
    """One of a fighter's highest scores, with its roll.

    A `bonus` adds to a die, where any other score is rolled under.
    """

    name: Words
    score: int
    roll: Call
    bonus: bool = False


def weapons_at_hand(sheet: Character) -> list[Item]:
    return [each for each in weapons(sheet) if each.place != "stored"]


def weapon_score(sheet: Character, weapon: Item) -> int | None:
    """What its roll to hit is under or adds, states included. `None` when it has no such roll."""
    try:
        check = ATTACK.plan([sheet], default_rules(), weapon_roll(sheet, weapon)[1]).check
    except UserError:
        return None
    return check.hit.throw.bonus if isinstance(check, Blow) and isinstance(check.hit, Banded) else None


def best_skills(sheet: Character, count: int) -> list[BestSkill]:
    """The highest skills of the sheet's game, crafts aside. Characteristics make up the number."""
    bonuses: list[BestSkill] = []
    if sheet.rulebook.has_bonuses:
        trained = sorted(sheet.action_skills.items(), key=lambda pair: -pair[1])
        bonuses = [
            BestSkill(action_skill_label(key), score, action_skill_roll(key), bonus=True)
            for key, score in trained
            if score > 0
        ]
    known = abilities(sheet) if sheet.rulebook.has_skills else []
    ranked = sorted(
        (each for each in known if not each.craft), key=lambda each: (each.is_characteristic, -each.score)
    )
    best = ranked[: count - min(len(bonuses), count // 2)]
    scores = [BestSkill(each.name, usual_score(each, sheet), usual_roll(each)) for each in best]
    return [*scores, *bonuses][:count]


def usual_attack(
    attacker: Fighter, fighters: Sequence[Fighter], rules: HouseRules, weapon: str, target: str
) -> ChosenAttack | None:
    """With this weapon's key and this target's link if they still serve, and else as its side's tactic would."""
    enemies, keys = attackable(attacker, fighters), [each.key for each in options(attacker.sheet, rules)]
    if not enemies or not keys:
        return None
    side = attacker.participant.side
    # Those who spread take an enemy each, and not one at random, so that the offer holds still.
    rank = [each.link for each in fighters if each.participant.side == side].index(attacker.link)
    likeliest = weakest(enemies) if tactic_of(side) == "focus" else enemies[rank % len(enemies)]
    aimed = next((each for each in enemies if each.link == target), likeliest)
    if weapon not in keys:
        weapon = keys[0]
        with suppress(UserError):
            best = choose_weapon(attacker.sheet, aimed, rules) if len(set(keys)) > 1 else None
            weapon = best.key if best else weapon
    return ChosenAttack(aimed, {WEAPON.key: weapon})


def attack_chances(
    sheet: Character, weapon: Item, target: Character, rules: HouseRules, given: Given
) -> AttackChances:
    """`given` are the other inputs of the weapon's roll, such as a modifier. Raises `UserError`."""
    check = ATTACK.plan([sheet, target], rules, {**given, **weapon_roll(sheet, weapon)[1]}).check
    assert isinstance(check, Blow)
    is_quick = check.damage is not None and check.damage.dice.has_quick_odds
    return AttackChances(success_chance(check.odds()), check.damage_odds().down if is_quick else None)
