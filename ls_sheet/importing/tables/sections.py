"""The rows of a table that are no characters: section titles, totals and footnotes."""

import re
from collections.abc import Container, Mapping
from itertools import pairwise

from ls_sheet.importing.lexicon.headers import is_name_header
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of, keys
from ls_sheet.importing.lexicon.vocabulary import TOTALS, TYPE_NAMES
from ls_sheet.importing.tables.grid import Row, Table, left_out
from ls_sheet.messages import Message, located, msg
from ls_sheet.text import fold, shorten

_DECORATION = " \t-–—=*#_~:[]<>►▶•"
_OPENERS = keys(
    "les, des, acte, chapitre, scène, partie, groupe, zone, étage, pnj, act, chapter, group, npcs"
)
_PLURAL = re.compile(r"[a-z]{2,}(?:[^aiouys\W]s|aux|mis)")
_NOT_PLURAL = keys(
    "charles, gilles, jacques, jules, yves, georges, hugues, agnès, inès, james, hans, lars, nils"
)
_MOST_WORDS = 7


def character_rows(
    table: Table, merged: Mapping[int, Mapping[int, str]], warnings: list[Message]
) -> list[Row]:
    """The other rows each get a warning, and a section's title is handed to the rows under it."""
    if table.is_ours:
        return list(table.rows)
    name = next((index for index, title in enumerate(table.titles) if is_name_header(title.text)), 0)
    filled = [row.filled() for row in table.rows]
    full = [cells for cells in filled if len(cells) > 1]
    # Where no row has a number, a name alone is as good a character as the others.
    if not any(any(map(str.isdigit, text)) for cells in full for _, text in cells):
        return list(table.rows)
    extremes = {key_of(cells[0][1]) for cells in full[-4:]}
    totals = TOTALS | ({"min", "max"} if extremes >= {"min", "max"} else set())
    shouting = all(
        row.cell(name).isupper() for row, cells in zip(table.rows, filled, strict=True) if len(cells) > 1
    )
    # A lone cell heads something only when a character follows.
    heads = {
        at: cells[0][1]
        for at, (cells, below) in enumerate(pairwise(filled))
        if len(cells) == 1 and cells[0][0] <= name and len(below) > 1 and not _is_total(below, name, totals)
    }
    is_regular = len(full) >= 2 * len(heads) or any(_is_heading(text, shouting) for text in heads.values())
    is_sectioned = 0 in heads and len(heads) > 1 and is_regular

    kept, section, previous = list[Row](), "", table.header_number
    for at, (row, cells) in enumerate(zip(table.rows, filled, strict=True)):
        text, follows_gap, previous = cells[0][1], row.number > previous + 1, row.number
        if at in heads and (is_sectioned or follows_gap or cells[0][0] < name or _is_heading(text, shouting)):
            section = text.strip(_DECORATION)
            note = msg("“{text}” is read as a title, and tags the characters under it.", text=shorten(text))
            warnings.append(located(table.place(row.number), note))
        elif (
            _is_total(cells, name, totals)
            or is_row_of_types(cells)
            or (len(cells) == 1 and cells[0][0] <= name and _is_footnote(text))
        ):
            warnings.append(located(table.place(row.number), left_out(row)))
        elif not all(is_nothing(text) or not text.strip(_DECORATION) for _, text in cells):
            kept.append(Row(row.number, _with_merged(row, merged.get(row.number, {}), name), section))
    return kept


def is_row_of_types(cells: list[tuple[int, str]]) -> bool:
    """`str,int,int`, where neither word is a characteristic."""
    return len(cells) > 2 and all(key_of(text) in TYPE_NAMES for _, text in cells)


def _is_heading(text: str, shouting: bool) -> bool:
    first = fold(text[:40]).strip(_DECORATION).partition(" ")[0]
    return (
        text != text.strip(_DECORATION)
        or (text.isupper() and not shouting)
        or first in _OPENERS
        or (bool(_PLURAL.fullmatch(first)) and first not in _NOT_PLURAL)
    )


def _is_total(cells: list[tuple[int, str]], name: int, totals: frozenset[str]) -> bool:
    """`Moyenne` or `Total des gardes`, where the name should be or instead of one."""
    index, text = next((cell for cell in cells if cell[0] == name), cells[0])
    first = key_of(text[:40].partition(" ")[0])
    return key_of(text) in totals or (first in TOTALS and (index != name or not text.istitle()))


def _is_footnote(text: str) -> bool:
    return len(text.split()) > _MOST_WORDS or text[0] in "*†(#" or ":" in text or "=" in text


def _with_merged(row: Row, merged: Mapping[int, str], name: int) -> list[str]:
    """A cell that is merged down the page counts for each character beside it."""
    if not merged or not row.cell(name):
        return row.cells
    width = max(len(row.cells), max(merged) + 1)
    return [row.cell(index) or merged.get(index, "") for index in range(width)]


def is_sum(table: Table, row: Row, numeric: Container[int]) -> bool:
    """Whether the last row holds the sums or the means of those above, in the `numeric` columns."""
    if row is not table.rows[-1] or len(table.rows) < 3:
        return False
    for index, _ in row.filled():
        if index in numeric:
            try:
                *above, last = (
                    float(cell.replace(",", ".")) for each in table.rows if (cell := each.cell(index))
                )
            except ValueError:
                return False
            if not above or min(abs(last - sum(above)), abs(last - sum(above) / len(above))) > 0.05:
                return False
    return True
