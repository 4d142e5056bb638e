"""Whether the faces that a die showed are as even as a fair die's, by Pearson's chi-squared test."""

import math
from collections import Counter
from typing import Literal

from msgspec import Struct

Finding = Literal["too_few", "fair", "unusual", "suspect"]

_MOST_GROUPS = 20
# Under this many expected in a group, the test's approximation is poor.
_LEAST_EXPECTED = 5
_UNUSUAL, _SUSPECT = 0.05, 0.001


class FaceGroup(Struct, frozen=True):
    """One face, or a few neighbours on a die that has many."""

    lowest: int
    highest: int
    seen: int
    expected: float


class Fairness(Struct, frozen=True):
    """The result of the test for one die.

    `chance` is how often a fair die strays at least as far. It is `None` under `needed` faces.
    """

    sides: int
    count: int
    needed: int
    mean: float
    groups: tuple[FaceGroup, ...]
    chance: float | None

    @property
    def expected_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def finding(self) -> Finding:
        if self.chance is None:
            return "too_few"
        return "suspect" if self.chance < _SUSPECT else "unusual" if self.chance < _UNUSUAL else "fair"


def fairness(sides: int, faces: Counter[int]) -> Fairness:
    """For a die of two sides or more."""
    count = sum(faces[face] for face in range(1, sides + 1))
    width = math.ceil(sides / _MOST_GROUPS)
    spans = [range(lowest, min(lowest + width, sides + 1)) for lowest in range(1, sides + 1, width)]
    groups = tuple(
        FaceGroup(span[0], span[-1], sum(faces[face] for face in span), count * len(span) / sides)
        for span in spans
    )
    needed = math.ceil(_LEAST_EXPECTED * sides / len(spans[-1]))
    chance = None
    if count >= needed:
        strayed = sum((group.seen - group.expected) ** 2 / group.expected for group in groups)
        chance = chi_squared_tail(strayed, len(groups) - 1)
    mean = sum(face * faces[face] for face in range(1, sides + 1)) / count if count else 0.0
    return Fairness(sides, count, needed, mean, groups, chance)


def chi_squared_tail(value: float, freedom: int) -> float:
    """The chance of `value` or more. With whole degrees of freedom, it is a finite sum."""
    if value <= 0:
        return 1.0
    half, odd = value / 2, freedom % 2
    powers = (index + odd / 2 for index in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if odd else 0.0))
