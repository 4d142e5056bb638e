"""Rows written to a file that a spreadsheet opens. Text stays text, and never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, time
from pathlib import Path

from ls_sheet.messages import UserError, msg
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file

Cell = str | int | float | date | time

# A leading apostrophe is guarded too, so that reading can tell ours from the user's.
_NEEDS_GUARD = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r\n]")
_GUARD = "'"
# What a workbook can hold.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
_NARROWEST, _WIDEST = 6, 50
# The numbers of the built-in formats, which a spreadsheet shows in its user's language.
_DATE_FORMAT, _TIME_FORMAT = 14, 21


def write_table(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """A workbook if the name ends in `.xlsx`, and otherwise CSV. The first row is the header."""
    with about_file(path):
        write_atomically(path, _workbook(rows) if path.suffix.lower() == ".xlsx" else _csv(rows))


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Semicolons and a BOM, as French Excel expects."""
    text = io.StringIO()
    # Text is always quoted, so that a spreadsheet that splits on commas cannot start a cell inside it.
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def _guarded(text: str) -> str:
    text = text.replace("\0", "")
    return _GUARD + text if _NEEDS_GUARD.match(text) else text


def unguarded(text: str) -> str:
    """A CSV cell without the apostrophe that `write_table` put before it."""
    return text[1:] if text.startswith(_GUARD) and _NEEDS_GUARD.match(text, 1) else text


def _workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Each cell has its type, so that the name `007` stays a name."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    book = Workbook(data, {"in_memory": True})
    sheet, heading = book.add_worksheet(), book.add_format({"bold": True})
    days, hours = (book.add_format({"num_format": each}) for each in (_DATE_FORMAT, _TIME_FORMAT))
    widths: dict[int, int] = {}
    for line, row in enumerate(rows):
        _check_fits(line, row)
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, _NARROWEST), len(str(cell)))
            if isinstance(cell, date | time):
                sheet.write_datetime(line, column, cell, days if isinstance(cell, date) else hours)
            elif not isinstance(cell, str):
                sheet.write_number(line, column, cell)
            elif text := cell.replace("\0", "").encode("utf-8", "replace").decode():
                if text.startswith("<r>"):
                    # The library would take this text for its own XML, unless it comes in pieces.
                    sheet.write_rich_string(line, column, "<", "r", text[2:])
                else:
                    sheet.write_string(line, column, text, None if line else heading)
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, _WIDEST) + 2)
    sheet.freeze_panes(1, 0)
    book.close()
    return data.getvalue()


def _check_fits(line: int, row: Sequence[Cell]) -> None:
    """The library would drop the excess without a word."""
    if line >= _MOST_ROWS or len(row) > _MOST_COLUMNS:
        raise UserError(msg("This table is too large for a workbook. Export it as CSV."))
    if any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for cell in row):
        raise UserError(
            msg(
                "Row {row} has a text of over {limit} characters, which a workbook cannot hold. Export it as CSV.",
                row=line + 1,
                limit=_LONGEST_CELL,
            )
        )
