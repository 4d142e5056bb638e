"""Rows written to a file that a spreadsheet opens. Text stays text, and never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ls_sheet.storage.atomic import write_atomically
from ls_sheet.storage.failures import about_file

# A leading apostrophe is guarded too, so that reading can tell ours from the user's.
_NEEDS_GUARD = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r\n]")
_GUARD = "'"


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


def unguarded(text: str) -> str:
    """A CSV cell without the apostrophe that `write_table` put before it."""
    return text[1:] if text.startswith(_GUARD) and _NEEDS_GUARD.match(text, 1) else text
