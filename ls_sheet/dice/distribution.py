"""Probabilities of whole-number totals."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from ls_sheet.messages import UserError, msg

MAX_TOTALS = 200_000
MAX_EFFORT = 500_000
_NEGLIGIBLE = 1e-17
_DIRECT_PRODUCTS = 20_000


def check_width(totals: int) -> None:
    if totals > MAX_TOTALS:
        raise UserError(msg("These dice have too many possible totals for exact odds."))


def check_effort(totals: int) -> None:
    if totals > MAX_EFFORT:
        raise UserError(msg("These dice have too many combinations for exact odds."))


class Distribution:
    """The probability of each total. `chances[i]` is the probability of the total `lowest + i`."""

    def __init__(self, lowest: int, chances: Sequence[float]) -> None:
        self.lowest = lowest
        self.chances = chances

    @classmethod
    def certain(cls, total: int) -> "Distribution":
        return cls(total, (1.0,))

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    @cached_property
    def _running(self) -> list[float]:
        return [0.0, *accumulate(self.chances)]

    def at_most(self, total: int | None) -> float:
        """`None` stands for no bound."""
        if total is None:
            return self._running[-1]
        return self._running[max(0, min(total - self.lowest + 1, len(self.chances)))]

    def at_most_each(self, first: int, count: int) -> list[float]:
        """`at_most` for `count` totals in a row, without a call for each."""
        start = first - self.lowest + 1
        below = min(count, max(0, -start))
        inside = self._running[max(0, start) : max(0, start + count)]
        return [0.0] * below + inside + [self._running[-1]] * (count - below - len(inside))

    def items(self) -> Iterator[tuple[int, float]]:
        return ((total, chance) for total, chance in enumerate(self.chances, self.lowest) if chance)

    def shifted(self, by: int) -> "Distribution":
        return Distribution(self.lowest + by, self.chances) if by else self

    def mapped(self, change: Callable[[int], int]) -> "Distribution":
        """The distribution of `change(total)`."""
        return self.combined(Distribution.certain(0), lambda total, _: change(total))

    def combined(self, other: "Distribution", operation: Callable[[int, int], int]) -> "Distribution":
        """The distribution of `operation` on two independent totals."""
        found: defaultdict[int, float] = defaultdict(float)
        for second, share in other.items():
            for first, chance in self.items():
                found[operation(first, second)] += chance * share
        totals = range(min(found), max(found) + 1)
        return Distribution(totals.start, [found.get(total, 0.0) for total in totals])

    def __neg__(self) -> "Distribution":
        return Distribution(-self.highest, self.chances[::-1])

    def __add__(self, other: "Distribution") -> "Distribution":
        """The sum of two independent totals."""
        check_width(len(self.chances) + len(other.chances))
        if len(self.chances) * len(other.chances) > _DIRECT_PRODUCTS:
            from ls_sheet.dice.packing import convolve  # Only wide distributions pay for `decimal`.

            chances = convolve(self.chances, other.chances)
            return Distribution(self.lowest + other.lowest, chances)._trimmed()
        chances = [0.0] * (len(self.chances) + len(other.chances) - 1)
        for offset, first in enumerate(self.chances):
            for index, second in enumerate(other.chances, offset):
                chances[index] += first * second
        return Distribution(self.lowest + other.lowest, chances)

    def repeated(self, count: int) -> "Distribution":
        if count == 1:
            return self
        half = self.repeated(count // 2)
        return half + half + self if count % 2 else half + half

    def _trimmed(self) -> "Distribution":
        kept = [index for index, chance in enumerate(self.chances) if chance > _NEGLIGIBLE] or [0]
        return Distribution(self.lowest + kept[0], self.chances[kept[0] : kept[-1] + 1])
