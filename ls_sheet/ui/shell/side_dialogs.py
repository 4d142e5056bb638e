"""The dialogs that stay open beside a window, such as the whole journal. There is one of each kind at most."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace

if TYPE_CHECKING:
    from ls_sheet.ui.journal.browser import JournalBrowser

Dialog = TypeVar("Dialog", bound=QDialog)


class SideDialogs:
    """The opener of a window's side dialogs."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    def show(self, kind: type[Dialog], make: Callable[[QWidget], Dialog]) -> Dialog:
        """Raise the open one, or else make it. `make` takes its parent."""
        dialog = self._open(kind) or make(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()
        return dialog

    def browse_journal(self) -> "JournalBrowser":
        from ls_sheet.ui.journal.browser import JournalBrowser

        return self.show(JournalBrowser, partial(JournalBrowser, self._workspace))

    def show_progress(self, name: str) -> None:
        """Open the journal on one character's progress by evening. An empty name is the whole party."""
        self.browse_journal().show_progress(name)

    def explore_odds(self, document: SheetDocument | None, skill: str) -> None:
        from ls_sheet.ui.dialogs.explorer.dialog import OddsExplorer

        if earlier := self._open(OddsExplorer):
            earlier.close()
        self.show(OddsExplorer, partial(OddsExplorer, self._workspace, document, skill=skill))

    def _open(self, kind: type[Dialog]) -> Dialog | None:
        return next((each for each in self._window.findChildren(kind) if each.isVisible()), None)
