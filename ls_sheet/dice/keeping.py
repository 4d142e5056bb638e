"""The odds of keeping only the highest of several dice, as in `4D6kh3`."""

import math
from itertools import accumulate

from ls_sheet.dice.distribution import Distribution


def keeping_effort(values: int, count: int, keep: int) -> int:
    """Roughly how many totals `highest_kept` works out, for a die with that many values."""
    return values * (10 + count * keep + values * keep * (keep - 1)) // 4


def highest_kept(die: Distribution, count: int, keep: int) -> Distribution:
    """The sum of the `keep` highest of `count` such dice.

    For each value that the lowest kept die can have, fewer than `keep` dice are above it, and the
    other kept dice equal it. What remains to work out is by how much those few dice exceed it.
    """
    chances = [0.0] * (keep * (len(die.chances) - 1) + 1)
    # Summed from the top, so that the rare high values keep their precision.
    at_least = [*accumulate(reversed(die.chances), initial=0.0)][::-1]
    for index, equal in enumerate(die.chances):
        over, under = at_least[index + 1], die.at_most(die.lowest + index - 1)
        shares = [
            math.comb(count, above) * over**above * _enough_equal(count - above, keep - above, equal, under)
            for above in range(keep if over else 1)
        ]
        excess = Distribution(0, [shares.pop()])
        if shares:
            one_more = Distribution(0, [0.0, *(chance / over for chance in die.chances[index + 1 :])])
            for share in reversed(shares):
                excess += one_more
                chances_from_zero = [0.0] * excess.lowest + list(excess.chances)
                chances_from_zero[0] += share
                excess = Distribution(0, chances_from_zero)
        for position, chance in enumerate(excess.chances, keep * index):
            chances[position] += chance
    return Distribution(keep * die.lowest, chances)


def _enough_equal(count: int, needed: int, equal: float, under: float) -> float:
    """The chance that at least `needed` of `count` dice equal a value, and all the others are under it."""
    return sum(
        math.comb(count, same) * equal**same * under ** (count - same) for same in range(needed, count + 1)
    )
