"""How the roster's cells are edited."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from ls_sheet.rules.sheet.character import KINDS
from ls_sheet.ui.campaign.lists import Index
from ls_sheet.ui.campaign.roster.editors import CellField
from ls_sheet.ui.campaign.roster.model import RosterModel
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, is_leaving
from ls_sheet.wording.language import say

# The keys that store a cell, and by how many rows and columns each then moves on.
_STORING_KEYS = dict.fromkeys(ENTER_KEYS, (0, 0)) | {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Tab: (0, 1),
    Qt.Key.Key_Backtab: (0, -1),
}


class RosterDelegate(QStyledItemDelegate):
    """Opens and closes the cells' editors. The table paints the cells itself."""

    # A cell's field is done with. The arguments say by how many rows and columns to move on.
    finished = Signal(QWidget, int, int)

    def __init__(self, model: RosterModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        row, column = self._model.shown[index.row()], self._model.columns[index.column()]
        # The table only opens an editor on a character that it could read.
        document = self._model.workspace.characters.get(row.link)
        assert document
        editor: QWidget
        if column.look == "kind":
            editor, cell = (box := ComboBox(say(column.title), 4)), QPersistentModelIndex(index)
            box.set_choices([(key, say(text)) for key, text in KINDS.items()])
            box.set_key(row.kind)
            box.activated.connect(lambda: self._model.setData(cell, box.key()))
        else:
            editor = CellField(document, column)
        editor.setParent(parent)
        self._model.hold_order()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor fills itself, and a change that arrives must not disturb the typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """The cell is being left. What it refuses is given up, and the reason is shown."""
        if isinstance(editor, CellField) and not editor.enter():
            self._model.workspace.refused.emit(editor.hint.text())
            editor.give_up()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if (
            isinstance(editor, CellField)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            key = Qt.Key(event.key())
            if key == Qt.Key.Key_Escape:
                editor.give_up()
            elif key in _STORING_KEYS:
                if editor.enter():
                    self.finished.emit(editor, *_STORING_KEYS[key])
                return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and not is_leaving(event):
            return False
        return super().eventFilter(editor, event)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRect(option.rect)
        if self._model.columns[index.column()].look in ("kind", "tags"):
            box.setWidth(max(box.width(), editor.sizeHint().width()))
        editor.setGeometry(box)
