"""The three-way merge of any record. It walks the record's fields, so a new field needs no line here."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_TEXT, Record
from ls_sheet.rules.changes import (
    ABSENT,
    ORDER,
    Change,
    FieldPath,
    PathStep,
    are_keyed_lists,
    changes,
    equal,
    value_at,
    values_at,
    with_value,
)
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.list_keys import entry_keys, pair_entries
from ls_sheet.storage.json.codec import R, validated
from ls_sheet.storage.json.shapes import Shape, fields_of, shape_of
from ls_sheet.storage.merge.sequences import interleaved, merge_text

# These hold a file's path, which may be as long as a text but has no lines.
_LINK_FIELDS = ("link", "acting")


class Clash(Struct, frozen=True):
    """Both sides changed one thing. The merged value has `kept`, and `other` is the alternative.

    `kept` is mine, unless I deleted what they changed. A deletion is `ABSENT`.
    """

    path: FieldPath
    kept: Any
    other: Any


_Placed = TypeVar("_Placed", Clash, Change)


class Merged(Struct, Generic[R], frozen=True):
    value: R
    clashes: tuple[Clash, ...] = ()


def merge(base: R | None, mine: R, theirs: R) -> Merged[R]:
    """Both sides' changes to `base`, as a valid record. With no base, all that either side has is new."""
    if theirs is base or theirs is mine:
        return Merged(mine)
    if mine is base:
        return Merged(theirs)
    merger = _Merger(type(mine))
    value = merger.value(ABSENT if base is None else base, mine, theirs, ())
    return made_valid(mine, theirs, value, merger.clashes)


def made_valid(mine: R, theirs: R, value: R, clashes: Sequence[Clash]) -> Merged[R]:
    """The merged `value`, in which each change that doesn't fit with the others has become a clash."""
    clashes = _without_link_ids(clashes)
    try:
        return Merged(_checked(value), tuple(clashes))
    except UserError:
        value, refused = _with_those_that_fit(mine, _without_link_ids(changes(mine, value)))
    misfits = {
        each.path: Clash(each.path, each.before, value_at(theirs, each.later_path)) for each in refused
    }
    return Merged(value, tuple(({clash.path: clash for clash in clashes} | misfits).values()))


def open_clashes(clashes: Sequence[Clash], value: Record) -> list[Clash]:
    """Those in which taking the other side would still change `value`."""

    def is_open(clash: Clash, now: Any) -> bool:
        if ORDER in clash.path or now is ABSENT or is_text(type(value), clash.path, now):
            return bool(changes(value, with_other(value, clash)))
        return bool(changes(now, clash.other))

    found = values_at(value, [clash.path for clash in clashes])
    return [clash for clash, now in zip(clashes, found, strict=True) if is_open(clash, now)]


def with_other(value: R, clash: Clash) -> R:
    """Settle a clash the other way. A text keeps the lines that were edited since, and a tally its moves."""
    now, other = value_at(value, clash.path), clash.other
    if is_text(type(value), clash.path, now, clash.kept, other):
        other = merge_text(clash.kept, other, now)[0]
    elif is_tally(type(value), clash.path, now, clash.kept, other) and now != other:
        other = _within_range(type(value), clash.path, other + now - clash.kept)
    return _with_linked_value(value, clash.path, other)


def _id_path(path: FieldPath) -> FieldPath:
    return (*path[:-1], f"{path[-1]}_id")


def _is_link(path: FieldPath) -> bool:
    return len(path) == 3 and path[0] == "items" and f"{path[2]}_id" in Item.__struct_fields__


def _without_link_ids(found: Sequence[_Placed]) -> list[_Placed]:
    """A link, such as an item's container, is a name and an id. Where both differ, the name stands for the two."""
    ids = {_id_path(each.path) for each in found if _is_link(each.path)}
    return [each for each in found if each.path not in ids]


def _with_linked_value(whole: R, path: FieldPath, value: Any) -> R:
    """A link's new name drops its id, which would otherwise win."""
    whole = with_value(whole, path, value)
    return with_value(whole, _id_path(path), "") if _is_link(path) else whole


