"""CSV as spreadsheets write and read it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ls_sheet.messages import UserError, msg
from ls_sheet.storage.atomic import write_atomically
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.text_files import decode_text

MAX_TABLE_BYTES = 32 * 1024 * 1024
MAX_ROWS = 20_000
MAX_COLUMNS = 16_384
_HEADER_WITHIN = 100
_DELIMITERS = ";\t,|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# A leading apostrophe is guarded too, so that reading can tell ours from the user's.
_NEEDS_GUARD = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r\n]")
_GUARD = "'"
# The fence that a chat puts before a table passes for a title; the one after would pass for a row.
_LAST_FENCE = re.compile(r"\n```\s*+\Z")


class Line(NamedTuple):
    """`number` is the row's as a spreadsheet shows it: a cell of several lines counts once."""

    number: int
    cells: list[str]


def write_table(path: Path, rows: Iterable[Sequence[str | int]]) -> None:
    """Semicolons and a BOM, as French Excel expects. Pass numbers as `int`: text never becomes a formula."""
    text = io.StringIO()
    # Text is always quoted, so that a spreadsheet that splits on commas cannot start a cell inside it.
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    with about_file(path):
        write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))


def _guarded(text: str) -> str:
    text = text.replace("\0", "")
    return _GUARD + text if _NEEDS_GUARD.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith(_GUARD) and _NEEDS_GUARD.match(text, 1) else text


def read_table(data: bytes, header_score: Callable[[list[str]], int]) -> list[Line]:
    """The header, then the rows below it that hold anything. Empty when there is no header.

    The header, and with it the delimiter, is the early row that scores highest above 0.
    """
    if data.startswith(_WORKBOOKS):
        raise UserError(msg("This is a workbook. In your spreadsheet, save it as CSV first."))
    text = _LAST_FENCE.sub("", decode_text(data))
    if not text.strip():
        raise UserError(msg("The file is empty."))
    csv.field_size_limit(MAX_TABLE_BYTES)
    candidates = [
        (header_score(line.cells), -line.number, -order, delimiter)
        for order, delimiter in enumerate(_DELIMITERS)
        for line in islice(_lines(text, delimiter, strict=False), _HEADER_WITHIN)
    ]
    score, header, _, delimiter = max(candidates, default=(0, 0, 0, ""))
    if not score:
        return []
    filled = (
        line
        for line in _lines(text, delimiter, strict=True)
        if line.number >= -header and any(map(str.strip, line.cells))
    )
    lines = list(islice(filled, MAX_ROWS + 2))
    if len(lines) > MAX_ROWS + 1:
        raise UserError(msg("The table has too many rows: the limit is {limit}.", limit=MAX_ROWS))
    return lines


def column_letters(index: int) -> str:
    """0 is column A, and 26 is AA."""
    more, letter = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + letter)


def _lines(text: str, delimiter: str, *, strict: bool) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MAX_COLUMNS:
                raise UserError(
                    msg("The table has too many columns: the limit is {limit}.", limit=MAX_COLUMNS)
                )
            yield Line(number, list(map(_unguarded, cells)))
    except csv.Error:
        raise UserError(
            msg("Line {line}: a quotation mark is not closed, or is followed by more text.", line=number + 1)
        ) from None
