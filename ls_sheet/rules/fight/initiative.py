"""A character's initiative, by the table's formula."""

from ls_sheet.dice.expression import Expression
from ls_sheet.dice.sources import TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.remembering import by_identity
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.scores import read_dice


def initiative_dice(sheet: Character, rules: HouseRules) -> Expression:
    """Raises `UserError` when the sheet lacks a score that the formula names."""
    return read_dice(rules.initiative_formula, sheet, rules)


@by_identity(500)
def fixed_initiative(sheet: Character, rules: HouseRules) -> int | None:
    """What a formula with no dice gives. `None` when it must be rolled, or does not fit this sheet."""
    try:
        dice = initiative_dice(sheet, rules)
        return None if dice.pools else dice.roll(TypedFaces(())).total
    except UserError:
        return None
