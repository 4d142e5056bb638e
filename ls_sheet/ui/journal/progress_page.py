"""How each character grew, evening by evening."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.progress import evening_progress
from ls_sheet.storage.journal.index import Filter
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.basics import GAP, column, frame, label, row
from ls_sheet.ui.widgets.theme import em, follow_look
from ls_sheet.wording.entries import date_text, entry_words, skill_label
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

_RAISED, _TICKED = 4, 5


class ProgressPage(QWidget):
    """The journal's page on progress. It follows the filters on the evening and the character."""

    def __init__(self, model: JournalTable) -> None:
        super().__init__()
        self._journal = model
        self.model = QStandardItemModel(self)
        self.model.setHorizontalHeaderLabels(
            [
                tr("Evening"),
                tr("Character"),
                tr("Experience gained"),
                tr("Spent"),
                tr("Scores raised"),
                tr("Skills ticked"),
            ]
        )
        self.table = QTableView(showGrid=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(tr("Progress"))
        self.table.setModel(self.model)
        self.table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns = self.table.horizontalHeader()
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setSectionsClickable(False)
        follow_look(self, self._size_columns)
        for section in (_RAISED, _TICKED):
            columns.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
        self.empty = label(
            tr("Gain or spend experience, or tick a skill that went well: each evening gets a line here."),
            "muted",
            wrap=True,
        )
        self.setLayout(row(frame(column(self.empty, self.table, grow=self.table, margin=GAP), "card")))

    def _size_columns(self) -> None:
        for section, lines in enumerate((7, 12, 9.5, 6)):
            self.table.setColumnWidth(section, em(lines))

    def refresh(self) -> None:
        whole, wanted = self._journal.whole, self._journal.filter
        rows = Filter(evening=wanted.evening, who=wanted.who, secrets=wanted.secrets).apply(whole.rows)
        groups: defaultdict[tuple[int, str], list[Entry]] = defaultdict(list)
        for each in reversed(rows):
            if each.traits.progress:
                groups[each.traits.evening, each.traits.who].append(each.entry)
        self.model.setRowCount(0)
        for evening, who in sorted(groups):
            found = evening_progress(groups[evening, who])
            raised = (f"{words.title} {words.figures}" for words in map(entry_words, found.raised))
            cells = (
                str(found.gained or ""),
                str(found.spent or ""),
                ", ".join(raised),
                ", ".join(map(skill_label, found.ticked)),
            )
            if any(cells):
                texts = (date_text(whole.evening_starts[evening]), who, *cells)
                self.model.appendRow([QStandardItem(one_line(text)) for text in texts])
        self.empty.setVisible(not self.model.rowCount())
