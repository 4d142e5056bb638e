"""The journal's table to a workbook or a CSV file, with progress and a way out when it is long."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from ls_sheet.messages import UserError
from ls_sheet.storage.table_writing import write_table
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, show_error
from ls_sheet.wording.journal import Cell, table_heading, table_rows
from ls_sheet.wording.language import tr

_SLICE = 200
_PATIENCE_MS = 200


class _Cancelled(Exception):
    pass


def export_file(
    parent: QWidget, name: str, kind: str, write: Callable[[Path], None], done: Callable[[str], object]
) -> None:
    """Ask where to write a file like `name`. `done` is told when it is written."""
    suggestion = documents_folder() / name
    path = choose_destination(parent, tr("Export the journal"), f"{kind} (*{suggestion.suffix})", suggestion)
    if path:
        try:
            with suppress(_Cancelled):
                write(path)
                done(tr("Exported to {path}.", path=str(path)))
        except UserError as error:
            show_error(parent, error)


def export_entries(
    parent: QWidget, model: JournalTable, suffix: str, kind: str, done: Callable[[str], object]
) -> None:
    """The filtered entries, oldest first."""
    export_file(parent, f"journal{suffix}", kind, lambda path: _write_rows(parent, model, path), done)


def _write_rows(parent: QWidget, model: JournalTable, path: Path) -> None:
    listed = model.rows[::-1]
    progress = QProgressDialog(tr("Exporting the journal…"), tr("Cancel"), 0, len(listed), parent)
    progress.setWindowTitle("ls-sheet")
    progress.setWindowModality(Qt.WindowModality.ApplicationModal)
    progress.setMinimumDuration(_PATIENCE_MS)

    def rows() -> Iterator[list[Cell]]:
        yield table_heading()
        for start in range(0, len(listed), _SLICE):
            progress.setValue(start)
            if progress.wasCanceled():
                raise _Cancelled
            yield from table_rows(row.entry for row in listed[start : start + _SLICE])

    try:
        write_table(path, rows())
    finally:
        progress.reset()
        progress.deleteLater()