def shape_at(record: type[Record], path: FieldPath) -> Shape | None:
    """`None` under an unknown key, and for an order."""
    shape = shape_of(record)
    for step in path:
        if step is ORDER:
            return None
        if shape.kind in (tuple, dict):
            shape = shape.parts[-1]
        elif (
            isinstance(shape.kind, type) and issubclass(shape.kind, Record) and step in fields_of(shape.kind)
        ):
            shape = fields_of(shape.kind)[str(step)].shape
        else:
            return None
    return shape


def is_tally(record: type[Record], path: FieldPath, *values: Any) -> bool:
    return all(type(value) is int for value in values) and _has_mark(shape_at(record, path), "tally")


def is_text(record: type[Record], path: FieldPath, *values: Any) -> bool:
    """Whether these values merge line by line. Names, labels and portraits don't."""
    if not all(isinstance(value, str) for value in values):
        return False
    if shape := shape_at(record, path):
        return shape.limits.max_length == MAX_TEXT and path[-1] not in _LINK_FIELDS
    return any("\n" in value for value in values)


def keeps_highest(record: type[Record], path: FieldPath) -> bool:
    return _has_mark(shape_at(record, path), "highest")


def _within_range(record: type[Record], path: FieldPath, tally: int) -> int:
    shape = shape_at(record, path)
    assert shape and shape.limits.ge is not None and shape.limits.le is not None
    return int(max(shape.limits.ge, min(shape.limits.le, tally)))


def _has_mark(shape: Shape | None, mark: str) -> bool:
    return shape is not None and mark in (shape.limits.extra or {})


def _checked(value: R) -> R:
    """Raises `UserError`. Two valid edits of one entry may not fit together, so each inner record is asked too."""

    def check(part: Any) -> None:
        if isinstance(part, Record):
            part.check()
            part = astuple(part)
        for inner in part:
            if inner and isinstance(inner, Record | tuple):
                check(inner)

    value = validated(value)
    check(astuple(value))
    return value


