"""Where a text has changed, so that a field can follow it and keep its cursor on the same word.

Positions count UTF-16 units, as Qt does.
"""

from os.path import commonprefix
from typing import NamedTuple


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def replacements(old: str, new: str) -> list[Replacement]:
    """What turns `old` into `new`, in order. Positions are those of `old`."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    if len(before) < 2 or len(after) < 2:
        return [_trimmed(0, old, new)]
    from difflib import SequenceMatcher

    found, start = [], 0
    for tag, first, last, new_first, new_last in SequenceMatcher(None, before, after).get_opcodes():
        gone = "".join(before[first:last])
        if tag != "equal":
            found.append(_trimmed(start, gone, "".join(after[new_first:new_last])))
        start += units(gone)
    return found


def moved_position(position: int, changes: list[Replacement]) -> int:
    """Where `position` is after `changes`. Text that arrives right at it goes after it."""
    shift = 0
    for start, end, text in changes:
        if start < position:
            shift += units(text) - (min(end, position) - start)
    return position + shift


def _trimmed(start: int, old: str, new: str) -> Replacement:
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    return Replacement(
        start + units(old[:head]), start + units(old[: len(old) - tail]), new[head : len(new) - tail]
    )


def shared_start(first: str, second: str) -> int:
    """How many characters the two texts begin with alike."""
    return len(commonprefix((first, second)))  # noqa: RUF071 (these are no paths)


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
