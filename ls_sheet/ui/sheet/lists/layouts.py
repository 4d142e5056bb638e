"""The two views of a list: a table under headings, and rows that flow into columns or tiles."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QHeaderView, QTableView

from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from ls_sheet.ui.sheet.lists.section import EMPTY, NAME, Entry

_Move: TypeAlias = QTableView.CursorAction


class EntryTable(EntryList):
    """A list as an ordinary table, with a heading over each column."""

    def follow_arrangement(self) -> None:
        top, side, arrangement = self.horizontalHeader(), self.verticalHeader(), self.arrangement
        for header in (top, side):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        top.setSectionsClickable(False)
        top.setHighlightSections(False)
        top.setVisible(bool(self.entries))
        cells = arrangement.cells(Entry("", {}), self.box(0))
        for key, column in self.rows.columns.items():
            self.setColumnHidden(column, key not in cells)
            self.setColumnWidth(column, cells.get(key, QRect()).width())
        # A new row is then usually of the right height, and Qt has no reason to paint the table again.
        side.setDefaultSectionSize(min((box[3] for box in arrangement.boxes), default=1))
        for row, box in enumerate(arrangement.boxes):
            self.setRowHeight(row, box[3])
        self.setFixedHeight(arrangement.height + top.sizeHint().height() * bool(self.entries))


class EntryFlow(EntryList):
    """A list whose rows go down balanced columns, or across as tiles. To a screen reader it is still a table."""

    def follow_arrangement(self) -> None:
        self.setFixedHeight(self.arrangement.height)
        self.viewport().resize(self.size())  # Qt misses a change that is made during a resize.

    def visualRect(self, index: Index) -> QRect:
        return self.cell_boxes(index.row()).get(self.field_of(index), self.box(index.row()))

    def indexAt(self, point: QPoint) -> QModelIndex:
        for row in self.rows_in(QRect(point, point)):
            if self.box(row).contains(point):
                under = (key for key, box in self.cell_boxes(row).items() if box.contains(point))
                return self.rows.index(row, self.rows.columns[next(under, NAME)])
        return QModelIndex()

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        """All the rows between two corners, in the order of the list."""
        first, last = sorted(self.indexAt(corner).row() for corner in (rect.topLeft(), rect.bottomRight()))
        if first >= 0:
            ends = self.rows.index(first, 0), self.rows.index(last, self.rows.columnCount() - 1)
            self.selectionModel().select(QItemSelection(*ends), command)

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        region = QRegion()
        for span in map(selection.at, range(selection.count())):
            for row in range(span.top(), span.bottom() + 1):
                region += self.box(row)
        return region

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt would look for these cells in a plain grid."""
        self.updateEditorData()
        field = self.section.fields[first.column()]
        is_alone = first.column() == last.column() and not field.snug and not self.arrangement.is_tiled
        for row in self.rows_in(self.viewport().visibleRegion().boundingRect()):
            if first.row() <= row <= last.row():
                self.viewport().update(
                    self.cell_boxes(row).get(field.key, QRect()) if is_alone else self.box(row)
                )

    def moveCursor(self, action: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Left and Right go along a row's cells, and then on to the row beside it."""
        row, field, last = (
            self.currentIndex().row(),
            self.field_of(self.currentIndex()),
            len(self.entries) - 1,
        )
        step = 1 if action in (_Move.MoveDown, _Move.MoveRight, _Move.MoveNext) else -1
        if row < 0 or action in (_Move.MoveHome, _Move.MovePageUp):
            row = 0
        elif action in (_Move.MoveEnd, _Move.MovePageDown):
            row = last
        elif action not in (_Move.MoveLeft, _Move.MoveRight) or self.arrangement.is_tiled:
            row = max(0, min(row + step, last))
        else:
            fields, box = self._filled(row), self.box(row)
            place = fields.index(field if field in fields else NAME) + step
            if 0 <= place < len(fields):
                field = fields[place]
            elif (beside := self.indexAt(box.center() + QPoint(step * box.width(), 0))).isValid():
                row, field = beside.row(), NAME
        return self.rows.index(row, self.rows.columns[field if field in self._filled(row) else NAME])

    def _filled(self, row: int) -> list[str]:
        return [key for key in self.cell_boxes(row) if self.entries[row].cell(key) != EMPTY]
