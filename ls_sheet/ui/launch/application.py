"""Starts Qt and runs the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ls_sheet import __version__
from ls_sheet.ui.launch.collector import collect_on_this_thread
from ls_sheet.ui.launch.crash import CrashReporter
from ls_sheet.ui.launch.platform_theme import platform_theme_arguments
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.launch.single_instance import Launch, SingleInstance
from ls_sheet.ui.launch.stop_signals import stopping_on_signals
from ls_sheet.ui.widgets.icons import application_icon
from ls_sheet.ui.widgets.theme import STYLE_ARGUMENTS

_INTERRUPTED = 130


class Application(QApplication):
    """Qt's application, which passes the files that the system opens to the session."""

    session: Session | None = None

    def event(self, event: QEvent) -> bool:
        # macOS hands over a file that is dropped on the icon as an event, not as an argument.
        if isinstance(event, QFileOpenEvent) and self.session:
            self.session.take_launch(Launch((Path(event.file()).absolute().as_uri(),)))
            return True
        return super().event(event)


def run(paths: Sequence[Path], rules_file: Path | None, seed: int | None, language: str | None) -> int:
    application = Application([*sys.argv[:1], *STYLE_ARGUMENTS, *platform_theme_arguments()])
    application.setApplicationName("ls-sheet")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("ls-sheet")
    application.setWindowIcon(application_icon())
    instance = SingleInstance(application)
    uris = tuple(path.absolute().as_uri() for path in paths)
    if instance.hand_over(Launch(uris, rules_file.as_uri() if rules_file else None, seed, language)):
        return 0
    session = application.session = Session(application, rules_file, seed, language)
    instance.asked.connect(session.take_launch)
    sys.excepthook = CrashReporter(session)
    # Logging out ends a program without closing its windows.
    application.commitDataRequest.connect(session.save_all)
    with stopping_on_signals(_stop, application):
        session.start(paths)
        instance.listen()
        gc.freeze()
        collect_on_this_thread(application)
        status = application.exec()
        session.save_all()
        if session.window:
            session.window.workspace.leave_tables()
    instance.release()
    return status


def _stop(number: int) -> None:
    """Leave every event loop, those of open dialogs too, and ask nothing. `run` then saves."""
    QApplication.exit(_INTERRUPTED if number == signal.SIGINT else 0)
