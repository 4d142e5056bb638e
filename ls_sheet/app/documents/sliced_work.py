"""Long jobs, done on the window's own thread in slices of time short enough to go unnoticed."""

import gc
import time
from collections import deque
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

_SLICE_SECONDS = 0.008
# A job of no more items than this is over when `add` returns, however slow the machine.
_AT_ONCE = 25

# Does one item for each value that it gives: how many are done, and out of how many.
Job = Iterator[tuple[int, int]]


class SlicedWork(QObject):
    """Jobs run one after the other, in the order in which they were added."""

    # Sent between slices, and when the last job ends.
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.done = self.total = 0
        self._jobs: deque[tuple[str, Job]] = deque()
        self._is_running = self._is_starting = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.go_on)

    @property
    def is_busy(self) -> bool:
        """Whether `progressed` will follow. A job's first slice doesn't count, since it may be its last."""
        return bool(self._jobs) and not self._is_starting

    @property
    def label(self) -> str:
        return self._jobs[0][0] if self._jobs else ""

    def add(self, label: str, job: Job, *, later: bool = False) -> None:
        """Start the job now, unless another is under way or it is for `later`."""
        self._jobs.append((label, job))
        if len(self._jobs) == 1 and not later:
            self._run(_SLICE_SECONDS, whole_if_short=True)
        elif not self._is_running:
            self._timer.start()

    def finish(self) -> None:
        if self._jobs:
            self._run(float("inf"))
            self.progressed.emit()

    def stop(self) -> None:
        self._timer.stop()
        self._jobs.clear()
        gc.unfreeze()

    def go_on(self) -> None:
        """Do one slice now."""
        self._run(_SLICE_SECONDS)
        if self._jobs and self.total > 20 * _AT_ONCE:
            # What a long job makes stays in use. The collector would stop the window to go through it all.
            gc.freeze()
        self.progressed.emit()

    def _run(self, seconds: float, *, whole_if_short: bool = False) -> None:
        if self._is_running:
            return
        self._is_running, self._is_starting, end = True, whole_if_short, time.perf_counter() + seconds
        try:
            while self._jobs:
                if progress := next(self._jobs[0][1], None):
                    self.done, self.total = progress
                else:
                    self._jobs.popleft()
                if time.perf_counter() > end and not (whole_if_short and self.total <= _AT_ONCE):
                    break
        finally:
            self._is_running = self._is_starting = False
            if self._jobs:
                self._timer.start()
