"""JSON values read into records.

msgspec checks each value against its annotation. This module walks the tree around it, because
msgspec alone stops at the first error, words it in English and drops unknown keys.
"""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import Record
from ls_sheet.storage.json.lenient_json import Place, at, given_twice
from ls_sheet.storage.json.shapes import Shape, fields_of, required_fields
from ls_sheet.text import compose, fold, near_match, shorten, switch, tidy_name, whole_number

# Ends the key that a bad value moves to, once the program needs its own.
KEPT = "_kept"

_MAX_PROBLEMS = 20
_MAX_WARNINGS = 100
_MAX_SPELLING_CHECKS = 100
_LONGEST_KEYWORD = 40
_EXACT_FLOATS = 2**53
# A letter with its accents apart takes this many characters at most, so longer text cannot shrink to fit.
_MOST_PER_LETTER = 3
_NUMBERS = frozenset((int, float, bool))
_DECIMAL = r"[0-9]{0,18}[.,]?[0-9]{1,18}"
_HALF_LETTER = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=256)
def keyword(key: str) -> str:
    key = key.strip()
    return key if len(key) > _LONGEST_KEYWORD else fold(key).replace(" ", "_").replace("-", "_")


def kept_as_it_is(match: str) -> Message:
    return msg("This key is kept as it is. Did you mean “{match}”?", match=match)


class Reader:
    """Reads JSON values into their shapes, and gathers the problems.

    It hands a lenient field to its `trial` reader, which stops at the first problem so that the rest can be salvaged.
    """

    def __init__(self, warnings: list[Message], trial: "Trial | None") -> None:
        self.problems: list[Message] = []
        self.warnings, self._trial = warnings, trial
        self._spelling_checks = 0

    def value(self, shape: Shape, data: Any, place: Place) -> Any:
        if shape.box:
            is_small = type(data) in _NUMBERS or (type(data) is str and len(data) <= _LONGEST_KEYWORD)
            value = _common_scalar(shape, data) if is_small else _scalar(shape, data)
            return self._refuse(shape, data, place) if value is None else value
        if shape.kind is tuple:
            return self._items(shape, data, place)
        if shape.kind is dict:
            return self._mapping(shape, data, place)
        return self.record(shape, data, place)

    def record(self, shape: Shape, data: Any, place: Place, defaults: Record | None = None) -> Any:
        if not isinstance(data, dict):
            return self._refuse(shape, data, place)
        fields, trial, problems_before = fields_of(shape.kind), self._trial, len(self.problems)
        values: dict[str, Any] = {}
        unknown, seen = {}, set()
        for key, member in data.items():
            name = key if key in fields else keyword(key)
            if name not in fields:
                unknown[key] = member
                self._check_spelling(key, fields, place)
                continue
            field = fields[name]
            if trial and not field.required and (trial is self or field.is_lenient):
                if name in values:
                    trial.warn_unused(given_twice((place, name)))
                    # Under its own key, it would count at the next read if the first were left out as a default.
                    while key in data:
                        key += KEPT
                    unknown[key] = member
                elif member is not None:
                    value, unused = trial.salvage(field.shape, member, (place, key))
                    if value is not None:
                        values[name] = value
                    if unused is not None:
                        unknown[key] = unused
            elif name in seen:
                self._report(given_twice((place, name)))
            elif member is not None:
                values[name] = self.value(field.shape, member, (place, name))
            seen.add(name)
        if defaults:
            values = {name: getattr(defaults, name) for name in fields} | values
        for name in required_fields(shape.kind):
            if name not in values:
                expected = fields[name].shape.expected()
                self._report(
                    at((place, name), msg("This key is missing: expected {expected}.", expected=expected))
                )
        if len(self.problems) > problems_before:
            return None
        record = shape.kind(**values, unknown=unknown)
        try:
            record.check()
        except UserError as error:
            for problem in error.problems:
                self._report(at(place, problem))
        return record

    def _items(self, shape: Shape, data: Any, place: Place) -> Any:
        if not isinstance(data, list) or not _length_fits(shape, data):
            return self._refuse(shape, data, place)
        return tuple([self.value(shape.parts[0], item, (place, index)) for index, item in enumerate(data)])

    def _mapping(self, shape: Shape, data: Any, place: Place) -> Any:
        if not isinstance(data, dict) or not _length_fits(shape, data):
            return self._refuse(shape, data, place)
        keywords = (shape.limits.extra or {}).get("keywords", ())
        members, seen = {}, set()
        for key, member in data.items():
            name = self.value(shape.parts[0], key, (place, key))
            if name is None:
                continue
            if keywords and keyword(name) in keywords:
                name = keyword(name)
            elif keywords:
                self._check_spelling(name, keywords, place, likeness=0.85)
            if name.casefold() in seen:
                self._report(given_twice((place, name)))
            seen.add(name.casefold())
            if member is not None:
                members[name] = self.value(shape.parts[1], member, (place, name))
        return members

    def _check_spelling(self, key: str, known: Iterable[str], place: Place, likeness: float = 0.75) -> None:
        if key.endswith(KEPT):
            return
        self._spelling_checks += 1
        if self._spelling_checks <= _MAX_SPELLING_CHECKS and (match := near_match(key, known, likeness)):
            self.warnings.append(at((place, key), kept_as_it_is(match)))

    def _refuse(self, shape: Shape, data: Any, place: Place) -> Any:
        problem = msg("Expected {expected}, not {found}.", expected=shape.expected(), found=_describe(data))
        self._report(at(place, problem))

    def _report(self, problem: Message) -> None:
        self.problems.append(problem)
        if len(self.problems) >= _MAX_PROBLEMS:
            raise UserError(*self.problems, msg("There may be more problems after these."))


