"""The journal's newest rolls as a list model, and the way to write to its file."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from ls_sheet.messages import UserError
from ls_sheet.rules.rolls import Roll
from ls_sheet.storage.journal import Amendment, Journal
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import tr

# Only these are held, so neither a long journal nor a long evening costs time or memory.
NEWEST = 60
_PAGE = 500
_ROOT = QModelIndex()
Index = QModelIndex | QPersistentModelIndex


class JournalModel(QAbstractListModel):
    # New rolls, oldest first.
    added = Signal(list)
    amended = Signal(list)
    trouble_changed = Signal()

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.file = Journal(path)
        self.trouble: UserError | None = None
        self.rolls: list[Roll] = []
        self._masked = False
        self._size = 0
        self._read_newest()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rolls)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        roll = self.shown(index.row())
        if role == Qt.ItemDataRole.DisplayRole:
            return words.headline(roll) if roll else tr("Secret roll")
        lines = (
            (words.headline(roll), *words.working(roll), words.meaning(roll), roll.comment) if roll else ()
        )
        return plain_tip("\n".join(filter(None, lines)))

    def shown(self, row: int) -> Roll | None:
        """The roll as the screen may show it, which under the mask is as players may see it."""
        return self.rolls[row].public() if self._masked else self.rolls[row]

    def set_masked(self, masked: bool) -> None:
        self._masked = masked
        self._all_changed()

    def add(self, rolls: Sequence[Roll]) -> None:
        if not rolls:
            return
        newest = rolls[::-1][:NEWEST]
        self.beginInsertRows(_ROOT, 0, len(newest) - 1)
        self.rolls[:0] = newest
        self.endInsertRows()
        if len(self.rolls) > NEWEST:
            self.beginRemoveRows(_ROOT, NEWEST, len(self.rolls) - 1)
            del self.rolls[NEWEST:]
            self.endRemoveRows()
        self._write(rolls)
        self.added.emit(list(rolls))

    def amend(self, amendments: Sequence[Amendment]) -> None:
        """Withdraw rolls or comment on them. Nothing is ever erased."""
        for amendment in amendments:
            self.rolls = [
                amendment.applied(roll) if roll.id == amendment.amends else roll for roll in self.rolls
            ]
        self._all_changed()
        self._write(amendments)
        self.amended.emit(list(amendments))

    def find(self, ids: Collection[str]) -> dict[str, Roll]:
        """Those of these rolls that the journal still has."""
        wanted = set(ids)
        found = {roll.id: roll for roll in self.rolls if roll.id in wanted}
        try:
            reader = self.file.reader() if len(found) < len(wanted) else None
            while reader and not reader.finished and len(found) < len(wanted):
                found |= {roll.id: roll for roll in reader.older(_PAGE) if roll.id in wanted}
        except UserError as error:
            self._report(error)
        return found

    def poll(self) -> None:
        """Write what is waiting, and show the rolls that a second window or a sync tool has added."""
        self.flush()
        if self._file_size() != self._size:
            self.beginResetModel()
            self._read_newest()
            self.endResetModel()

    def flush(self) -> bool:
        if self.file.has_unwritten:
            self._write(())
        return not self.file.has_unwritten

    def _file_size(self) -> int:
        try:
            return self.file.path.stat().st_size
        except OSError:
            return self._size

    def _read_newest(self) -> None:
        self._size = self._file_size()
        try:
            self.rolls = self.file.reader().older(NEWEST)
        except UserError as error:
            self._report(error)

    def _write(self, entries: Sequence[Roll | Amendment]) -> None:
        in_step = self._file_size() == self._size
        try:
            self.file.append(entries)
        except UserError as error:
            self._report(error)
        else:
            if in_step:
                self._size = self._file_size()
            self._report(None)

    def _report(self, trouble: UserError | None) -> None:
        if trouble or self.trouble:
            self.trouble = trouble
            self.trouble_changed.emit()

    def _all_changed(self) -> None:
        if self.rolls:
            self.dataChanged.emit(self.index(0), self.index(len(self.rolls) - 1))
