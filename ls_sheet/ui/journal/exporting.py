"""Writes the recap to a text file, or the journal's table to a workbook or a CSV file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.app.exporting import write_export
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.journal.index import Row
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, showing_errors
from ls_sheet.ui.widgets.progress import job
from ls_sheet.wording.journal import Cell, table_heading, table_rows
from ls_sheet.wording.language import tr

_SLICE = 200


def _destination(parent: QWidget, name: str, kind: str) -> Path | None:
    suggestion = documents_folder() / name
    return choose_destination(parent, tr("Export the journal"), f"{kind} (*{suggestion.suffix})", suggestion)


def export_text(
    parent: QWidget, name: str, kind: str, text: Callable[[], str], done: Callable[[str], object]
) -> None:
    """Ask where to write a file like `name`. `done` is told when it is written."""
    if path := _destination(parent, name, kind):
        with showing_errors(parent):
            write_export(path, f"{text()}\n".encode("utf-8", "replace"))
            done(tr("Exported to {path}.", path=str(path)))


def export_entries(
    parent: QWidget, model: JournalTable, suffix: str, kind: str, done: Callable[[str], object]
) -> None:
    """The filtered entries, oldest first."""
    if path := _destination(parent, f"journal{suffix}", kind):
        listed = model.filter.apply(model.whole.rows)[::-1]
        with job(parent, tr("Exporting the journal…"), len(listed)) as progress:
            write_table(path, _cells(listed, progress))
            done(tr("Exported to {path}.", path=str(path)))


def _cells(listed: Sequence[Row], progress: Callable[[int], None]) -> Iterator[list[Cell]]:
    yield table_heading()
    for start in range(0, len(listed), _SLICE):
        progress(start)
        yield from table_rows(row.entry for row in listed[start : start + _SLICE])
