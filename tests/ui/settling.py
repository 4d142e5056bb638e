"""Waits until the windows have nothing left to do, which takes no fixed time on a busy machine."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

# A running timer with a period this short is work in progress, and not a poll or an expiry.
_WORKING_MS = 10
_QUIET_TURNS = 3


def turn():
    """One turn of the event loop."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def is_working():
    owners = (getattr(window, "session", None) for window in QApplication.topLevelWidgets())
    return any(
        timer.isActive() and timer.interval() <= _WORKING_MS
        for owner in (*filter(None, owners), *QApplication.topLevelWidgets())
        for timer in owner.findChildren(QTimer)
    )


def settle():
    """Until work in progress is over, and layouts have stopped answering one another."""
    before, quiet = None, 0
    while quiet < _QUIET_TURNS:
        turn()
        places = {each: each.geometry() for each in QApplication.allWidgets() if each.isVisible()}
        before, quiet = places, quiet + 1 if places == before and not is_working() else 0
