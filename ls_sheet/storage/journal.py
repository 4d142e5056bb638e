"""The journal of rolls: one JSON object a line, only ever appended to, and read from its end."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import Record, Text
from ls_sheet.rules.entries import Entry, Order
from ls_sheet.rules.events import AnyEvent, Event
from ls_sheet.rules.rolls import Roll
from ls_sheet.storage.atomic import sync_folder
from ls_sheet.storage.codec import encode
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.formats import take_header

FORMAT = "ls-sheet/journal"
VERSION = 1
_BLOCK = 32 * 1024
_AMENDABLE = ("withdrawn", "comment", "secret", "secret_target", "after", "down")

E = TypeVar("E", bound=Entry)


class Amendment(Record, frozen=True):
    """A later line that changes an earlier entry. What it leaves out stays as it was."""

    amends: str
    withdrawn: bool | None = None
    comment: Text | None = None
    secret: bool | None = None
    secret_target: bool | None = None
    # A move that went on, as when the same button is clicked again.
    after: int | None = None
    down: bool | None = None
    order: Order = 0
    author: str = ""

    def applied(self, entry: E) -> E:
        changes = {key: getattr(self, key) for key in _AMENDABLE if hasattr(entry, key)}
        return replace(entry, **{key: value for key, value in changes.items() if value is not None})


Line = Entry | Amendment


def _members(line: Line) -> dict[str, Any]:
    members: dict[str, Any] = encode(line, terse=True)
    if isinstance(line, Entry):
        # Their defaults change at every call, so they are never left out.
        members = {"id": line.id, "time": line.time} | members
    return {"event": line.__struct_config__.tag} | members if isinstance(line, Event) else members


def _line(members: dict[str, Any]) -> bytes:
    return json.dumps(members, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace") + b"\n"


def check_journal(path: Path) -> None:
    """Refuse a journal of a later version or another format. Raises `OSError`."""
    with path.open("rb") as file:
        first = file.readline(_BLOCK)
    try:
        header = json.loads(first)
    except (ValueError, RecursionError):
        return  # A torn first line costs that line only.
    if isinstance(header, dict):
        take_header(header, FORMAT, VERSION)


def torn_lines(path: Path) -> list[int]:
    """The numbers of the lines that a reader skips. Raises `OSError`, or `UserError` for another kind of file."""
    check_journal(path)
    with path.open("rb") as file:
        return [
            number
            for number, line in enumerate(file, 1)
            if line.strip() and _parse(line) is None and not (number == 1 and FORMAT.encode() in line)
        ]


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._unwritten: list[Line] = []

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def append(self, entries: Iterable[Line] = ()) -> None:
        """What cannot be written now raises `UserError`, and goes out with the next append."""
        self._unwritten += entries
        if self._unwritten:
            with about_file(self.path):
                self._write(b"".join(_line(_members(entry)) for entry in self._unwritten))
            self._unwritten.clear()

    def copy_unwritten(self, path: Path) -> None:
        """Append what this file refuses to another journal. Raises `UserError`."""
        Journal(path).append(self._unwritten)

    def reader(self) -> "JournalReader":
        return JournalReader(self.path, self._unwritten)

    def _write(self, data: bytes) -> None:
        is_new = not self.path.exists()
        if not is_new:
            check_journal(self.path)
        with self.path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) == 0:
                data = _line({"format": FORMAT, "version": VERSION}) + data
            else:
                file.seek(-1, os.SEEK_END)
                # After a torn entry, start a new line so that the next one stays whole.
                data = data if file.read(1) == b"\n" else b"\n" + data
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        if is_new:
            sync_folder(self.path.parent)


class JournalReader:
    """Reads rolls newest first, so that a long journal costs nothing until it is looked through."""

    def __init__(self, path: Path, unwritten: Iterable[Line] = ()) -> None:
        self._path = path
        self._amendments: dict[str, list[Amendment]] = {}
        self._seen: set[str] = set()
        self._entries: list[Line | bytes] = list(unwritten)
        self._partial = b""
        self._position = 0
        if path.exists():
            with about_file(path):
                check_journal(path)
                self._position = path.stat().st_size

    @property
    def finished(self) -> bool:
        return not self._entries and not self._position

    def older(self, count: int) -> list[Roll]:
        return [entry for entry in self.older_entries(count) if isinstance(entry, Roll)]

    def older_entries(self, count: int) -> list[Entry]:
        rolls: list[Entry] = []
        while len(rolls) < count and not self.finished:
            if not self._entries:
                self._read_block()
                continue
            entry = self._entries.pop()
            parsed = _parse(entry) if isinstance(entry, bytes) else entry
            if isinstance(parsed, Amendment):
                self._amendments.setdefault(parsed.amends, []).append(parsed)
            # A write that failed half-way and was tried again may have left a roll twice.
            elif parsed and parsed.id not in self._seen:
                self._seen.add(parsed.id)
                for amendment in reversed(self._amendments.pop(parsed.id, ())):
                    parsed = amendment.applied(parsed)
                rolls.append(parsed)
        return rolls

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
        self._entries += lines


def _parse(line: bytes) -> Line | None:
    """`None` for the header and for a torn line."""
    for decoder in _DECODERS:
        try:
            parsed: Line = decoder.decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            continue
        return parsed
    return None


_DECODERS: list[msgspec.json.Decoder[Any]] = [
    msgspec.json.Decoder(kind) for kind in (Roll, AnyEvent, Amendment)
]
