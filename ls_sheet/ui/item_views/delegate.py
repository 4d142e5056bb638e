"""Editing a cell of a `KeyedModel`. Nothing is stored before the text is entered."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ls_sheet.rules.typed_numbers import is_unfinished
from ls_sheet.text import tidy_name
from ls_sheet.ui.item_views.model import Editing, Index, KeyedModel
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.number_fields import is_setting, number_text, result_preview, typed_value
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField, is_leaving
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr

# The keys that store a cell, and by how many rows and columns each then moves on.
_STORING_KEYS = dict.fromkeys(ENTER_KEYS, (0, 0)) | {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Tab: (0, 1),
    Qt.Key.Key_Backtab: (0, -1),
}
# The least width of an editor, in lines of text.
_FOR_NUMBER, _FOR_TEXT = 3.4, 8


class CellEditor(EntryField):
    """The field that opens over a cell. It shows what a typed sum or move would give."""

    def __init__(self, editing: Editing) -> None:
        super().__init__(editing.name, limit=editing.limit)
        self.editing = editing
        self.setAlignment(Qt.AlignmentFlag.AlignCenter if editing.kind else Qt.AlignmentFlag.AlignLeft)

    def follow(self) -> None:
        """Take the cell's present value, without disturbing what is being typed."""
        if self.is_typing:
            self.show_preview()
        elif (text := self.resting_text()) != self.text():
            self.setText(text)
            self.selectAll()

    def resting_text(self) -> str:
        kind, value = self.editing.kind, self.editing.read()
        return "" if value is None else number_text(value, kind) if kind else str(value)

    def preview(self, text: str) -> str:
        kind, foresee = self.editing.kind, self.editing.foresee
        if not kind or is_unfinished(text):
            return ""
        result = result_preview(text, kind, self.editing.read() or 0)
        return "\n".join(filter(None, (result, foresee and foresee(self._read(text)))))

    def store(self, text: str) -> None:
        kind = self.editing.kind
        if text != self.resting_text():
            self.editing.write(self._read(text), not kind or is_setting(text, kind, self.editing.read() or 0))

    def _read(self, text: str) -> Any:
        kind = self.editing.kind
        if self.editing.optional and not text.strip():
            return None
        return typed_value(text, kind, self.editing.read() or 0) if kind else tidy_name(text)


class CellDelegate(QStyledItemDelegate):
    """Opens an editor over a cell. As in a spreadsheet, Enter, Tab, Up and Down store it, and Escape gives it up."""

    # One of those keys stored the cell. The view closes the editor, and moves by that many rows and columns.
    finished = Signal(QWidget, int, int)
    # Typed text was lost: why, and where its editor was.
    refused = Signal(str, QRect)

    def __init__(self, view: QAbstractItemView, model: KeyedModel[Any]) -> None:
        super().__init__(view)
        self.editor: CellEditor | None = None
        self._model, self._edited = model, QPersistentModelIndex()
        view.setItemDelegate(self)
        model.leaving.connect(self._drop_typing)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editing, cell = self._model.editing(index), QPersistentModelIndex(index)
        if editing.choices:
            box = ComboBox(editing.name, 4)
            box.set_choices(editing.choices)
            box.set_key(editing.read())
            box.activated.connect(lambda: self._model.setData(cell, box.key()))
            box.setParent(parent)
            return box
        self.editor, self._edited = CellEditor(editing), cell
        self.editor.setParent(parent)
        return self.editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self.editor:
            self.editor = None
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, CellEditor):
            editor.follow()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """The cell is being left. What it refuses is given up, and the reason is shown."""
        if isinstance(editor, CellEditor) and not editor.enter():
            self._give_up(editor, editor.hint.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        """A narrow cell gets a wider editor. That of a number grows leftwards, so as to stay over its figures."""
        box, holder = option.rect, editor.parentWidget()
        room = holder.width() if holder else box.width()
        is_number = isinstance(editor, CellEditor) and editor.editing.kind
        width = min(max(box.width(), em(_FOR_NUMBER if is_number else _FOR_TEXT)), room)
        left = min(box.right() + 1 - width if is_number else box.left(), room - width)
        editor.setGeometry(max(left, 0), max(box.top() - 1, 0), width, max(box.height(), em() + 5))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and not is_leaving(event):
            return False
        if (
            isinstance(editor, CellEditor)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            key = Qt.Key(event.key())
            if key == Qt.Key.Key_Escape:
                editor.give_up()
            elif key in _STORING_KEYS:
                # Storing may take the row out of the view, which then closes the editor by itself.
                if editor.enter() and editor is self.editor:
                    self.finished.emit(editor, *_STORING_KEYS[key])
                return True
        return super().eventFilter(editor, event)

    def _drop_typing(self, keys: set[str]) -> None:
        editor = self.editor
        if editor and editor.is_typing and self._model.keys[self._edited.row()] in keys:
            self._give_up(editor, tr("This line has gone, so “{text}” was not kept.", text=editor.text()))

    def _give_up(self, editor: CellEditor, reason: str) -> None:
        editor.give_up()
        self.refused.emit(reason, editor.geometry())
