"""The one reader of a number typed into a field, a cell or the quick line.

`12` and `= 12` set the value, `9+6` is worked out, and `+6` or `-2` move the value that is there.
Anything else is refused with the reason. Nothing is rounded, and nothing is pulled back into range.
"""

import re
from decimal import Decimal

from msgspec import Struct

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.text import plain_signs, shorten

_LONGEST = 200
_NUMBER = r"(?:[0-9]{1,3}(?:\s[0-9]{3}){1,4}|[0-9]{1,15})(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9}"
_TERM = rf"([+-]?)\s*({_NUMBER})"
_SUM = rf"[+-]?\s*(?:{_NUMBER})(?:\s*[+-]\s*(?:{_NUMBER}))*"


class NumberKind(Struct, frozen=True):
    """What a field accepts."""

    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    # Bonuses and modifiers are written with a sign, so there `+2` is the value and not a move.
    signed: bool = False
    places: int = 0
    # A move stops at a limit instead of being refused, as healing does at full health.
    stops: bool = False


def read_number(text: str, kind: NumberKind, current: int = 0) -> int:
    """The whole number that `text` makes of `current`. Raises `UserError` with the reason."""
    return int(_read(text, kind, Decimal(current)))


def read_decimal(text: str, kind: NumberKind, current: float = 0) -> float:
    """As `read_number`, for a field with decimals. Sums are exact: `0,1+0,2` is 0.3."""
    return float(_read(text, kind, Decimal(str(current))))


def is_move(text: str, kind: NumberKind) -> bool:
    """Whether `text` moves the value instead of replacing it."""
    return not kind.signed and plain_signs(text).lstrip().startswith(("+", "-"))


def is_unfinished(text: str) -> bool:
    """Whether `text` only lacks its last digits, as `9+` does. A field need not complain yet."""
    typed = _bare(text)
    return len(text) <= _LONGEST and not re.fullmatch(_SUM, typed) and bool(re.fullmatch(_SUM, typed + "0"))


def _bare(text: str) -> str:
    return plain_signs(text).strip().removeprefix("=").strip()


def _read(text: str, kind: NumberKind, current: Decimal) -> Decimal:
    typed = _bare(text)
    if not typed:
        raise UserError(msg("Type a number."))
    if len(text) > _LONGEST or not re.fullmatch(_SUM, typed):
        raise UserError(msg("“{text}” is not a number, or a sum such as 9+6.", text=shorten(text.strip())))
    value = current if is_move(text, kind) else Decimal(0)
    for sign, digits in re.findall(_TERM, typed):
        value += _term(sign + digits, kind)
    if kind.stops and is_move(text, kind):
        value = max(Decimal(kind.low), min(value, Decimal(kind.high)))
    if not kind.low <= value <= kind.high:
        raise UserError(
            msg(
                "That makes {value}, and this goes from {low} to {high}.",
                value=f"{value.normalize():f}".replace("-", "−"),
                low=kind.low,
                high=kind.high,
            )
        )
    return value


def _term(text: str, kind: NumberKind) -> Decimal:
    written = "".join(text.split()).replace(",", ".")
    decimals = written.partition(".")[2]
    # `1.000` means 1 or 1000, by country.
    if not kind.places and decimals not in ("", "0", "00"):
        raise UserError(msg("“{text}” has decimals: type a whole number.", text=text))
    if len(decimals.rstrip("0")) > kind.places:
        raise UserError(msg("“{text}” has more than {places} decimals.", text=text, places=kind.places))
    return Decimal(written)
