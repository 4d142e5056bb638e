"""What the campaign's tables share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QToolTip, QTreeView

from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.theme import colour, em, scaled_font

# Qt goes through every range for each cell that it paints, so a selection more scattered than this is let go.
_MAX_RANGES = 250


def paint_hint(view: QAbstractItemView, text: str) -> None:
    """An empty view says what to do next."""
    if not view.model().rowCount():
        with QPainter(view.viewport()) as painter:
            painter.setPen(colour("muted"))
            box = view.viewport().rect().adjusted(em(), 0, -em(), 0)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


def selected_positions(view: QAbstractItemView) -> list[int]:
    """From the selection's ranges: asking for its indexes would make one for each of thousands of cells."""
    selection = view.selectionModel().selection()
    spans = (selection.at(number) for number in range(selection.count()))
    return sorted({position for span in spans for position in range(span.top(), span.bottom() + 1)})


def select_positions(view: QAbstractItemView, positions: Iterable[int]) -> None:
    model, selection = view.model(), QItemSelection()
    runs = [
        [position for _, position in run]
        for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0])
    ]
    for rows in runs if len(runs) <= _MAX_RANGES else ():
        selection.select(model.index(rows[0], 0), model.index(rows[-1], model.columnCount() - 1))
    view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class Cell(Struct, frozen=True):
    text: str
    ink: str = "text"
    bold: bool = False


class PlainList(QTreeView):
    """Read-only lines. The first column takes the room that the others leave."""

    def __init__(
        self, name: str, titles: Sequence[str], hint: str = "", lines: QStandardItemModel | None = None
    ) -> None:
        super().__init__()
        self.hint = hint
        # Gives the tooltip of a line, in place of the text of its cells.
        self.explain: Callable[[int], str] | None = None
        self.lines = lines or QStandardItemModel()
        self.lines.setParent(self)
        self.lines.setHorizontalHeaderLabels(list(titles))
        self.setModel(self.lines)
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setMinimumSize(em(8), em(4))
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(em(2))

    def show_lines(self, lines: Sequence[Sequence[Cell]]) -> None:
        """Items are kept and rewritten, so that the scroll position and the focus stay."""
        self.lines.setRowCount(len(lines))
        fonts = (scaled_font(), scaled_font(bold=True))
        for position, cells in enumerate(lines):
            for place, cell in enumerate(cells):
                item = self.lines.item(position, place)
                if item is None:
                    item = QStandardItem()
                    item.setDropEnabled(False)
                    self.lines.setItem(position, place, item)
                item.setText(cell.text)
                item.setForeground(colour(cell.ink))
                item.setFont(fonts[cell.bold])
        if lines:
            # Every line takes the height of the first.
            first = self.lines.item(0)
            first.setSizeHint(QSize(self.fontMetrics().horizontalAdvance(first.text()) + em(), em(1.35)))
        self._size_columns()

    def texts(self) -> list[list[str]]:
        places = range(self.lines.columnCount())
        return [
            [self.lines.item(line, place).text() for place in places] for line in range(self.lines.rowCount())
        ]

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            index = self.indexAt(event.pos())
            text = self.explain(index.row()) if self.explain and index.isValid() else index.data()
            QToolTip.showText(
                event.globalPos(), plain_tip(text or ""), self.viewport(), self.visualRect(index)
            )
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self, self.hint)

    def _size_columns(self) -> None:
        header = self.header()
        for place in range(1, self.lines.columnCount()):
            wanted = max(self.sizeHintForColumn(place) + em(0.5), header.sectionSizeHint(place))
            header.resizeSection(place, min(wanted, em(14)))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
