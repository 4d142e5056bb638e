"""The journal's format: a header, then one JSON object a line, each an entry or an amendment."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.events import AnyEvent, Event
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.json.codec import encode
from ls_sheet.storage.json.formats import take_header

JOURNAL_FILE = "journal.jsonl"
FORMAT = "ls-sheet/journal"
VERSION = 2
_LONGEST_HEADER = 32 * 1024

Line = Entry | Amendment


def entry_id(line: Line) -> str:
    return line.amends if isinstance(line, Amendment) else line.id


def json_line(members: dict[str, Any]) -> bytes:
    try:
        return msgspec.json.encode(members) + b"\n"
    except UnicodeEncodeError:
        # Half an emoji, which only Python's own, much slower writer lets through.
        text = json.dumps(members, ensure_ascii=False, separators=(",", ":"))
        return text.encode("utf-8", "replace") + b"\n"


HEADER = json_line({"format": FORMAT, "version": VERSION})


def dump_line(line: Line) -> bytes:
    kind = {"event": line.__struct_config__.tag} if isinstance(line, Event) else {}
    # The defaults of these two change at every call, so they are written even when they match.
    identity = {"id": line.id, "time": line.time} if isinstance(line, Entry) else {}
    return json_line(kind | identity | encode(line, terse=True))


def parse_line(data: bytes) -> Line | None:
    """`None` for the header and for a torn line."""
    # Quotes inside a text are escaped, so these bytes are nearly always a key. The likeliest kind goes first.
    likely = Amendment if b'"amends"' in data else AnyEvent if b'"event"' in data else Roll
    for kind in (likely, Roll, AnyEvent):
        try:
            line: Line = _decoder(kind).decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            continue
        # Without them, an entry would get a new id and time at each reading.
        return line if isinstance(line, Amendment) or (b'"id"' in data and b'"time"' in data) else None
    return None


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def check_journal(path: Path) -> int:
    """Give a journal's version, and refuse a later one or another format. Raises `OSError`."""
    with path.open("rb") as file:
        first = file.readline(_LONGEST_HEADER)
    try:
        header = json.loads(first)
    except (ValueError, RecursionError):
        return 1  # A torn first line costs that line only.
    return take_header(header, FORMAT, VERSION) if isinstance(header, dict) else 1


def is_header(data: bytes) -> bool:
    """Not when a lost line end has joined it to entries, which must then be kept and counted as damaged."""
    return FORMAT.encode() in data and data.count(b"{") <= 1 and parse_line(data) is None


def with_header(journal: bytes) -> bytes:
    """Under today's header, which stops an earlier release from showing what new lines keep private."""
    first, _, rest = journal.partition(b"\n")
    return HEADER + (rest if is_header(first) else journal)


def torn_lines(path: Path) -> list[int]:
    """The numbers of the lines that a reader skips. Raises `OSError`, or `UserError` for another kind of file."""
    check_journal(path)
    with path.open("rb") as file:
        return [
            number
            for number, line in enumerate(file, 1)
            if line.strip() and parse_line(line) is None and not (number == 1 and is_header(line))
        ]
