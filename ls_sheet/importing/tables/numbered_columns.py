"""`Arme 1;Arme 2;Dégâts 1;Dégâts 2`: each score or damage is moved behind the column of its number."""

import re

from msgspec.structs import replace

from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.headers import column_named, meaning_of
from ls_sheet.importing.tables.grid import Table


def with_numbered_columns_paired(table: Table) -> Table:
    """A title keeps its place in the user's file, so warnings still point there."""
    leaders: dict[str, int] = {}
    behind: dict[int, int] = {}
    for index, title in enumerate(table.titles):
        if (meaning := meaning_of(title.text)) and (number := re.search(r"\d+", title.text)):
            if meaning.column in (fields.WEAPONS, fields.SKILLS):
                leaders[number[0]] = index
            elif meaning.column in (fields.SCORE, fields.DAMAGE) and number[0] in leaders:
                behind[index] = leaders[number[0]]
    places = list(range(len(table.titles)))
    order = sorted(places, key=lambda index: _rank(table, index, behind))
    if order == places or table.is_ours:
        return table
    rows = [row._replace(cells=[*map(row.cell, order), *row.cells[len(order) :]]) for row in table.rows]
    return replace(table, titles=[table.titles[index] for index in order], rows=rows)


def _rank(table: Table, index: int, behind: dict[int, int]) -> int:
    """One that only its own weapon's other columns keep from it, as in `Arme 1;%;Dégâts 1`, stays."""
    leader = behind.get(index, index)
    between = table.titles[leader + 1 : index][:100]
    is_apart = any(column_named(each.text) in (fields.WEAPONS, fields.SKILLS) for each in between)
    return leader if is_apart else index
