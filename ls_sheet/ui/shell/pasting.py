"""Ctrl+V in a one-line field that has the focus by default."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence


class LongPastesGoToTheWindow(QObject):
    """Several lines are no roll and no search, so the field leaves them to the window's own Paste."""

    def __init__(self, field: QObject) -> None:
        super().__init__(field)
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and len(QGuiApplication.clipboard().text().strip().splitlines()) > 1
        )
