"""The cells of the difficulty table: four criteria by the rows in force, with the worst one marked."""

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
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

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import CRITERIA, Difficulty
from ls_sheet.rules.sheet.difficulty import cell_range, standing
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.widgets.painting import CENTRE, LEFT
from ls_sheet.ui.widgets.theme import SMALL, colour, digits, follow_look, row_height, scaled_font
from ls_sheet.ui.widgets.typeface import Typeface
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import value_range
from ls_sheet.wording.sheet import limit_text, row_name

CURRENT, WORST, IN_FORCE = "current", "worst", "in force"
_KEYS = tuple(CRITERIA)
_INKS = {WORST: "on_fill", IN_FORCE: "accent", CURRENT: "text", "": "muted"}
LIMIT_DIGITS = 8.2


class DifficultyModel(QStandardItemModel):
    """The table's texts: each row's name and limit, then a column for each criterion."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, len(CRITERIA) + 1, parent)
        # The text and the mark at each row and column.
        self.cells: dict[tuple[int, int], tuple[str, str]] = {}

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
        for line in range(len(limits)):
            text = f"{row_name(line)}  {limit_text(line, rules)}"
            self._set(line, 0, text, IN_FORCE if line == now.row else "")
            for place, (key, criterion) in enumerate(difficulty.criteria().items(), 1):
                mark = "" if now.rows[key] != line else WORST if key in now.worst else CURRENT
                self._set(line, place, value_range(*cell_range(criterion, line, rules)), mark)

    def _set(self, line: int, place: int, text: str, mark: str) -> None:
        item = self.item(line, place)
        if item is None:
            item = QStandardItem()
            item.setEditable(False)
            self.setItem(line, place, item)
        elif self.cells[line, place] == (text, mark):
            return
        self.cells[line, place] = (text, mark)
        item.setText(text)
        item.setAccessibleDescription(tr("worst criterion") if mark == WORST else mark and tr("current"))


class _CellDelegate(QStyledItemDelegate):
    """The painter of cells. Each criterion's present cell is outlined, and the worst is filled and between arrows."""

    def __init__(self, table: "DifficultyCells", model: DifficultyModel) -> None:
        super().__init__(table)
        # Asked of the table rather than of `option.state`, whose class takes 8 ms to load.
        self._table, self._cells = table, model.cells
        follow_look(table, self._read_fonts)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, is_criterion = option.rect, index.column() > 0
        text, mark = self._cells[index.row(), index.column()]
        hovered = is_criterion and self._table.underMouse() and rect.contains(self._table.pointer)
        if mark in (CURRENT, WORST) or hovered:
            pen = QPen(colour("bad" if mark == WORST else "accent" if mark else "line"))
            _outline(painter, rect, 2.5, pen, colour("bad" if mark == WORST else "tint"))
        if self._table.hasFocus() and index == self._table.currentIndex():
            _outline(painter, rect, 1.5, QPen(colour("text"), 1, Qt.PenStyle.DashLine), Qt.BrushStyle.NoBrush)
        if mark == WORST:
            text = f"▸{text}◂"
        face = self._bold if mark in (WORST, IN_FORCE) else self._plain
        rect = rect.adjusted(2, 0, -2, 0)
        painter.setFont((face if face.width(text) <= rect.width() else self._small).font)
        painter.setPen(colour(_INKS[mark]))
        painter.drawText(rect, int(CENTRE if is_criterion else LEFT), text)

    def _read_fonts(self) -> None:
        self._plain, self._bold = Typeface(scaled_font()), Typeface(scaled_font(bold=True))
        self._small = Typeface(scaled_font(SMALL, bold=True))


def _outline(painter: QPainter, cell: QRect, inset: float, pen: QPen, fill: QColor | Qt.BrushStyle) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(cell).adjusted(inset, inset - 1, -inset, 1 - inset), 4, 4)


class DifficultyCells(QTableView):
    def __init__(self, model: DifficultyModel) -> None:
        super().__init__()
        self.pointer = QPoint(-1, -1)
        self.setAccessibleName(tr("Difficulty table"))
        self.setModel(model)
        self.setItemDelegate(_CellDelegate(self, model))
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
        header.setProperty("role", "tight")
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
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
