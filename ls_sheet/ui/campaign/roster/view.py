"""The roster's table. Its selection is the one that every panel and command acts on."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QEvent, QItemSelectionModel, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from ls_sheet.app.campaign.column_choices import Table, with_columns
from ls_sheet.app.campaign.columns import COUNTER
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.text import plain_signs
from ls_sheet.ui.campaign.lists import paint_hint
from ls_sheet.ui.campaign.roster.cells import RowPainter
from ls_sheet.ui.campaign.roster.model import RosterModel
from ls_sheet.ui.item_views.delegate import CellDelegate
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.item_views.selection import select_positions, selected_positions
from ls_sheet.ui.widgets.keys import is_delete_key
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.ui.widgets.theme import SMALL, em, row_height, scaled_font
from ls_sheet.wording.language import tr

# The least width of each column of text, in lines, and its share of the room that is left.
_ELASTIC = {"name": (7.0, 8), "tags": (4.4, 6), "states": (4.8, 6)}
_NOT_ELASTIC = (0, 1)
# By the first part of a column's key.
_WIDEST = {"die": "1D20 sf.19+", "kind": "Joueur", "hit_points_left": "−88/888", COUNTER: "888888"}
_PADDING = 10
_WIDEST_LINES = 100
_ARROW_LINES = 1.0
_ANY_TRIGGER = QTableView.EditTrigger.AllEditTriggers


def _order(descending: bool) -> Qt.SortOrder:
    return Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder


class RosterTable(QTableView):
    """The characters of a campaign, in columns that can be sorted by, moved, resized and typed in."""

    selection_changed = Signal()
    # The link of the row that the user has just moved to.
    visited = Signal(str)
    delete_wanted = Signal()
    # Letters that were typed outside any editor, for the search field.
    typed = Signal(str)

    def __init__(self, workspace: CampaignWorkspace, table: Table = "roster_columns") -> None:
        super().__init__()
        self.rows = RosterModel(workspace, table, self)
        self.hint = ""
        self.selection: list[str] = []
        self._current = ("", 0)
        self._steering = self._sizing = False
        # Once the user has resized a column: the width of each by key, in lines of text so as to follow the zoom.
        self.widths: dict[str, float] = {}
        self.setModel(self.rows)
        self.delegate = CellDelegate(self, self.rows)
        self.delegate.finished.connect(self._move_on)
        self.delegate.refused.connect(workspace.refused)
        self.setAccessibleName(tr("Roster"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self._set_up_headers()
        self.selectionModel().selectionChanged.connect(self._follow_selection)
        self.selectionModel().currentChanged.connect(self._follow_current)
        self.rows.arranging.connect(self._hold_selection)
        self.rows.arranged.connect(self._select_again)
        self.rows.modelReset.connect(self._follow_columns)
        workspace.roster.moved.connect(self._follow_moves)

    def select(self, links: Iterable[str], current: str = "") -> None:
        """Select those of `links` that are shown, and go to `current` or else the first."""
        positions = self.rows.positions(links)
        select_positions(self, positions)
        if target := self.rows.positions([current]) or positions:
            index = self.rows.index(target[0], self._current[1])
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(self.rows.index(max(positions, default=target[0]), index.column()))
            self.scrollTo(index)
            self._follow_current()

    def sorting(self) -> tuple[str, bool]:
        """The key of the column that the rows are sorted by, and whether the highest comes first."""
        return self.rows.sorted_by, self.rows.descending

    def sort_by(self, key: str, descending: bool) -> None:
        self.sortByColumn(self.rows.place_of(key), _order(descending))

    def sort_by_current(self) -> None:
        """What a click on the heading does, for the keyboard."""
        key = self.rows.columns[self._current[1]].key
        self.sort_by(key, self.sorting() == (key, False))
        self.scrollToTop()

    def set_widths(self, widths: Mapping[str, float]) -> None:
        """With no widths, the columns share out the room by themselves."""
        self.widths = dict(widths)
        self._size_cells()

    def choose_columns(self) -> None:
        from ls_sheet.ui.campaign.roster.column_dialog import choose_columns

        choose_columns(self, self.rows.workspace, self.rows.table)

    def edit(  # type: ignore[override]
        self, index: Index, trigger: QTableView.EditTrigger = _ANY_TRIGGER, event: QEvent | None = None
    ) -> bool:
        """A file may have been damaged or removed since its row was read."""
        wanted = index.isValid() and (trigger == _ANY_TRIGGER or trigger & self.editTriggers())
        if wanted and not self.rows.workspace.characters.get(self.rows.keys[index.row()]):
            return False
        opened = super().edit(index, trigger, event)  # type: ignore[arg-type]
        if self.state() == QTableView.State.EditingState:
            self.rows.hold_order()
        return opened

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        self.rows.release_order()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt would repaint the whole table for many rows, even if none of them is in sight."""
        top, bottom = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        if last.row() >= top and (bottom < 0 or first.row() <= bottom):
            super().dataChanged(first, last, roles)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(14), em(4.5))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, text = self.currentIndex(), plain_signs(event.text())
        editable = bool(current.flags() & Qt.ItemFlag.ItemIsEditable)
        numeric = editable and self.rows.columns[current.column()].is_numeric
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif is_delete_key(event):
            self.delete_wanted.emit()
        elif editable and event.key() in ENTER_KEYS:
            self.edit(current)
        elif numeric and text and text in "0123456789+-=":
            self.edit(current)
            if editor := self.indexWidget(current):
                editor.event(event)
        elif text.isalnum():
            self.typed.emit(text)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            RowPainter(self, self.rows).paint(painter, event.rect())
        paint_hint(self, self.hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def _size_cells(self) -> None:
        metrics, sorted_by = QFontMetrics(scaled_font(SMALL)), self.horizontalHeader().sortIndicatorSection()
        widths, shares = [], []
        for place, column in enumerate(self.rows.columns):
            heading = metrics.horizontalAdvance(self.rows.headerData(place, Qt.Orientation.Horizontal))
            figures = metrics.horizontalAdvance(_WIDEST.get(column.key.partition(":")[0], "−888"))
            least, share = _ELASTIC.get(column.key, _NOT_ELASTIC)
            widths.append(
                max(heading + em(_ARROW_LINES) * (place == sorted_by), figures, em(least)) + _PADDING
            )
            shares.append(share)
        spare = max(0, self.viewport().width() - sum(widths)) / sum(shares)
        self._sizing = True
        for place, column in enumerate(self.rows.columns):
            chosen = (
                em(min(max(self.widths[column.key], 1), _WIDEST_LINES)) if column.key in self.widths else 0
            )
            self.setColumnWidth(place, chosen or widths[place] + int(spare * shares[place]))
        self._sizing = False
        self.verticalHeader().setDefaultSectionSize(row_height() + 1)

    def _keep_widths(self) -> None:
        """All of them, so that no other column moves under the mouse, or at the next sort."""
        if not self._sizing:
            columns = enumerate(self.rows.columns)
            self.widths |= {column.key: self.columnWidth(place) / em() for place, column in columns}

    def _set_up_headers(self) -> None:
        top, side = self.horizontalHeader(), self.verticalHeader()
        side.hide()
        side.setMinimumSectionSize(1)
        # To draw itself, a header asks whether its whole column is selected, row by row.
        top.setSelectionModel(QItemSelectionModel(self.rows, self))
        top.setMinimumSectionSize(_PADDING)
        top.setSectionsMovable(True)
        top.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        top.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setSortingEnabled(True)
        self._size_cells()
        top.customContextMenuRequested.connect(self.choose_columns)
        top.sortIndicatorChanged.connect(self._size_cells)
        top.sectionResized.connect(self._keep_widths)
        top.sectionHandleDoubleClicked.disconnect()  # Qt's own would measure every row.
        top.sectionHandleDoubleClicked.connect(lambda: self.set_widths({}))
        top.sectionClicked.connect(self.scrollToTop)
        # Not from inside the header's own handling of the drop.
        top.sectionMoved.connect(self._store_order, Qt.ConnectionType.QueuedConnection)

    def _store_order(self) -> None:
        """A dragged heading goes back, and the campaign's columns take its new order instead."""
        top, table = self.horizontalHeader(), self.rows.table
        order = [top.logicalIndex(place) for place in range(top.count())]
        if order != sorted(order):
            keys = [self.rows.columns[place].key for place in order if place]
            for place in range(top.count()):
                top.moveSection(top.visualIndex(place), place)
            self.rows.workspace.campaign_document.edit(
                tr("Columns"), lambda each: with_columns(each, table, keys)
            )

    def _follow_columns(self) -> None:
        self._current = (self._current[0], min(self._current[1], len(self.rows.columns) - 1))
        key, descending = self.sorting()
        with QSignalBlocker(self.horizontalHeader()):
            self.horizontalHeader().setSortIndicator(self.rows.place_of(key), _order(descending))
        self._size_cells()

    def _move_on(self, editor: QWidget, rows: int, columns: int) -> None:
        """As in a spreadsheet. The neighbour is the one on screen, before the edit sorts the rows anew."""
        cell = self.currentIndex()
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        if (rows or columns) and (
            target := cell.sibling(cell.row() + rows, cell.column() + columns)
        ).isValid():
            self.setCurrentIndex(target)
        self.rows.release_order()

    def _follow_selection(self) -> None:
        if not self._steering:
            links = [self.rows.keys[position] for position in selected_positions(self)]
            if links != self.selection:
                self.selection = links
                self.selection_changed.emit()
                # Once the current row is gone, Qt is on a neighbour, and a click there moves nothing.
                if self._current[0] not in links and self.selectionModel().isSelected(self.currentIndex()):
                    self._follow_current()

    def _follow_current(self) -> None:
        index = self.currentIndex()
        if index.isValid() and not self._steering:
            self._current = (self.rows.keys[index.row()], index.column())
            self.visited.emit(self._current[0])

    def _hold_selection(self) -> None:
        """Rows are about to move. Qt would track each selected cell, which is slow for thousands."""
        self._steering = True
        self.clearSelection()

    def _select_again(self) -> None:
        select_positions(self, self.rows.positions(self.selection))
        for position in self.rows.positions([self._current[0]]):
            index = self.rows.index(position, self._current[1])
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._steering = False
        self._follow_selection()

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        self.selection = [*self.selection, *(moves[link] for link in self.selection if link in moves)]
        self._current = (moves.get(self._current[0], self._current[0]), self._current[1])
