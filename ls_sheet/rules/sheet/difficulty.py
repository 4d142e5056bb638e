"""The difficulty table: from four criteria to the die in force."""

from msgspec import Struct

from ls_sheet.dice.die import Die
from ls_sheet.dice.expression import Expression
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.character import Criterion, Difficulty

_ROWS_IN_SOURCE = 3


class Standing(Struct, frozen=True):
    """Where a character stands in the table. Rows count from 0, which reads "x1"."""

    rows: dict[str, int]
    row: int
    worst: tuple[str, ...]
    die: Expression


@by_identity(SHEETS)
def standing(difficulty: Difficulty, rules: HouseRules) -> Standing:
    rows = {key: row_of(criterion, rules) for key, criterion in difficulty.criteria().items()}
    row = max(rows.values())
    worst = tuple(key for key in rows if row and rows[key] == row)
    return Standing(rows, row, worst, die_of_row(row, rules))


def row_of(criterion: Criterion, rules: HouseRules) -> int:
    return max(0, min((criterion.value - 1) // criterion.step, len(rules.difficulty_limits) - 1))


@by_identity(32)
def die_of_row(row: int, rules: HouseRules) -> Expression:
    return Expression.of(Die(20, rules.difficulty_limits[row], low_chain=rules.low_chain_limit))


def cell_range(criterion: Criterion, row: int, rules: HouseRules) -> tuple[int, int | None]:
    """The values of a cell. The last row has no upper end."""
    lowest = row * criterion.step + 1 if row else 0
    return lowest, None if row == len(rules.difficulty_limits) - 1 else (row + 1) * criterion.step


def value_for_cell(criterion: Criterion, row: int, rules: HouseRules) -> int:
    """The lowest value of a cell, unless the criterion is in that cell already."""
    if row_of(criterion, rules) == row:
        return criterion.value
    return min(cell_range(criterion, row, rules)[0], MAX_NUMBER)


def is_extrapolated(row: int, rules: HouseRules) -> bool:
    """Whether a row's limit is our continuation of the game's, rather than the game's or the table's."""
    ours = default_rules().difficulty_limits
    return _ROWS_IN_SOURCE <= row < len(ours) and rules.difficulty_limits[row] == ours[row]
