"""Marks: the short names by which a lineage says what a save changed, without quoting the file."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ls_sheet.records import Record
from ls_sheet.rules.changes import ABSENT, FieldPath, PathStep, are_keyed_lists, changes
from ls_sheet.rules.sheet.list_keys import EntryKey, entry_keys
from ls_sheet.storage.json.lineage import Move, checksum
from ls_sheet.storage.merge.merge import is_tally, is_text
from ls_sheet.storage.merge.sequences import lines_of, numbered

# A path's own mark says that its whole value was set. This detail says that a part of it changed.
INSIDE = "*"
# A longer paste counts as setting the whole text.
_MOST_LINES = 40


def _spellings(step: PathStep) -> tuple[str, ...]:
    if not isinstance(step, EntryKey):
        return (str(step),)
    by_name = f"{step.name}/{step.occurrence}"
    return (f"#{step.id}", by_name) if step.id else (by_name,)


def _mark(steps: tuple[str, ...], detail: object) -> str:
    return checksum(ascii((steps, detail)).encode())


def mark_of(path: FieldPath, detail: object = "") -> str:
    return _mark(tuple(_spellings(step)[0] for step in path), detail)


def possible_marks(*paths: FieldPath, detail: object = "") -> set[str]:
    """All that one place may have been marked as, since its entries may have had no id at the time."""
    return {_mark(steps, detail) for path in paths for steps in product(*map(_spellings, path))}


def replaced(value: Any) -> tuple[str]:
    """The detail that says which value was replaced. It is too short to tell what that was."""
    return (checksum(ascii(value).encode())[:3],)


def describe_save(before: Record, after: Record) -> tuple[set[str], list[Move], set[str]]:
    """A save's marks and moves, and the marks of the lines that it removed."""
    marks: set[str] = set()
    moves = []
    removed: set[str] = set()
    for change in changes(before, after):
        path, values = change.later_path, (change.before, change.after)
        marks.update(mark_of(path[:length], INSIDE) for length in _removable_parents(path))
        if is_tally(type(after), path, *values):
            moves.append(Move(mark_of(path), change.after - change.before))
        elif is_text(type(after), path, *values):
            old, new = (set(numbered(lines_of(text))) for text in values)
            removed.update(mark_of(path, line) for line in old - new)
            details = ("",) if len(new - old) > _MOST_LINES else new - old
            marks.update(mark_of(path, detail) for detail in (INSIDE, *details))
        else:
            marks.add(mark_of(path))
            if change.before is not ABSENT:
                marks.add(mark_of(path, replaced(change.before)))
    return marks, moves, removed


def _removable_parents(path: FieldPath) -> Iterator[int]:
    """The lengths of the paths above `path` that someone else could be deleting."""
    for length in range(1, len(path)):
        if isinstance(path[length - 1], EntryKey) or "unknown" in path[: length - 1]:
            yield length


def tally_paths(whole: Record) -> dict[str, FieldPath]:
    """The path of each tally of a record, by every mark that it may have."""

    def numbers(value: Any, path: FieldPath) -> Iterator[FieldPath]:
        if isinstance(value, Record):
            for name in value.__struct_fields__:
                yield from numbers(getattr(value, name), (*path, name))
        elif are_keyed_lists(value):
            for key, entry in zip(entry_keys(value), value, strict=True):
                yield from numbers(entry, (*path, key))
        elif type(value) is int and is_tally(type(whole), path):
            yield path

    return {mark: path for path in numbers(whole, ()) for mark in possible_marks(path)}
