"""Records to and from JSON values.

msgspec checks each value against its annotation. This module walks the tree around it, because
msgspec alone stops at the first error, words it in English and drops unknown keys.
"""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, TypeVar

import msgspec

from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.records import Record
from ls_sheet.storage.json.lenient_json import child_path, given_twice
from ls_sheet.storage.json.shapes import FieldShape, Shape, fields_of, shape_of
from ls_sheet.text import compose, fold, near_match, shorten, switch, tidy_name, whole_number

R = TypeVar("R", bound=Record)

_MAX_PROBLEMS = 20
_MAX_WARNINGS = 100
_MAX_SPELLING_CHECKS = 100
_LONGEST_KEYWORD = 40
_EXACT_FLOATS = 2**53
# A letter with its accents apart takes this many characters at most, so longer text cannot shrink to fit.
_MOST_PER_LETTER = 3
_KEPT = "_kept"
_PLAIN = frozenset((str, int, bool))
_DECIMAL = r"[0-9]{0,18}[.,]?[0-9]{1,18}"
_HALF_LETTER = re.compile("[\ud800-\udfff]")


def encode(value: Any, *, terse: bool = False, nested: bool = False) -> Any:
    """`terse` leaves out every default. Otherwise unused added keys, inner nulls and empty lists go."""
    if isinstance(value, Record):
        members = {}
        kept = set(map(keyword, value.unknown)) if value.unknown else ()
        for name, field in fields_of(type(value)).items():
            member = getattr(value, name)
            is_left_out = member == field.default and (
                terse or name in value.added_keys or name in kept or (nested and member in (None, ()))
            )
            if not is_left_out:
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


def _with_unknown(members: dict[str, Any], unknown: dict[str, Any]) -> dict[str, Any]:
    """A kept value stays under its own key until our field needs that key. It then moves to `KEY_kept`."""
    whole = dict(members)
    for key, member in unknown.items():
        if keyword(key) in members:
            key += _KEPT
            while key in unknown or key in whole:
                key += _KEPT
        whole[key] = member
    return whole


def decode(
    record: type[R], data: Any, defaults: R | None = None, *, strict: bool = False
) -> tuple[R, list[Message]]:
    """The record and any warnings, or a `UserError` with every problem. `defaults` fills in missing keys.

    A bad value in or under an added key is kept in `unknown`, with a warning. If `strict`, it is a problem.
    """
    reader = _Reader(strict=strict)
    value = reader.record(shape_of(record), data, "", defaults)
    if reader.problems:
        raise UserError(*reader.problems, *reader.warnings)
    return value, reader.warnings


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


@lru_cache(maxsize=256)
def keyword(key: str) -> str:
    key = key.strip()
    return key if len(key) > _LONGEST_KEYWORD else fold(key).replace(" ", "_").replace("-", "_")


def kept_as_it_is(match: str) -> Message:
    return msg("This key is kept as it is. Did you mean “{match}”?", match=match)


