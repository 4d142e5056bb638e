"""Tables in text: CSV, cells pasted from a spreadsheet, columns lined up with spaces, and Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ls_sheet.importing.lexicon.headers import is_known, is_name_header
from ls_sheet.importing.tables.grid import MAX_BYTES, SPARE_ROWS, Grid, Row, check_extent
from ls_sheet.messages import UserError, msg
from ls_sheet.storage.disk.spreadsheets import unguarded

_DELIMITERS = ";\t,|"
_SAMPLE_ROWS, _SAMPLE_CELLS, _SAMPLE_LETTERS = 100, 500, 500_000
# The fences of a chat, and Excel's hint at the delimiter.
_WRAPPING = re.compile(r"\A\s*+(?:```\w*|\"?sep=.\"?)[ \t]*$|^```\s*+\Z", re.MULTILINE)
_RULE = re.compile(r"[\s|:+=─-╿-]*+")
_BAR = re.compile(r"(?<!\\)[|│]")
_GAP = re.compile(r"\s{2,}")


def delimited_grid(text: str) -> Grid | None:
    """The text cut at the delimiter that shows the most headers, or None if none makes columns of it."""
    csv.field_size_limit(MAX_BYTES)
    text = _WRAPPING.sub("", text)
    sample = text[:_SAMPLE_LETTERS]
    scores = {
        each: _score(islice(csv_rows(sample, each, strict=False), _SAMPLE_ROWS)) for each in _DELIMITERS
    }
    delimiter = max(scores, key=scores.__getitem__)
    if scores[delimiter] == (0, 0, 0):
        return None
    try:
        rows = _filled(csv_rows(text, delimiter, strict=True))
    except UserError:
        if delimiter != "\t":
            raise
        # Some spreadsheets copy a cell's quotation marks as they are.
        rows = _filled(Row(number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1))
    return Grid(rows, has_commas=delimiter == ",")


def _score(rows: Iterable[Row]) -> tuple[int, int, int]:
    """The most headers along one row, or down the left; then how many rows have several cells."""
    along = down = wide = 0
    for row in rows:
        cells = [cell for cell in row.cells[:_SAMPLE_CELLS] if cell.strip()]
        if len(cells) > 1:
            wide += 1
            down += is_known(cells[0])
            along = max(along, sum(map(is_known, cells)) + 2 * any(map(is_name_header, cells)))
        elif cells and is_name_header(cells[0]):
            along = max(along, 1)
    return along, down, wide if along > 1 or not along else 0


def csv_rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(number, [unguarded(cell) if cell[:1] == "'" else cell for cell in cells])
    except csv.Error:
        raise UserError(
            msg("Line {line}: a quotation mark is not closed, or is followed by more text.", line=number + 1)
        ) from None


def _filled(rows: Iterable[Row]) -> list[Row]:
    kept, cells = list[Row](), 0
    for row in rows:
        if any(map(str.strip, row.cells)):
            cells += len(row.cells)
            check_extent(len(kept) - SPARE_ROWS, len(row.cells), cells)
            kept.append(row)
    return kept


def is_rule(line: str) -> bool:
    """A line that is only drawn, such as `|---|:-:|`."""
    return bool(_RULE.fullmatch(line)) and any(dash in line for dash in "-=─═")


def barred_cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip())
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]
    return [re.sub(r"<br\s*/?>", "\n", cell.strip().replace("\\|", "|")) for cell in cells]


def aligned_cells(line: str) -> list[str]:
    return _GAP.split(line.strip())


def has_bars(line: str) -> bool:
    return bool(_BAR.search(line))
