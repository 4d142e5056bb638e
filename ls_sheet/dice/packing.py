"""Lists of chances packed into huge numbers, a slot of digits a chance.

The slots of a product are the convolution of its factors, and `decimal` multiplies in n log n time.
"""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)

_DIGITS = 18
_SLOT = 2 * _DIGITS + 1
# Python runs no other thread during one multiplication, so a longer one would freeze the window.
_BLOCK = 8000


def packed(values: Iterable[int], slot: int) -> str:
    return "".join([str(value).zfill(slot) for value in values])


def digits_of(number: Decimal, length: int) -> str:
    return str(number).zfill(length)


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    total, seconds = Decimal(0), _blocks(second)
    for shift, block in _blocks(first):
        for other_shift, other in seconds:
            total = EXACT.add(total, EXACT.scaleb(EXACT.multiply(block, other), shift + other_shift))
    length = _SLOT * (len(first) + len(second) - 1)
    digits = digits_of(total, length)
    return [float(digits[start : start + _SLOT]) / 10 ** (2 * _DIGITS) for start in range(0, length, _SLOT)]


def _blocks(chances: Sequence[float]) -> list[tuple[int, Decimal]]:
    """Each packed block, with the number of digits that come after it."""
    values = [round(chance * 10**_DIGITS) for chance in chances]
    return [
        (_SLOT * max(0, len(values) - start - _BLOCK), Decimal(packed(values[start : start + _BLOCK], _SLOT)))
        for start in range(0, len(values), _BLOCK)
    ]
