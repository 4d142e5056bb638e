"""The chance that a running total ever gets to a given distance, as in a pursuit."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice

from ls_sheet.dice.die import Die
from ls_sheet.dice.distribution import Distribution

# Each step leaves out paths that are together less likely than this.
_NEGLIGIBLE = 1e-11
# The same for Chernoff's bound, which overstates their chance tenfold or more.
_NEGLIGIBLE_BOUND = 1e-10
# Further digits would be noise.
_DECIMALS = 12
# The rates at which Chernoff's bound is tried. Any rate gives a true bound, and the best one is used.
_RATES = [2 ** (-half_octaves / 2) for half_octaves in range(20)]
_FARTHEST = 10**7


class Walk:
    """A random walk.

    Each step adds `edge` and one die, and subtracts another. Both are open-ended, with a lower limit of 1.
    """

    def __init__(self, added: Die, subtracted: Die, edge: int, first_edges: Sequence[int] = ()) -> None:
        """The first steps add `first_edges` in place of `edge`."""
        self._added, self._subtracted, self._edge, self._first_edges = added, subtracted, edge, first_edges

    @cached_property
    def step(self) -> Distribution:
        return (self._added.distribution() + -self._subtracted.distribution()).shifted(self._edge)

    def chance_to_reach(self, distance: int, steps: int) -> float:
        """The chance that the total is `distance` or more after any of the first `steps` steps.

        It follows that chance for every distance at once, from the last step back to the first.
        """
        edges = [*self._first_edges, *[self._edge] * steps][:steps]
        advance = _chernoff(self.step.shifted(max(edges, default=0) - self._edge))
        setback = _chernoff(-self.step.shifted(min(edges, default=0) - self._edge))

        def farthest(last_steps: int) -> int:
            """Beyond it, falling back that far and then making it all up is too unlikely to matter.

            The step in hand counts on both sides: one of its dice may lose what the other wins back.
            """
            return bisect_left(
                range(_FARTHEST),
                True,
                key=lambda far: (
                    advance(far, last_steps) * setback(far - distance, steps - last_steps + 1)
                    < _NEGLIGIBLE_BOUND
                ),
            )

        # The chances of the distances 1, 2… Those before are certain, and those after are nil.
        chances: list[float] = []
        for last_steps in range(1, steps + 1):
            chances = self._one_step_earlier(chances, farthest(last_steps), edges[-last_steps])
        return (
            min(1.0, max(0.0, round(chances[distance - 1], _DECIMALS))) if distance <= len(chances) else 0.0
        )

    @cached_property
    def _margin(self) -> int:
        """How far past the goal one die's subtracting chain can go, with the other's still able to undo it."""
        falls = [die.distribution() for die in (self._added, self._subtracted)]
        return bisect_left(
            range(_FARTHEST),
            True,
            key=lambda far: math.prod(each.at_most(-far) for each in falls) < _NEGLIGIBLE,
        )

    def _one_step_earlier(self, chances: list[float], count: int, edge: int) -> list[float]:
        before = self._margin + max(0, edge) + 1
        values = [1.0] * before + chances + [0.0] * (count + abs(edge) - len(chances))
        values = _mean_before(_mean_before(values, self._added)[::-1], self._subtracted)[::-1]
        return values[before - edge :][:count]


def _mean_before(values: list[float], die: Die) -> list[float]:
    """For each position, the mean of the value one roll of `die` before it. The end values go on for ever."""
    upper, share = die.upper or die.sides, 1 / die.sides
    rising = _mean_before_chain(values, die.sides, upper)
    falling = reversed(_mean_before_chain(values[::-1], die.sides, die.low_chain or upper))
    # A first face of 1 doesn't stop there, as in a plain chain, but subtracts a chain.
    pairs = zip(islice(rising, 1, None), falling, values, strict=False)
    return [rising[0], *[rise + (fall - stop) * share for rise, fall, stop in pairs]]


def _mean_before_chain(values: list[float], sides: int, limit: int) -> list[float]:
    """The same for a die that is rolled and added while it shows `limit` or more.

    A low face ends on a value, and a high one goes on from a mean already found. From one position to the
    next, one of each comes into range and one leaves it, so the cost doesn't grow with the chain's length.
    """
    mean, share = values[0], 1 / sides
    stops, means = [mean] * limit + values[:-1], [mean] * (sides + 1)
    moves = zip(
        islice(stops, limit - 1, None), stops, islice(means, sides + 1 - limit, None), means, strict=False
    )
    for stop_in, stop_out, mean_in, mean_out in moves:
        mean += (stop_in - stop_out + mean_in - mean_out) * share
        means.append(mean)
    return means[sides + 1 :]


def _chernoff(step: Distribution) -> Callable[[int, int], float]:
    """A function that bounds the chance of ever covering a distance within a number of such steps."""
    highest = max(total for total, _ in step.items())
    chances = step.chances[: highest - step.lowest + 1]

    def growth(rate: float) -> float:
        """The logarithm of the mean of `exp(rate × step)`, by Horner's rule."""
        scaled, decay = 0.0, math.exp(-rate)
        for chance in chances:
            scaled = scaled * decay + chance
        return max(0.0, math.log(scaled) + rate * highest)

    growths = [(rate, growth(rate)) for rate in _RATES]
    return lambda distance, steps: math.exp(
        min(0, *[steps * each - rate * distance for rate, each in growths])
    )
