"""Records to and from JSON values."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from ls_sheet.messages import Message, UserError
from ls_sheet.records import Record
from ls_sheet.storage.json.reading import KEPT, Reader, Trial
from ls_sheet.storage.json.reading import keyword as keyword
from ls_sheet.storage.json.shapes import fields_of, shape_of

R = TypeVar("R", bound=Record)

_PLAIN = frozenset((str, int, bool))


def encode(value: Any, *, terse: bool = False, nested: bool = False) -> Any:
    """`terse` leaves out every default. Otherwise unused added keys, inner nulls and empty lists go."""
    if isinstance(value, Record):
        members = {}
        kept = set(map(keyword, value.unknown)) if value.unknown else ()
        for name, default, is_optional in _written_fields(type(value), terse, nested):
            member = getattr(value, name)
            if not (is_optional or name in kept) or member != default:
                members[name] = member if type(member) in _PLAIN else encode(member, terse=terse, nested=True)
        return _with_unknown(members, value.unknown) if value.unknown else members
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, tuple):
        # A roll can have 200,000 faces, which is too many for a call each.
        if value and isinstance(value[0], int):
            return list(value)
        return [encode(item, terse=terse, nested=True) for item in value]
    if isinstance(value, dict):
        return {key: encode(item, terse=terse, nested=True) for key, item in value.items()}
    return value


@cache
def _written_fields(record: type[Record], terse: bool, nested: bool) -> list[tuple[str, Any, bool]]:
    """Each field's name and default, and whether it is left out while it has that default."""
    return [
        (name, field.default, terse or name in record.added_keys or (nested and field.default in (None, ())))
        for name, field in fields_of(record).items()
    ]


def _with_unknown(members: dict[str, Any], unknown: dict[str, Any]) -> dict[str, Any]:
    """A kept value stays under its own key until our field needs that key. It then moves to `KEY_kept`."""
    whole = dict(members)
    for key, member in unknown.items():
        if keyword(key) in members:
            key += KEPT
            while key in unknown or key in whole:
                key += KEPT
        whole[key] = member
    return whole


def decode(
    record: type[R], data: Any, defaults: R | None = None, *, strict: bool = False
) -> tuple[R, list[Message]]:
    """The record and any warnings, or a `UserError` with every problem. `defaults` fills in missing keys.

    A bad value in or under a lenient key is kept in `unknown`, with a warning. If `strict`, it is a problem.
    """
    warnings: list[Message] = []
    reader = Reader(warnings, None if strict else Trial(warnings))
    value = reader.record(shape_of(record), data, None, defaults)
    if reader.problems:
        raise UserError(*reader.problems, *warnings)
    return value, warnings


def validated(value: R) -> R:
    """Refuse an edit that a later read of the file would refuse."""
    try:
        msgspec.convert(msgspec.to_builtins(value), type(value))
    except (msgspec.ValidationError, UnicodeError):
        decode(type(value), encode(_without_unknown(value)), strict=True)
        return decode(type(value), encode(value))[0]
    value.check()
    return value


def _without_unknown(value: Any) -> Any:
    if isinstance(value, Record):
        parts = {name: _without_unknown(getattr(value, name)) for name in fields_of(type(value))}
        return type(value)(**parts)
    return tuple(map(_without_unknown, value)) if isinstance(value, tuple) else value
