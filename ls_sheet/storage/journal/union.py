"""Two copies of one journal, joined into one that has every line once, in order."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import Struct

from ls_sheet.rules.journal.entries import milliseconds
from ls_sheet.storage.journal.lines import is_header, with_header

_BLOCK = 64 * 1024


class _Identity(Struct):
    """All that the union reads of a line, so that kinds of entry from later versions are kept too."""

    id: str = ""
    time: str = ""
    order: int = 0
    amends: str = ""


class _Placed(NamedTuple):
    place: tuple[int, str]
    # Equal for two copies of one line. `None` for a torn line.
    key: Hashable
    amends: str
    data: bytes


_DECODER = msgspec.json.Decoder(_Identity)


def union(mine: bytes, other: bytes) -> bytes:
    """`mine` itself when it lacks nothing. Of an entry that both have, it is `mine` that is kept."""
    shared = _shared_length(mine, other)
    lines = list(_placed(mine[shared:]))
    known = {line.key for line in lines}
    missing = {line.key: line for line in _placed(other[shared:]) if line.key and line.key not in known}
    if not missing:
        return mine
    lines += missing.values()
    places = {line.key: line.place for line in lines}

    def after_its_entry(line: _Placed) -> tuple[tuple[int, str], bool]:
        return max(line.place, places.get(line.amends, line.place)), bool(line.amends)

    lines.sort(key=after_its_entry)
    return with_header(mine[:shared]) + b"".join(line.data + b"\n" for line in lines)


def are_related(one: bytes, other: bytes) -> bool:
    """Whether two journals have an entry in common."""
    keys = {line.key for line in _placed(one) if line.key}
    return any(line.key in keys for line in _placed(other))


def _shared_length(one: bytes, other: bytes) -> int:
    """The length of the whole lines that both begin with, which need not be read."""
    length, step = 0, _BLOCK
    while step:
        piece = one[length : length + step]
        if len(piece) == step and other.startswith(piece, length):
            length += step
        else:
            step //= 2
    return one.rfind(b"\n", 0, length) + 1


def _placed(data: bytes) -> Iterator[_Placed]:
    """A line that has no place of its own stays after those that came before it."""
    latest = (0, "")
    repeats: Counter[bytes] = Counter()
    *whole, unfinished = data.split(b"\n")
    for line in filter(None, (each.strip() for each in (*whole, unfinished))):
        try:
            found = _DECODER.decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            found = _Identity()
        if found.id:
            place = (found.order, found.id) if found.order else (milliseconds(found.time), "")
            yield _Placed(place, found.id, "", line)
        elif found.amends and found.order:
            place = (found.order, line.decode(errors="replace"))
            yield _Placed(place, line, found.amends, line)
        elif found.amends:
            # The first release numbered nothing, and may write the same amendment again.
            repeats[line] += 1
            place = latest
            yield _Placed(place, (line, repeats[line]), found.amends, line)
        else:
            place = latest
            # A last line that is cut short is a copy that has not all arrived.
            if line != unfinished.strip() and not is_header(line):
                yield _Placed(place, None, "", line)
        latest = max(latest, place)
