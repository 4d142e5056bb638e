"""Lists of chances packed into huge numbers, a slot of digits a chance.

The slots of a product are the convolution of its factors, and `decimal` multiplies in n log n time.
"""

import time
from collections.abc import Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from threading import current_thread, main_thread

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)

_DIGITS = 18
_SLOT = 2 * _DIGITS + 1
# Python runs no other thread during one multiplication, so a longer one would freeze the window.
_BLOCK = 6200


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    total, seconds = Decimal(0), _blocks(second)
    for shift, block in _blocks(first):
        for other_shift, other in seconds:
            started = time.thread_time()
            total = _EXACT.add(total, _EXACT.scaleb(_EXACT.multiply(block, other), shift + other_shift))
            if current_thread() is not main_thread():
                # Otherwise the window would wait for a whole multiplication after each of its calls to Qt.
                time.sleep(time.thread_time() - started)
    length = _SLOT * (len(first) + len(second) - 1)
    digits = str(total).zfill(length)
    return [float(digits[start : start + _SLOT]) / 10 ** (2 * _DIGITS) for start in range(0, length, _SLOT)]


def _blocks(chances: Sequence[float]) -> list[tuple[int, Decimal]]:
    """Each packed block, with the number of digits that come after it."""
    values = [str(round(chance * 10**_DIGITS)).zfill(_SLOT) for chance in chances]
    return [
        (_SLOT * max(0, len(values) - start - _BLOCK), Decimal("".join(values[start : start + _BLOCK])))
        for start in range(0, len(values), _BLOCK)
    ]
