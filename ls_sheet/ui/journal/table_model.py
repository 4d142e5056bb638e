"""The whole journal as a filtered table, newest first, which fills while it is looked at."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, QTimer, Signal

from ls_sheet.app.journal import JournalWriter
from ls_sheet.messages import UserError
from ls_sheet.rules.outcomes import outcome_tone
from ls_sheet.rules.rolls import Roll
from ls_sheet.storage.journal import Amendment
from ls_sheet.storage.journal_index import Entry, Filter, JournalIndex, Kind
from ls_sheet.ui.journal.model import Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.theme import scaled_font, tone_colour
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

TIME, WHO, TITLE, DICE, OUTCOME, NOTES = range(6)
_SLICE = 500
_ROOT = QModelIndex()
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_FONT, _INK = Qt.ItemDataRole.FontRole, Qt.ItemDataRole.ForegroundRole
_CELLS = (
    words.clock,
    lambda roll: roll.who,
    words.title,
    words.summary,
    words.verdict,
    lambda roll: " · ".join(filter(None, (roll.comment, *words.marks(roll)))),
)


class JournalTable(QAbstractTableModel):
    """Under the mask, secret rolls have no row, and the others are as players may see them."""

    # More rolls were read or made, whether or not they pass the filter.
    grown = Signal()

    def __init__(self, journal: JournalWriter, wanted: Filter, parent: QObject) -> None:
        super().__init__(parent)
        self.filter = wanted
        self.entries: list[Entry] = []
        self.problem: UserError | None = None
        try:
            self.whole = JournalIndex(journal.file.reader())
        except UserError as error:
            self.whole, self.problem = JournalIndex(None), error
        self._headings = (tr("Time"), tr("Character"), tr("Action"), tr("Dice"), tr("Outcome"), tr("Comment"))
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_more)
        self._reading.start()
        self._read_more()
        journal.added.connect(self._add)
        journal.amended.connect(self._amend)

    def set_filter(self, wanted: Filter) -> None:
        if wanted != self.filter:
            self.beginResetModel()
            self.filter, self.entries = wanted, wanted.apply(self.whole.entries)
            self.endResetModel()

    def kinds(self) -> list[Kind]:
        """What there is to filter by, with no hint of a masked roll."""
        return [kind for kind in self.whole.kinds if self.filter.secrets or not kind.secret]

    def roll(self, row: int) -> Roll:
        roll = self.whole.roll(self.entries[row])
        return roll if self.filter.secrets else roll.public() or roll

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_CELLS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return (
            self._headings[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP) and index.isValid():
            text = _CELLS[index.column()](self.roll(index.row()))
            return one_line(text) if role == _DISPLAY else plain_tip(text)
        if role in (_FONT, _INK) and index.column() == OUTCOME:
            roll = self.roll(index.row())
            if role == _INK:
                return tone_colour("neutral" if roll.withdrawn else outcome_tone(roll.outcome))
            font = scaled_font(bold=True)
            font.setStrikeOut(roll.withdrawn)
            return font
        return None

    def _read_more(self) -> None:
        older = []
        try:
            older = self.whole.read_older(_SLICE)
        except UserError as error:
            self.problem = error
        if self.whole.finished:
            self._reading.stop()
        self._insert(len(self.entries), older)

    def _add(self, rolls: Sequence[Roll]) -> None:
        self._insert(0, self.whole.add(rolls))

    def _insert(self, row: int, entries: list[Entry]) -> None:
        if kept := self.filter.apply(entries):
            self.beginInsertRows(_ROOT, row, row + len(kept) - 1)
            self.entries[row:row] = kept
            self.endInsertRows()
        self.grown.emit()

    def _amend(self, amendments: Sequence[Amendment]) -> None:
        self.whole.amend(amendments)
        if self.entries:
            self.dataChanged.emit(self.index(0, OUTCOME), self.index(len(self.entries) - 1, NOTES))
