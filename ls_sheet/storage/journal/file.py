"""The journal's file, which is appended to and read from its end, so that its length costs nothing."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import Amendment, Entry, place
from ls_sheet.storage.disk.atomic import sync, sync_folder, write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.journal.lines import (
    HEADER,
    VERSION,
    Line,
    check_journal,
    dump_line,
    is_header,
    parse_line,
    with_header,
)

_BLOCK = 32 * 1024

L = TypeVar("L", bound=Line)


def identity(line: Line) -> object:
    """Equal for two copies of one line."""
    return (line.amends, line.order, line.author) if isinstance(line, Amendment) else line.id


def _amended(entry: Entry, newest_first: Sequence[Amendment]) -> Entry:
    for amendment in reversed(newest_first):
        entry = amendment.applied(entry)
    return entry


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._unwritten: list[Line] = []
        # Lines that are in the file, and would survive a kill but perhaps not a power cut.
        self._unsynced: list[Line] = []
        self.latest_order = 0

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def observe(self, order: int) -> None:
        """Note a line that was written earlier or elsewhere, so that the next ones come after it."""
        self.latest_order = max(self.latest_order, order)

    def next_order(self) -> int:
        self.latest_order = max(self.latest_order + 1, time.time_ns() // 10**6)
        return self.latest_order

    def stamped(self, line: L) -> L:
        """A new line, with its place in the order."""
        return replace(line, order=self.next_order())

    def append(self, lines: Iterable[Line] = (), *, synced: bool = True) -> None:
        """What cannot be written now raises `UserError`, and goes out with the next append.

        Unless `synced`, waiting for the disk is left to the next append that is.
        """
        self._unwritten += lines
        with about_file(self.path):
            if self._unwritten:
                self._write(self.unwritten_lines())
                self._unsynced += self._unwritten
                self._unwritten = []
            if synced and self._unsynced:
                # If the disk refuses them after all, they are written again.
                self._unwritten, self._unsynced = self._unsynced, []
                with self.path.open("r+b") as file:
                    sync(file.fileno())
                self._unwritten = []

    def unwritten_lines(self) -> bytes:
        return b"".join(map(dump_line, self._unwritten))

    def copy_unwritten(self, path: Path) -> None:
        """Append what this file refuses to another journal. Raises `UserError`."""
        Journal(path).append(self._unwritten)

    def reader(self) -> "JournalReader":
        return JournalReader(self.path, self._unwritten)

    def standing(self, ids: Iterable[str]) -> dict[str, Entry]:
        """These entries with their amendments applied, void ones too. Raises `UserError`."""
        amendments: dict[str, list[Amendment]] = {key: [] for key in ids}
        found = {}
        lines = self.reader().lines()
        while amendments and (line := next(lines, None)):
            if isinstance(line, Amendment):
                amendments.get(line.amends, []).append(line)
            elif line.id in amendments:
                found[line.id] = _amended(line, amendments.pop(line.id))
        return found

    def _write(self, data: bytes) -> bytes:
        """Gives all that was written, which may begin with the header or a line end."""
        is_new = not self.path.exists()
        if not is_new and check_journal(self.path) < VERSION and (earlier := self.path.read_bytes()):
            write_atomically(self.path, with_header(earlier))
        with self.path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) == 0:
                data = HEADER + data
            else:
                file.seek(-1, os.SEEK_END)
                # After a torn entry, start a new line so that the next one stays whole.
                data = data if file.read(1) == b"\n" else b"\n" + data
            rest = data
            while rest:
                rest = rest[file.write(rest) :]
        if is_new:
            sync_folder(self.path.parent)
        return data


class JournalReader:
    """Reads entries newest first, with their amendments applied. Raises `UserError`."""

    def __init__(self, path: Path, unwritten: Iterable[Line] = ()) -> None:
        # The highest place in the order among the lines read so far.
        self.latest_order = 0
        # How many of those lines could not be read.
        self.torn = 0
        self._path = path
        self._amendments: dict[str, list[Amendment]] = {}
        self._seen: set[str] = set()
        self._lines: list[Line | bytes] = list(unwritten)
        self._partial = b""
        self._position = 0
        if path.exists():
            with about_file(path):
                check_journal(path)
                self._position = path.stat().st_size

    @property
    def finished(self) -> bool:
        return not self._lines and not self._position

    @property
    def unread_bytes(self) -> int:
        return self._position

    def __iter__(self) -> Iterator[Entry]:
        while not self.finished:
            yield from self.older(1)

    def lines(self) -> Iterator[Line]:
        """The lines as they are stored, from the last."""
        while not self.finished:
            if not self._lines:
                self._read_block()
                continue
            stored = self._lines.pop()
            if line := parse_line(stored) if isinstance(stored, bytes) else stored:
                yield line
            else:
                self.torn += isinstance(stored, bytes) and bool(stored.strip()) and not is_header(stored)

    def lines_after(self, order: int) -> list[Line]:
        """Oldest first, and each once."""
        found: dict[object, Line] = {}
        for line in self.lines():
            # The first release gave its amendments no place at all.
            if 0 < (line.order if isinstance(line, Amendment) else place(line)[0]) <= order:
                break
            found.setdefault(identity(line), line)
        return list(found.values())[::-1]

    def older(self, count: int) -> list[Entry]:
        entries: list[Entry] = []
        lines = self.lines()
        while len(entries) < count and (line := next(lines, None)):
            if isinstance(line, Amendment):
                self._amendments.setdefault(line.amends, []).append(line)
                self.latest_order = max(self.latest_order, line.order)
            # An entry is there twice after a write that failed half-way, or one that came late from a table.
            elif line.id not in self._seen:
                self._seen.add(line.id)
                self.latest_order = max(self.latest_order, place(line)[0])
                entry = _amended(line, self._amendments.pop(line.id, ()))
                if not entry.is_void:
                    entries.append(entry)
        return entries

    def _read_block(self) -> None:
        start = max(0, self._position - max(_BLOCK, len(self._partial)))
        try:
            with about_file(self._path), self._path.open("rb") as file:
                file.seek(start)
                lines = (file.read(self._position - start) + self._partial).split(b"\n")
        except UserError:
            self._position = 0
            raise
        self._position = start
        self._partial = lines.pop(0) if start else b""
        self._lines += lines
