"""A sheet's powers and saved rolls, as a list."""

from typing import Any

from ls_sheet.rules.actions.usual_rolls import saved_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, RecordSection
from ls_sheet.wording.language import tr
from ls_sheet.wording.powers import power_details, roll_label, shown_powers


def power_with_id(sheet: Character, key: str) -> SavedRoll:
    return sheet.saved_rolls[index_of(sheet.saved_rolls, key)]


class SavedRolls(RecordSection):
    """Those of the sheet's game. A power shows its cost beside its test, and the rest on pointing at it."""

    kept_in, main = "saved_rolls", "dice"
    in_library = "power"

    def __init__(self) -> None:
        self.title = tr("Powers and rolls")
        self.fields = (
            Field(NAME, tr("Name")),
            Field("cost", tr("Cost"), "muted", snug=True),
            Field("dice", tr("Dice"), "accent", snug=True),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        return [Entry(each.id, _cells(each), saved_roll(sheet, each)) for each in shown_powers(sheet)]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == "dice":
            read_dice(value, sheet)
        return super().written(sheet, key, field, value)

    def description(self, sheet: Character, key: str) -> str:
        return power_with_id(sheet, key).description

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        saved = power_with_id(sheet, key)
        plain = saved.dice or ", ".join(saved.inputs.values())
        return self.described(sheet, key, " · ".join(power_details(saved)) if saved.is_power else plain)


def _cells(saved: SavedRoll) -> dict[str, Cell]:
    return {
        NAME: Cell(saved.name, saved.name),
        **({"cost": Cell(saved.cost.replace("-", "−"))} if saved.cost else {}),
        "dice": Cell(roll_label(saved), saved.dice or None),
    }
