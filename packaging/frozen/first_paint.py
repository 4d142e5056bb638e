"""Ends the process once a table is on screen, and prints its processor time and the memory in use."""

import os
import sys
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QAbstractItemView, QWidget

if TYPE_CHECKING:
    from ls_sheet.ui.shell.main_window import MainWindow


class _PaintWatcher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            # The timer fires once the whole window has been painted and flushed.
            QTimer.singleShot(0, _report_and_exit)
        return False


def exit_when_painted(view: QAbstractItemView) -> None:
    view.viewport().installEventFilter(_PaintWatcher(view))


def exit_when_sheet_is_painted(window: "MainWindow") -> "MainWindow":
    """A campaign has no sheet in front, so there any of the window's tables counts."""
    if window.document is None and not window.workspace.is_campaign:
        sys.exit("LS_SHEET_PROBE=paint needs a sheet or a campaign to open.")
    holder: QWidget = window if window.workspace.is_campaign else getattr(window, "sheet", window)
    for view in holder.findChildren(QAbstractItemView):
        exit_when_painted(view)
    return window


def _resident_kib() -> str:
    if sys.platform != "linux":
        return "null"
    with open("/proc/self/status", encoding="ascii", errors="replace") as status:  # noqa: PTH123 (no pathlib)
        return next(line.split()[1] for line in status if line.startswith("VmRSS:"))


def _report_and_exit() -> None:
    # No import of `json`, which would add to the bare window's time.
    print(f'{{"processor_ms": {time.process_time() * 1000}, "resident_kib": {_resident_kib()}}}', flush=True)
    os._exit(0)
