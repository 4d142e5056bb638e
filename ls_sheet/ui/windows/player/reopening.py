"""The menus that open something again: recent files, and discarded drafts."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.drafts import bring_back, discarded_drafts
from ls_sheet.text import shorten
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import literal, plain_tip
from ls_sheet.wording.language import tr


def fill_recent(window: MainWindow, menu: QMenu) -> None:
    for path in window.session.recent_paths():
        menu.addAction(literal(path.name), partial(window.open_paths, [path])).setToolTip(
            plain_tip(str(path))
        )
    if menu.isEmpty():
        menu.addAction(tr("Nothing yet")).setEnabled(False)


def fill_discarded(window: MainWindow, menu: QMenu) -> None:
    def reopen(path: Path) -> None:
        window.open_paths([bring_back(path)])

    for path, character in discarded_drafts():
        menu.addAction(literal(shorten(character.name)), partial(reopen, path))
    if menu.isEmpty():
        menu.addAction(tr("Nothing yet")).setEnabled(False)
