"""The figures in force: a sheet's own criteria together with its gear."""

import math
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.character import Character, Criterion, Difficulty
from ls_sheet.rules.sheet.difficulty import Standing, standing
from ls_sheet.rules.sheet.gear import Item


class Figures(Struct, frozen=True):
    """What a sheet and its gear come to.

    `difficulty` has the gear counted in. `hit_points_left` is None for a sheet without hit points.
    """

    difficulty: Difficulty
    # The exact weight of what is carried or worn, before Portées rounds it up.
    weight: Decimal
    protection: int
    hit_points_left: int | None

    @property
    def down(self) -> bool:
        return self.hit_points_left is not None and self.hit_points_left <= 0

    def standing(self, rules: HouseRules) -> Standing:
        return standing(self.difficulty, rules)


@by_identity(SHEETS)
def figures(character: Character) -> Figures:
    """Whatever shows or rolls a criterion reads it here. `character.difficulty` leaves the gear out."""
    difficulty = character.difficulty
    left = None if character.hit_points is None else character.hit_points - difficulty.health.value
    items = character.placed_items
    weight = _carried_weight(items)
    worn = [item for item in items if item.place == "worn" and item.quantity]
    if weight or worn:
        difficulty = replace(
            difficulty,
            load=_raised(difficulty.load, math.ceil(weight)),
            armour=_raised(difficulty.armour, sum(item.encumbrance for item in worn)),
        )
    return Figures(difficulty, weight, sum(item.protection for item in worn), left)


@by_identity(SHEETS)
def _carried_weight(items: tuple[Item, ...]) -> Decimal:
    return sum((weight_of(item) for item in items if item.place != "stored"), Decimal())


def weight_of(item: Item) -> Decimal:
    """The weight of the whole line, in decimal arithmetic: 30 arrows of 0.1 weigh exactly 3."""
    return Decimal(repr(item.weight)) * item.quantity


def _raised(criterion: Criterion, by: int) -> Criterion:
    return replace(criterion, value=criterion.value + by)