class _Reader:
    def __init__(self, *, strict: bool) -> None:
        self._strict, self._is_trial = strict, False
        self.problems: list[Message] = []
        self.warnings: list[Message] = []
        self._spelling_checks = 0

    def value(self, shape: Shape, data: Any, path: str) -> Any:
        if shape.box:
            try:
                return msgspec.convert((_tidied(shape, data),), shape.box).value
            except msgspec.ValidationError:
                return self._refuse(shape, data, path)
        if shape.kind is tuple:
            return self._items(shape, data, path)
        if shape.kind is dict:
            return self._mapping(shape, data, path)
        return self.record(shape, data, path)

    def record(self, shape: Shape, data: Any, path: str, defaults: Record | None = None) -> Any:
        if not isinstance(data, dict):
            return self._refuse(shape, data, path)
        fields, problems_before = fields_of(shape.kind), len(self.problems)
        values: dict[str, Any] = {}
        unknown, seen = {}, set()
        for key, member in data.items():
            name = key if key in fields else keyword(key)
            if name not in fields:
                unknown[key] = member
                self._check_spelling(key, fields, path)
                continue
            if not self._strict and (self._is_trial or name in shape.kind.added_keys):
                place = child_path(path, key)
                if name in values:
                    self._warn_unused(given_twice(path, name))
                    unknown[key] = member
                elif member is not None:
                    value, unused = self._salvage(fields[name], member, place)
                    if value is not None:
                        values[name] = value
                    if unused is not None:
                        unknown[key] = unused
            elif name in seen:
                self._report(given_twice(path, name))
            elif member is not None:
                values[name] = self.value(fields[name].shape, member, child_path(path, name))
            seen.add(name)
        for name, field in fields.items():
            if name not in values and defaults:
                values[name] = getattr(defaults, name)
            elif name not in values and field.required:
                problem = msg("This key is missing: expected {expected}.", expected=field.shape.expected())
                self._report(located(child_path(path, name), problem))
        if len(self.problems) > problems_before:
            return None
        record = shape.kind(**values, unknown=unknown)
        try:
            record.check()
        except UserError as error:
            for problem in error.problems:
                self._report(located(path, problem) if path else problem)
        return record

    def _salvage(self, field: FieldShape, data: Any, path: str) -> tuple[Any, Any]:
        """What can be read of a field, and the JSON that is left over. Either may be `None`."""
        shape = field.shape
        value, problem = self._try(shape, data, path)
        if problem is None:
            return value, None
        if field.required:
            self._report(problem)
            return None, None
        if not _has_separate_entries(shape, data):
            self._warn_unused(problem)
            return None, data
        is_list = isinstance(data, list)
        good: dict[Any, Any] = {}
        bad = {}
        for key, member in enumerate(data) if is_list else data.items():
            part = (
                (shape.parts[0], member, child_path(path, key)) if is_list else (shape, {key: member}, path)
            )
            entry, entry_problem = self._try(*part)
            if entry_problem is None and not is_list and entry.keys() & good.keys():
                entry_problem = given_twice(path, str(key))
            if entry_problem is None:
                good |= {key: entry} if is_list else entry
            else:
                self._warn_unused(entry_problem)
                bad[key] = member
        if not bad:
            # The entries don't fit together.
            self._warn_unused(problem)
            return None, data
        return (tuple(good.values()) or None, list(bad.values())) if is_list else (good or None, bad)

    def _try(self, shape: Shape, data: Any, path: str) -> tuple[Any, Message | None]:
        """A value, or else its first problem, which is not reported."""
        problems, warnings, was_trial = self.problems, self.warnings, self._is_trial
        self.problems, self.warnings, self._is_trial = [], [], True
        try:
            value = self.value(shape, data, path)
        except UserError:
            value = None
        problem = self.problems[0] if self.problems else None
        if self.warnings and problem is None:
            warnings += self.warnings[: max(0, _MAX_WARNINGS - len(warnings))]
        self.problems, self.warnings, self._is_trial = problems, warnings, was_trial
        return (value if problem is None else None), problem

    def _warn_unused(self, problem: Message) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(msg("{problem} This is kept as it is, and not used.", problem=problem))

    def _items(self, shape: Shape, data: Any, path: str) -> Any:
        if not isinstance(data, list) or not _length_fits(shape, data):
            return self._refuse(shape, data, path)
        return tuple(
            self.value(shape.parts[0], item, child_path(path, index)) for index, item in enumerate(data)
        )

    def _mapping(self, shape: Shape, data: Any, path: str) -> Any:
        if not isinstance(data, dict) or not _length_fits(shape, data):
            return self._refuse(shape, data, path)
        keywords = (shape.limits.extra or {}).get("keywords", ())
        members, seen = {}, set()
        for key, member in data.items():
            name = self.value(shape.parts[0], key, child_path(path, key))
            if name is None:
                continue
            if keywords and keyword(name) in keywords:
                name = keyword(name)
            elif keywords:
                self._check_spelling(name, keywords, path, likeness=0.85)
            if name.casefold() in seen:
                self._report(given_twice(path, name))
            seen.add(name.casefold())
            if member is not None:
                members[name] = self.value(shape.parts[1], member, child_path(path, name))
        return members

    def _check_spelling(self, key: str, known: Iterable[str], path: str, likeness: float = 0.75) -> None:
        if key.endswith(_KEPT):
            return
        self._spelling_checks += 1
        if self._spelling_checks <= _MAX_SPELLING_CHECKS and (match := near_match(key, known, likeness)):
            self.warnings.append(located(child_path(path, key), kept_as_it_is(match)))

    def _refuse(self, shape: Shape, data: Any, path: str) -> Any:
        problem = msg("Expected {expected}, not {found}.", expected=shape.expected(), found=_describe(data))
        self._report(located(path, problem) if path else problem)

    def _report(self, problem: Message) -> None:
        self.problems.append(problem)
        if len(self.problems) >= _MAX_PROBLEMS:
            raise UserError(*self.problems, msg("There may be more problems after these."))


def _has_separate_entries(shape: Shape, data: Any) -> bool:
    """Whether the others keep their meaning without one entry, unlike the rows of a table of bands."""
    if shape.kind is not tuple:
        return shape.kind is dict and isinstance(data, dict) and _length_fits(shape, data)
    return isinstance(data, list) and not shape.limits.min_length and _length_fits(shape, data)


def _length_fits(shape: Shape, data: list[Any] | dict[str, Any]) -> bool:
    return (shape.limits.min_length or 0) <= len(data) <= (shape.limits.max_length or len(data))


def _tidied(shape: Shape, data: Any) -> Any:
    """The clean spelling of a value that has only one reading. Anything else is left to be refused."""
    if isinstance(data, str):
        if shape.kind is str:
            if len(data) > _MOST_PER_LETTER * (shape.limits.max_length or len(data)):
                return data
            # Chats cut emoji in half, and half of one cannot be written back as UTF-8.
            text = _HALF_LETTER.sub("\ufffd", data)
            return tidy_name(text) if shape.limits.min_length else compose(text)
        if shape.kind is Literal:
            return keyword(_HALF_LETTER.sub("", data))
        if shape.kind is float:
            return float(data.replace(",", ".")) if re.fullmatch(_DECIMAL, data.strip()) else data
        return whole_number(data) if shape.kind is int else switch(data)
    if shape.kind is int and isinstance(data, float) and data.is_integer() and abs(data) < _EXACT_FLOATS:
        return int(data)
    if shape.kind is bool and data in (0, 1):
        return bool(data)
    if shape.kind is str and type(data) is int:
        return str(data)
    if isinstance(data, bool | float) and "input" in (shape.limits.extra or {}):
        return json.dumps(data)
    return data


def _describe(data: Any) -> Message | str:
    if isinstance(data, list):
        return msg("a list of length {count}", count=len(data))
    if isinstance(data, dict):
        return msg("braces with a key count of {count}", count=len(data))
    return msg("“{text}”", text=shorten(data)) if isinstance(data, str) else shorten(json.dumps(data))
