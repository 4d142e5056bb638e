"""The inside of the smoke test: a French newcomer opens the example, rolls, saves and exports.

It writes `Maëlle.json`, `Maëlle.pdf` and `report.json` in the current folder.
"""

import importlib
import json
import os
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QAction, QImageReader
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

import ls_sheet
from ls_sheet.ui.sheet.portrait_files import PICTURE_SUFFIXES
from ls_sheet.ui.shell.main_window import MainWindow

_POLL_MS = 50
# What to wait for before the next step.
Condition = Callable[[], object]


def play_through(window: MainWindow) -> MainWindow:
    # A system's own file dialog cannot be answered from here.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    sys.excepthook = lambda _kind, error, _trace: _fail(error)
    steps = _steps(window)

    def advance(ready: Condition | None) -> None:
        if ready and (ready := next(steps, None) if ready() else ready):
            QTimer.singleShot(_POLL_MS, lambda: advance(ready))

    advance(window.windowHandle().isExposed)
    return window


def _steps(window: MainWindow) -> Iterator[Condition]:
    _choose(window, "Ouvrir l’exemple")
    yield lambda: window.document and window.roll_panels.panel
    assert window.roll_panels.panel
    window.roll_panels.panel.dice_bar.button.click()
    yield lambda: len(window.workspace.journal.rolls)
    for command, name in (("Enregistrer sous…", "Maëlle.json"), ("Exporter en PDF…", "Maëlle.pdf")):
        _choose(window, command)
        yield lambda: isinstance(QApplication.activeModalWidget(), QFileDialog)
        _answer(Path(name).absolute())
        yield Path(name).exists
    # What is loaded late may need a module or a library that was pruned.
    for module in pkgutil.walk_packages(ls_sheet.__path__, "ls_sheet."):
        if module.name != "ls_sheet.__main__":
            importlib.import_module(module.name)
    readable = {f".{bytes(each.data()).decode()}" for each in QImageReader.supportedImageFormats()}
    _report(
        platform=QApplication.platformName(),
        title=window.windowTitle(),
        rolls=len(window.workspace.journal.rolls),
        qt_cancel=QCoreApplication.translate("QPlatformTheme", "Cancel"),
        has_icon=not window.windowIcon().pixmap(32).isNull(),
        unreadable_pictures=sorted(set(PICTURE_SUFFIXES) - readable),
    )
    window.close()


def _choose(window: MainWindow, text: str) -> None:
    actions = {each.text().partition("\t")[0]: each for each in window.findChildren(QAction)}
    # Later, since a command that opens a dialog only returns when it closes.
    QTimer.singleShot(0, actions[text].trigger)


def _answer(path: Path) -> None:
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QDialog)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    assert field
    field.setText(str(path))
    dialog.accept()


def _report(**facts: object) -> None:
    Path("report.json").write_text(json.dumps(facts), "utf-8")


def _fail(error: BaseException) -> NoReturn:
    _report(error="".join(traceback.format_exception(error)))
    os._exit(1)
