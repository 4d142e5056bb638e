"""The keys and the mouse in a list: a click shows the odds, a double click rolls, and letters find an entry."""

import time

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from ls_sheet.text import fold, plain_signs
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.sheet.lists.commands import EntryCommands
from ls_sheet.ui.sheet.lists.dragging import Drag
from ls_sheet.ui.sheet.lists.modifier import ModifierField
from ls_sheet.ui.sheet.lists.section import NAME, ROLL, TICK, Entry
from ls_sheet.ui.widgets.basics import popup_menu
from ls_sheet.ui.widgets.keys import is_delete_key
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.wording.language import tr

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
_CTRL = Qt.KeyboardModifier.ControlModifier
# Either makes a key a command. Together they are AltGr, which types.
_COMMANDING = (_CTRL, Qt.KeyboardModifier.AltModifier)


def _starts_with(entry: Entry, typed: str) -> bool:
    # The last letter keeps `fold` from dropping a space at the end of what was typed.
    return fold(entry.name).startswith(fold(typed + "x")[:-1])


class EntryList(EntryCommands):
    """A list of the sheet, less its layout: `EntryTable` and `EntryFlow` add that."""

    # An action, its inputs, and the digit that was typed on its row of a locked sheet: the face of a real die.
    face_typed = Signal(str, object, str)
    # The key of the entry whose button was pressed.
    button_pressed = Signal(str)

    _drag: Drag | None = None
    # The start of a name, as typed so far.
    _sought = ""
    # When the last key or click came, in seconds.
    _acted = 0.0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = Qt.Key(event.key()), "" if event.modifiers() in _COMMANDING else plain_signs(event.text())
        if self.delegate.editor or (text and self._seek(text)) or key == Qt.Key.Key_Shift:
            return
        self._sought, entry = "", self.current
        if self._drag and key == Qt.Key.Key_Escape:
            self._end_drag()
        elif is_delete_key(event):
            self.delete() if self.rows.can_rearrange else self._explain_lock()
        elif key in _ARROWS and event.modifiers() & _CTRL:
            if move := self.moves().get(key):
                self.move_selection(*move[1:])
        elif entry and key in ENTER_KEYS:
            self.activate()
        elif entry and (key == Qt.Key.Key_F2 or (text and text in " 0123456789+-=")):
            self._type_on(entry, event)
        else:
            super().keyPressEvent(event)
            self._show_current(entry)

    def keyboardSearch(self, search: str) -> None:
        """`_seek` has already had the key."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._sought = ""
        self._end_drag()
        if self.current and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._drag = Drag(self, event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self.section.movable and self.rows.can_rearrange:
            self._drag.go_to(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, point = self._drag, event.position().toPoint()
        landing = drag.go_to(point) if drag and drag.started else None
        self._end_drag()
        if landing:
            self.move_selection(*landing)
        elif drag and not drag.started and (index := self.indexAt(point)).row() == self.currentIndex().row():
            self._click(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and not self._is_button(index):
            self.setCurrentIndex(index)
            self.activate()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selection() and event.reason() == QContextMenuEvent.Reason.Mouse:
            popup_menu(self.viewport(), self.fill_menu, event.pos())
        elif self.selection():
            self.offer(self.fill_menu)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The click that opened an editor may turn out to be the first half of a double click."""
        editor = event.type() == QEvent.Type.MouseButtonDblClick and self.delegate.editor
        if editor and watched is editor and self._is_within(QApplication.doubleClickInterval()):
            self.delegate.closeEditor.emit(editor, self.delegate.EndEditHint.NoHint)
            self.activate()
            return True
        return super().eventFilter(watched, event)

    def _is_within(self, milliseconds: int) -> bool:
        return time.monotonic() - self._acted < milliseconds / 1000

    def _seek(self, text: str) -> bool:
        """Go to the name that is being typed, and say whether `text` was part of it.

        Spaces, hyphens and digits are commands too, except where the name goes on with them.
        """
        entry, longer = self.current, self._sought + text
        is_prompt = bool(self._sought) and self._is_within(QApplication.keyboardInputInterval())
        if text.isalpha():
            self._sought = longer if is_prompt and longer != text * 2 else text
        elif self._sought and ((is_prompt and text == " ") or (entry and _starts_with(entry, longer))):
            self._sought = longer
        else:
            return False
        self._acted = time.monotonic()
        start = self.currentIndex().row() + (len(self._sought) == 1)
        around = self.entries[start:] + self.entries[:start]
        if found := next((each for each in around if _starts_with(each, self._sought)), None):
            self.select(found.key)
            self._show_current(entry)
        return True

    def _type_on(self, entry: Entry, event: QKeyEvent) -> None:
        """F2, Space, a sign or a digit. Only the current cell's own editor, or the main one's, changes a value."""
        text, cell = plain_signs(event.text()), self.currentIndex()
        # Space never rolls from another cell: it may only be the gap between two words of a name.
        passed_over = (ROLL, TICK) if ROLL in entry.cells else ()
        buttons = (self.rows.index_of(entry.key, key) for key in entry.cells if key not in passed_over)
        if text == " " and (button := next(filter(self._is_button, (cell, *buttons)), None)):
            self._press(button)
        elif text in ("+", "-") and not self.section.in_play:
            self.select(entry.key)
            ModifierField(self, entry).keyPressEvent(event)
        elif self.rows.document.value.locked and entry.call and text.isdigit():
            self.face_typed.emit(*entry.call, text)
        else:
            usual = self.section.main if text else NAME
            is_apt = self.field_of(cell) != NAME and self.can_edit(cell)
            if not (editor := self.edit_cell(entry.key, self.field_of(cell) if is_apt else usual)):
                self._explain_lock()
            elif text.strip():
                editor.event(event)

    def _click(self, index: Index) -> None:
        if not index.isValid():
            return
        if self._is_button(index):
            self._press(index)  # For the whole selection.
            return
        self.setCurrentIndex(index)
        self.preview()
        field, self._acted = self.field_of(index), time.monotonic()
        if field != NAME and (editor := self.edit_cell(self.rows.keys[index.row()], field)):
            editor.installEventFilter(self)

    def _is_button(self, index: Index) -> bool:
        return (
            self.section.fields[index.column()].button
            and self.field_of(index) in self.entries[index.row()].cells
        )

    def _press(self, button: Index) -> None:
        if (field := self.field_of(button)) in (TICK, ROLL):
            self.tick() if field == TICK else self.activate()
        else:
            self.selectionModel().setCurrentIndex(button, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.button_pressed.emit(self.rows.keys[button.row()])

    def _end_drag(self) -> None:
        if self._drag:
            self._drag.mark(QRect())
        self._drag = None

    def _show_current(self, before: Entry | None) -> None:
        if self.current is not before:
            self.scrollTo(self.currentIndex())
            self.preview()

    def _explain_lock(self) -> None:
        if self.rows.document.value.locked:
            self.explain(
                tr("The sheet is locked for play. The padlock opens it."), self.box(self.currentIndex().row())
            )
