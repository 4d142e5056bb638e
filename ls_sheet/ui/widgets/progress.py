"""A long job, with a progress bar and Cancel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from ls_sheet.ui.widgets.basics import label
from ls_sheet.ui.widgets.dialogs import showing_errors
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr

_SHOW_PROGRESS_MS = 100
_SHOW_WAIT_SECONDS = 0.5


class _Cancelled(Exception):
    pass


def progress_dialog(parent: QWidget, title: str, total: int) -> QProgressDialog:
    """A modal dialog that appears only if the work takes a while."""
    dialog = QProgressDialog("", tr("Cancel"), 0, max(total, 1), parent)
    dialog.setLabel(label(title))
    dialog.setWindowTitle(title)
    keep_size(dialog.setMinimumWidth, 28)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(_SHOW_PROGRESS_MS)
    # Stops the timer that would show the dialog even with no progress to report.
    dialog.reset()
    return dialog


@contextmanager
def job(parent: QWidget, title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Shows a refusal as a dialog, and the progress of `total` items once they take a while."""
    dialog = progress_dialog(parent, title, total)
    start = time.monotonic()

    def progress(done: int) -> None:
        if dialog.value() < 0:
            dialog.setValue(0)
        dialog.setValue(min(done, total - 1))
        # The bar attends to the user only when it moves, and a wait has no steps.
        if not done and dialog.isVisible():
            QCoreApplication.processEvents()
        elif not done and time.monotonic() - start > _SHOW_WAIT_SECONDS:
            dialog.show()
        if dialog.wasCanceled():
            raise _Cancelled

    with showing_errors(parent):
        try:
            with suppress(_Cancelled):
                yield progress
        finally:
            dialog.reset()
            dialog.deleteLater()
