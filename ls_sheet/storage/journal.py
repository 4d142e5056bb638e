"""The journal's file, which is appended to and read from its end, so that its length costs nothing."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.entries import Amendment, Entry, place
from ls_sheet.storage.atomic import sync_folder
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.journal_lines import HEADER, Line, check_journal, dump_line, is_header, parse_line

_BLOCK = 32 * 1024

L = TypeVar("L", bound=Line)


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The name that `stamped` puts on lines, at a table of several computers.
        self.author = ""
        self._unwritten: list[Line] = []
        self._latest_order = 0

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def observe(self, order: int) -> None:
        """Note a line that was written earlier or elsewhere, so that the next ones come after it."""
        self._latest_order = max(self._latest_order, order)

    def stamped(self, line: L) -> L:
        """A new line, with its author and its place in the order."""
        self._latest_order = max(self._latest_order + 1, time.time_ns() // 10**6)
        return replace(line, order=self._latest_order, author=self.author)

    def append(self, lines: Iterable[Line] = ()) -> None:
        """What cannot be written now raises `UserError`, and goes out with the next append."""
        self._unwritten += lines
        if self._unwritten:
            with about_file(self.path):
                self._write(self.unwritten_lines())
            self._unwritten.clear()

    def unwritten_lines(self) -> bytes:
        return b"".join(map(dump_line, self._unwritten))

    def copy_unwritten(self, path: Path) -> None:
        """Append what this file refuses to another journal. Raises `UserError`."""
        Journal(path).append(self._unwritten)

    def reader(self) -> "JournalReader":
        return JournalReader(self.path, self._unwritten)

    def _write(self, data: bytes) -> bytes:
        """Gives all that was written, which may begin with the header or a line end."""
        is_new = not self.path.exists()
        if not is_new:
            check_journal(self.path)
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
            os.fsync(file.fileno())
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

    def __iter__(self) -> Iterator[Entry]:
        while not self.finished:
            yield from self.older(1)

    def older(self, count: int) -> list[Entry]:
        entries: list[Entry] = []
        while len(entries) < count and not self.finished:
            if not self._lines:
                self._read_block()
                continue
            stored = self._lines.pop()
            line = parse_line(stored) if isinstance(stored, bytes) else stored
            if line is None:
                self.torn += isinstance(stored, bytes) and bool(stored.strip()) and not is_header(stored)
            elif isinstance(line, Amendment):
                self._amendments.setdefault(line.amends, []).append(line)
                self.latest_order = max(self.latest_order, line.order)
            # A write that failed half-way and was tried again may have left an entry twice.
            elif line.id not in self._seen:
                self._seen.add(line.id)
                self.latest_order = max(self.latest_order, place(line)[0])
                for amendment in reversed(self._amendments.pop(line.id, ())):
                    line = amendment.applied(line)
                if not line.is_void:
                    entries.append(line)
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
