"""What a fighter can do, and the chances of a weapon against a target, in either game."""

from msgspec import Struct

from ls_sheet.messages import UserError, Words
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.lights_and_shadows import usual_roll, usual_score
from ls_sheet.rules.actions.usual_rolls import Call, action_skill_roll, weapon_roll
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, action_skill_label
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import weapons

_ROUND_TARGETS = (10, 15, 20)


class AttackChances(Struct, frozen=True):
    """`hit` is `None` when the MJ judges the roll, and `down` is then the chance if the blow lands.

    `down` is `None` for a target without hit points, or for dice too wide to sum at once.
    """

    hit: float | None
    down: float | None
    # When the MJ judges the roll: its chance of beating each of a few round targets.
    beats: tuple[tuple[int, float], ...] = ()


class BestSkill(Struct, frozen=True):
    """A `bonus` adds to a die, where any other score is rolled under."""

    name: Words
    score: int
    roll: Call
    bonus: bool = False


def weapons_at_hand(sheet: Character) -> list[Item]:
    return [each for each in weapons(sheet) if each.place != "stored"]


def weapon_score(sheet: Character, weapon: Item) -> int | None:
    """What its roll to hit is under or adds, states included. `None` when it has no such roll."""
    key, given = weapon_roll(sheet, weapon)
    try:
        return (
            None
            if key == "dice"
            else ACTIONS[key].plan([sheet], default_rules(), given).check.throws[0].bonus
        )
    except UserError:
        return None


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


def attack_chances(
    sheet: Character, weapon: Item, target: Character, rules: HouseRules, given: Given
) -> AttackChances:
    """`given` are the other inputs of the weapon's roll, such as a modifier. Raises `UserError`."""
    key, own = weapon_roll(sheet, weapon)
    action = ACTIONS[key]
    check = action.plan([sheet, target][: action.cast.most], rules, {**given, **own}).check
    odds = check.odds() if key != "dice" else {"rolled": 1.0}
    hit = None if "rolled" in odds else success_chance(odds)
    beats: tuple[tuple[int, float], ...] = ()
    if hit is None and key != "dice":
        plans = (action.plan([sheet], rules, {**given, **own, "target": each}) for each in _ROUND_TARGETS)
        beats = tuple(zip(_ROUND_TARGETS, (success_chance(each.check.odds()) for each in plans), strict=True))
    dice = read_dice(weapon.damage, sheet, rules) if weapon.damage.strip() else None
    left = figures(target).hit_points_left
    if dice is None or left is None or not dice.has_quick_odds:
        return AttackChances(hit, None, beats)
    if isinstance(check, Blow):
        return AttackChances(hit, check.damage_odds().down)
    enough = sum(chance for total, chance in dice.distribution().items() if total >= left)
    return AttackChances(hit, enough if hit is None else enough * hit, beats)
