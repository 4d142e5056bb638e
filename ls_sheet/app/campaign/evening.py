"""The evening under way, as the journal tells it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject

from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.rules.journal.entries import Amendment, Entry, milliseconds, now
from ls_sheet.rules.journal.evenings import BREAK_MS, evenings
from ls_sheet.rules.journal.events import HIT_POINTS, WOUNDS, Move, moves_of


class Evening(QObject):
    """When this evening began, and its wounds.

    It reads the journal when first asked, then follows it. Only the MJ's own clock counts.
    """

    def __init__(self, journal: JournalWriter) -> None:
        super().__init__(journal)
        self._journal = journal
        self._is_read = False
        self._first = self._last = 0
        self._moves: dict[str, Entry] = {}
        journal.added.connect(self._note)
        journal.amended.connect(self._follow_amendments)
        journal.reloaded.connect(self._forget)

    def began(self) -> int:
        """When the evening began, in milliseconds since 1970. One that has no entry yet begins now."""
        self._read()
        present = milliseconds(now())
        return self._first if present - self._last < BREAK_MS else present

    def holds(self, time: str) -> bool:
        """Whether no evening has ended since that time."""
        return milliseconds(time) > self.began() - BREAK_MS

    def health_moves(self) -> Iterable[Move]:
        """The wounds, healing and changes of hit points of the latest evening, oldest first."""
        self._read()
        moves = (move for entry in self._moves.values() for move in moves_of(entry))
        return [move for move in moves if move.tally in (WOUNDS, HIT_POINTS)]

    def _read(self) -> None:
        if not self._is_read:
            self._is_read, self._first, self._last, self._moves = True, 0, 0, {}
            self._note(next(evenings(self._journal.recent()), []))

    def _note(self, entries: Sequence[Entry]) -> None:
        for entry in entries if self._is_read else ():
            if not entry.author and (time := milliseconds(entry.time)):
                if time - self._last >= BREAK_MS:
                    self._first, self._moves = time, {} if self._last else self._moves
                self._last = time
            if any(move.tally in (WOUNDS, HIT_POINTS) for move in moves_of(entry)):
                self._moves[entry.id] = entry

    def _follow_amendments(self, amendments: Sequence[Amendment]) -> None:
        for each in amendments:
            if each.amends in self._moves:
                self._moves[each.amends] = each.applied(self._moves[each.amends])

    def _forget(self) -> None:
        self._is_read = False
