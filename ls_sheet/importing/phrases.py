"""The small pieces of typed text: lists, brackets, and numbers with their units."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ls_sheet.messages import Message, msg
from ls_sheet.text import compose, fold, plain_signs, shorten, whole_number

# Longer text is prose. The limit also bounds the time that any pattern here can take.
LONGEST_PHRASE = 300
DICE = r"(?<![\w'’])\d{0,3}[dD](?:\d{1,4}|%)"
UNIT = r"%|(?:m[eè]tres?|m/(?:tour|round|rd|s)|m|cm|kg|pts?|points?|pv|hp|ans|ft|feet|pieds|cases)\b\.?"
BULLET = re.compile(r"(?:\+(?=\s+\D)|[-*–—](?=\s|[^\W\d])|[•◦▪‣·●○■►→↳└├│>]+[─-]*|\d{1,3}[.)](?=\s))\s*")
# A comma between two digits is a decimal one.
LIST_SEPARATOR = re.compile(r"[;·•|]|(?<!\d),|,(?!\d)")
PERCENTAGES = msg("Percentages are kept as they are, though scores are rolled on a D20.")

# Discord hides what stands between double bars.
SPOILER = re.compile(r"\|\|(?=[^\s|])([^|]+)\|\|")

_PUNCTUATION = re.compile(r"[\s_.:()\[\]*'\u200b\ufeff-]+")
_BRACKET = re.compile(r"[()\[\]]")
_NUMBER = re.compile(
    rf"(?P<value>[+-]?\s*\d{{1,3}}(?:\s\d{{3}})+|[+-]?\s*\d+(?:[.,]00?(?!\d))?)\s*(?P<unit>{UNIT})?"
    rf"(?:\s*(?:/|sur|of)\s*(?P<maximum>\d{{1,9}})\s*(?:{UNIT})?)?"
    r"(?P<remark>|\s*[(\[*?†;].*|,\s.*|\s(?!d\d|x\s*\d|(?:a|à|to|ou|or)\s\d)[^\W\d].*)",
    re.IGNORECASE | re.DOTALL,
)
_NOTHING = {"", "-", "--", "---", "?", "??", "???", "/", ".", "...", "ø"}
_NOTHING |= {"n/a", "#n/a", "na", "n.a.", "n/d", "nd", "nc", "n.c."}
_NOTHING |= {"aucun", "aucune", "none", "null", "neant", "rien", "inconnu", "inconnue", "unknown"}


class Number(NamedTuple):
    """`12`, `+3`, `60 %`, `12/15` or `13 (bâtarde)`. `remark` is whatever follows."""

    value: int
    signed: bool = False
    unit: str = ""
    maximum: int | None = None
    remark: str = ""


def key_of(label: str) -> str:
    """The form in which labels are compared: no case, accents, spaces or punctuation."""
    return _key_of(label[:LONGEST_PHRASE])


@lru_cache(maxsize=2048)
def _key_of(label: str) -> str:
    return _PUNCTUATION.sub("", fold(label))


def keys(labels: str) -> frozenset[str]:
    """The keys of labels that are listed with commas."""
    return frozenset(filter(None, map(key_of, labels.split(","))))


def not_understood(text: str) -> Message:
    return msg("“{text}” was not understood.", text=shorten(text, 60))


def is_nothing(text: str) -> bool:
    """Whether this is one of the ways to write that there is no value."""
    text = text.strip()
    return len(text) < 10 and not text[:1].isdigit() and plain_signs(fold(text)) in _NOTHING


def number_in(text: str) -> Number | None:
    """The whole number that a text starts with, unless it is part of dice, a range, a sum or a decimal."""
    text = text.strip()
    return _number_in(text) if len(text) <= LONGEST_PHRASE else None


@lru_cache(maxsize=2048)
def _number_in(text: str) -> Number | None:
    match = _NUMBER.fullmatch(plain_signs(text).strip())
    value = whole_number(match["value"]) if match else None
    if match is None or value is None:
        return None
    maximum = int(match["maximum"]) if match["maximum"] else None
    signed = match["value"][0] in "+-"
    return Number(value, signed, fold(match["unit"] or ""), maximum, match["remark"].strip())


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    masked, pieces, start = _masked(text), [], 0
    for match in separator.finditer(masked):
        pieces.append(text[start : match.start()])
        start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def without_last_brackets(text: str) -> tuple[str, list[str]]:
    """`Musique 12 (Flûte 4)` gives `Musique 12` and `["Flûte 4"]`."""
    if len(text) > LONGEST_PHRASE or not text.rstrip().endswith((")", "]")):
        return text.strip(), []
    masked, inside = _masked(text), list[str]()
    while match := re.search(r"[(\[]\0*[)\]]\s*$", masked):
        inside.insert(0, text[match.start() : match.end()].strip()[1:-1].strip())
        masked = masked[: match.start()]
    return text[: len(masked)].strip(), inside


def _masked(text: str) -> str:
    """The text with all that stands between a pair of brackets blanked out."""
    pieces, depth, start = [], 0, 0
    for match in _BRACKET.finditer(text):
        if match[0] in "([":
            depth += 1
            if depth == 1:
                pieces.append(text[start : match.end()])
                start = match.end()
        elif depth:
            depth -= 1
            if depth == 0:
                pieces.append("\0" * (match.start() - start))
                start = match.start()
    return "".join(pieces) + text[start:]


def join_list(items: Iterable[str], separators: str, gap: str = "") -> str:
    """A backslash keeps a separator inside an item."""
    escaped = (re.sub(rf"[\\{separators}]", r"\\\g<0>", item) for item in items)
    return (separators[0] + gap).join(escaped)


def split_list(text: str, separators: str) -> tuple[str, ...]:
    parts = re.findall(rf"(?:\\[\\{separators}]|[^{separators}])+", compose(text))
    items = (re.sub(rf"\\([\\{separators}])", r"\1", part).strip() for part in parts)
    return tuple(filter(None, items))


def tags_text(tags: Iterable[str]) -> str:
    return join_list(tags, ",;", " ")


def read_tags(text: str) -> tuple[str, ...]:
    return split_list(text, ",;")