class Trial(Reader):
    """Reads a lenient field and all that is under it. A problem raises `UserError` at once."""

    def __init__(self, warnings: list[Message]) -> None:
        super().__init__(warnings, self)

    def salvage(self, shape: Shape, data: Any, place: Place) -> tuple[Any, Any]:
        """What can be read of a field, and the JSON that is left over. Either may be `None`."""
        known = len(self.warnings)
        try:
            return self.value(shape, data, place), None
        except UserError as error:
            del self.warnings[known:]
            if _has_separate_entries(shape, data):
                good, bad = self._sort_entries(shape, data, place)
                if bad:
                    return good or None, bad
            self.warn_unused(error.problems[0])
            return None, data

    def _sort_entries(self, shape: Shape, data: Any, place: Place) -> tuple[Any, Any]:
        """The entries of a list or a table that can be read, and the JSON of the others."""
        is_list = isinstance(data, list)
        good: dict[Any, Any] = {}
        bad = {}
        for key, member in enumerate(data) if is_list else data.items():
            known = len(self.warnings)
            try:
                if is_list:
                    entry = {key: self.value(shape.parts[0], member, (place, key))}
                elif (entry := self.value(shape, {key: member}, place)).keys() & good.keys():
                    self._report(given_twice((place, key)))
                good |= entry
            except UserError as error:
                del self.warnings[known:]
                self.warn_unused(error.problems[0])
                bad[key] = member
        return (tuple(good.values()), list(bad.values())) if is_list else (good, bad)

    def warn_unused(self, problem: Message) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(msg("{problem} This is kept as it is, and not used.", problem=problem))

    def _report(self, problem: Message) -> None:
        raise UserError(problem)


def _has_separate_entries(shape: Shape, data: Any) -> bool:
    """Whether the others keep their meaning without one entry, unlike the rows of a table of bands."""
    if shape.kind is not tuple:
        return shape.kind is dict and isinstance(data, dict) and _length_fits(shape, data)
    return isinstance(data, list) and not shape.limits.min_length and _length_fits(shape, data)


def _length_fits(shape: Shape, data: list[Any] | dict[str, Any]) -> bool:
    return (shape.limits.min_length or 0) <= len(data) <= (shape.limits.max_length or len(data))


def _scalar(shape: Shape, data: Any) -> Any:
    """`None` for a value that is refused."""
    try:
        return msgspec.convert((_tidied(shape, data),), shape.box).value
    except msgspec.ValidationError:
        return None


# The sheets of a campaign repeat the same few names and scores.
_common_scalar = lru_cache(maxsize=4096, typed=True)(_scalar)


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
