"""The cells of the difficulty table: four criteria by the rows in force, with the worst one marked."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from ls_sheet.rules.character import CRITERIA, Difficulty
from ls_sheet.rules.difficulty import cell_range, is_extrapolated, standing
from ls_sheet.rules.house import HouseRules
from ls_sheet.ui.sheet.lists.canvas import Index
from ls_sheet.ui.widgets.theme import SMALL, colour, digits, follow_look, row_height, scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import value_range

MARK_ROLE = Qt.ItemDataRole.UserRole + 1
CURRENT, WORST, IN_FORCE = "current", "worst", "in force"
_KEYS = tuple(CRITERIA)
LIMIT_DIGITS = 8.2


class DifficultyModel(QStandardItemModel):
    """Column 0 is the row's name and limit. The criteria follow."""

    def show_difficulty(self, difficulty: Difficulty, rules: HouseRules) -> None:
        now, limits = standing(difficulty, rules), rules.difficulty_limits
        self.setRowCount(len(limits))
        names = [say(text) for text in CRITERIA.values()]
        titles = [
            tr("Limit"),
            *(name.upper() if key in now.worst else name for key, name in zip(_KEYS, names, strict=True)),
        ]
        for place, title in enumerate(titles):
            if self.headerData(place, Qt.Orientation.Horizontal) != title:
                self.setHeaderData(place, Qt.Orientation.Horizontal, title)
        notes = {CURRENT: tr("current"), WORST: tr("worst criterion"), "": ""}
        for line, limit in enumerate(limits):
            text = f"x{line + 1}  {limit}{'+' * (limit < 20)}{'*' * is_extrapolated(line, rules)}"
            self._set(line, 0, text, IN_FORCE if line == now.row else "", "")
            for place, (key, criterion) in enumerate(difficulty.criteria().items(), 1):
                mark = "" if now.rows[key] != line else WORST if key in now.worst else CURRENT
                self._set(line, place, value_range(*cell_range(criterion, line, rules)), mark, notes[mark])

    def _set(self, line: int, place: int, text: str, mark: str, note: str) -> None:
        item = self.item(line, place)
        if item is None:
            item = QStandardItem()
            item.setEditable(False)
            self.setItem(line, place, item)
        item.setText(text)
        item.setData(mark, MARK_ROLE)
        item.setAccessibleDescription(note)


class _CellDelegate(QStyledItemDelegate):
    """A current cell is outlined. The worst is also filled, bold and between arrows."""

    def __init__(self, parent: "DifficultyCells") -> None:
        super().__init__(parent)
        # Asked of the table rather than of `option.state`, whose class takes 8 ms to load.
        self._table = parent

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        mark, text = index.data(MARK_ROLE), index.data() or ""
        box = QRectF(option.rect).adjusted(2.5, 1.5, -2.5, -1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        hovered = index.column() and self._table.underMouse() and option.rect.contains(self._table.pointer)
        if mark in (CURRENT, WORST) or hovered:
            painter.setPen(colour("bad" if mark == WORST else "accent" if mark else "line"))
            painter.setBrush(colour("bad" if mark == WORST else "tint"))
            painter.drawRoundedRect(box, 4, 4)
        if self._table.hasFocus() and index == self._table.currentIndex():
            painter.setPen(QPen(colour("text"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), 4, 4)
        painter.setFont(scaled_font(bold=mark in (WORST, IN_FORCE)))
        if mark == WORST:
            text = f"▸{text}◂"
        if painter.fontMetrics().horizontalAdvance(text) > box.width():
            painter.setFont(scaled_font(SMALL, bold=True))
        painter.setPen(colour({WORST: "on_fill", IN_FORCE: "accent", CURRENT: "text"}.get(mark, "muted")))
        side = Qt.AlignmentFlag.AlignHCenter if index.column() else Qt.AlignmentFlag.AlignLeft
        painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()


class DifficultyCells(QTableView):
    def __init__(self, model: DifficultyModel) -> None:
        super().__init__()
        self.pointer = QPoint(-1, -1)
        self.setAccessibleName(tr("Difficulty table"))
        self.setModel(model)
        self.setItemDelegate(_CellDelegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        follow_look(self, self.fit_rows, now=False)

    def fit_rows(self) -> None:
        line = row_height()
        self.verticalHeader().setDefaultSectionSize(line)
        self.horizontalHeader().setFixedHeight(line)
        self.horizontalHeader().resizeSection(0, digits(LIMIT_DIGITS))
        self.setFixedHeight(line * (self.model().rowCount() + 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position().toPoint()
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
