"""Writes the journal, and holds its newest rolls."""

from collections.abc import Collection, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.undo import Part, Reversible
from ls_sheet.messages import UserError
from ls_sheet.rules.rolls import Roll
from ls_sheet.storage.journal import Amendment, Journal

# Only these are held, so neither a long journal nor a long evening costs time or memory.
NEWEST = 60
_PAGE = 500


class JournalWriter(QObject):
    """`rolls` are the newest, newest first."""

    # New rolls, oldest first.
    added = Signal(list)
    amended = Signal(list)
    # The file has rolls that this program did not write.
    reloaded = Signal()
    problem_changed = Signal()

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.file = Journal(path)
        self.problem: UserError | None = None
        self.rolls: list[Roll] = []
        self._size = 0
        self._read_newest()

    def add(self, rolls: Sequence[Roll]) -> None:
        if rolls:
            self.rolls = [*reversed(rolls), *self.rolls][:NEWEST]
            self._write(rolls)
            self.added.emit(list(rolls))

    def amend(self, amendments: Sequence[Amendment]) -> None:
        """Withdraw rolls or comment on them. Nothing is ever erased."""
        for amendment in amendments:
            self.rolls = [
                amendment.applied(roll) if roll.id == amendment.amends else roll for roll in self.rolls
            ]
        self._write(amendments)
        self.amended.emit(list(amendments))

    def set_withdrawn(self, ids: Collection[str], withdrawn: bool) -> None:
        if ids:
            self.amend([Amendment(key, withdrawn=withdrawn) for key in ids])

    def withdrawal_on_undo(self, ids: Collection[str], *, withdrawn: bool = True) -> Part:
        """A part for an undo step: undoing it marks these entries `withdrawn`, and redoing it the reverse."""
        return Reversible(
            lambda: self.set_withdrawn(ids, withdrawn), lambda: self.set_withdrawn(ids, not withdrawn)
        )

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
            self._read_newest()
            self.reloaded.emit()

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

    def _report(self, problem: UserError | None) -> None:
        if problem or self.problem:
            self.problem = problem
            self.problem_changed.emit()
