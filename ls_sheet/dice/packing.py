"""Lists of chances packed into huge numbers, a slot of digits a chance.

The slots of a product are the convolution of its factors, and `decimal` multiplies in n log n time.
"""

import time
from collections.abc import Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from itertools import combinations_with_replacement, product
from threading import current_thread, main_thread

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)

_DIGITS = 18
_SLOT = 2 * _DIGITS + 1
# Python runs no other thread during one multiplication, so a longer one would freeze the window.
_BACKGROUND_BLOCK = 6200


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    in_background, is_square = current_thread() is not main_thread(), first is second
    size = _BACKGROUND_BLOCK if in_background else max(len(first), len(second))
    blocks = _blocks(first, size)
    pairs = combinations_with_replacement(blocks, 2) if is_square else product(blocks, _blocks(second, size))
    total = Decimal(0)
    for (shift, block), (other_shift, other) in pairs:
        started = time.thread_time()
        # A square has each product of two different blocks twice.
        times = 2 if is_square and block is not other else 1
        total = _EXACT.fma(_EXACT.multiply(block, other), _EXACT.scaleb(times, shift + other_shift), total)
        if in_background:
            # Otherwise the window would wait for a whole multiplication after each of its calls to Qt.
            time.sleep(2 * (time.thread_time() - started))
    length = _SLOT * (len(first) + len(second) - 1)
    digits, scale = f"{total:f}".zfill(length), 10.0 ** (2 * _DIGITS)
    return [float(digits[start : start + _SLOT]) / scale for start in range(0, length, _SLOT)]


def _blocks(chances: Sequence[float], size: int) -> list[tuple[int, Decimal]]:
    """Each packed block, with the number of digits that come after it."""
    values = [str(round(chance * 10**_DIGITS)).zfill(_SLOT) for chance in chances]
    return [
        (_SLOT * max(0, len(values) - start - size), Decimal("".join(values[start : start + size])))
        for start in range(0, len(values), size)
    ]
