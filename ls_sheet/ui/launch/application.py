"""Starts Qt and runs the window."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ls_sheet import __version__
from ls_sheet.ui.launch.crash import CrashReporter
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.widgets.icons import application_icon
from ls_sheet.ui.widgets.theme import STYLE_ARGUMENTS


class Application(QApplication):
    session: Session | None = None

    def event(self, event: QEvent) -> bool:
        # macOS hands over a file that is dropped on the icon as an event, not as an argument.
        if isinstance(event, QFileOpenEvent) and self.session and self.session.window:
            self.session.window.open_paths([Path(event.file())])
            return True
        return super().event(event)


def run(paths: Sequence[Path], rules_file: Path | None, seed: int | None, language: str | None) -> int:
    application = Application([*sys.argv[:1], *STYLE_ARGUMENTS])
    application.setApplicationName("ls-sheet")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("ls-sheet")
    application.setWindowIcon(application_icon())
    session = application.session = Session(application, rules_file, seed, language)
    sys.excepthook = CrashReporter(session)
    # Logging out ends a program without closing its windows.
    application.commitDataRequest.connect(lambda: _save(session))
    session.start(paths)
    gc.freeze()
    gc.enable()
    status = application.exec()
    _save(session)
    return status


def _save(session: Session) -> None:
    if session.window:
        session.window.workspace.flush()
        session.remember()
