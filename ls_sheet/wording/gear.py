"""Gear in words: what it weighs, and what it does to the die."""

from decimal import Decimal

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.carrying import Relief, spare_weight
from ls_sheet.rules.sheet.character import CRITERIA, Character
from ls_sheet.rules.sheet.difficulty import die_of_row
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.text import shorten
from ls_sheet.wording.language import first_few, say, tr
from ls_sheet.wording.numbers import decimal, number

_NAMES_LISTED = 6


def weight_text(weight: float | Decimal) -> str:
    return decimal(float(weight), 4)


def die_change(before: Character, after: Character, rules: HouseRules) -> str:
    """`1D20 sf.20+ → 1D20 sf.19+`, or nothing when the die stays or the sheet's game has none."""
    old, new = (figures(sheet).standing(rules).die for sheet in (before, after))
    return f"{old} → {new}" if old != new and after.rulebook.has_difficulty else ""


def load_summary(sheet: Character, rules: HouseRules) -> str:
    found = figures(sheet)
    facts = [tr("Weight {weight}", weight=weight_text(found.weight))]
    if sheet.rulebook.has_difficulty:
        facts = [
            f"{say(CRITERIA[key])} {number(found.difficulty.criteria()[key].value)}"
            for key in ("load", "armour")
        ]
    facts.append(tr("Protection {protection}", protection=found.protection))
    if sheet.rulebook.has_difficulty and (spare := spare_weight(sheet, rules)) is not None:
        facts.append(tr("{weight} more can be carried with this die", weight=weight_text(spare)))
    return "  ·  ".join(facts)


def pickup_text(before: Character, after: Character, rules: HouseRules) -> str:
    """What the typed items would do to the load and to the die."""
    lines = []
    old, new = figures(before), figures(after)
    if old.weight != new.weight and after.rulebook.has_difficulty:
        lines.append(f"{say(CRITERIA['load'])} {old.difficulty.load.value} → {new.difficulty.load.value}")
        lines.append(die_change(before, after, rules) or tr("The die stays as it is."))
    elif old.weight != new.weight:
        lines.append(tr("Weight {weight}", weight=f"{weight_text(old.weight)} → {weight_text(new.weight)}"))
    elif change := die_change(before, after, rules):
        lines.append(change)
    return "\n".join(lines)


def relief_text(sheet: Character, relief: Relief, rules: HouseRules) -> str:
    def names(places: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(first_few([shorten(sheet.items[place].name) for place in places], _NAMES_LISTED))

    steps = []
    if relief.store:
        steps.append(
            tr(
                "drop {weight} of weight ({items})",
                weight=weight_text(relief.weight),
                items=names(relief.store),
            )
        )
    if relief.take_off:
        steps.append(tr("take off {items}", items=names(relief.take_off)))
    # The weight that is named gives one row back, even where the items that are named would give more.
    die = die_of_row(figures(sheet).standing(rules).row - 1, rules)
    return tr("To get back to {die}: {steps}.", die=str(die), steps=tuple(steps))
