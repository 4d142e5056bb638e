"""A sum of dice and whole numbers."""

import math
from functools import reduce
from operator import add

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.die import Chain, Die
from ls_sheet.dice.distribution import Distribution, check_width
from ls_sheet.dice.sources import FaceSource


class Pool(Struct, frozen=True):
    """Several of one die, as in `2D6`."""

    die: Die
    count: int = 1
    negative: bool = False

    def width(self) -> int:
        """The totals of a sum crowd together: those that matter grow as the root of the count."""
        return round(self.die.width() * (self.count if self.die.upper is None else math.sqrt(self.count)))

    def distribution(self) -> Distribution:
        total = self.die.distribution().repeated(self.count)
        return -total if self.negative else total


class Expression(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    constant: int = 0

    @classmethod
    def of(cls, die: Die) -> "Expression":
        return cls((Pool(die),))

    def __str__(self) -> str:
        parts = [
            f"{'-' if pool.negative else '+'} {pool.count}D{pool.die.sides}{pool.die.limits_text()}"
            for pool in self.pools
        ]
        if self.constant or not parts:
            parts.append(f"{'-' if self.constant < 0 else '+'} {abs(self.constant)}")
        return " ".join(parts).removeprefix("+ ")

    def with_low_chain(self, sides: int, limit: int | None) -> "Expression":
        """Set the limit of the subtracting chain on each die that has that many sides."""
        pools = (
            replace(pool, die=replace(pool.die, low_chain=limit)) if pool.die.sides == sides else pool
            for pool in self.pools
        )
        return replace(self, pools=tuple(pools))

    def roll(self, source: FaceSource) -> tuple[Chain, ...]:
        """Every die, left to right."""
        return tuple(
            pool.die.roll(source, negative=pool.negative) for pool in self.pools for _ in range(pool.count)
        )

    def total(self, chains: tuple[Chain, ...]) -> int:
        return self.constant + sum(sum(chain.signed_faces) for chain in chains)

    def distribution(self) -> Distribution:
        if not self.pools:
            return Distribution.certain(self.constant)
        check_width(sum(pool.width() for pool in self.pools))
        total: Distribution = reduce(add, (pool.distribution() for pool in self.pools))
        return total.shifted(self.constant)


D20 = Expression.of(Die(20))
D100 = Expression.of(Die(100))
