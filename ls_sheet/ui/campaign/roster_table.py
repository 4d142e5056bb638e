"""The roster's table. Its selection is the one that every panel and command acts on."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.text import plain_signs
from ls_sheet.ui.campaign.columns import COLUMNS
from ls_sheet.ui.campaign.lists import paint_hint, select_positions, selected_positions
from ls_sheet.ui.campaign.roster_cells import RosterDelegate
from ls_sheet.ui.campaign.roster_model import RosterModel
from ls_sheet.ui.widgets.theme import SMALL, em, scaled_font
from ls_sheet.wording.language import say, tr

# The least width of each column of text, in lines, and its share of the room that is left.
_ELASTIC = {"name": (8.0, 0.45), "tags": (4.4, 0.25), "states": (4.8, 0.3)}
_WIDEST = {"die": "1D20 sf.19+", "kind": "Joueur"}
_PADDING = 10
_ARROW_LINES = 1.0


class RosterTable(QTableView):
    selection_changed = Signal()
    # The link of the row that the user has just moved to.
    visited = Signal(str)
    delete_wanted = Signal()
    # Letters that were typed outside any editor, for the search field.
    typed = Signal(str)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.rows = RosterModel(workspace, self)
        self.hint = ""
        self.selection: list[str] = []
        self._current = ("", 0)
        self._steering = False
        self.setModel(self.rows)
        self.setItemDelegate(RosterDelegate(self.rows, self))
        self.setAccessibleName(tr("Roster"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMinimumSize(em(14), em(6))
        self._set_up_headers()
        self.selectionModel().selectionChanged.connect(self._follow_selection)
        self.selectionModel().currentChanged.connect(self._follow_current)
        self.rows.arranging.connect(self._hold_selection)
        self.rows.arranged.connect(self._select_again)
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

    def sort_by_current(self) -> None:
        """What a click on the heading does, for the keyboard."""
        header, column = self.horizontalHeader(), self._current[1]
        ascending = Qt.SortOrder.AscendingOrder
        again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, ascending)
        self.sortByColumn(column, Qt.SortOrder.DescendingOrder if again else ascending)
        self.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, text = self.currentIndex(), plain_signs(event.text())
        editable = bool(current.flags() & Qt.ItemFlag.ItemIsEditable)
        numeric = editable and COLUMNS[current.column()].is_numeric
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Delete:
            self.delete_wanted.emit()
        elif editable and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit(current)
        elif numeric and text and text in "0123456789+-":
            self.edit(current)
            self.indexWidget(current).event(event)
        elif text.isalnum():
            self.typed.emit(text)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self, self.hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        metrics, sorted_by = QFontMetrics(scaled_font(SMALL)), self.horizontalHeader().sortIndicatorSection()
        widths = []
        for place, column in enumerate(COLUMNS):
            texts = (say(column.short or column.title), _WIDEST.get(column.key, "−888"))
            fitted = (
                max(map(metrics.horizontalAdvance, texts))
                + _PADDING
                + em(_ARROW_LINES) * (place == sorted_by)
            )
            widths.append(max(fitted, em(_ELASTIC.get(column.key, (0, 0))[0])))
        spare = max(0, self.viewport().width() - sum(widths))
        for place, (column, width) in enumerate(zip(COLUMNS, widths, strict=True)):
            self.setColumnWidth(place, width + int(spare * _ELASTIC.get(column.key, (0, 0))[1]))

    def _set_up_headers(self) -> None:
        top, side = self.horizontalHeader(), self.verticalHeader()
        side.hide()
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(em(1.5))
        # To draw itself, a header asks whether its whole column is selected, row by row.
        top.setSelectionModel(QItemSelectionModel(self.rows, self))
        top.setMinimumSectionSize(em(1.5))
        top.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        top.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        top.sortIndicatorChanged.connect(self._size_columns)
        top.sectionClicked.connect(self.scrollToTop)

    def _follow_selection(self) -> None:
        if not self._steering:
            links = [self.rows.shown[position].link for position in selected_positions(self)]
            if links != self.selection:
                self.selection = links
                self.selection_changed.emit()

    def _follow_current(self) -> None:
        index = self.currentIndex()
        if index.isValid() and not self._steering:
            self._current = (self.rows.shown[index.row()].link, index.column())
            self.visited.emit(self._current[0])

    def _hold_selection(self) -> None:
        """Qt hands a removed row's selection to its neighbour, whom the next command would then hit."""
        self._steering = True

    def _select_again(self) -> None:
        self._steering = True
        select_positions(self, self.rows.positions(self.selection))
        for position in self.rows.positions([self._current[0]]):
            index = self.rows.index(position, self._current[1])
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._steering = False
        self._follow_selection()

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        self.selection = [*self.selection, *(moves[link] for link in self.selection if link in moves)]
        self._current = (moves.get(self._current[0], self._current[0]), self._current[1])
