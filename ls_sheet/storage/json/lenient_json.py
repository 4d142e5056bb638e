"""JSON as people edit and paste it: with comments, trailing commas, or a chat's code fence."""

import json
import math
import re
from functools import lru_cache
from typing import Any, NoReturn, TypeAlias

from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.text import shorten

MAX_NESTING = 50
MAX_DIGITS = 100
# Counted on punctuation before parsing, so that a hostile file is refused at once.
MAX_VALUES = 100_000

# Where a value is in a file: its parent's place, and its own key or index. The whole file is `None`.
Place: TypeAlias = "tuple[Place, str | int] | None"
_SOUND = frozenset((str, int, bool, type(None)))

# Like the parser, this lets a text run over several lines: what is inside one is never a comment.
_STRING = r'"(?:[^"\\]++|\\[\s\S]?)*+"?'
_COMMENT = r"//[^\n]*+|\#[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)"
_FENCE = r"(?:```|~~~)[`~]*+[ ]?(?:[A-Za-z]++5?)?"
_ODD_SPACES = "[\xa0\u2000-\u200b\u202f\ufeff]++"
# Texts and the plain JSON between them, passed over in one match rather than one each.
_STRINGS = rf"{_STRING}(?:[-.:\w \t\r\n\[\]{{}}]*+(?:,[ \t\r\n]*+)?{_STRING}){{0,500}}"
_ASIDES = rf"({_STRINGS})|{_COMMENT}|{_FENCE}|{_ODD_SPACES}"
# A trailing comma, or the plus sign of a number.
_SPARE_SIGNS = rf"({_STRINGS})|,(?=\s*+[}}\]])|\+(?<=[:\s\[,]\+)(?=[0-9])"


class Twice(dict[str, Any]):
    """An object that gave `key` twice. It is refused once its place in the file is known."""

    key: str


def parse_json(text: str) -> Any:
    if not text.strip():
        raise UserError(msg("The file is empty."))
    check_amount(text)
    try:
        value = _loads(text)
    except json.JSONDecodeError:
        value = _loads_relaxed(text)
    if type(value) not in _SOUND:
        _check_tree(value, None, 1)
    return value


def check_amount(text: str) -> None:
    def marks(within: str) -> int:
        return sum(within.count(mark) for mark in ",[{")

    if text.count('"') - text.count('\\"') > 2 * MAX_VALUES or (
        marks(text) > MAX_VALUES and marks(re.sub(_STRING, "", text, count=2 * MAX_VALUES)) > MAX_VALUES
    ):
        _refuse_amount()


def _refuse_amount() -> NoReturn:
    raise UserError(msg("The file holds too many values: the limit is {limit}.", limit=MAX_VALUES)) from None


def _blanked(match: re.Match[str]) -> str:
    """Blanking rather than removing keeps the line and column of any real mistake."""
    if match[1]:
        return match[1]
    aside = match[0]
    return "\n" * aside.count("\n") + " " * (len(aside) - aside.rfind("\n") - 1)


def _loads_relaxed(text: str) -> Any:
    for pattern in (_ASIDES, _SPARE_SIGNS):
        text, count = re.subn(pattern, _blanked, text, count=MAX_VALUES + 1)
        if count > MAX_VALUES:
            _refuse_amount()
    # A quote inside a comment may have hidden values from the first count.
    check_amount(text)
    try:
        return _loads(text)
    except json.JSONDecodeError as error:
        raise UserError(_syntax_problem(error)) from None


def _loads(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except RecursionError:
        _refuse_nesting()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    twice, seen = Twice(members), set()
    for key, _ in pairs:
        if key in seen:
            twice.key = key
        seen.add(key)
    return twice


@lru_cache(maxsize=256)
def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MAX_DIGITS else math.inf


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, strict=False)


def _refuse_nesting() -> NoReturn:
    raise UserError(
        msg("The file is nested too deeply: the limit is {limit} levels.", limit=MAX_NESTING)
    ) from None


def at(place: Place, problem: Message) -> Message:
    """The problem, after the path of its place, such as `items[1].weight`."""
    path = ""
    while place:
        place, key = place
        path = (f"[{key}]" if isinstance(key, int) else f"{'.' if place else ''}{shorten(key)}") + path
    return located(path, problem) if path else problem


def given_twice(place: Place) -> Message:
    return at(place, msg("This key is given twice."))


def _check_tree(value: Any, place: Place, depth: int) -> None:
    """Refuse what JSON's own reader lets through, even under keys that we don't know."""
    if type(value) is Twice:
        raise UserError(given_twice((place, value.key)))
    if type(value) is float:
        if not math.isfinite(value):
            raise UserError(at(place, msg("Expected an ordinary number, not NaN, Infinity or a huge one.")))
    elif depth > MAX_NESTING:
        _refuse_nesting()
    else:
        for key, child in value.items() if type(value) is dict else enumerate(value):
            if type(child) not in _SOUND:
                _check_tree(child, (place, key), depth + 1)


def _syntax_problem(error: json.JSONDecodeError) -> Message:
    rest = error.doc[error.pos :]
    if not error.doc.lstrip().startswith(("{", "[")):
        return msg("This is not a JSON file: it should start with a brace.")
    cut_word = re.fullmatch(r"[-.\w]*\s*", rest) and not error.msg.startswith("Extra")
    if cut_word or error.msg.startswith("Unterminated"):
        return msg("The file stops too early, at line {line}: it was cut short.", line=error.lineno)
    expected = {
        "Expecting ','": msg("a comma"),
        "Expecting ':'": msg("a colon"),
        "Expecting property": msg("a key in straight double quotes"),
        "Extra data": msg("the end of the file"),
    }
    return msg(
        "Line {line}, column {column}: expected {expected}, not “{found}”.",
        line=error.lineno,
        column=error.colno,
        expected=next(
            (what for start, what in expected.items() if error.msg.startswith(start)), msg("a value")
        ),
        found=shorten(rest.partition("\n")[0], 20),
    )
