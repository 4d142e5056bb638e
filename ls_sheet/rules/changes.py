"""What differs between two versions of any record, and the paths that lead to each difference."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import reduce
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.records import Record
from ls_sheet.rules.sheet.list_keys import EntryKey, entry_keys, have_keys, pair_entries, position_of

T = TypeVar("T")


class Special(Enum):
    # The value of an entry or a key that a version doesn't have.
    ABSENT = 0
    # The last step of a path to the order of a list or a dictionary. Its value is a tuple of steps.
    ORDER = 1


ABSENT = Special.ABSENT
ORDER = Special.ORDER
# A field's name, a dictionary's key, an entry of a list, or `ORDER`.
PathStep = str | EntryKey | Special
FieldPath = tuple[PathStep, ...]


class Change(Struct, frozen=True):
    """One difference between two versions.

    `path` names entries as the first version does, and `later_path` as the second does.
    """

    path: FieldPath
    before: Any
    after: Any
    later_path: FieldPath


def equal(first: Any, second: Any) -> bool:
    """Python's `==`, except that JSON's `true` is not its `1`."""
    return first is second or (first == second and isinstance(first, bool) == isinstance(second, bool))


def are_keyed_lists(*values: Any) -> bool:
    return all(isinstance(value, tuple | list) for value in values) and have_keys(*values)


def changes(first: Any, second: Any) -> list[Change]:
    """Every smallest difference. Being given an id is none."""
    return list(_changes(first, second, (), ()))


def _changes(first: Any, second: Any, path: FieldPath, later: FieldPath) -> Iterator[Change]:
    if first is second:
        return
    if isinstance(first, Record) and type(first) is type(second):
        for name in first.__struct_fields__:
            one, other = getattr(first, name), getattr(second, name)
            if one is not other and (name != "id" or (one and other)):
                yield from _changes(one, other, (*path, name), (*later, name))
    elif isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from _changes(first.get(key, ABSENT), second.get(key, ABSENT), (*path, key), (*later, key))
        before, after = tuple(filter(second.__contains__, first)), tuple(filter(first.__contains__, second))
        if before != after:
            yield Change((*path, ORDER), before, after, (*later, ORDER))
    elif are_keyed_lists(first, second):
        yield from _list_changes(first, second, path, later)
    elif not equal(first, second):
        yield Change(path, first, second, later)


def _list_changes(
    first: Sequence[Any], second: Sequence[Any], path: FieldPath, later: FieldPath
) -> Iterator[Change]:
    pairs, old, new = pair_entries(first, second), entry_keys(first), entry_keys(second)
    for index, step in enumerate(old):
        if index in pairs:
            match = pairs[index]
            yield from _changes(first[index], second[match], (*path, step), (*later, new[match]))
        else:
            yield Change((*path, step), first[index], ABSENT, (*later, step))
    matched = set(pairs.values())
    for index, step in enumerate(new):
        if index not in matched:
            yield Change((*path, step), ABSENT, second[index], (*later, step))
    before, after = sorted(pairs), sorted(pairs, key=pairs.__getitem__)
    if before != after:
        orders = (tuple(old[index] for index in order) for order in (before, after))
        yield Change((*path, ORDER), next(orders), next(orders), (*later, ORDER))


def value_at(value: Any, path: FieldPath) -> Any:
    """`ABSENT` where the path leads nowhere."""
    for step in path:
        if isinstance(value, tuple | list) and step is ORDER:
            value = tuple(entry_keys(value))
        elif isinstance(value, tuple | list) and isinstance(step, EntryKey):
            index = position_of(value, step)
            value = ABSENT if index is None else value[index]
        elif isinstance(value, dict):
            value = tuple(value) if step is ORDER else value.get(step, ABSENT)
        elif isinstance(value, Record) and step in value.__struct_fields__:
            value = getattr(value, str(step))
        else:
            return ABSENT
    return value


def values_at(whole: Any, paths: Sequence[FieldPath]) -> list[Any]:
    """As `value_at` for many paths, without searching a list again for each."""
    entries: dict[int, dict[EntryKey, Any]] = {}

    def inside(value: Any, step: PathStep) -> Any:
        if isinstance(step, EntryKey) and isinstance(value, tuple | list):
            if id(value) not in entries:
                entries[id(value)] = dict(zip(entry_keys(value), value, strict=True))
            if step in entries[id(value)]:
                return entries[id(value)][step]
        return value_at(value, (step,))

    return [reduce(inside, path, whole) for path in paths]


def with_value(whole: T, path: FieldPath, value: Any) -> T:
    """A copy with `value` at `path`. `ABSENT` removes, a new entry goes last, and a dead end changes nothing."""
    changed: T = _with_value(whole, path, value)
    return changed


def _with_value(whole: Any, path: FieldPath, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if step is ORDER:
        return _reordered(whole, value)
    if isinstance(whole, tuple | list) and isinstance(step, EntryKey):
        entries, index = list(whole), position_of(whole, step)
        if index is not None:
            entries[index] = _with_value(entries[index], rest, value)
        elif not rest:
            entries.append(value)
        return type(whole)(entry for entry in entries if entry is not ABSENT)
    if isinstance(whole, dict) and isinstance(step, str) and (step in whole or not rest):
        members = whole | {step: _with_value(whole.get(step), rest, value)}
        return {key: member for key, member in members.items() if member is not ABSENT}
    if isinstance(whole, Record) and isinstance(step, str) and step in whole.__struct_fields__:
        return replace(whole, **{step: _with_value(getattr(whole, step), rest, value)})
    return whole


def _reordered(whole: Any, order: Sequence[Any]) -> Any:
    """What `order` doesn't name stays in its place."""
    if not isinstance(whole, dict | tuple | list):
        return whole
    members = list(whole.items()) if isinstance(whole, dict) else list(whole)
    places = {step: index for index, step in enumerate(value_at(whole, (ORDER,)))}
    found = (places[step] if step in places else _place_of_renamed(whole, step) for step in order)
    named = list(dict.fromkeys(index for index in found if index is not None))
    moved = dict(zip(sorted(named), named, strict=True))
    return type(whole)(members[moved.get(index, index)] for index in range(len(members)))


def _place_of_renamed(whole: Any, step: PathStep) -> int | None:
    return position_of(whole, step) if isinstance(step, EntryKey) else None
