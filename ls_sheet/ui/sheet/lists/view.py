"""The base of the sheet's lists: a table view that is as tall as its entries, inside a page that scrolls."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QScrollArea,
    QSizePolicy,
    QTableView,
    QWidget,
)

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.item_views.delegate import CellDelegate
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.item_views.selection import select_positions, selected_positions
from ls_sheet.ui.sheet.lists.arrangement import PAD, Arrangement
from ls_sheet.ui.sheet.lists.model import EntryModel
from ls_sheet.ui.sheet.lists.painting import paint_column
from ls_sheet.ui.sheet.lists.section import NAME, Entry, Section
from ls_sheet.ui.widgets.basics import announce_line
from ls_sheet.ui.widgets.hints import Hint
from ls_sheet.ui.widgets.painting import fill_rounded
from ls_sheet.ui.widgets.text_fields import EntryField
from ls_sheet.ui.widgets.theme import colour, em, follow_look

_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class EntryView(QTableView):
    """Shows an `EntryModel` where an `Arrangement` puts its rows, with their selection and their cell editor."""

    def __init__(
        self, document: SheetDocument, workspace: Workspace, section: Section, arrangement: Arrangement
    ) -> None:
        super().__init__(showGrid=False)
        self.section, self.arrangement = section, arrangement
        self.rows = EntryModel(document, workspace, section, self)
        self.delegate = CellDelegate(self, self.rows)
        # Where dragged entries would land.
        self.landing = QRect()
        self._places: object = None
        # Enter goes on to the next figure, as Tab does.
        self._runs_on = False
        # To hand us a viewport that Qt made, PySide would load every widget class, which takes 10 ms.
        self.setViewport(QWidget())
        self.setModel(self.rows)
        self.setAccessibleName(section.title)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setProperty("role", "entries")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.verticalHeader().hide()
        self.horizontalHeader().hide()
        self.delegate.finished.connect(self._move_on)
        self.delegate.refused.connect(self.explain)
        self.rows.reshaped.connect(self._make_room)
        self.rows.dataChanged.connect(self._announce_change)
        follow_look(self, arrangement.follow_font, now=False)

    @cached_property
    def hint(self) -> Hint:
        return Hint(self)

    @property
    def entries(self) -> list[Entry]:
        return self.rows.shown

    @property
    def current(self) -> Entry | None:
        """The entry that keys act on. When it is deleted elsewhere there is none, so no key hits its neighbour."""
        index = self.currentIndex()
        return self.entries[index.row()] if self.selectionModel().isSelected(index) else None

    def set_document(self, document: SheetDocument) -> None:
        """Show another character. What was being typed is stored in the one that is left."""
        self.setCurrentIndex(QModelIndex())
        for field in self.findChildren(EntryField):
            field.clearFocus()
        self.rows.set_document(document)

    def selection(self) -> list[Entry]:
        return [self.entries[row] for row in selected_positions(self)]

    def field_of(self, index: Index) -> str:
        return self.section.fields[index.column()].key if index.isValid() else ""

    def select(self, key: str, field: str = NAME, others: Iterable[str] = ()) -> None:
        """Go to a cell, and select its row with those of `others`."""
        self.setCurrentIndex(self.rows.index_of(key, field))
        select_positions(self, self.rows.positions((key, *others)))
        self.scrollTo(self.currentIndex())

    def setCurrentIndex(self, index: Index) -> None:
        """Qt's own would extend the selection if Shift or Ctrl happened to be down."""
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def box(self, row: int) -> QRect:
        boxes = self.arrangement.boxes
        return QRect(*boxes[row]) if 0 <= row < len(boxes) else QRect()

    def cell_boxes(self, row: int) -> dict[str, QRect]:
        return (
            self.arrangement.cells(self.entries[row], self.box(row)) if 0 <= row < len(self.entries) else {}
        )

    def arrange(self) -> None:
        """Place the entries for the present width."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.entries else Qt.FocusPolicy.NoFocus)
        places = self.arrangement.arrange(self.entries, self.width())
        if places != self._places:
            self._places = places
            self.follow_arrangement()
            self.viewport().update()
        self.updateEditorGeometries()

    def _make_room(self) -> None:
        """Do at once the layouts that Qt would put off, or the list would be painted before them and again after."""
        height = self.height()
        self.arrange()
        self.executeDelayedItemsLayout()
        holder = self.parentWidget() if self.height() != height and self.isVisible() else None
        while holder:
            QApplication.sendPostedEvents(holder, QEvent.Type.LayoutRequest)
            holder = holder.parentWidget()

    def follow_arrangement(self) -> None:
        """Take the sizes that the arrangement has just worked out."""
        raise NotImplementedError

    def explain(self, refusal: str, under: QRect) -> None:
        self.hint.say(refusal, refused=True, under=under.translated(self.viewport().pos()))
        self.hint.linger()

    def _announce_change(self, first: Index, last: Index) -> None:
        if self.hasFocus() and first.row() <= self.currentIndex().row() <= last.row():
            announce_line(self)

    # Editing

    def can_edit(self, index: Index) -> bool:
        is_shown = index.isValid() and self.section.fields[index.column()] in self.arrangement.fields
        return is_shown and bool(index.flags() & Qt.ItemFlag.ItemIsEditable)

    def edit_cell(self, key: str, field: str, *, running_on: bool = False) -> QWidget | None:
        """Open an editor over a cell, unless it cannot be typed in.

        With `running_on`, as when a new sheet is filled in, Enter goes on to the next figure like Tab.
        """
        if not self.can_edit(self.rows.index_of(key, field)):
            return None
        self.select(key, field)
        self._runs_on = running_on
        if not self.delegate.editor:
            self.edit(self.currentIndex())
        return self.delegate.editor

    def _move_on(self, editor: QWidget, rows: int, columns: int) -> None:
        """Tab goes from figure to figure down the list, and passes over the other rows' names."""
        self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        cell, count = self.currentIndex(), len(self.section.fields)
        if rows and (beside := cell.siblingAtRow(cell.row() + rows)).isValid():
            self.select(self.rows.keys[beside.row()], self.field_of(cell))
        elif not rows and (step := columns or int(self._runs_on)):
            end = len(self.entries) * count if step > 0 else -1
            for place in range(cell.row() * count + cell.column() + step, end, step):
                key, field = self.rows.keys[place // count], self.section.fields[place % count].key
                if field != NAME and self.edit_cell(key, field, running_on=self._runs_on):
                    break

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        rows = [row for row in self.rows_in(event.rect()) if region.intersects(self.box(row))]
        columns: dict[str, list[tuple[Entry, QRect]]] = {key: [] for key in self.rows.columns}
        for row in rows:
            for key, box in self.cell_boxes(row).items():
                if region.intersects(box):
                    columns[key].append((self.entries[row], box))
        with QPainter(self.viewport()) as painter:
            self._paint_grounds(painter, rows)
            for field in self.section.fields:
                paint_column(painter, self.arrangement, field, columns[field.key])

    def _paint_grounds(self, painter: QPainter, rows: Sequence[int]) -> None:
        """What lies behind the cells. Of all the lists of a page, only the one with the focus shows its selection."""
        has_focus = self.isAncestorOf(self.window().focusWidget())
        selected, rule = set(selected_positions(self) if has_focus else ()), colour("window")
        for row in rows:
            box = self.box(row)
            if row in selected or self.arrangement.is_tiled:
                fill_rounded(painter, QRectF(box), "selection" if row in selected else "window", 5)
            else:
                painter.fillRect(box.left() + PAD, box.bottom(), box.width() - 2 * PAD, 1, rule)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        cell = self.currentIndex()
        if self.hasFocus() and self.current and self.field_of(cell) != NAME:
            painter.setPen(colour("accent"))
            painter.drawRoundedRect(QRectF(self.visualRect(cell)).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        if not self.landing.isNull():
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawRect(self.landing)

    def rows_in(self, area: QRect) -> list[int]:
        top, bottom = area.top(), area.bottom()
        boxes = enumerate(self.arrangement.boxes[: len(self.entries)])
        return [row for row, (_, y, _, height) in boxes if y <= bottom and y + height > top]

    # Events

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        """It is the page that scrolls."""
        area: QWidget | None = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and index.isValid() and (page := area.widget()):
            middle = self.viewport().mapTo(page, self.box(index.row()).center())
            area.ensureVisible(middle.x(), middle.y(), 0, em())

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab arrives on an entry, so that the focus can be seen and heard."""
        super().focusInEvent(event)
        if event.reason() in _BY_TAB and self.entries:
            entry = self.current or self.entries[0]
            self.select(entry.key, others=[each.key for each in self.selection()])

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()
        super().resizeEvent(event)
