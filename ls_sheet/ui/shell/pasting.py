"""Ctrl+V imports the characters on the clipboard, even from the one-line fields where the focus rests."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.wording.language import tr


def add_paste_command(menu: QMenu, paste: Slot, *fields: QWidget) -> None:
    """Several lines are no roll and no search, so `fields` leave them to this command."""
    action = add_command(menu, tr("Paste characters…"), paste, QKeySequence.StandardKey.Paste)
    for field in fields:
        field.installEventFilter(_LongPastes(action))


class _LongPastes(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and len(QGuiApplication.clipboard().text().strip().splitlines()) > 1
        )
