"""How a fighter chooses a target and a weapon when nobody plays it: in the forecast, or as an NPC."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.actions.attack import ATTACK, PIERCE, WEAPON, attackers_blow
from ls_sheet.rules.fight.courage import attackable
from ls_sheet.rules.fight.encounters import Side
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.games import plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.blows import Blow, Exchange
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ammunition_of, game_of, weapons_by_key

T = TypeVar("T")
Tactic = Literal["focus", "spread"]
TACTICS: dict[Tactic, Message] = {
    "focus": msg("Gang up on the weakest"),
    "spread": msg("Attack anyone"),
}
# The players' side, then the other.
Tactics = tuple[Tactic, Tactic]
DEFAULT_TACTICS: Tactics = ("focus", "spread")
# Mean damages this close are a tie: the rest is rounding.
_SAME_MEAN = 1e-9


class Option(Struct, frozen=True):
    """One way to attack. `blow` is aimed at nobody yet, and `key` is the attack's `weapon` input."""

    key: str
    weapon: Item
    blow: Blow

    @property
    def given(self) -> Given:
        return {WEAPON.key: self.key, PIERCE.key: self.blow.effect == "gap"}


class ChosenAttack(Struct, frozen=True):
    """Roll it as `ATTACK`, with the target's sheet and `given`."""

    target: Fighter
    given: Given


def tactic_of(side: Side, tactics: Tactics = DEFAULT_TACTICS) -> Tactic:
    return tactics[side != "party"]


def ready_weapons(sheet: Character) -> Iterator[tuple[str, Item]]:
    """Those of the sheet's game that do damage, are at hand, and have their ammunition. By key."""
    for key, weapon in weapons_by_key(sheet).items():
        if weapon.is_at_hand and weapon.damage.strip() and plays(sheet.game, game_of(sheet, weapon)):
            ammunition = ammunition_of(sheet, weapon)
            if ammunition.is_at_hand if ammunition else not (weapon.ammunition or weapon.ammunition_id):
                yield key, weapon


def blow_with(sheet: Character, weapon: Item, rules: HouseRules) -> Blow:
    """Against someone who doesn't defend. Raises `UserError`."""
    return attackers_blow(Situation((sheet,), rules, names=ATTACK.names), weapon, has_target=True)


def options(sheet: Character, rules: HouseRules) -> list[Option]:
    """In order of preference at a tie. A weapon whose skill or dice are wrong is left out."""
    found = []
    for key, weapon in ready_weapons(sheet):
        try:
            blow = blow_with(sheet, weapon, rules)
        except UserError:
            continue
        found.append(Option(key, weapon, blow))
        if not isinstance(blow, Exchange) and not weapon.sure_hit:
            found.append(Option(key, weapon, replace(blow, effect="gap")))
    return found


def best(choices: Sequence[T], mean_damage: Callable[[T], float]) -> T | None:
    """The highest mean damage, and the first at a tie."""
    chosen, highest = None, -math.inf
    for choice in choices:
        if (mean := mean_damage(choice)) > highest + _SAME_MEAN:
            chosen, highest = choice, mean
    return chosen


def choose_weapon(sheet: Character, target: Fighter, rules: HouseRules) -> Option | None:
    """Raises `UserError` for dice that are too wide for exact odds."""
    protection = target.figures.protection
    return best(
        options(sheet, rules), lambda each: replace(each.blow, protection=protection).damage_odds().mean
    )


def choose_target(enemies: Sequence[Fighter], tactic: Tactic, source: FaceSource) -> Fighter:
    return enemies[source.face(len(enemies)) - 1] if tactic == "spread" else weakest(enemies)


def weakest(enemies: Sequence[Fighter]) -> Fighter:
    """The first in the order of play at a tie. One without hit points is the least weak."""
    return min(enemies, key=lambda each: each.figures.hit_points_left or math.inf)


def choose_attack(
    attacker: Fighter, fighters: Sequence[Fighter], tactic: Tactic, rules: HouseRules, source: FaceSource
) -> ChosenAttack | None:
    """None for a fighter who has nobody to attack, or nothing to attack with."""
    enemies = attackable(attacker, fighters)
    target = choose_target(enemies, tactic, source) if enemies else None
    option = choose_weapon(attacker.sheet, target, rules) if target else None
    return ChosenAttack(target, option.given) if target and option else None
