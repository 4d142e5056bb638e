"""Records to and from JSON values.

msgspec checks each value against its annotation. This module walks the tree around it, because
msgspec alone stops at the first error, words it in English and drops unknown keys.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, TypeVar

import msgspec

from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.records import Record
from ls_sheet.storage.json.lenient_json import child_path, given_twice
from ls_sheet.storage.json.shapes import Shape, fields_of, shape_of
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
        for name, field in fields_of(type(value)).items():
            member = getattr(value, name)
            is_left_out = member == field.default and (
                terse or name in value.added_keys or (nested and member in (None, ()))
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


def decode(record: type[R], data: Any, defaults: R | None = None) -> tuple[R, list[Message]]:
    """The record and any warnings, or a `UserError` with every problem. `defaults` fills in missing keys."""
    reader = _Reader()
    value = reader.record(shape_of(record), data, "", defaults)
    if reader.problems:
        raise UserError(*reader.problems, *reader.warnings)
    return value, reader.warnings


def validated(value: R) -> R:
    """Refuse an edit that a later read of the file would refuse."""
    try:
        msgspec.convert(msgspec.to_builtins(value), type(value))
    except (msgspec.ValidationError, UnicodeError):
        return decode(type(value), encode(value))[0]
    value.check()
    return value


@lru_cache(maxsize=256)
def keyword(key: str) -> str:
    key = key.strip()
    return key if len(key) > _LONGEST_KEYWORD else fold(key).replace(" ", "_").replace("-", "_")


def kept_as_it_is(match: str) -> Message:
    return msg("This key is kept as it is. Did you mean “{match}”?", match=match)


class _Reader:
    def __init__(self) -> None:
        self.problems: list[Message] = []
        self.warnings: list[Message] = []
        self._spelling_checks = 0

    def value(self, shape: Shape, data: Any, path: str) -> Any:
        if shape.kind is tuple:
            return self._items(shape, data, path)
        if shape.kind is dict:
            return self._mapping(shape, data, path)
        if shape.kind in (int, float, str, bool, Literal):
            try:
                return msgspec.convert(_tidied(shape, data), shape.annotation)
            except msgspec.ValidationError:
                return self._refuse(shape, data, path)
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
            if name in shape.kind.added_keys:
                if not self._read_added(values, name, fields[name].shape, member, child_path(path, key)):
                    unknown[key] = member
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

    def _read_added(self, values: dict[str, Any], name: str, shape: Shape, data: Any, path: str) -> bool:
        """Put an added key into `values` if it has our shape, or else warn that it was not understood."""
        if data is None:
            return True
        trial = _Reader()
        trial._spelling_checks = self._spelling_checks
        with suppress(UserError):
            value = trial.value(shape, data, path)
        self._spelling_checks = trial._spelling_checks
        if name in values:
            trial.problems.append(given_twice("", name))
        if trial.problems:
            if len(self.warnings) < _MAX_WARNINGS:
                warning = msg(
                    "{problem} “{key}” is kept as it is, and not used.", problem=trial.problems[0], key=name
                )
                self.warnings.append(warning)
            return False
        values[name] = value
        self.warnings += trial.warnings
        return True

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
