"""The difficulty table: four criteria by the rows in force, the worst one marked, and the die that follows."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ls_sheet.app.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules import edits
from ls_sheet.rules.character import CRITERIA, Difficulty
from ls_sheet.rules.difficulty import cell_range, is_extrapolated, standing, value_for_cell
from ls_sheet.rules.house import HouseRules
from ls_sheet.ui.sheet.editing import Index
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, column, icon_button, label, row
from ls_sheet.ui.widgets.fields import NumberField, Stepper
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import value_range

MARK_ROLE = Qt.ItemDataRole.UserRole + 1
CURRENT, WORST, IN_FORCE = "current", "worst", "in force"
_KEYS = tuple(CRITERIA)
_LIMIT_LINES = 4.3


class DifficultyModel(QStandardItemModel):
    """Column 0 is the row's name and limit. The criteria follow."""

    def show_difficulty(self, difficulty: Difficulty, rules: HouseRules) -> None:
        now, limits = standing(difficulty, rules), rules.difficulty_limits
        self.setRowCount(len(limits))
        names = [say(text) for text in CRITERIA.values()]
        self.setHorizontalHeaderLabels(
            [
                tr("Limit"),
                *(name.upper() if key in now.worst else name for key, name in zip(_KEYS, names, strict=True)),
            ]
        )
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

    def __init__(self, parent: "_Table") -> None:
        super().__init__(parent)
        # Asked of the table rather than of `option.state`, whose class takes 8 ms to load.
        self._table = parent
        self._plain, self._bold, self._small = (
            scaled_font(),
            scaled_font(bold=True),
            scaled_font(SMALL, bold=True),
        )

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
        painter.setFont(self._bold if mark in (WORST, IN_FORCE) else self._plain)
        if mark == WORST:
            text = f"▸{text}◂"
        if painter.fontMetrics().horizontalAdvance(text) > box.width():
            painter.setFont(self._small)
        painter.setPen(colour({WORST: "on_fill", IN_FORCE: "accent", CURRENT: "text"}.get(mark, "muted")))
        side = Qt.AlignmentFlag.AlignHCenter if index.column() else Qt.AlignmentFlag.AlignLeft
        painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()


class _Table(QTableView):
    pointer = QPoint(-1, -1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position().toPoint()
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class DifficultyTable(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document: SheetDocument | None = None
        self._shown: object = None
        self.die = label(role="badge")
        self.die.setAccessibleName(tr("Die in force"))
        self.steps_button = icon_button("sliders-horizontal", tr("Set how wide each criterion's rows are"))
        self.steps_button.setCheckable(True)
        self.model = DifficultyModel(0, len(_KEYS) + 1, self)
        self.table = self._build_table()
        self._grid = QGridLayout()
        self._field_rows: list[list[QWidget]] = []
        self._grid.setSpacing(3)
        self._grid.setColumnMinimumWidth(0, em(_LIMIT_LINES) - 2)
        self.values = self._add_fields(0, tr("Value"), "value", 0)
        self.steps: dict[str, NumberField] = {}
        self.steps_button.toggled.connect(self._show_steps)
        self.footnote = label(tr("* Extrapolated from the game's first three."), "caption")
        self.title = label(tr("Difficulty table"), "heading")
        for text in (self.title, self.footnote):
            text.setMinimumWidth(1)
        heading = row(self.title, self.steps_button, self.die, grow=self.title, gap=4)
        heading.setAlignment(self.die, Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", "card")
        self.setLayout(column(heading, self.table, self._grid, self.footnote, STRETCH, gap=3, margin=MARGIN))
        workspace.house_rules.changed.connect(self._refresh)
        self.set_document(None)

    def set_document(self, document: SheetDocument | None) -> None:
        if self._document:
            self._document.changed.disconnect(self._refresh)
        self._document = document
        if document:
            document.changed.connect(self._refresh)
        self.setEnabled(document is not None)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.title.setText(tr("Difficulty table") if self.width() >= em(27) else tr("Difficulty"))

    def _build_table(self) -> QTableView:
        table = _Table()
        table.setAccessibleName(tr("Difficulty table"))
        table.setModel(self.model)
        table.setItemDelegate(_CellDelegate(table))
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        table.setMouseTracking(True)
        table.setCursor(Qt.CursorShape.PointingHandCursor)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(em(1.4))
        header = table.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, em(_LIMIT_LINES))
        header.setFixedHeight(em(1.4))
        table.clicked.connect(self._choose_cell)
        return table

    def _add_fields(self, line: int, caption: str, field: str, low: int) -> dict[str, NumberField]:
        cells: list[QWidget] = [label(caption, "caption")]
        fields = {}
        for place, (key, name) in enumerate(CRITERIA.items(), 1):
            fields[key] = NumberField(say(name) if field == "value" else f"{say(name)} ({caption})", low)
            fields[key].valueChanged.connect(partial(self._set, key, field, fields[key].accessibleName()))
            cells.append(Stepper(fields[key]))
            self._grid.setColumnStretch(place, 1)
        for place, cell in enumerate(cells):
            self._grid.addWidget(cell, line, place)
        self._field_rows.append(cells)
        return fields

    def _show_steps(self, shown: bool) -> None:
        if not self.steps:
            self.steps = self._add_fields(1, tr("Step"), "step", 1)
            self._shown = None
            self._refresh()
        for widget in self._field_rows[1]:
            widget.setVisible(shown)

    def _set(self, key: str, field: str, name: str, value: int, *, merge: bool = True) -> None:
        if self._document:
            self._document.edit(
                name, lambda sheet: edits.with_criterion(sheet, key, **{field: value}), name if merge else ""
            )

    def _choose_cell(self, index: QModelIndex) -> None:
        if self._document and index.column() > 0:
            key = _KEYS[index.column() - 1]
            criterion = self._document.value.difficulty.criteria()[key]
            self._set(
                key,
                "value",
                say(CRITERIA[key]),
                value_for_cell(criterion, index.row(), self._workspace.rules),
                merge=False,
            )

    def _refresh(self) -> None:
        difficulty = self._document.value.difficulty if self._document else Difficulty()
        rules = self._workspace.rules
        if (difficulty, rules) == self._shown:
            return
        self._shown = (difficulty, rules)
        self.model.show_difficulty(difficulty, rules)
        rows = len(rules.difficulty_limits)
        self.table.setFixedHeight(em(1.4) * (rows + 1))
        self.die.setText(str(standing(difficulty, rules).die))
        self.die.setAccessibleDescription(self.die.text())
        self.footnote.setVisible(any(is_extrapolated(line, rules) for line in range(rows)))
        for key, criterion in difficulty.criteria().items():
            self.values[key].show_number(criterion.value)
            if self.steps:
                self.steps[key].show_number(criterion.step)
