"""The commands of a list: a click shows the odds, a double click rolls, and keys edit, move and delete."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.text import plain_signs
from ls_sheet.ui.sheet.lists.dragging import Drag
from ls_sheet.ui.sheet.lists.editable import EditableList
from ls_sheet.ui.sheet.lists.section import NAME, TICK, TICKS, Entry
from ls_sheet.ui.widgets.basics import plain_tip, popup_menu
from ls_sheet.ui.widgets.keys import is_delete_key, key_sequence
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.wording.language import tr

_MOVE_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


def _with_keys(text: str, keys: str) -> str:
    return f"{text}\t{key_sequence(keys).toString(QKeySequence.SequenceFormat.NativeText)}"


class EntryList(EditableList):
    # An action and its inputs: to roll now, or only to show the odds of.
    rolled = Signal(str, object)
    previewed = Signal(str, object)
    # The same, and the digit that was typed on its row of a locked sheet: the face of a real die.
    face_typed = Signal(str, object, str)
    # The key of an entry: one with no roll was double-clicked, or the button among its cells was pressed.
    opened = Signal(str)
    button_pressed = Signal(str)
    # A score to raise with experience.
    raise_wanted = Signal(str)
    # An entry's menu is being filled, and its page may add to it.
    menu_filling = Signal(QMenu, str)

    _drag: Drag | None = None

    @property
    def can_rearrange(self) -> bool:
        return self.section.in_play or not self.document.value.locked

    def activate(self) -> None:
        if entry := self.current:
            self.rolled.emit(*entry.call) if entry.call else self.opened.emit(entry.key)

    def delete(self, key: str) -> None:
        row = self.index_of(key).row()
        if row >= 0 and self.section.can_delete(key):
            self.document.edit(tr("Delete"), lambda sheet: self.section.without(sheet, key))
            if self.entries:
                self.select(self.entries[min(row, len(self.entries) - 1)].key)

    def move_entry(self, key: str, where: Where, target: str) -> None:
        if self.entry(key) and self.entry(target):
            self.document.edit(tr("Move"), lambda sheet: self.section.moved(sheet, key, where, target))
            self.select(key)

    def fill_menu(self, key: str, menu: QMenu) -> None:
        entry = self.entry(key)
        if not entry:
            return
        if entry.call:
            menu.addAction(_with_keys(tr("Roll"), "Enter"), partial(self.rolled.emit, *entry.call))
        if TICK in entry.cells:
            tick = menu.addAction(_with_keys(tr("It went well"), "Space"), partial(self._press, entry, TICK))
            tick.setCheckable(True)
            tick.setChecked(entry.cell(TICK) == TICKS[True])
        if (kind := self.section.raised_as) is not None:
            menu.addAction(tr("Raise with experience…"), partial(self.raise_wanted.emit, kind + key))
        self.menu_filling.emit(menu, key)
        menu.addSeparator()
        for field in self.arrangement.fields:
            if field.key == NAME and self.is_editable(entry, field):
                menu.addAction(_with_keys(tr("Rename"), "F2"), partial(self.edit_cell, key, NAME))
        for arrow, (text, where, target) in self._moves(entry).items():
            keys = f"Ctrl+{QKeySequence(arrow).toString()}"
            menu.addAction(_with_keys(text, keys), partial(self.move_entry, key, where, target))
        if self.can_rearrange and self.section.can_delete(key):
            menu.addAction(_with_keys(tr("Delete"), "Del"), partial(self.delete, key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entry, key, text = self.current, Qt.Key(event.key()), plain_signs(event.text())
        if not entry:
            super().keyPressEvent(event)
        elif key in ENTER_KEYS:
            self.activate()
        elif key in _MOVE_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if move := self._moves(entry).get(key):
                self.move_entry(entry.key, *move[1:])
        elif is_delete_key(event):
            self.delete(entry.key) if self.can_rearrange else self._explain_lock(entry)
        elif key == Qt.Key.Key_Space and (buttons := [each for each in self.section.fields if each.button]):
            self._press(entry, buttons[0].key)
        elif self.document.value.locked and entry.call and text.isdigit():
            self.face_typed.emit(*entry.call, text)
        elif key in (Qt.Key.Key_F2, Qt.Key.Key_Space) or (text and text in "0123456789+-="):
            editor = self.edit_cell(entry.key, NAME if key == Qt.Key.Key_F2 else self.section.main)
            if not editor:
                self._explain_lock(entry)
            elif text.strip():
                editor.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
            if self.current is not entry:
                self.scrollTo(self.currentIndex())
                self.preview()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        entry, _ = self.field_at(point)
        self.close_editor()
        self._drag = None
        if entry:
            self.setCurrentIndex(self.index_of(entry.key))
            if event.button() == Qt.MouseButton.LeftButton:
                self._drag = Drag(self, entry.key, point, nests=self.section.nests)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self.section.movable and self.can_rearrange:
            self._drag.go_to(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        point = event.position().toPoint()
        entry, field = self.field_at(point)
        if drag and drag.started:
            landing = drag.go_to(point)
            drag.unmark()
            if landing:
                self.move_entry(drag.key, *landing)
        elif drag and entry and entry.key == drag.key:
            if self._is_button(entry, field):
                self._press(entry, field)
                return
            self.preview()
            if field != NAME:
                self.edit_cell(entry.key, field)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        entry, field = self.field_at(event.position().toPoint())
        if entry and event.button() == Qt.MouseButton.LeftButton and not self._is_button(entry, field):
            self.close_editor()
            self.setCurrentIndex(self.index_of(entry.key))
            self.activate()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if entry := self.field_at(event.pos())[0] if by_mouse else self.current:
            point = event.pos() if by_mouse else self.box(entry.key).bottomLeft()
            popup_menu(self, partial(self.fill_menu, entry.key), point)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        entry, field = self.field_at(event.pos())
        sheet, rules = (
            with_ids(self.workspace.secrecy.shown_sheet(self.document.value)),
            self.workspace.rules_for(self.document),
        )
        if field == TICK:
            tip = tr("Tick a skill that went well, to raise it with experience later.")
        else:
            tip = self.section.tip(sheet, rules, entry.key, field) if entry else ""
        QToolTip.showText(event.globalPos(), plain_tip(tip), self)
        return True

    def _press(self, entry: Entry, field: str) -> None:
        if field == TICK:
            ticked = entry.cell(TICK) != TICKS[True]
            self.document.edit(tr("Tick"), partial(self._written, entry.key, TICK, ticked))
        else:
            self.button_pressed.emit(entry.key)

    def _is_button(self, entry: Entry, key: str) -> bool:
        return key in entry.cells and any(field.button and field.key == key for field in self.section.fields)

    def preview(self) -> None:
        if (entry := self.current) and entry.call:
            self.previewed.emit(*entry.call)

    def _explain_lock(self, entry: Entry) -> None:
        if self.document.value.locked:
            self.explain(tr("The sheet is locked for play. The padlock opens it."), self.box(entry.key))

    def _moves(self, entry: Entry) -> dict[Qt.Key, tuple[str, Where, str]]:
        """Where Ctrl and each arrow take an entry."""
        if not self.section.movable or not self.can_rearrange:
            return {}
        row = self.index_of(entry.key).row()
        above, below = (
            next((each for each in others if each.depth <= entry.depth), None)
            for others in (self.entries[:row][::-1], self.entries[row + 1 :])
        )
        parent = next((each for each in self.entries[:row][::-1] if each.depth < entry.depth), None)
        moves: dict[Qt.Key, tuple[str, Where, str]] = {}
        if above and above.depth == entry.depth:
            moves[Qt.Key.Key_Up] = (tr("Move up"), "before", above.key)
        if below and below.depth == entry.depth:
            moves[Qt.Key.Key_Down] = (tr("Move down"), "after", below.key)
        if above and above.depth == entry.depth and self.section.nests:
            moves[Qt.Key.Key_Right] = (tr("Make it a specialisation of the skill above"), "into", above.key)
        if parent:
            moves[Qt.Key.Key_Left] = (tr("Move it out of its parent"), "after", parent.key)
        return moves
