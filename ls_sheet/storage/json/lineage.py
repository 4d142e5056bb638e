"""What a saved file says it was made from: whose saves it includes, and what the latest ones changed.

It holds no old text. A changed field is named only by a mark, which is a checksum of its path.
"""

import zlib
from collections.abc import Iterable, Set
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ls_sheet.records import MAX_AMOUNT, Label

LINEAGE_KEY = "ls-sheet-lineage"
MAX_SAVES = 32
MAX_MARKS = 300
# Past this many writers, those who have been silent for half a year leave the clock.
USUAL_WRITERS = 16
MAX_WRITERS = 200
_SILENCE_MS = 180 * 24 * 3600 * 1000
# Starts the name of a writer that keeps no lineage: a text editor, a script or the first release.
BY_HAND = "~"

_LINE_START = f',\n  "{LINEAGE_KEY}": '.encode()
_FILE_END = b"\n}\n"

# A save's number is its time in milliseconds, raised if need be above the writer's previous one.
Number = Annotated[int, Meta(ge=0, le=2**53)]
Clock = Annotated[dict[Label, Number], Meta(max_length=2 * MAX_WRITERS)]


class Move(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A tally's move. With `repeats`, the name of a save that made the same move, it doesn't count."""

    mark: Label
    by: Annotated[int, Meta(ge=-2 * MAX_AMOUNT, le=2 * MAX_AMOUNT)]
    repeats: Label = ""


class Save(Struct, frozen=True, array_like=True, omit_defaults=True):
    writer: Label
    number: Number
    # With spaces between them.
    marks: Annotated[str, Meta(max_length=10 * MAX_MARKS)] = ""
    moves: Annotated[tuple[Move, ...], Meta(max_length=MAX_MARKS)] = ()
    who: Label = ""
    why: Label = ""

    @property
    def name(self) -> str:
        return f"{self.writer}:{self.number}"


class Lineage(Struct, frozen=True, omit_defaults=True):
    # The checksum of the content as it was saved. Other content means a later edit by hand.
    digest: Label = ""
    # Each writer's latest save that this version includes.
    clock: Clock = {}
    # Each writer's latest save that is included, but no longer among `saves`.
    forgotten: Clock = {}
    # Every save up to this number counts as included, whoever made it.
    floor: Number = 0
    # The writer, when this very version was made by hand.
    hand: Label = ""
    saves: Annotated[tuple[Save, ...], Meta(max_length=MAX_SAVES)] = ()

    def latest(self, writer: str) -> int:
        return max(self.clock.get(writer, 0), self.floor)

    def covers(self, other: "Lineage") -> bool:
        return self.floor >= other.floor and all(self.latest(w) >= n for w, n in other.clock.items())

    def is_related_to(self, other: "Lineage") -> bool:
        return bool(self.floor or other.floor or self.clock.keys() & other.clock.keys())

    def unseen_by(self, other: "Lineage") -> list[Save]:
        return [save for save in self.saves if save.number > other.latest(save.writer)]

    def explains_all_to(self, other: "Lineage") -> bool:
        """Whether `saves` lists all that this version has and `other` lacks."""
        return self.floor <= other.floor and all(other.latest(w) >= n for w, n in self.forgotten.items())

    @property
    def is_all_by_hand(self) -> bool:
        return all(writer.startswith(BY_HAND) for writer in self.clock)

    def then(self, save: Save, outdated: Set[str]) -> "Lineage":
        """After one more save. Earlier saves give up the `outdated` marks, so steady typing takes no room."""
        earlier = (
            replace(each, marks=" ".join(mark for mark in each.marks.split() if mark not in outdated))
            for each in self.saves
        )
        clock = self.clock | {save.writer: save.number}
        saves = tuple(each for each in (*earlier, save) if each.marks or each.moves)
        return _bounded(Lineage("", clock, self.forgotten, self.floor, "", saves), save.number)

    def then_by_hand(self, writer: str, number: int) -> "Lineage":
        """After an edit of which nothing is known but its result."""
        edit = {writer: number}
        return _bounded(Lineage("", self.clock | edit, self.forgotten | edit, self.floor, writer, self.saves))

    def joined(self, other: "Lineage", saves: Iterable[Save]) -> "Lineage":
        floor = max(self.floor, other.floor)
        clock, forgotten = (
            {writer: number for writer, number in sorted((*one.items(), *two.items())) if number > floor}
            for one, two in ((self.clock, other.clock), (self.forgotten, other.forgotten))
        )
        ordered = tuple(sorted(saves, key=lambda save: (save.number, save.writer)))
        return _bounded(Lineage("", clock, forgotten, floor, "", ordered))


def _bounded(lineage: Lineage, now: int = 0) -> Lineage:
    saves, forgotten, floor = list(lineage.saves), dict(lineage.forgotten), lineage.floor
    weights = [len(save.marks.split()) + len(save.moves) for save in saves]
    while len(saves) > MAX_SAVES or sum(weights) > MAX_MARKS:
        oldest, _ = saves.pop(0), weights.pop(0)
        forgotten[oldest.writer] = max(oldest.number, forgotten.get(oldest.writer, 0))
    for rank, number in enumerate(sorted(lineage.clock.values(), reverse=True)):
        if rank >= MAX_WRITERS or (rank >= USUAL_WRITERS and number < now - _SILENCE_MS):
            floor = max(floor, number)
    clock, forgotten = ({w: n for w, n in each.items() if n > floor} for each in (lineage.clock, forgotten))
    return replace(lineage, clock=clock, forgotten=forgotten, floor=floor, saves=tuple(saves))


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
    line = msgspec.json.encode(replace(lineage, digest=checksum(content)))
    return content.removesuffix(_FILE_END) + _LINE_START + line + _FILE_END


def read_lineage(member: Any) -> Lineage | None:
    """A lineage that is missing or spoilt costs only itself: the file is then one made by hand."""
    try:
        lineage = msgspec.convert(member, Lineage | None)
        # Half an emoji is valid JSON, but could not be written back.
        msgspec.json.encode(lineage)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return lineage
