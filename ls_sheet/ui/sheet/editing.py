"""What the sheet's lists share: cells that save as they are typed, and rows that roll."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from ls_sheet.app.document import Change, SheetDocument
from ls_sheet.ui.widgets.fields import NumberField, TextField
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font

Index = QModelIndex | QPersistentModelIndex
# What a cell's editor starts from. `QStandardItem` makes no difference between the edit and display roles.
VALUE_ROLE = Qt.ItemDataRole.UserRole + 1
# Like the edit role, for text that is still being typed: a refusal is silent.
DRAFT_ROLE = Qt.ItemDataRole.UserRole + 2
NAME, VALUE = 0, 1
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class SheetModel(QStandardItemModel):
    """A view of part of a character. It holds no data of its own: an edit goes to the document and comes back.

    Items live on the C++ side, so that painting hundreds of cells calls no Python.
    """

    # The character is changing by some other hand than this model's, such as Undo or a reload.
    overtaken = Signal()

    def __init__(self, document: SheetDocument, label: str, headers: list[str]) -> None:
        super().__init__(0, len(headers))
        self.document = document
        self.label = label
        self._editing = False
        document.changed.connect(self._note_change)
        self.setHorizontalHeaderLabels(headers)
        for column in range(1, len(headers)):
            self.setHeaderData(column, Qt.Orientation.Horizontal, RIGHT, Qt.ItemDataRole.TextAlignmentRole)

    def change_for(self, index: Index, value: Any) -> Change:
        raise NotImplementedError

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid() or role not in (Qt.ItemDataRole.EditRole, DRAFT_ROLE):
            return False
        cell = f"{self.label} {index.parent().row()} {index.row()} {index.column()}"
        self._editing = True
        try:
            return self.document.edit(
                self.label, self.change_for(index, value), cell, quiet=role == DRAFT_ROLE
            )
        finally:
            self._editing = False

    def _note_change(self) -> None:
        if not self._editing:
            self.overtaken.emit()

    def new_row(self, editable: int = 2) -> list[QStandardItem]:
        items = [QStandardItem() for _ in range(self.columnCount())]
        for column, item in enumerate(items):
            item.setEditable(column < editable)
            if column:
                item.setTextAlignment(RIGHT)
        return items


class LiveDelegate(QStyledItemDelegate):
    """Passes on each keystroke, so that autosave covers the cell being typed in. Escape takes it back."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._original: tuple[QPersistentModelIndex, Any] | None = None
        self._refused = False
        self.closeEditor.connect(self._finish)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(4), em(1.45))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell, value = QPersistentModelIndex(index), index.data(VALUE_ROLE)
        name = str(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        self._original, self._refused = (cell, value), False
        editor: NumberField | TextField
        if isinstance(value, int):
            editor = NumberField(name, sign=str(index.data()).startswith(("+", "−")))
            editor.set_number(value)
            editor.valueChanged.connect(lambda number: self._draft(cell, number))
        else:
            editor = TextField(name)
            editor.setText(value)
            editor.textEdited.connect(lambda text: self._draft(cell, text.strip()))
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor was filled when it was made, and each draft would otherwise move its cursor."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """What was accepted is in the document already. What was refused is now refused aloud, and taken back."""
        if not self._refused:
            return
        value = editor.value() if isinstance(editor, NumberField) else str(editor.property("text")).strip()
        if value == "" or not model.setData(index, value):
            self._take_back()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Up and Down leave the cell, as in a spreadsheet, rather than stepping its number."""
        view = self.parent()
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
            and isinstance(editor, NumberField | TextField)
            and isinstance(view, QAbstractItemView)
        ):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            view.keyPressEvent(event)
            return True
        return super().eventFilter(editor, event)

    def _finish(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if hint == QAbstractItemDelegate.EndEditHint.RevertModelCache:
            self._take_back()

    def _take_back(self) -> None:
        if self._original:
            self._draft(*self._original)

    def _draft(self, cell: QPersistentModelIndex, value: Any) -> None:
        self._refused = cell.isValid() and not cell.model().setData(cell, value, DRAFT_ROLE)


class SheetList(QTreeView):
    """A click on a value edits it. Double-click or Enter elsewhere on the row rolls it."""

    roll_wanted = Signal(QModelIndex)
    delete_wanted = Signal()

    def __init__(self, name: str, empty_text: str) -> None:
        super().__init__()
        self.empty_text = empty_text
        self._naming = False
        self.setAccessibleName(name)
        self.setItemDelegate(LiveDelegate(self))
        self.setUniformRowHeights(True)
        self.setRootIsDecorated(False)
        self.setExpandsOnDoubleClick(False)
        self.setAllColumnsShowFocus(True)
        self.setIndentation(em(0.9))
        self.setEditTriggers(QTreeView.EditTrigger.EditKeyPressed)
        self.setMinimumSize(em(8), em(3))
        self.clicked.connect(self._edit_value)
        self.doubleClicked.connect(self._roll_unless_value)

    def show_model(self, model: SheetModel) -> None:
        model.setParent(self)
        self.setModel(model)
        model.overtaken.connect(self._drop_editor)

    def _drop_editor(self) -> None:
        """What was typed is saved already, and the cell may now be another's."""
        if self.state() == QTreeView.State.EditingState and (editor := self.indexWidget(self.currentIndex())):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def size_columns(self, *lines: float) -> None:
        """The name takes what the other columns, of these widths, leave."""
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(em(2))
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate(lines, 1):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            title = str(self.model().headerData(column, Qt.Orientation.Horizontal))
            header.resizeSection(
                column, max(em(width), QFontMetrics(scaled_font(SMALL)).horizontalAdvance(title) + 10)
            )

    def edit_current(self, column: int) -> None:
        cell = self.currentIndex().siblingAtColumn(column)
        if cell.isValid() and cell.flags() & Qt.ItemFlag.ItemIsEditable:
            self.setCurrentIndex(cell)
            self.edit(cell)

    def name_new_row(self) -> None:
        """Edit the name of the row that was just added. Escape takes the row back."""
        self.edit_current(NAME)
        self._naming = True

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab goes from a name to its value, and then from value to value. Qt's own would go on to a name."""
        hints = QAbstractItemDelegate.EndEditHint
        naming, self._naming = self._naming, False
        cell, tabbing = self.currentIndex(), hint in (hints.EditNextItem, hints.EditPreviousItem)
        super().closeEditor(editor, hints.NoHint if tabbing else hint)
        if naming and hint == hints.RevertModelCache:
            self.delete_wanted.emit()
        elif tabbing:
            forward, start = hint == hints.EditNextItem, cell.siblingAtColumn(NAME)
            following = self.indexBelow(start) if forward else self.indexAbove(start)
            target = cell if forward and cell.column() == NAME else following
            if target.isValid():
                self.setCurrentIndex(target)
                self.edit_current(VALUE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, editing = self.currentIndex(), self.state() == QTreeView.State.EditingState
        if editing or not current.isValid():
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.roll_wanted.emit(current)
        elif event.key() == Qt.Key.Key_Delete:
            self.delete_wanted.emit()
        elif event.key() == Qt.Key.Key_F2:
            self.edit_current(NAME)
        elif event.key() == Qt.Key.Key_Space or (event.text() and event.text() in "0123456789+-"):
            self.edit_current(VALUE)
            editor = self.indexWidget(self.currentIndex())
            if editor and event.key() != Qt.Key.Key_Space:
                editor.event(event)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                if self.hasFocus():
                    painter.fillRect(self.viewport().rect(), colour("tint"))
                painter.setPen(colour("muted"))
                box = self.viewport().rect().adjusted(8, 8, -8, -8)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, self.empty_text
                )

    def _edit_value(self, index: QModelIndex) -> None:
        if index.column() == VALUE and self.state() != QTreeView.State.EditingState:
            self.edit(index)

    def _roll_unless_value(self, index: QModelIndex) -> None:
        if index.column() != VALUE:
            self.roll_wanted.emit(index)
