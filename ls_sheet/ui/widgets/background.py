"""Slow, pure calculations, kept off the thread that handles typing."""

import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.messages import UserError

_POLL_MS = 10
# After each call to Qt, the window waits this long for a busy worker. Python's 5 ms would add up to a freeze.
_SWITCH_SECONDS = 0.0002


class Background(QObject):
    """A worker thread for one job at a time. It reports only on the latest that was asked for.

    The worker touches no Qt object, so its owner may be deleted at any moment.
    """

    # The job's result, or the `UserError` that it raised.
    done = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None
        self._results: list[object] = []
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._advance)

    def start(self, job: Callable[[], object]) -> None:
        """The job begins at the next poll, so that it doesn't slow down the gesture that asked for it."""
        self.cancel()
        self._waiting = job
        self._poll.start()

    def cancel(self) -> None:
        self._waiting = None
        self._results = []

    def _advance(self) -> None:
        if self._thread and self._thread.is_alive():
            return
        if self._waiting:
            sys.setswitchinterval(_SWITCH_SECONDS)
            self._thread = threading.Thread(target=_work, args=(self._waiting, self._results), daemon=True)
            self._waiting = None
            self._thread.start()
            return
        self._poll.stop()
        if self._results:
            result = self._results.pop()
            if isinstance(result, Exception) and not isinstance(result, UserError):
                raise result
            self.done.emit(result)


def _work(job: Callable[[], object], results: list[object]) -> None:
    try:
        results.append(job())
    except Exception as error:
        results.append(error)
