"""Finds what is new in a table's folder, at a cost that a year of old pages hardly changes."""

import os
from collections import deque
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from msgspec import Struct

from ls_sheet.messages import UserError
from ls_sheet.rules.remote.incoming import accepted
from ls_sheet.rules.remote.presence import Presence
from ls_sheet.storage.journal.lines import Line, parse_line
from ls_sheet.storage.json.formats import TooNew
from ls_sheet.storage.remote.pages import MAX_PAGES, MJ_PREFIX, is_page, now_ms, read_page

# A file's size, `st_mtime_ns` and `st_ctime_ns`.
Stamp = tuple[int, int, int]
_LINES_A_LOOK = 400
_PAGES_A_LOOK = 40
# Old pages change only when a late copy arrives, so each look checks a few of them in turn.
_OLD_PAGES_A_LOOK = 30
_LIVELY_PAGES = 50


def stamp_of(path: Path | str) -> Stamp | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Arrival(Struct, frozen=True):
    """A page that has changed. `heard` is when it reached this computer, in milliseconds of its own clock."""

    page: str
    presence: Presence
    lines: list[Line]
    heard: int

    @property
    def from_mj(self) -> bool:
        return self.page.startswith(MJ_PREFIX)


class PageReader:
    def __init__(self, table: Path, own: str, stamps: dict[str, Stamp], lively: Iterable[str]) -> None:
        """`stamps` tell what has been read, and are kept up to date. `lively` pages are likely to change."""
        self._table, self._own, self._stamps = table, own, stamps
        # The pages that a later version of the program wrote.
        self.too_new: set[str] = set()
        # Those that cannot be read. One that is still arriving soon leaves this set.
        self.damaged: set[str] = set()
        # Whether the last look left changes for the next.
        self.is_behind = False
        # Not remembered past this run, since an updated program may be able to read them.
        self._refused: dict[str, Stamp] = {}
        # When this run last looked at each page, in milliseconds.
        self._looked: dict[str, int] = {}
        self._names: set[str] = set()
        self._pages: deque[str] = deque()
        self._due: set[str] = set()
        # For each lively page, the hashes of the lines that were already given.
        self._lively: dict[str, set[int]] = {name: set() for name in lively}

    def look(self) -> list[Arrival]:
        """The pages that have changed, with their new lines. A line may come again after a restart."""
        self._list()
        self._pages.rotate(_OLD_PAGES_A_LOOK)
        self._due.update(self._names & self._lively.keys(), islice(self._pages, _OLD_PAGES_A_LOOK))
        arrivals: list[Arrival] = []
        opened = lines = 0
        # Oldest first, which is the order in which a journal takes lines most cheaply.
        for name in sorted(self._due, key=_age):
            if opened >= _PAGES_A_LOOK or lines >= _LINES_A_LOOK:
                break
            self._due.remove(name)
            stamp = stamp_of(f"{self._table}/{name}")
            if stamp and stamp not in (self._stamps.get(name), self._refused.get(name)):
                opened += 1
                if arrival := self._read(name, stamp):
                    arrivals.append(arrival)
                    lines += len(arrival.lines)
            self._looked[name] = now_ms()
        self.is_behind = bool(self._due)
        return arrivals

    def forget(self, arrivals: Iterable[Arrival]) -> None:
        """Their lines could not be stored, so they must be given again."""
        for each in arrivals:
            self._stamps.pop(each.page, None)
            self._lively[each.page] = set()

    def _list(self) -> None:
        try:
            names = set(os.listdir(self._table))  # noqa: PTH208 (thousands)
        except OSError:
            return
        if names != self._names:
            known = set(self._pages)
            pages = (
                each for each in names if each in known or (is_page(each) and not each.startswith(self._own))
            )
            self._pages = deque(sorted(pages, key=_age)[-MAX_PAGES:])
            self._due.update(set(self._pages) - known)
            self._names = names
            self._looked = {name: self._looked[name] for name in self._looked.keys() & names}
            self.too_new &= names
            self.damaged &= names
            for gone in self._stamps.keys() - names:
                del self._stamps[gone]

    def _read(self, name: str, stamp: Stamp) -> Arrival | None:
        given = self._lively[name] = self._lively.pop(name, set())
        while len(self._lively) > _LIVELY_PAGES:
            del self._lively[next(iter(self._lively))]
        self._stamps.pop(name, None)
        self.damaged.discard(name)
        self.too_new.discard(name)
        self._refused[name] = stamp
        try:
            page = read_page(self._table / name)
        except OSError:
            # Windows refuses a file that a sync tool is still writing.
            del self._refused[name]
            return None
        except TooNew:
            self.too_new.add(name)
            return None
        except UserError:
            self.damaged.add(name)
            return None
        self._stamps[name] = self._refused.pop(name)
        now, from_mj = now_ms(), name.startswith(MJ_PREFIX)
        parsed = filter(None, (parse_line(data) for data in page.lines if hash(data) not in given))
        lines = list(filter(None, (accepted(line, now, from_mj=from_mj) for line in parsed)))
        given.clear()
        given.update(map(hash, page.lines))
        # A sync tool keeps the writer's date on a file, while `st_ctime` is by this computer's clock. On Windows
        # it is the file's creation, which survives a replacement: there, the page came since the last look.
        heard = max(stamp[2] // 10**6, self._looked.get(name, 0))
        return Arrival(name, page.presence, lines, min(now, heard))


def _age(name: str) -> str:
    return name.partition("-")[2]
