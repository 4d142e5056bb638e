"""What the campaign's tables share."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QTreeView,
)

from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.theme import colour, em, follow_look, keep_size, scaled_font

_CELL = Qt.ItemDataRole.UserRole


def paint_hint(view: QAbstractItemView, text: str) -> None:
    """An empty view says what to do next."""
    if not view.model().rowCount():
        with QPainter(view.viewport()) as painter:
            painter.setPen(colour("muted"))
            box = view.viewport().rect().adjusted(em(), 0, -em(), 0)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


class Cell(Struct, frozen=True):
    text: str
    ink: str = "text"
    bold: bool = False


class _Inked(QStyledItemDelegate):
    """Takes a cell's colour and font from the theme as it is painted."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if cell := index.data(_CELL):
            option.font.setBold(cell.bold)
            for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
                option.palette.setColor(role, colour(cell.ink))


class PlainList(QTreeView):
    """Read-only lines. The first column takes the room that the others leave, and the last has colours."""

    def __init__(self, name: str, titles: Sequence[str], hint: str = "") -> None:
        super().__init__()
        self.hint = hint
        # Gives the tooltip of a line, in place of the text of its cells.
        self.explain: Callable[[int], str] | None = None
        self.lines = QStandardItemModel(self)
        self.lines.setHorizontalHeaderLabels(list(titles))
        self.setModel(self.lines)
        self.setItemDelegateForColumn(len(titles) - 1, _Inked(self))
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        keep_size(self.setMinimumSize, 8, 4)
        header = self.header()
        header.setSectionsMovable(False)
        header.setStretchLastSection(False)
        follow_look(self, self._size_cells, now=False)

    def show_lines(self, lines: Sequence[Sequence[Cell]], *, wrapped: bool = False) -> None:
        """Items are kept and rewritten, so that the scroll position and the focus stay.

        When `wrapped`, the last column holds sentences, and it is the one that takes the room.
        """
        self.setWordWrap(wrapped)
        self.setUniformRowHeights(not wrapped)
        self.lines.setRowCount(len(lines))
        for position, cells in enumerate(lines):
            for place, cell in enumerate(cells):
                item = self.lines.item(position, place)
                if item is None:
                    item = QStandardItem()
                    self.lines.setItem(position, place, item)
                item.setText(cell.text)
                item.setData(cell, _CELL)
        self._size_cells()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.wordWrap():
            self._size_lines()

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

    def _size_cells(self) -> None:
        self._size_columns()
        self._size_lines()

    def _size_columns(self) -> None:
        header, count = self.header(), self.lines.columnCount()
        header.setMinimumSectionSize(em(2))
        elastic = count - 1 if self.wordWrap() else 0
        for place in range(count):
            metrics = QFontMetrics(scaled_font(bold=place == count - 1))
            mode = QHeaderView.ResizeMode
            header.setSectionResizeMode(place, mode.Stretch if place == elastic else mode.Interactive)
            if place != elastic:
                texts = {self.lines.item(line, place).text() for line in range(self.lines.rowCount())}
                widest = max(map(metrics.horizontalAdvance, texts), default=0)
                wanted = max(widest + em(1), header.sectionSizeHint(place))
                header.resizeSection(place, min(wanted, em(14 if place else 7)))

    def _size_lines(self) -> None:
        """A tree view does not measure wrapped text by itself. Otherwise every line is as high as the first."""
        last, metrics = self.lines.columnCount() - 1, self.fontMetrics()
        room = QRect(0, 0, max(self.columnWidth(last) - em(0.8), em(4)), 0)
        for position in range(self.lines.rowCount()) if self.wordWrap() else range(self.lines.rowCount())[:1]:
            item = self.lines.item(position, last)
            size = metrics.boundingRect(
                room, Qt.TextFlag.TextWordWrap if self.wordWrap() else 0, item.text()
            ).size()
            item.setSizeHint(QSize(size.width() + em(), size.height() + em(0.35)))
