"""Characters as the rows of a table, which `table_import` reads back."""

from collections.abc import Callable, Container, Iterable
from functools import reduce

from ls_sheet.messages import Words, msg
from ls_sheet.rules.abilities import abilities
from ls_sheet.rules.character import KINDS, Character
from ls_sheet.storage.campaign.columns import FIXED, KIND, TAGS, TEXTS, WATER, Column, header_of, tags_text

Cell = str | int
_SECTIONS = ("characteristic", "skill", "material", "object", "action", "armour")


def roster_table(
    characters: Iterable[Character], say: Callable[[Words], str], fixed: Container[Column] = FIXED
) -> list[list[Cell]]:
    """The header, then a row for each. A cell is empty where a character lacks that score.

    Of the columns that every character has, only those in `fixed` are given.
    """
    rows = [_cells(character, say) for character in characters]
    scores = dict.fromkeys(column for row in rows for column in row if column not in FIXED)
    roots = {column.path[0]: place for place, column in reversed(list(enumerate(scores)))}
    columns = [
        *(column for column in FIXED if column in fixed and column not in TEXTS),
        *sorted(scores, key=lambda column: (_SECTIONS.index(column.kind), roots[column.path[0]])),
        *(column for column in TEXTS if column in fixed),
    ]
    header: list[Cell] = [header_of(column, say) for column in columns]
    return [header, *([row.get(column, "") for column in columns] for row in rows)]


def _cells(character: Character, say: Callable[[Words], str]) -> dict[Column, Cell]:
    cells: dict[Column, Cell] = {
        column: reduce(getattr, column.path, character)  # type: ignore[misc]
        for column in FIXED
        if column.kind == "field"
    }
    cells[KIND] = say(KINDS[character.kind])
    cells[TAGS] = tags_text(character.tags)
    cells[WATER] = say(msg("yes") if character.water_breathing else msg("no"))
    seen = set()
    for ability in abilities(character):
        # A table has one cell for a name, so of two namesakes on one sheet the first is exported.
        key = (ability.is_characteristic, *(name.casefold() for name in ability.names))
        if key not in seen:
            seen.add(key)
            column = Column("characteristic" if key[0] else ability.craft or "skill", ability.names)
            cells[column] = ability.scores[-1]
    cells.update({Column("action", (key,)): value for key, value in character.action_skills.items()})
    cells.update({Column("armour", (part,)): value for part, value in character.armour.classes.items()})
    return cells
