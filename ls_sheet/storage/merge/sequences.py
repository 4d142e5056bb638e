"""Three-way merges of an order, and of the lines of a text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import merge
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)

_ALIKE = 0.5
# Finding which new line is which old one takes their product in comparisons.
_MOST_COMPARISONS = 2500


def interleaved(first: Sequence[K], second: Iterable[K], rank: Callable[[K], Any] = lambda _: 0) -> list[K]:
    """`first`, with each key that only `second` has after the shared key that it follows there.

    Where both have keys of their own in one place, the higher `rank` comes first, or else `first`.
    """
    known = set(first)
    shared: set[K] = set()
    following: defaultdict[K | None, list[K]] = defaultdict(list)
    anchor = None
    for key in second:
        if key in known:
            anchor = key
            shared.add(key)
        else:
            following[anchor].append(key)
    merged: list[K] = []
    own: list[K] = []
    waiting = following[None]
    for key in first:
        if key in shared:
            merged += (*(merge(own, waiting, key=rank, reverse=True) if waiting else own), key)
            own, waiting = [], following[key]
        else:
            own.append(key)
    return [*merged, *merge(own, waiting, key=rank, reverse=True)]


def numbered(lines: Iterable[str]) -> list[tuple[str, int]]:
    """Each line with the count of its earlier copies, which makes it unique."""
    earlier: dict[str, int] = {}
    found = []
    for line in lines:
        count = earlier[line] = earlier.get(line, -1) + 1
        found.append((line, count))
    return found


def lines_of(text: str) -> list[str]:
    return text.split("\n") if text else []


def merge_text(base: str, mine: str, theirs: str) -> tuple[str, str]:
    """The merged text twice: as it is with mine at each clash, and with theirs. They are equal without one."""
    old, my_lines, their_lines = lines_of(base), lines_of(mine), lines_of(theirs)
    (my_edits, my_inserts), (their_edits, their_inserts) = (
        line_edits(old, my_lines),
        line_edits(old, their_lines),
    )
    rows: list[tuple[str | None, str | None]] = []
    for index in range(len(old) + 1):
        inserted = interleaved(numbered(my_inserts.get(index, ())), numbered(their_inserts.get(index, ())))
        rows += [(line, line) for line, _ in inserted]
        if index < len(old):
            one = my_edits.get(index, their_edits.get(index, old[index]))
            other = their_edits.get(index, one)
            # A line that one side deleted and the other changed is kept.
            rows.append((other, one) if one is None else (one, other))
    counts = [Counter(lines) for lines in (old, my_lines, their_lines)]
    kept, offered = (_without_echoes((row[side] for row in rows), *counts) for side in (0, 1))
    return "\n".join(kept), "\n".join(offered)


def _without_echoes(
    lines: Iterable[str | None], base: Counter[str], mine: Counter[str], theirs: Counter[str]
) -> list[str]:
    """A move reads as a deletion and an insertion. It must not double a line, or bring a deleted one back."""
    room = {
        line: min(mine[line], theirs[line])
        for line, count in base.items()
        if line.strip() and count == 1 and max(mine[line], theirs[line]) == 1
    }
    kept = []
    for line in lines:
        if line is not None and room.get(line, 1):
            kept.append(line)
            if line in room:
                room[line] = 0
    return kept


def line_edits(old: list[str], new: list[str]) -> tuple[dict[int, str | None], dict[int, list[str]]]:
    """What became of each changed line (`None` if deleted), and the lines inserted before each position."""
    from difflib import SequenceMatcher

    edits: dict[int, str | None] = {}
    inserts: defaultdict[int, list[str]] = defaultdict(list)
    old_lines, new_lines = set(old), set(new)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            continue
        edits |= dict.fromkeys(range(start, end))
        # Blank lines and moved lines are never rewritten ones.
        gone = {at: old[at] for at in range(start, end) if old[at].strip() and old[at] not in new_lines}
        come = {
            at: new[at] for at in range(new_start, new_end) if new[at].strip() and new[at] not in old_lines
        }
        origins = _rewritten(gone, come)
        position = start if origins else end
        for at in range(new_start, new_end):
            if at in origins:
                edits[origins[at]] = new[at]
                position = origins[at] + 1
            else:
                inserts[position].append(new[at])
    return edits, inserts


def _rewritten(gone: dict[int, str], come: dict[int, str]) -> dict[int, int]:
    """New position → old position, for lines that replace one another: by likeness, or else in order."""
    from difflib import SequenceMatcher

    origins: dict[int, int] = {}
    if len(gone) != len(come) and len(gone) * len(come) <= _MOST_COMPARISONS:
        likenesses = [
            (SequenceMatcher(None, line[:200], other[:200]).ratio(), at, origin)
            for origin, line in gone.items()
            for at, other in come.items()
        ]
        for likeness, at, origin in sorted(likenesses, key=lambda each: -each[0]):
            if likeness >= _ALIKE and all((at - a) * (origin - o) > 0 for a, o in origins.items()):
                origins[at] = origin
    return origins or dict(zip(come, gone, strict=False))
