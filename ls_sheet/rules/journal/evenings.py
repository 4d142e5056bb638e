"""The journal cut into evenings of play: six hours without an entry end one."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ls_sheet.rules.journal.entries import Entry, milliseconds, place

BREAK_MS = 6 * 3600 * 1000


class EveningCounter:
    """Numbers the evenings backwards from 0, given the entries newest first.

    The clocks of a table's computers may be hours apart. So an author's silence is measured on that author's
    own clock, and a long gap between two authors counts only if the journal's order shows it too.
    """

    def __init__(self) -> None:
        self._number = 0
        self._later: Entry | None = None
        # For each author of this evening, the time of their earliest entry so far.
        self._times: dict[str, int] = {}

    def number(self, entry: Entry) -> int:
        time = milliseconds(entry.time)
        # An entry whose time cannot be read belongs with its neighbour.
        if time:
            if self._later and self._silence(entry, time, self._later) >= BREAK_MS:
                self._number += 1
                self._times.clear()
            self._later, self._times[entry.author] = entry, time
        return self._number

    def _silence(self, entry: Entry, time: int, later: Entry) -> int:
        apparent = abs(self._times[later.author] - time)
        if entry.author in self._times:
            return min(apparent, abs(self._times[entry.author] - time))
        return min(apparent, abs(place(later)[0] - place(entry)[0]))


def evenings(newest_first: Iterable[Entry]) -> Iterator[list[Entry]]:
    """The latest evening first, each with its entries oldest first. It reads no further than it must."""
    for _, entries in groupby(newest_first, EveningCounter().number):
        yield list(entries)[::-1]
