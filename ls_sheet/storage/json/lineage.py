"""The lineage that ends a saved file: its vector clock, who last wrote each part, and its tallies' moves.

It holds no old text: a part of the file is named only by a checksum. `docs/merging.md` explains it.
"""

import zlib
from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ls_sheet.records import MAX_AMOUNT, Label

LINEAGE_KEY = "ls-sheet-lineage"
# Starts the name of a writer that keeps no lineage, such as a text editor. It makes one version only.
BY_HAND = "~"

_LINE_START = f',\n  "{LINEAGE_KEY}": '.encode()
_FILE_END = b"\n}\n"

# A Lamport timestamp: one more than the highest number that its writer had seen. It is no time of day.
Number = Annotated[int, Meta(ge=0, le=2**53)]
Clock = dict[Label, Number]
Amount = Annotated[int, Meta(ge=-2 * MAX_AMOUNT, le=2 * MAX_AMOUNT)]


class Stamp(NamedTuple):
    """One edit. Stamps sort in the same order on every computer, and an edit follows all that it saw."""

    number: Number
    # One run of one program.
    writer: Label
    # The person's name at a shared table.
    who: Label = ""


# Edits, each with the marks of the cells that it was the last to write, with spaces between them.
Stamps = tuple[tuple[Stamp, str], ...]


class Move(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One event of a tally: a move by `amount`, or a setting `to` a value. An amount of 0 is withdrawn."""

    id: Label
    made: Stamp
    amount: Amount
    # Where the tally stops when this move is replayed.
    limits: tuple[Amount, Amount]
    # Seconds since 1970. It serves only to point out that two moves may be one.
    time: Number = 0
    why: Label = ""
    # Whether play caused it. A move's `id` then comes from that cause, so another computer may make it too.
    has_cause: bool = False
    # The edit that last withdrew it, put it back or made it longer.
    revised: Stamp | None = None
    # How much of it the checkpoint already holds, when an old move was revised.
    counted: Amount = 0
    # A setting's value, and the moves that it replaces.
    to: Amount | None = None
    saw: Clock = {}

    @property
    def stamp(self) -> Stamp:
        return self.revised or self.made


class Account(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A tally's checkpoint, and its moves since, oldest first."""

    start: Amount = 0
    # The edits that `start` includes.
    folded: Clock = {}
    moves: tuple[Move, ...] = ()
    # How much play had taken by the checkpoint, which a copy of the character gets back.
    spent: Amount = 0


class Lineage(Struct, frozen=True, omit_defaults=True):
    """All that a version says of where it came from."""

    # The checksum of the content as it was saved. Other content means a later edit by hand.
    digest: Label = ""
    # The vector clock: each writer's latest edit that this version includes.
    clock: Clock = {}
    # Edits up to this number count as included, since their writers have left the clock.
    floor: Number = 0
    # Without any, as in a first version or a file of 2.0.0, the latest edit wrote every cell.
    stamps: Stamps = ()
    # For a line of text that was rewritten: its mark, and the mark that it first had.
    lines: dict[Label, Label] = {}
    tallies: dict[Label, Account] = {}

    def includes(self, writer: str, number: int) -> bool:
        if writer.startswith(BY_HAND) and writer in self.clock:
            # Each computer that finds an edit by hand gives it a number of its own.
            return True
        return number <= self.clock.get(writer, self.floor or -1)

    def has_seen(self, stamp: Stamp) -> bool:
        return self.includes(stamp.writer, stamp.number)

    def includes_all(self, clock: Clock) -> bool:
        return all(self.includes(*each) for each in clock.items())

    def is_related_to(self, other: "Lineage") -> bool:
        return not self.clock.keys().isdisjoint(other.clock)

    @property
    def latest(self) -> Stamp:
        return Stamp(*max(((n, writer) for writer, n in self.clock.items()), default=(self.floor, BY_HAND)))

    @property
    def ends(self) -> Clock:
        """The first and last edits of the clock: enough to tell an earlier version from an unrelated one."""
        edits = sorted(self.clock.items(), key=lambda edit: edit[::-1])
        return dict(edits[:1] + edits[-1:])

    def awaits(self, ends: Clock) -> bool:
        """Whether the version that has these `ends` is of this file, and has yet to arrive."""
        return not (self.clock.keys().isdisjoint(ends) or self.includes_all(ends))

    @property
    def is_all_by_hand(self) -> bool:
        return all(writer.startswith(BY_HAND) for writer in self.clock)


def joined_clock(clock: Clock, edits: Iterable[tuple[str, int]]) -> Clock:
    """`clock` with more edits, each given as a writer and a number."""
    return dict(sorted((*clock.items(), *edits)))


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def content_digest(data: bytes) -> str:
    """The checksum of a file without its lineage, whatever its line ends."""
    data = data.replace(b"\r\n", b"\n")
    content, found, line = data.rpartition(_LINE_START)
    is_last = found and line.endswith(b"}" + _FILE_END) and line.count(b"\n") == _FILE_END.count(b"\n")
    return checksum(content + _FILE_END if is_last else data)


def with_lineage(content: bytes, lineage: Lineage) -> bytes:
    """Add `lineage` to a file's content, as its last key and on one line."""
    line = msgspec.json.encode(replace(lineage, digest=checksum(content)), order="deterministic")
    return content.removesuffix(_FILE_END) + _LINE_START + line + _FILE_END


def read_lineage(member: Any) -> Lineage | None:
    """A lineage that is missing or spoilt costs only itself: the file is then one made by hand."""
    try:
        lineage = msgspec.convert(member, Lineage | None)
        # Half an emoji is valid JSON, but could not be written back.
        msgspec.json.encode(lineage)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return lineage if lineage and lineage.clock else None
