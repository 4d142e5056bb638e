"""One die, plain or open-ended (jet sans fin)."""

import math
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ls_sheet.dice.distribution import Distribution, check_width
from ls_sheet.dice.sources import FaceSource
from ls_sheet.records import Positive, Record

# An endless chain is summed until less than this probability remains.
TAIL_BOUND = 1e-13


class Chain(Record, frozen=True):
    """The faces that one die showed. The first counts as it is; `falls` subtracts the others."""

    sides: Positive
    faces: tuple[Positive, ...]
    falls: bool = False
    negative: bool = False
    # It was rolled, but other dice were kept in its place.
    dropped: bool = False

    @property
    def value(self) -> int:
        """What the die came to, whether it is then added, subtracted or dropped."""
        return 2 * self.faces[0] - sum(self.faces) if self.falls and self.faces else sum(self.faces)

    @property
    def signed_faces(self) -> list[int]:
        sign = -1 if self.negative else 1
        return [
            -sign * face if index and self.falls else sign * face for index, face in enumerate(self.faces)
        ]


def kept_total(chains: Iterable[Chain]) -> int:
    return sum(-chain.value if chain.negative else chain.value for chain in chains if not chain.dropped)


class Die(Struct, frozen=True):
    """Open-ended when it has an `upper` limit. `low_chain` replaces that limit while subtracting."""

    sides: int
    upper: int | None = None
    lower: int = 1
    low_chain: int | None = None

    def limits_text(self) -> str:
        if self.upper is None:
            return ""
        return f" sf.{self.upper}+" if self.lower == 1 else f" sf.{self.lower}-{self.upper}+"

    def roll(self, source: FaceSource) -> Chain:
        faces = [source.face(self.sides)]
        falls = self.upper is not None and faces[0] <= self.lower
        if self.upper is not None and (falls or faces[0] >= self.upper):
            limit = (self.low_chain or self.upper) if falls else self.upper
            faces += source.faces_until_under(self.sides, limit)
        return Chain(self.sides, tuple(faces), falls)

    def width(self) -> int:
        """Roughly how many totals its distribution has, known without working them out."""
        if self.upper is None:
            return self.sides
        falling = _chain_width(self.sides, self.low_chain or self.upper)
        # Each low face spreads the falling chain once more, which costs as much as further totals would.
        return _chain_width(self.sides, self.upper) + falling * max(1, self.lower // 10)

    def distribution(self) -> Distribution:
        check_width(self.width())
        return _distribution(self)


def _chain_width(sides: int, limit: int) -> int:
    return round(math.log(TAIL_BOUND) / math.log((sides - limit + 1) / sides)) * (sides + limit) // 2


@lru_cache(maxsize=64)
def _distribution(die: Die) -> Distribution:
    share = 1 / die.sides
    if die.upper is None:
        return Distribution(1, [share] * die.sides)
    rising = _chain_chances(die.sides, die.upper)
    falling = _chain_chances(die.sides, die.low_chain) if die.low_chain else rising
    # Totals run from 1 - len(falling). Low first faces leave the plain chain for the falling one.
    chances = [0.0] * (len(falling) + die.lower) + rising[die.lower :]
    subtracted = [chance * share for chance in reversed(falling)]
    for offset in range(die.lower):
        for index, chance in enumerate(subtracted, offset):
            chances[index] += chance
    return Distribution(1 - len(falling), chances)


def _chain_chances(sides: int, limit: int) -> list[float]:
    """Chances of the totals 1, 2, … of a die that is rolled and added while it shows `limit` or more."""
    goes_on = (sides - limit + 1) / sides
    # Zeros in front stand for the totals under 1, so that the window needs no special case.
    chances = [0.0] * sides + [1 / sides] * (limit - 1)
    # Whatever remains descends from the last `sides` totals, which bounds it by a geometric series.
    while sum(chances[-sides:]) * goes_on / (1 - goes_on) > TAIL_BOUND:
        for _ in range(sides):
            chances.append(sum(chances[-sides : 1 - limit]) / sides)
    return chances[sides:]
