"""An import in words, for its preview."""

from typing import NamedTuple

from ls_sheet.importing.building.reading import Import
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import FIELDS, Column
from ls_sheet.importing.lexicon.headers import header_of
from ls_sheet.importing.tables.columns import column_key
from ls_sheet.importing.tables.grid import column_letters
from ls_sheet.importing.tables.roster_table import cells_of
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import shorten
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.markup import one_line

_LONGEST_TEXT = 300


class ColumnSummary(NamedTuple):
    key: str
    header: str
    example: str
    column: Column
    is_doubtful: bool


def column_summaries(result: Import) -> list[ColumnSummary]:
    """One for each header, however many tables have it, unless they read it differently."""
    found: dict[tuple[str, Column], ColumnSummary] = {}
    for table, readings in result.tables:
        for index, (title, reading) in enumerate(zip(table.titles, readings, strict=True)):
            key, column = column_key(title), reading.column
            cells = () if (key, column) in found else (row.cell(index) for row in table.rows)
            if example := shorten(next(filter(None, cells), ""), 60):
                unnamed = tr("Column {column}", column=column_letters(title.number))
                header = title.text or (tr("Line {line}", line=title.number) if table.flipped else unnamed)
                found[key, column] = ColumnSummary(
                    key, header, example, column, bool(reading.doubt or reading.problem)
                )
    return list(found.values())


def character_lines(character: Character) -> list[str]:
    """All that sets a character apart from a blank one: its numbers on one line, then its texts."""
    blank = dict(cells_of(Character(name=character.name, kind="npc"), say))
    numbers, texts = [], []
    for column, value in cells_of(character, say):
        if value == blank.get(column):
            continue
        name = (
            header_of(column, say) if column in FIELDS or column.kind == "part" else " › ".join(column.path)
        )
        if fields.is_numeric(column):
            numbers.append(f"{name} {value}".replace(" ", "\u00a0"))
        else:
            line = one_line(str(value)[: 2 * _LONGEST_TEXT], " ; ")
            texts.append(labelled(name, shorten(line, _LONGEST_TEXT)))
    return [*filter(None, [" · ".join(numbers)]), *texts]
