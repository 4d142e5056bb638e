"""Times gestures in a real window, each until everything that it changed is painted."""

import json
import os
import statistics
import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from ls_sheet.ui.launch.collector import collect_what_is_due
from ls_sheet.ui.launch.qt_loading import load_qt
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.shell.commands import menu_commands
from ls_sheet.ui.widgets.theme import STYLE_ARGUMENTS
from tests.ui.settling import settle, turn

from .support import SCALES, milliseconds, run, scratch


def at_both_scales(module):
    """Each scale has a process of its own, so that a gesture's first time pays for what it loads."""
    with scratch() as folder:
        ordinary, tenfold = (
            json.loads(run([sys.executable, "-m", module, str(scale)], folder / str(scale)))
            for scale in SCALES
        )
    return {name: ordinary[name] + tenfold[name] for name in ordinary if name in tenfold}


def play(write, gestures):
    """The body of such a process. `write` makes what to open, and `gestures` times them with a `Stopwatch`."""
    load_qt()
    with scratch() as folder:
        scale = int(sys.argv[1])
        session = Session(QApplication(["ls-sheet", *STYLE_ARGUMENTS]), seed=1, language="fr")
        window = session.start([write(folder, scale)])
        window.resize(1366, 740)
        QTest.qWaitForWindowExposed(window)
        settle()
        watch = Stopwatch(window)
        gestures(watch, window, folder, scale)
        print(json.dumps(watch.figures), flush=True)
    os._exit(0)


def _paint():
    """Layouts answer one another before anything is painted."""
    for _ in range(3):
        turn()


class Stopwatch:
    """`figures` has, for each gesture, its first time and the median of the later ones."""

    def __init__(self, window):
        self.figures, self._window = {}, window

    def time(self, name, act, repeats=11, after=lambda: None):
        """`act` takes the number of the repeat. `after` is not timed."""
        times = []
        for repeat in range(repeats):
            self._rest()
            times.append(milliseconds(lambda repeat=repeat: (act(repeat), _paint())))
            after()
        self._keep(name, times)

    def time_dialogs(self):
        """Every menu command that opens a dialog of ours. File dialogs are the system's."""
        for command in list(menu_commands(self._window.menuBar())):
            action = command.run.__self__
            if action.text().endswith("…") and (first := self._time_dialog(command.run)):
                self._keep(f"dialog: {action.text()}", [first, self._time_dialog(command.run)])

    def _time_dialog(self, open_):
        times = []

        def finish():
            timer.stop()
            _paint()
            spent = (time.process_time() - start) * 1000
            for dialog in QApplication.topLevelWidgets():
                if isinstance(dialog, QDialog) and dialog.isVisible():
                    times.append(0 if isinstance(dialog, QFileDialog) else spent)
                    dialog.reject()

        self._rest()
        # It fires inside a modal dialog's own event loop, or else after the command.
        timer = QTimer(interval=0)
        timer.timeout.connect(lambda: QApplication.activeModalWidget() and finish())
        timer.start()
        start = time.process_time()
        open_()
        if timer.isActive():
            finish()
        return max(times, default=0)

    def _rest(self):
        self._window.workspace.flush()
        _paint()
        collect_what_is_due()

    def _keep(self, name, times):
        self.figures[name] = [times[0], statistics.median(times[1:] or times)]
