"""The journal's table, and the current roll in full with its comment."""

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from ls_sheet.app.journal import JournalWriter
from ls_sheet.rules.rolls import Roll
from ls_sheet.storage.journal import Amendment
from ls_sheet.ui.journal.side_list import add_copy_commands
from ls_sheet.ui.journal.table_model import DICE, OUTCOME, TIME, TITLE, WHO, JournalTable
from ls_sheet.ui.rolls.result import ResultView
from ls_sheet.ui.widgets.basics import GAP, column, frame, label, lazy_menu, row, scrolled, show_text
from ls_sheet.ui.widgets.fields import TextField
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr
from ls_sheet.wording.posts import rolls_post

# No forum takes a longer post.
MOST_COPIED = 1000
_LONGEST_COMMENT = 2000
_WIDTHS = {TIME: 8.2, WHO: 8.5, TITLE: 11, DICE: 13, OUTCOME: 8}


class _Table(QTableView):
    copy_wanted = Signal()

    def __init__(self, model: JournalTable) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rolls"))
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(em(1.6))
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setStretchLastSection(True)
        columns.setSectionsClickable(False)
        # Sharing the table's selection, the header would visit every selected row at each repaint.
        columns.setSelectionModel(QItemSelectionModel(model, self))
        for section, lines in _WIDTHS.items():
            columns.resizeSection(section, em(lines))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)


class RollsPage(QWidget):
    refused = Signal(str)

    def __init__(self, model: JournalTable, journal: JournalWriter) -> None:
        super().__init__()
        self._model, self._journal = model, journal
        self._current: Roll | None = None
        self.table = _Table(model)
        self.empty = label(role="muted", wrap=True)
        self.result = ResultView()
        self.comment = TextField(tr("Comment"), tr("What happened? Enter keeps it."), _LONGEST_COMMENT)
        self._menu = lazy_menu(QMenu(self), self.fill_copy_menu)
        working = scrolled(column(self.result))
        working.setFixedHeight(em(10.2))
        self._details = frame(column(working, row(label(tr("Comment")), self.comment, grow=self.comment)))
        listing = frame(column(self.empty, self.table, grow=self.table, margin=GAP), "card")
        self.setLayout(column(listing, self._details, grow=listing))

        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.activated.connect(lambda: self.comment.setFocus())
        self.table.copy_wanted.connect(self._copy_text)
        self.comment.editingFinished.connect(self._keep_comment)
        model.dataChanged.connect(self._show_amended)
        model.modelReset.connect(self._start_at_newest)
        model.grown.connect(self._start_at_newest)
        self._start_at_newest()

    def fill_copy_menu(self, menu: QMenu) -> None:
        add_copy_commands(menu, self._selected())

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_comment()

    def _selected(self) -> list[Roll]:
        """Oldest first. Ranges are counted before any row is touched, since there may be very many."""
        selection = self.table.selectionModel().selection()
        ranges = [
            range(each.top(), each.bottom() + 1) for each in map(selection.at, range(selection.count()))
        ]
        if sum(map(len, ranges)) > MOST_COPIED:
            self.refused.emit(
                tr("A post takes at most {limit} rolls. Select fewer, or export them.", limit=MOST_COPIED)
            )
            return []
        rolls = [self._model.roll(row) for row in sorted(set().union(*ranges), reverse=True)]
        if rolls and not any(roll.public() for roll in rolls):
            self.refused.emit(tr("Secret rolls are never copied."))
            return []
        return rolls

    def _copy_text(self) -> None:
        if rolls := self._selected():
            QGuiApplication.clipboard().setText(rolls_post(rolls, "text"))

    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.table.viewport().mapToGlobal(point))

    def _start_at_newest(self) -> None:
        """Unless the user is already on some roll."""
        if self._model.entries:
            reason = ""
        elif not self._model.whole.finished:
            reason = tr("Reading the journal…")
        elif self._model.kinds():
            reason = tr("No roll matches these filters.")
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
        self._keep_comment()
        index = self.table.currentIndex()
        self._current = self._model.roll(index.row()) if index.isValid() else None
        self._details.setVisible(self._current is not None)
        self.comment.setText(self._current.comment if self._current else "")
        if self._current:
            # The mask hides the comment with the target, and typing here would replace it unseen.
            hides_target = self._current.secret_target and all(
                each.goal is None for each in self._current.throws
            )
            self.comment.setEnabled(not hides_target)
            self.result.show_roll(self._current)

    def _keep_comment(self) -> None:
        roll, text = self._current, self.comment.text().strip()
        if roll and self.comment.isModified():
            self.comment.setModified(False)
            if text != roll.comment:
                self._journal.amend([Amendment(roll.id, comment=text)])
