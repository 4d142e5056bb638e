"""Turns the system's requests to stop, such as a closed terminal or a shutdown, into an orderly end."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Python runs a handler only between two of its own instructions, so an idle window must run some.
_LOOK_MS = 200


@contextmanager
def stopping_on_signals(stop: Callable[[int], object], parent: QObject) -> Iterator[None]:
    """Call `stop` with the signal's number, from the event loop: a handler itself could cut a save in two."""
    received: list[int] = []
    timer = QTimer(parent, interval=_LOOK_MS)
    timer.timeout.connect(lambda: received and stop(received.pop()))
    timer.start()
    numbers = (getattr(signal, name) for name in _NAMES if hasattr(signal, name))
    # A signal that is ignored, as under `nohup`, stays so.
    earlier = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield
    finally:
        timer.stop()
        for number, handler in earlier.items():
            signal.signal(number, handler)
