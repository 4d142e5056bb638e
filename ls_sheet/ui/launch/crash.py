"""An unexpected exception: save the work, then say so plainly, with details to copy."""

from __future__ import annotations

import sys
import traceback
from contextlib import suppress
from types import TracebackType

# Through the module, so that the dialog classes are loaded when they are used, not at start-up.
from PySide6 import QtWidgets
from PySide6.QtGui import QGuiApplication

from ls_sheet import __version__
from ls_sheet.messages import UserError
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.widgets.dialogs import message_box, problem_text
from ls_sheet.wording.language import tr


class CrashReporter:
    """The program's `sys.excepthook`. Its box is not modal, since the fault may be in a paint or a timer."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.box: QtWidgets.QMessageBox | None = None

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window, saved = self._session.window, False
        with suppress(Exception):
            saved = window is None or window.workspace.flush()
        if window and isinstance(error, UserError):
            window.banners.notify(problem_text(error), serious=True)
        elif self.box is None or not self.box.isVisible():
            details = f"ls-sheet {__version__}, {sys.platform}\n{''.join(traceback.format_exception(error))}"
            self._show(details, saved)

    def _show(self, details: str, saved: bool) -> None:
        state = (
            tr("Your work has been saved.")
            if saved
            else tr("Some of your work could not be saved: use Save As.")
        )
        text = f"{tr('Something went wrong in the program.')} {state}"
        box = self.box = message_box(None, QtWidgets.QMessageBox.Icon.Critical, text)
        box.setDetailedText(details)
        copy = box.addButton(tr("Copy the details"), QtWidgets.QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        box.addButton(QtWidgets.QMessageBox.StandardButton.Close)
        box.setModal(False)
        box.show()
