"""Ctrl+V takes the characters or the portrait on the clipboard, even from the one-line fields where the focus rests."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.ui.sheet.portrait_files import clipboard_has_picture, paste_portrait
from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.wording.language import tr

# The clipboard's type for NPCs that were copied in a campaign.
NPCS_TYPE = "application/x-ls-sheet-npcs"


def add_paste_command(menu: QMenu, paste_characters: Slot, *fields: QWidget) -> None:
    """NPCs, a picture or several lines are no roll and no search, so `fields` leave them to this command."""

    def paste() -> None:
        window = fields[0].window()
        if not (_holds_portrait() and isinstance(window, MainWindow)):
            paste_characters()
        elif window.document:
            paste_portrait(window.document)
        else:
            window.banners.notify(tr("Choose a character first, then paste its portrait."))

    action = add_command(menu, tr("Paste characters…"), paste, QKeySequence.StandardKey.Paste)
    for field in fields:
        field.installEventFilter(_LongPastes(action))


def holds_npcs() -> bool:
    data = QGuiApplication.clipboard().mimeData()
    return data is not None and data.hasFormat(NPCS_TYPE)


def _holds_portrait() -> bool:
    """A spreadsheet offers its cells as a picture too, beside their text."""
    clipboard = QGuiApplication.clipboard()
    return clipboard_has_picture() and (clipboard.mimeData().hasUrls() or not clipboard.text().strip())


class _LongPastes(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and (
                holds_npcs()
                or _holds_portrait()
                or len(QGuiApplication.clipboard().text().strip().splitlines()) > 1
            )
        )
