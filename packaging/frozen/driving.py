"""Plays a list of steps in the program's own window, and reports in a file."""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable, Generator
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.actions.usual_rolls import weapon_roll
from ls_sheet.rules.sheet.weapons import weapons
from ls_sheet.ui.shell.main_window import MainWindow

_POLL_MS = 50
_PATIENCE_SECONDS = 90
# What to wait for before the next step.
Condition = Callable[[], object]
# The steps end by giving the facts to report.
Steps = Generator[Condition, None, dict[str, object]]


def drive(window: MainWindow, steps: Steps, report: Path) -> MainWindow:
    def fail(error: BaseException) -> NoReturn:
        steps.close()
        report.write_text(json.dumps({"error": "".join(traceback.format_exception(error))}), "utf-8")
        os._exit(1)

    def advance(ready: Condition, since: float) -> None:
        try:
            if ready():
                ready, since = next(steps), time.monotonic()
            elif time.monotonic() - since > _PATIENCE_SECONDS:
                # Thrown into the steps, so that the report shows which one was waiting.
                steps.throw(TimeoutError("what this step waits for never happened"))
        except StopIteration as end:
            report.write_text(json.dumps(end.value), "utf-8")
            window.close()
        else:
            QTimer.singleShot(_POLL_MS, lambda: advance(ready, since))

    # A system's own file dialog cannot be answered from here.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    sys.excepthook = lambda _kind, error, _trace: fail(error)
    QTimer.singleShot(0, lambda: advance(window.windowHandle().isExposed, time.monotonic()))
    return window


def choose(window: MainWindow, text: str) -> Generator[Condition, None, None]:
    def actions() -> dict[str, QAction]:
        return {each.text().partition("\t")[0]: each for each in window.findChildren(QAction)}

    yield lambda: text in actions()
    # Later, since a command that opens a dialog only returns when it closes.
    QTimer.singleShot(0, actions()[text].trigger)


def write_through_dialog(window: MainWindow, command: str, path: Path) -> Generator[Condition, None, None]:
    yield from choose(window, command)
    yield lambda: isinstance(QApplication.activeModalWidget(), QFileDialog)
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QFileDialog)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    assert field
    field.setText(str(path.absolute()))
    dialog.accept()
    yield path.exists


def attack(window: MainWindow, attacker: SheetDocument, *targets: SheetDocument) -> None:
    """With the first weapon on the sheet, from the roll panel."""
    action, given = weapon_roll(attacker.value, weapons(attacker.value)[0])
    window.roll_panels.open(action, given, targets, document=attacker).dice_bar.button.click()


def attackers(window: MainWindow) -> list[str]:
    """Whose attacks are in this window's journal."""
    return sorted({roll.who for roll in window.workspace.journal.rolls if roll.action == "attack"})
