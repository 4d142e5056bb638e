"""Runs Python's garbage collector on the window's thread only.

Left to itself, it runs on whichever thread happens to allocate, such as the one that works out slow odds.
A Qt object that is destroyed there hangs or aborts the program.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_PERIOD_MS = 500


def collect_on_this_thread(parent: QObject) -> QTimer:
    gc.disable()
    timer = QTimer(parent, interval=_PERIOD_MS)
    timer.timeout.connect(collect_what_is_due)
    timer.start()
    return timer


def collect_what_is_due() -> None:
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))
