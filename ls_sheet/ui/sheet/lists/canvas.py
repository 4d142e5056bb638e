"""The drawing half of a list: it places and paints entries, and keeps its current one through any change."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPen, QRegion, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QScrollArea, QSizePolicy, QWidget

from ls_sheet.ui.sheet.lists.arrangement import Arrangement
from ls_sheet.ui.sheet.lists.section import EMPTY, NAME, Cell, Entry, Field
from ls_sheet.ui.sheet.lists.tiles import Tiles
from ls_sheet.ui.widgets.basics import announce_line
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.theme import colour, em, follow_look
from ls_sheet.wording.language import tr

Index = QModelIndex | QPersistentModelIndex
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
# The one icon that stands for something which no text of its row says.
_TICKED = "square-check"
_ROOT = QModelIndex()


class _Texts(QAbstractListModel):
    """Each entry as one line, for screen readers and for finding an entry by its first letters."""

    def __init__(self, canvas: "EntryCanvas") -> None:
        super().__init__(canvas)
        self._canvas = canvas

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._canvas.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole or not index.isValid():
            return None
        cells = self._canvas.cells_of(self._canvas.entries[index.row()])
        ticks = [tr("ticked") for cell in cells if cell.icon == _TICKED]
        return ", ".join((*(cell.text for cell in cells if cell.text), *ticks))


class EntryCanvas(QListView):
    """As tall as its entries: the page around it scrolls."""

    def __init__(self, name: str, arrangement: Arrangement) -> None:
        super().__init__(uniformItemSizes=True)
        self.entries: list[Entry] = []
        self.arrangement = arrangement
        # Where a dragged entry would land.
        self.landing = QRect()
        self._rows: dict[str, int] = {}
        self._places: object = None
        self._cell_boxes: dict[str, dict[str, QRect]] = {}
        # The late cells as they were last painted, by entry and field.
        self._late_painted: dict[tuple[str, str], Cell] = {}
        # To hand us a viewport that Qt made, PySide would load every widget class, which takes 10 ms.
        self.setViewport(QWidget())
        self._texts = _Texts(self)
        self.setModel(self._texts)
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoScroll(False)
        self.setFixedHeight(0)
        follow_look(self, arrangement.follow_font, now=False)

    @property
    def current(self) -> Entry | None:
        row = self.currentIndex().row()
        return self.entries[row] if 0 <= row < len(self.entries) else None

    def entry(self, key: str) -> Entry | None:
        return self.entries[self._rows[key]] if key in self._rows else None

    def index_of(self, key: str) -> QModelIndex:
        return self._texts.index(self._rows.get(key, -1))

    def select(self, key: str) -> None:
        self.setCurrentIndex(self.index_of(key))
        self.scrollTo(self.currentIndex())

    def box(self, key: str) -> QRect:
        return QRect(*self.arrangement.boxes[self._rows[key]]) if key in self._rows else QRect()

    def cell_boxes(self, key: str) -> dict[str, QRect]:
        if key not in self._cell_boxes and (entry := self.entry(key)):
            self._cell_boxes[key] = self.arrangement.cells(entry, self.box(key))
        return self._cell_boxes.get(key, {})

    def field_at(self, point: QPoint) -> tuple[Entry | None, str]:
        index = self.indexAt(point)
        if not index.isValid():
            return None, ""
        entry = self.entries[index.row()]
        boxes = self.cell_boxes(entry.key).items()
        return entry, next((key for key, box in boxes if box.adjusted(-3, 0, 3, 0).contains(point)), NAME)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        """Repaint only what differs. If the current entry has gone, none is current: no key hits its neighbour."""
        before, current = self.entries, self.current
        if [entry.key for entry in entries] != list(self._rows):
            self._texts.beginResetModel()
            self.entries = list(entries)
            self._rows = {entry.key: row for row, entry in enumerate(entries)}
            self._texts.endResetModel()
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if entries else Qt.FocusPolicy.NoFocus)
            self.arrange()
            self.viewport().update()
            self.setCurrentIndex(self.index_of(current.key if current else ""))
            return
        self.entries = list(entries)
        changed = [
            (old, new) for old, new in zip(before, entries, strict=True) if old is not new and old != new
        ]
        if not all(self.arrangement.can_replace(old, new, self.box(new.key)) for old, new in changed):
            self.arrange()
        for _, entry in changed:
            self._cell_boxes.pop(entry.key, None)
            self.viewport().update(self.box(entry.key))
            if entry is self.current and self.hasFocus():
                announce_line(self)

    def late_cell(self, entry: Entry) -> Cell:
        return EMPTY

    def cells_of(self, entry: Entry) -> list[Cell]:
        return [*entry.cells.values(), self.late_cell(entry)]

    def repaint_late_cells(self) -> None:
        """Only those that read differently: a change of die leaves most chances as they were."""
        for (key, field), cell in list(self._late_painted.items()):
            if not (entry := self.entry(key)) or self.late_cell(entry) != cell:
                del self._late_painted[key, field]
                self.viewport().update(self.cell_boxes(key).get(field, QRect()))

    def arrange(self) -> bool:
        """Place the entries for the present width, and say whether any has moved."""
        self._cell_boxes.clear()
        places = self.arrangement.arrange(self.entries, self.width())
        if places == self._places:
            return False
        self._places = places
        self.setFixedHeight(self.arrangement.height)
        self.viewport().resize(self.size())  # Qt misses a change that is made during a resize.
        self.viewport().update()
        return True

    # Qt's questions about geometry

    def visualRect(self, index: Index) -> QRect:
        boxes = self.arrangement.boxes
        return QRect(*boxes[index.row()]) if 0 <= index.row() < len(boxes) else QRect()

    def indexAt(self, point: QPoint) -> QModelIndex:
        x, y = point.x(), point.y()
        for row, (left, top, width, height) in enumerate(self.arrangement.boxes):
            if left <= x < left + width and top <= y < top + height:
                return self._texts.index(row)
        return QModelIndex()

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QListView.ScrollHint.EnsureVisible
    ) -> None:
        area: QWidget | None = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and index.isValid() and (page := area.widget()):
            middle = self.mapTo(page, self.visualRect(index).center())
            area.ensureVisible(middle.x(), middle.y(), 0, em())

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        moves, row, last = QListView.CursorAction, self.currentIndex().row(), len(self.entries) - 1
        forward = action in (moves.MoveDown, moves.MoveRight, moves.MoveNext)
        if action in (moves.MoveHome, moves.MovePageUp) or row < 0:
            return self._texts.index(0)
        if action in (moves.MoveEnd, moves.MovePageDown):
            return self._texts.index(last)
        if action in (moves.MoveLeft, moves.MoveRight) and not isinstance(self.arrangement, Tiles):
            box = self.visualRect(self.currentIndex())
            beside = self.indexAt(box.center() + QPoint(box.width() * (1 if forward else -1), 0))
            return beside if beside.isValid() else self.currentIndex()
        return self._texts.index(max(0, min(row + (1 if forward else -1), last)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab arrives on an entry, so that the focus can be seen and heard."""
        super().focusInEvent(event)
        if event.reason() in _BY_TAB and self.entries:
            self.select((self.current or self.entries[0]).key)

    def updateGeometries(self) -> None:
        """The list never scrolls by itself."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        region, area = event.region(), event.rect()
        top, bottom = area.top(), area.bottom()
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.arrangement.small.font)
            painter.setPen(colour("muted"))
            for box, field in self.arrangement.captions:
                painter.drawText(box, self.arrangement.alignment(field) | _MIDDLE, field.title)
            current = self.currentIndex().row()
            for row, place in enumerate(self.arrangement.boxes):
                if (
                    place[1] <= bottom
                    and place[1] + place[3] > top
                    and region.intersects(box := QRect(*place))
                ):
                    self._paint_ground(painter, box, is_current=row == current)
                    self._paint_entry(painter, region, self.entries[row])
            if not self.landing.isNull():
                painter.setPen(QPen(colour("accent"), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.landing)

    def _paint_ground(self, painter: QPainter, box: QRect, *, is_current: bool) -> None:
        lit = is_current and (self.hasFocus() or self.isAncestorOf(self.window().focusWidget()))
        if lit or isinstance(self.arrangement, Tiles):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("selection" if lit else "window"))
            painter.drawRoundedRect(box, 5, 5)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        else:
            painter.setPen(colour("window"))
            painter.drawLine(box.left() + 4, box.bottom(), box.right() - 4, box.bottom())

    def _paint_entry(self, painter: QPainter, region: QRegion, entry: Entry) -> None:
        boxes = self.cell_boxes(entry.key)
        for field in self.arrangement.fields:
            if field.key in boxes and region.intersects(boxes[field.key]):
                cell = entry.cell(field.key)
                if field.late:
                    cell = self._late_painted[entry.key, field.key] = self.late_cell(entry)
                self._paint_cell(painter, field, cell, boxes[field.key])

    def _paint_cell(self, painter: QPainter, field: Field, cell: Cell, box: QRect) -> None:
        ink, text, face = cell.ink or field.ink, cell.text, self.arrangement.typeface(field)
        if cell.icon:
            painter.drawPixmap(box.left(), box.center().y() - em(0.45) + 1, picture(cell.icon, ink, 0.9))
            box = box.adjusted(em() + 2, 0, 0, 0)
        if not text:
            return
        flags = int(self.arrangement.alignment(field) | _MIDDLE)
        if face.width(text) > box.width():
            if field.key == NAME:
                flags |= face.flags(text, box.width())
            else:
                text = face.metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setFont(face.font)
        painter.setPen(colour(ink))
        painter.drawText(box, flags, text)
