"""The chance that a running total ever gets to a given distance, as in a pursuit."""

import math
from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise

from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.packing import EXACT, digits_of, packed

# Each step rounds to this many decimals. The errors mostly cancel out, and stay well under 1e-9.
_DIGITS = 11
_ONE = 10**_DIGITS
_HALF = _ONE // 2
# In units of the last decimal. What a step leaves out is at most this likely to matter.
_NEGLIGIBLE = 3
# A slot has room for the product of two chances. A single chance fills its last `_KEPT` digits.
_KEPT = _DIGITS + 1
_SLOT = _KEPT + _DIGITS
# The rates at which Chernoff's bound is tried. Any rate gives a true bound, and the best one is used.
_RATES = [2 ** (-half_octaves / 2) for half_octaves in range(20)]


def chance_to_reach(step: Distribution, distance: int, steps: int) -> float:
    """The chance that the sum of the first k steps is `distance` or more, for any k up to `steps`.

    It follows that chance for every distance at once, one more step at a time. The chances stay packed
    from step to step, since unpacking them would take most of the time.
    """
    whole = step.at_most(None)
    beyond = [
        round((1 - share / whole) * _ONE) for share in step.at_most_each(step.lowest, len(step.chances))
    ]
    certain = beyond.count(_ONE)
    beyond = beyond[certain : beyond.index(0) + 1]
    moves = Decimal(packed((before - after for before, after in pairwise([_ONE, *beyond])), _SLOT))
    arrivals = packed((chance * _ONE + _HALF for chance in beyond), _SLOT)
    setback = _setback_bound(step)
    # The chances of the distances from `nearest` on. Those before are certain, and those after are nil.
    nearest, chances = 1, bytearray()

    def chance_at(index: int) -> int:
        return int(chances[index * _SLOT : (index + 1) * _SLOT] or 0)

    def is_negligible(index: int) -> bool:
        """Whether it is too unlikely to fall back that far in the steps left, and still get there."""
        return chance_at(index) * setback(nearest + index - distance, steps) < _NEGLIGIBLE

    while steps:
        steps -= 1
        chances = _one_more_step(chances or bytearray(b"0" * _SLOT), moves, arrivals)
        nearest += step.lowest + certain
        indices, first = range(len(chances) // _SLOT), max(0, 1 - nearest)
        first = bisect_left(indices, True, first, key=lambda index: chance_at(index) < _ONE)
        end = bisect_left(indices, True, first, key=is_negligible)
        nearest, chances = nearest + first, chances[first * _SLOT : end * _SLOT]
    return 1.0 if distance < nearest else chance_at(distance - nearest) / _ONE


def _one_more_step(chances: bytearray, moves: Decimal, arrivals: str) -> bytearray:
    """`arrivals` is the chance of landing where the rest is certain, plus a half that makes slots round."""
    added = arrivals + str(_HALF).zfill(_SLOT) * (len(chances) // _SLOT - 1)
    exact = digits_of(EXACT.fma(Decimal(chances.decode()), moves, Decimal(added)), len(added)).encode()
    rounded = bytearray(b"0" * len(exact))
    for digit in range(_KEPT):
        rounded[_DIGITS + digit :: _SLOT] = exact[digit::_SLOT]
    return rounded


def _setback_bound(step: Distribution) -> Callable[[int, int], float]:
    """A function that bounds the chance of falling back by a distance within a number of steps."""
    lowest = next(step.items())[0]

    def growth(rate: float) -> float:
        scaled = sum(chance * math.exp(rate * (lowest - total)) for total, chance in step.items())
        return max(0.0, math.log(scaled) - rate * lowest)

    growths = [(rate, growth(rate)) for rate in _RATES]
    return lambda distance, steps: math.exp(
        min(0, *(steps * each - rate * distance for rate, each in growths))
    )
