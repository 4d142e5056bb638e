"""The journal's table to a CSV file, with progress and a way out when it is long."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from ls_sheet.storage.spreadsheet import write_table
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.wording.journal import table_heading, table_rows
from ls_sheet.wording.language import tr

_SLICE = 200
_PATIENCE_MS = 200


class _Cancelled(Exception):
    pass


def export_rolls(parent: QWidget, model: JournalTable, path: Path) -> bool:
    """The filtered rolls, oldest first. False when the user cancelled. Raises `UserError`."""
    entries = model.entries[::-1]
    progress = QProgressDialog(tr("Exporting the journal…"), tr("Cancel"), 0, len(entries), parent)
    progress.setWindowTitle("ls-sheet")
    progress.setWindowModality(Qt.WindowModality.ApplicationModal)
    progress.setMinimumDuration(_PATIENCE_MS)

    def rows() -> Iterator[list[str | int]]:
        yield table_heading()
        for start in range(0, len(entries), _SLICE):
            progress.setValue(start)
            if progress.wasCanceled():
                raise _Cancelled
            yield from table_rows(map(model.whole.roll, entries[start : start + _SLICE]))

    try:
        write_table(path, rows())
    except _Cancelled:
        return False
    finally:
        progress.reset()
        progress.deleteLater()
    return True
