"""The journal's table, and the current entry in full with its comment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QHideEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.journal.commands import LONGEST_TEXT, SelectionCommands, entry_commands
from ls_sheet.ui.journal.exporting import export_entries
from ls_sheet.ui.journal.table_model import FIGURES, OUTCOME, TIME, TITLE, WHO, JournalTable, is_one_cell
from ls_sheet.ui.rolls.result import ResultView
from ls_sheet.ui.widgets.basics import (
    GAP,
    button,
    clear_layout,
    column,
    frame,
    label,
    row,
    scrolled,
    show_text,
)
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import em, follow_look
from ls_sheet.wording.entries import entry_words, headline
from ls_sheet.wording.language import tr

# No forum takes a longer post.
MOST_SELECTED = 1000
_WIDTHS = {TIME: 8.2, WHO: 9, TITLE: 16, FIGURES: 13, OUTCOME: 12.5}
_NOTES_LINES = 8


class _Table(QTableView):
    def __init__(self, model: JournalTable) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName(tr("Journal"))
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setStretchLastSection(True)
        columns.setSectionsClickable(False)
        # Sharing the table's selection, the header would visit every selected row at each repaint.
        columns.setSelectionModel(QItemSelectionModel(model, self))
        follow_look(self, self._size_cells)

    def _size_cells(self) -> None:
        self.verticalHeader().setDefaultSectionSize(em(1.6))
        # On a small screen they all narrow, so that the outcome stays in view.
        line = min(em(), self.screen().availableSize().width() / (sum(_WIDTHS.values()) + _NOTES_LINES))
        for section, lines in _WIDTHS.items():
            self.setColumnWidth(section, round(line * lines))

    def paintEvent(self, event: QPaintEvent) -> None:
        # Spans are set as their rows come into view, since a long journal has too many to set them all.
        first = max(0, self.rowAt(0))
        for line in range(first, min(first + self.height() // em(1.6) + 2, self._model.rowCount())):
            span = OUTCOME - TITLE + 1 if is_one_cell(self._model.entry(line)) else 1
            if self.columnSpan(line, TITLE) != span:
                self.setSpan(line, TITLE, 1, span)
        super().paintEvent(event)


class EntriesPage(QWidget):
    """The first page of the journal's window."""

    def __init__(self, model: JournalTable, workspace: Workspace) -> None:
        super().__init__()
        self._model, self._workspace = model, workspace
        self._current: Entry | None = None
        self.table = _Table(model)
        self.empty = label(role="muted", wrap=True)
        self.result, self.event_text = ResultView(workspace), label(role="strong", wrap=True)
        self.event_text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.comment = TextField(tr("Comment"), tr("What happened? Enter keeps it."), LONGEST_TEXT)
        self._commands = SelectionCommands(self.table, workspace, self._selected)
        self._buttons = row()
        self._working = scrolled(column(self.result, self.event_text))
        actions = row(label(tr("Comment")), self.comment, self._buttons, grow=self.comment)
        self._details = frame(column(self._working, actions))
        listing = frame(column(self.empty, self.table, grow=self.table, margin=GAP), "card")
        self.setLayout(column(listing, self._details, grow=listing))

        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.table.activated.connect(lambda: self.comment.setFocus())
        self.comment.editingFinished.connect(self._keep_comment)
        model.dataChanged.connect(self._show_amended)
        model.modelReset.connect(self._return_to_current)
        model.grown.connect(self._start_at_newest)
        self._start_at_newest()

    def fill_copy_menu(self, menu: QMenu) -> None:
        self._commands.fill_copy_menu(menu)

    def fill_export_menu(self, menu: QMenu, done: Callable[[str], object]) -> None:
        for suffix, kind in ((".xlsx", tr("workbook (.xlsx)")), (".csv", "CSV")):
            export = partial(export_entries, self, self._model, suffix, kind, done)
            menu.addAction(tr("Export as {format}…", format=kind), export)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._working.setFixedHeight(min(em(10.2), self.height() // 3))

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_comment()

    def _selected(self) -> list[Entry]:
        """Oldest first. The selection is measured before any row is touched, since there may be very many."""
        selection = self.table.selectionModel().selection()
        ranges = {
            range(each.top(), each.bottom() + 1) for each in map(selection.at, range(selection.count()))
        }
        if sum(map(len, ranges)) > MOST_SELECTED:
            self._workspace.posting.refused.emit(
                tr("Select at most {limit} entries. An export takes any number.", limit=MOST_SELECTED)
            )
            return []
        return [self._model.rows[row].entry for row in sorted(set().union(*ranges), reverse=True)]

    def _return_to_current(self) -> None:
        """After the rows were listed anew. A comment that is being typed stays as it is."""
        wanted = self._current and self._model.whole.row(self._current.id)
        if wanted in self._model.rows:
            self.table.setCurrentIndex(self._model.index(self._model.rows.index(wanted), 0))
        self._start_at_newest()

    def _start_at_newest(self) -> None:
        """Unless the user is already on some entry."""
        if self._model.rows:
            reason = ""
        elif not self._model.whole.finished:
            reason = tr("Reading the journal…")
        elif self._model.traits():
            reason = tr("No entry matches these filters.")
        else:
            reason = tr("Every roll is kept here. Double-click a skill to make the first.")
        show_text(self.empty, reason)
        if not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self._model.index(0, 0))
            self._show_current()

    def _show_amended(self) -> None:
        if not self.comment.isModified():
            self._show_current()

    def _show_current(self) -> None:
        index = self.table.currentIndex()
        entry = self._model.entry(index.row()) if index.isValid() else None
        if not self.comment.isModified() or entry != self._current:
            self._keep_comment()
            self.comment.setText(entry.comment if entry else "")
        self._current = entry
        self._details.setVisible(entry is not None)
        if entry is None:
            return
        # The mask hides the comment with the target, and typing here would replace it unseen.
        self.comment.setEnabled(
            not (self._workspace.secrecy.masked and getattr(entry, "secret_target", False))
        )
        self.result.setVisible(isinstance(entry, Roll))
        if isinstance(entry, Roll):
            self.result.show_roll(entry)
        words = entry_words(entry)
        show_text(
            self.event_text,
            "" if isinstance(entry, Roll) else f"{headline(entry.who, words)}\n{words.figures}",
        )
        clear_layout(self._buttons)
        for text, slot in entry_commands(self._workspace, [entry]):
            self._buttons.addWidget(button(text, slot))

    def _keep_comment(self) -> None:
        entry, text = self._current, self.comment.text().strip()
        if entry and self.comment.isModified():
            self.comment.setModified(False)
            if text != entry.comment:
                self._workspace.journal.amend([Amendment(entry.id, comment=text)])
