"""number = [sign] digits [unit] [("/" | "sur") digits [unit]]"""

from functools import lru_cache
from typing import NamedTuple

from ls_sheet.importing.grammar.tokens import Cursor, text_of, tokenise
from ls_sheet.importing.lexicon.phrases import LONGEST_PHRASE
from ls_sheet.importing.lexicon.vocabulary import POINTS, UNITS
from ls_sheet.messages import msg
from ls_sheet.text import whole_number

SIGNS = ("+", "-")
PERCENTAGES = msg("Percentages are kept as they are, though scores are rolled on a D20.")


class Number(NamedTuple):
    """`12`, `+3`, `60 %`, `12/15` or `13 (bâtarde)`. `remark` is whatever follows.

    It is `dashed` after a dash that may be a minus, as in `Tir – 1`.
    """

    value: int
    signed: bool = False
    unit: str = ""
    maximum: int | None = None
    remark: str = ""
    dashed: bool = False


def take_number(cursor: Cursor) -> Number | None:
    start, sign = cursor.at, cursor.take(SIGNS)
    digits = cursor.take_kind("number")
    value = whole_number(sign + digits.text) if digits else None
    if value is None:
        cursor.at = start
        return None
    unit, maximum = _take_unit(cursor), None
    if cursor.peek().key in ("/", "sur", "of") and cursor.peek(1).kind == "number":
        maximum = whole_number(cursor.peek(1).text)
    if maximum is not None:
        cursor.at += 2
        _take_unit(cursor)
    return Number(value, bool(sign), unit, maximum)


def _take_unit(cursor: Cursor) -> str:
    after = cursor.peek(1)
    # In `FOR 12 PV 14`, PV is the next label.
    if cursor.peek().key in POINTS and after.kind != "end" and after.key not in ("/", "sur", ",", ";", "."):
        return ""
    unit = cursor.take(UNITS)
    if unit == "m" and after.key == "/" and cursor.peek(1).key in ("tour", "round", "rd", "s"):
        cursor.at += 2
    elif unit and after.key == "." and cursor.peek(1).kind != "word":
        cursor.at += 1
    return unit


@lru_cache(maxsize=2048)
def number_in(text: str) -> Number | None:
    """The whole number that a cell starts with, unless it is part of dice, a range, a sum or a decimal."""
    cursor = Cursor(tokenise(text) if len(text.strip()) <= LONGEST_PHRASE else ())
    number, first, second = take_number(cursor), cursor.peek(), cursor.peek(1)
    if first.kind == "word":
        is_range = first.key in ("x", "a", "to", "ou", "or") and second.kind == "number"
        is_remark = bool(first.gap) and not is_range
    else:
        is_remark = first.key in ("", "(", "[", "*", "?", "†", ";") or (first.key == "," and bool(second.gap))
    return number._replace(remark=text_of(cursor.rest())) if number and is_remark else None
