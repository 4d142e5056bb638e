"""Ties one of a sheet's lists to the library, which is loaded at the first key or command."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from ls_sheet.ui.sheet.ready_row import Adder
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.importing.building.typed import Typed
    from ls_sheet.rules.library.entries import Kind


class LibraryShelf(QObject):
    """The library's entries of one kind: names for a ready row, and a command that keeps the selected rows."""

    def __init__(
        self, entries: EntryList, workspace: Workspace, kind: "Kind", add: Adder, *, weapons: bool
    ) -> None:
        super().__init__(entries)
        self._list, self._workspace, self._add, self._weapons = entries, workspace, add, weapons
        self._kind: Kind = kind
        entries.menu_filling.connect(self._fill_menu)

    def names(self, text: str) -> list[str]:
        from ls_sheet.app.library.sheets import suggested_names

        return suggested_names(self._workspace.library, self._kind, text, weapons=self._weapons)

    def add(self, sheet: Character, text: str) -> "Typed":
        from ls_sheet.app.library.sheets import add_with_library

        return add_with_library(
            self._workspace.library, self._kind, self._add, sheet, text, weapons=self._weapons
        )

    def _fill_menu(self, menu: QMenu, keys: list[str]) -> None:
        from ls_sheet.app.library.sheets import entries_on
        from ls_sheet.ui.sheet.keeping import ask_and_keep

        if entries := entries_on(self._list.rows.document.identified, self._kind, keys):
            menu.addAction(
                tr("Keep in the library"), partial(ask_and_keep, self._list, self._workspace.library, entries)
            )
