"""Work that can wait until a widget is on screen, so that the sheet appears sooner."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget


class _Watcher(QObject):
    def __init__(self, widget: QWidget, work: Callable[[], object]) -> None:
        super().__init__(widget)
        self._work = work

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._frame_done)
        return False

    def _frame_done(self) -> None:
        # Behind whatever else the frame has left waiting.
        QTimer.singleShot(1, self, self._work)


def after_first_frame(widget: QWidget, work: Callable[[], object]) -> None:
    widget.installEventFilter(_Watcher(widget, work))
