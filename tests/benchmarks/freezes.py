"""The longest that the window stays deaf after the heaviest dice that it accepts."""

import time

from PySide6.QtWidgets import QApplication

from .support import milliseconds
from .window import _settle, _window

_DICE = ("200d1000 sf.2+", "200d1000", "200d20 sf.2+", "200d6kh100", "1d1000*1d100")


def _longest_wait(act, seconds):
    waits = [milliseconds(lambda: (act(), _settle()))]
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        waits.append(milliseconds(lambda: (time.sleep(0.001), QApplication.processEvents())))
    return max(waits)


def measure():
    figures = {}
    with _window() as window:
        panels = window.roll_panels
        panels.open_row("dice", {"expr": "2d6"})
        _settle()
        for text in _DICE:
            figures[f"longest freeze, odds of {text}: ms"] = _longest_wait(
                lambda text=text: panels.open("dice", {"expr": text}), 4
            )
            figures[f"longest freeze, rolling {text}: ms"] = _longest_wait(
                lambda text=text: panels.open_row("dice", {"expr": text}), 4
            )
            assert window.workspace.journal.rolls[0].subject.lower().startswith(text[:5])
    return figures
