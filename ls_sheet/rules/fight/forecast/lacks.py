"""What keeps a sheet from fighting as its owner would expect."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.actions.defending import unknown_defence
from ls_sheet.rules.fight.tactics import blow_with, ready_weapons
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.remembering import by_identity
from ls_sheet.rules.sheet.character import Character

# Every total of the damage dice is kept, for each score and each armour.
_MOST_TOTALS = 1000


class Lack(Struct, frozen=True):
    """Something to mend on a sheet. With one that `is_fatal`, there can be no forecast."""

    what: Literal["hit_points", "weapon", "defence"]
    text: Message
    is_fatal: bool = False
    # The name of the weapon at fault, if the sheet has one.
    weapon: str = ""


@by_identity(500)
def lacks(sheet: Character, rules: HouseRules) -> tuple[Lack, ...]:
    """Remembered: every turn and every variant of a fight asks again, and a turn changes few sheets."""
    return tuple(_lacks(sheet, rules))


def _lacks(sheet: Character, rules: HouseRules) -> Iterator[Lack]:
    if sheet.hit_points is None:
        yield Lack("hit_points", msg("{name} has no hit points.", name=sheet.name), is_fatal=True)
    weapons = [weapon for _, weapon in ready_weapons(sheet)]
    if not weapons:
        yield Lack("weapon", msg("{name} has no weapon at hand, and only takes blows.", name=sheet.name))
    for weapon in weapons:
        names = {"name": sheet.name, "weapon": weapon.name}
        try:
            damage = blow_with(sheet, weapon, rules).damage
        except UserError as error:
            text = msg("{name} cannot use “{weapon}”. {problem}", problem=error.problems[0], **names)
            yield Lack("weapon", text, weapon=weapon.name)
            continue
        if damage and (damage.dice.width() > _MOST_TOTALS or not damage.dice.has_quick_odds):
            text = msg("{name}: the dice of “{weapon}” have too many totals for a forecast.", **names)
            yield Lack("weapon", text, is_fatal=True, weapon=weapon.name)
    if sheet.defence and (problem := unknown_defence(sheet, sheet.defence)):
        yield Lack("defence", problem)
