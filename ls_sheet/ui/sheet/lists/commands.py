"""What can be done to the selected entries of a list, from the keyboard or from their menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.ui.sheet.lists.section import NAME, ROLL, TICK, TICKS, Entry
from ls_sheet.ui.sheet.lists.view import EntryView
from ls_sheet.ui.widgets.basics import popup_menu
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.ui.widgets.keys import key_sequence
from ls_sheet.wording.language import tr


def _with_keys(text: str, keys: str) -> str:
    return f"{text}\t{key_sequence(keys).toString(QKeySequence.SequenceFormat.NativeText)}"


class EntryCommands(EntryView):
    """A list with its commands. Each is one step to undo, however many entries are selected."""

    # An action and its inputs: to roll now, or only to show the odds of.
    rolled = Signal(str, object)
    previewed = Signal(str, object)
    # The key of an entry that was double-clicked, and has no roll.
    opened = Signal(str)
    # A score to raise with experience.
    raise_wanted = Signal(str)
    # A section, and its entry whose description is to be written.
    description_wanted = Signal(object, object)
    # The selection's menu is being filled, and the page may add to it. The list has the selected keys.
    menu_filling = Signal(QMenu, list)

    def selected_keys(self) -> list[str]:
        return [entry.key for entry in self.selection()]

    def preview(self) -> None:
        if (entry := self.current) and entry.call:
            self.previewed.emit(*entry.call)

    def activate(self) -> None:
        if entry := self.current:
            self.rolled.emit(*entry.call) if entry.call else self.opened.emit(entry.key)

    def tick(self) -> None:
        """Tick the selected entries, or untick them if all are ticked."""
        self.rows.write_each(tr("Tick"), self.selected_keys(), TICK, not self._all_ticked())

    def delete(self) -> None:
        if keys := self._deletable():
            row = self.rows.keys.index(keys[0])
            self.rows.edit_each(tr("Delete"), keys[::-1], self.section.without)
            if self.entries:
                self.select(self.rows.keys[min(row, len(self.entries) - 1)])

    def move_selection(self, where: Where, target: str) -> None:
        keys = [entry.key for entry in self._outermost() if target in self.rows.keys]
        ordered = keys[::-1] if where == "after" else keys
        self.rows.edit_each(
            tr("Move"), ordered, lambda sheet, key: self.section.moved(sheet, key, where, target)
        )
        self.scrollTo(self.currentIndex())

    def moves(self) -> dict[Qt.Key, tuple[str, Where, str]]:
        """Where Ctrl and each arrow take the selection: the command's name, and the place."""
        moved = self._outermost()
        if not moved or not self.section.movable or not self.rows.can_rearrange:
            return {}
        first, last = moved[0], moved[-1]
        earlier = self.entries[: self.rows.keys.index(first.key)][::-1]
        later = self.entries[self.rows.keys.index(last.key) + 1 :]
        above = next((each for each in earlier if each.depth <= first.depth), None)
        below = next((each for each in later if each.depth <= last.depth), None)
        moves: dict[Qt.Key, tuple[str, Where, str]] = {}
        if above and above.depth == first.depth:
            moves[Qt.Key.Key_Up] = (tr("Move up"), "before", above.key)
        if below and below.depth == last.depth:
            moves[Qt.Key.Key_Down] = (tr("Move down"), "after", below.key)
        if above and above.depth == first.depth and self.section.nesting:
            moves[Qt.Key.Key_Right] = (self.section.nesting, "into", above.key)
        if parent := next((each for each in earlier if each.depth < first.depth), None):
            moves[Qt.Key.Key_Left] = (tr("Move it out of its parent"), "after", parent.key)
        return moves

    def offer(self, fill: Callable[[QMenu], object]) -> None:
        """Show a menu under the current cell."""
        popup_menu(self.viewport(), fill, self.visualRect(self.currentIndex()).bottomLeft())

    def fill_menu(self, menu: QMenu) -> None:
        entry, *others = self.selection()
        if entry.call and not others:
            menu.addAction(_with_keys(tr("Roll"), "Enter"), partial(self.rolled.emit, *entry.call))
        if TICK in entry.cells:
            text = tr("It went well") if ROLL in entry.cells else _with_keys(tr("It went well"), "Space")
            add_choice(menu, text, self.tick, checked=self._all_ticked())
        if (kind := self.section.raised_as) is not None and not others:
            menu.addAction(tr("Raise with experience…"), partial(self.raise_wanted.emit, kind + entry.key))
        if not others and self.section.description(self.rows.document.identified, entry.key) is not None:
            menu.addAction(tr("Description…"), partial(self.description_wanted.emit, self.section, entry))
        self.menu_filling.emit(menu, self.selected_keys())
        menu.addSeparator()
        if not others and self.can_edit(self.rows.index_of(entry.key)):
            menu.addAction(_with_keys(tr("Rename"), "F2"), partial(self.edit_cell, entry.key, NAME))
        for arrow, (text, where, target) in self.moves().items():
            keys = f"Ctrl+{QKeySequence(arrow).toString()}"
            menu.addAction(_with_keys(text, keys), partial(self.move_selection, where, target))
        if self._deletable():
            menu.addAction(_with_keys(tr("Delete"), "Del"), self.delete)

    def _all_ticked(self) -> bool:
        return all(entry.cell(TICK) == TICKS[True] for entry in self.selection())

    def _deletable(self) -> list[str]:
        """In the order of the list, so that deleting from the end takes children before their parents."""
        selected = set(self.selected_keys() if self.rows.can_rearrange else ())
        return [key for key in self.rows.keys if key in selected and self.section.can_delete(key)]

    def _outermost(self) -> list[Entry]:
        """The selected entries, less those that are under another of them, and so go wherever it goes."""
        selected, found = set(self.selected_keys()), []
        path: list[str] = []
        for entry in self.entries:
            path[entry.depth :] = [entry.key]
            if entry.key in selected and selected.isdisjoint(path[:-1]):
                found.append(entry)
        return found
