"""The whole journal as a filtered table, newest first, which fills while it is looked at."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, QTimer, Signal

from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.events import Narration, NewRound
from ls_sheet.storage.journal.index import Filter, JournalIndex, Row, Traits
from ls_sheet.ui.item_views.model import ROOT, Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.theme import colour, scaled_font
from ls_sheet.wording.entries import clock, entry_words, marks
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

TIME, WHO, TITLE, FIGURES, OUTCOME, NOTES = range(6)
_SLICE = 500
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_FONT, _INK = Qt.ItemDataRole.FontRole, Qt.ItemDataRole.ForegroundRole
_CELLS = (
    clock,
    lambda entry: entry.who,
    lambda entry: entry_words(entry).title,
    lambda entry: entry_words(entry).figures,
    lambda entry: entry_words(entry).verdict,
    lambda entry: " · ".join(filter(None, (entry.comment, *marks(entry)))),
)


def is_one_cell(entry: Entry) -> bool:
    """Whether the entry is a sentence that runs across the columns from `TITLE` to `OUTCOME`."""
    return isinstance(entry, Narration | NewRound)


class JournalTable(QAbstractTableModel):
    """The model of the journal's table.

    Under the mask, secret entries have no row, and the others are as the screen may show them.
    """

    # Entries were read, made or changed, whether or not they pass the filter.
    grown = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._journal, self._secrecy = workspace.journal, workspace.secrecy
        self.filter = Filter(secrets=not self._secrecy.masked)
        self.rows: list[Row] = []
        self.problem: UserError | None = None
        self._headings = (
            tr("Time"),
            tr("Character"),
            tr("Action"),
            tr("Figures"),
            tr("Outcome"),
            tr("Comment"),
        )
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_more)
        self._start_reading()
        self._journal.added.connect(self._add)
        self._journal.amended.connect(self._amend)
        self._journal.reloaded.connect(self._start_reading)

    def set_filter(self, wanted: Filter) -> None:
        wanted = replace(wanted, secrets=not self._secrecy.masked)
        if wanted != self.filter:
            self.filter = wanted
            self._show(self._listed(self.whole.rows))

    def traits(self) -> list[Traits]:
        """What there is to filter by, with no hint of a masked entry."""
        return [each for each in self.whole.traits if not (each.secret and self._secrecy.masked)]

    def entry(self, row: int) -> Entry:
        entry = self.whole.told(self.rows[row].entry)
        return self._secrecy.shown_entry(entry) or Entry(id=entry.id, time=entry.time)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_CELLS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return (
            self._headings[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP) and index.isValid():
            text = _CELLS[index.column()](self.entry(index.row()))
            return one_line(text) if role == _DISPLAY else plain_tip(text)
        if role == _INK and index.column() == OUTCOME:
            entry = self.entry(index.row())
            return colour("neutral" if entry.withdrawn else entry_words(entry).tone)
        if role == _FONT and index.column() in (TITLE, OUTCOME):
            entry = self.entry(index.row())
            font = scaled_font(bold=index.column() == OUTCOME or isinstance(entry, NewRound))
            font.setItalic(isinstance(entry, Narration))
            font.setStrikeOut(entry.withdrawn)
            return font
        return None

    def _listed(self, rows: list[Row]) -> list[Row]:
        """A blow's moves have rows only under a filter that may leave the blow out."""
        kept = self.filter.apply(rows)
        return kept if self.filter.who or self.filter.action else [each for each in kept if not each.is_part]

    def _show(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def _start_reading(self) -> None:
        try:
            self.whole = JournalIndex(self._journal.file.reader())
        except UserError as error:
            self.whole, self.problem = JournalIndex(None), error
        self._reading.start()
        self._show(self._listed(self._older()))
        self.grown.emit()

    def _older(self) -> list[Row]:
        try:
            return self.whole.read_older(_SLICE)
        except UserError as error:
            self.problem = error
            return []
        finally:
            if self.whole.finished:
                self._reading.stop()

    def _read_more(self) -> None:
        older = self._older()
        # The last slice may have ended between a blow and its moves.
        for row in reversed(range(len(self.rows))[-_SLICE:]):
            if self.rows[row].is_part and not self._listed([self.rows[row]]):
                self.beginRemoveRows(ROOT, row, row)
                del self.rows[row]
                self.endRemoveRows()
        self._insert(len(self.rows), older)

    def _add(self, entries: Sequence[Entry]) -> None:
        self._insert(0, self.whole.add(entries))
        if self.rows:
            self.dataChanged.emit(self.index(0, TITLE), self.index(len(self.rows) - 1, NOTES))

    def _insert(self, row: int, rows: list[Row]) -> None:
        if kept := self._listed(rows):
            self.beginInsertRows(ROOT, row, row + len(kept) - 1)
            self.rows[row:row] = kept
            self.endInsertRows()
        self.grown.emit()

    def _amend(self, amendments: Sequence[Amendment]) -> None:
        self.whole.amend(amendments)
        if (rows := self._listed(self.whole.rows)) != self.rows:
            self._show(rows)
        elif rows:
            self.dataChanged.emit(self.index(0, TITLE), self.index(len(rows) - 1, NOTES))
        self.grown.emit()
