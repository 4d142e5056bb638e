"""A sheet's powers and saved rolls, as a list."""

from contextlib import suppress
from typing import Any

from ls_sheet.messages import UserError
from ls_sheet.rules.actions.lights_and_shadows import TEST, usual_score
from ls_sheet.rules.actions.usual_rolls import saved_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.abilities import find_ability
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.text import whole_number
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, RecordSection
from ls_sheet.ui.sheet.sections.abilities import CHANCE, ChanceCells, chance_field
from ls_sheet.wording.language import tr
from ls_sheet.wording.powers import keyed_powers, power_details, roll_label


def power_with_id(sheet: Character, key: str) -> SavedRoll:
    return sheet.saved_rolls[index_of(sheet.saved_rolls, key)]


class SavedRolls(RecordSection):
    """The powers and saved rolls of the sheet's game. A power shows its cost and test, and the rest as a tooltip."""

    kept_in, main = "saved_rolls", "dice"
    in_library = "power"

    def __init__(self) -> None:
        self._chances = ChanceCells()
        self.title = tr("Powers and rolls")
        self.fields = (
            Field(NAME, tr("Name")),
            Field("cost", tr("Cost"), "muted", snug=True),
            Field("dice", tr("Dice"), "accent", snug=True),
            chance_field(),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        entries, chance = [], self._chances.of(sheet, rules)
        for key, saved in keyed_powers(sheet).items():
            cells = _cells(saved)
            if (score := _score(sheet, saved)) is not None:
                cells[CHANCE] = chance(score)
            entries.append(Entry(saved.id, cells, saved_roll(key, saved)))
        return entries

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


def _score(sheet: Character, saved: SavedRoll) -> int | None:
    """The score in force of its test, if that is a skill of the sheet."""
    if saved.action == TEST.id and not saved.dice:
        with suppress(UserError):
            modifier = whole_number(saved.inputs.get("modifier", "")) or 0
            return usual_score(find_ability(sheet, saved.inputs.get("skill", "")), sheet) + modifier
    return None


def _cells(saved: SavedRoll) -> dict[str, Cell]:
    return {
        NAME: Cell(saved.name, saved.name),
        **({"cost": Cell(saved.cost.replace("-", "−"))} if saved.cost else {}),
        "dice": Cell(roll_label(saved), saved.dice or None),
    }