def _with_those_that_fit(value: R, wanted: Sequence[Change]) -> tuple[R, list[Change]]:
    """Apply as many changes as leave `value` valid, and give back the others."""
    attempt = value
    for change in wanted:
        attempt = _with_linked_value(attempt, change.path, change.after)
    try:
        return _checked(attempt), []
    except UserError:
        if len(wanted) <= 1:
            return value, list(wanted)
    value, refused = _with_those_that_fit(value, wanted[: len(wanted) // 2])
    value, also_refused = _with_those_that_fit(value, wanted[len(wanted) // 2 :])
    return value, refused + also_refused


class _Merger:
    def __init__(self, record: type[Record]) -> None:
        self._record = record
        self.clashes: list[Clash] = []

    def value(self, base: Any, mine: Any, theirs: Any, path: FieldPath) -> Any:
        if theirs is base or theirs is mine:
            return mine
        if mine is base:
            return theirs
        if mine is ABSENT or theirs is ABSENT:
            kept = theirs if mine is ABSENT else mine
            return self._clash(path, kept, ABSENT) if changes(base, kept) else ABSENT
        if isinstance(mine, Record) and type(mine) is type(theirs):
            return self._fields(base, mine, theirs, path)
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return self._members(base if isinstance(base, dict) else {}, mine, theirs, path, {})
        if are_keyed_lists(old := () if base is ABSENT else base, mine, theirs):
            return self._entries(old, mine, theirs, path)
        if equal(theirs, base) or equal(theirs, mine):
            return mine
        return theirs if equal(mine, base) else self._changed_twice(base, mine, theirs, path)

    def _changed_twice(self, base: Any, mine: Any, theirs: Any, path: FieldPath) -> Any:
        if is_tally(self._record, path, base, mine, theirs):
            return _within_range(self._record, path, mine + theirs - base)
        if keeps_highest(self._record, path):
            return max(mine, theirs)
        if is_text(self._record, path, old := "" if base is ABSENT else base, mine, theirs):
            kept, other = merge_text(old, mine, theirs)
            return kept if kept == other else self._clash(path, kept, other)
        if self._are_rows_of_a_table(path, base, mine, theirs):
            return self._rows(base, mine, theirs, path)
        return self._clash(path, mine, theirs)

    def _clash(self, path: FieldPath, kept: Any, other: Any) -> Any:
        self.clashes.append(Clash(path, kept, other))
        return kept

    def _fields(self, base: Any, mine: Record, theirs: Record, path: FieldPath) -> Record:
        values = {}
        for name in mine.__struct_fields__:
            old = getattr(base, name) if type(base) is type(mine) else ABSENT
            one, other = getattr(mine, name), getattr(theirs, name)
            if name == "id":
                # Two programs may each give an id to what had none. Either will do.
                values[name] = other if other and one in (old, "") else one
            else:
                values[name] = self.value(old, one, other, (*path, name))
        return type(mine)(**values)

    def _entries(
        self, base: Sequence[Any], mine: Sequence[Any], theirs: Sequence[Any], path: FieldPath
    ) -> Any:
        """Give each entry one key in all three lists, and merge them as dictionaries."""
        my_keys: dict[int, Hashable] = {at: ("mine", at) for at in range(len(mine))}
        their_keys: dict[int, Hashable] = {at: ("theirs", at) for at in range(len(theirs))}
        added = []
        for keys, entries in ((my_keys, mine), (their_keys, theirs)):
            origins = pair_entries(entries, base)
            keys.update(origins)
            added.append([at for at in keys if at not in origins])
        twins = pair_entries([theirs[at] for at in added[1]], [mine[at] for at in added[0]])
        their_keys |= {added[1][their]: my_keys[added[0][my]] for their, my in twins.items()}
        steps: dict[Hashable, PathStep] = {}
        for keys, entries in ((their_keys, theirs), (my_keys, mine)):
            steps |= zip(keys.values(), entry_keys(entries), strict=True)
        one = dict(zip(my_keys.values(), mine, strict=True))
        other = dict(zip(their_keys.values(), theirs, strict=True))
        merged = self._members(dict(enumerate(base)), one, other, path, steps).values()
        return list(merged) if isinstance(mine, list) else tuple(merged)

    def _members(
        self,
        base: dict[Any, Any],
        mine: dict[Any, Any],
        theirs: dict[Any, Any],
        path: FieldPath,
        steps: Mapping[Hashable, PathStep],
    ) -> dict[Any, Any]:
        old, one, other = (
            [key for key in side if key in base and key in mine and key in theirs]
            for side in (base, mine, theirs)
        )
        if old != one != other != old:
            orders = [tuple(steps.get(key, key) for key in order) for order in (one, other)]
            self._clash((*path, ORDER), *orders)
        order = interleaved(list(theirs), mine) if old == one != other else interleaved(list(mine), theirs)
        merged = {}
        for key in order:
            sides = base.get(key, ABSENT), mine.get(key, ABSENT), theirs.get(key, ABSENT)
            if (value := self.value(*sides, (*path, steps.get(key, key)))) is not ABSENT:
                merged[key] = value
        return merged

    def _are_rows_of_a_table(self, path: FieldPath, *values: Any) -> bool:
        """Bands, limits and tiers merge row by row. A scene's rounds, which have no limit, follow from each other."""
        shape = shape_at(self._record, path)
        return (
            (shape is None or shape.limits.max_length is not None)
            and all(isinstance(value, tuple | list) for value in values)
            and len(set(map(len, values))) == 1
        )

    def _rows(self, base: Any, mine: Any, theirs: Any, path: FieldPath) -> Any:
        inner = _Merger(self._record)
        rows = list(zip(base, mine, theirs, strict=True))
        kept = type(mine)(inner.value(old, one, other, (*path, "")) for old, one, other in rows)
        if not inner.clashes:
            return kept
        return self._clash(path, kept, type(mine)(inner.value(old, b, a, (*path, "")) for old, a, b in rows))
