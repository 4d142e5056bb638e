"""The syntax tree of dice text. Each node can be rolled, written out, and asked for its exact odds."""

import math
from functools import reduce
from operator import add, floordiv, mul
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.die import Chain, Die
from ls_sheet.dice.distribution import Distribution, check_effort, check_width
from ls_sheet.dice.keeping import highest_kept, keeping_effort
from ls_sheet.dice.sources import FaceSource
from ls_sheet.records import Record

Operator = Literal["*", "/"]
_OPERATIONS = {"*": mul, "/": floordiv}
# Combining this many pairs of totals takes about as long as one total of a sum.
_PAIRS_PER_TOTAL = 10
# Past these, odds take too long to work out between two keys.
_QUICK_EFFORT = 1000
_QUICK_SIDES = 20


class Token(Record, frozen=True):
    """One piece of a calculation, in reading order. The journal keeps them to explain a roll.

    A `number` has its `value`, and the `name` of the score that it came from, if any.
    For `dice`, `value` is their count and `name` their notation.
    """

    kind: Literal["number", "dice", "+", "-", "*", "/", "(", ")"]
    value: int = 0
    name: str = ""


class Result(Struct, frozen=True):
    """What a roll gave. `chains` has every die, left to right."""

    total: int
    chains: tuple[Chain, ...]


class Number(Struct, frozen=True):
    """A whole number, or a score of the sheet with its `name`."""

    value: int
    name: str = ""

    @property
    def pools(self) -> tuple["Pool", ...]:
        return ()

    def tokens(self) -> list[Token]:
        return [Token("number", self.value, self.name)]

    def evaluate(self, source: FaceSource, chains: list[Chain]) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def width(self) -> int:
        return 1

    def effort(self) -> int:
        return 0

    def distribution(self) -> Distribution:
        return Distribution.certain(self.value)


class Pool(Struct, frozen=True):
    """Several of one die, as in `2D6`. With `keep`, only that many count: the highest, or the `lowest`."""

    die: Die
    count: int = 1
    keep: int | None = None
    lowest: bool = False

    @property
    def pools(self) -> tuple["Pool", ...]:
        return (self,)

    def tokens(self) -> list[Token]:
        keep = f"{'kl' if self.lowest else 'kh'}{self.keep}" if self.keep else ""
        return [Token("dice", self.count, f"{self.count}D{self.die.sides}{self.die.limits_text()}{keep}")]

    def evaluate(self, source: FaceSource, chains: list[Chain]) -> int:
        rolled = [self.die.roll(source) for _ in range(self.count)]
        values = [chain.value for chain in rolled]
        kept = sorted(range(self.count), key=values.__getitem__, reverse=not self.lowest)[: self.keep]
        chains += (
            each if index in kept else replace(each, dropped=True) for index, each in enumerate(rolled)
        )
        return sum(values[index] for index in kept)

    def bounds(self) -> tuple[int, int]:
        """An open-ended die has none, so it gives a range that it all but never leaves."""
        count, reach = self.keep or self.count, self.die.width()
        return (count if self.die.upper is None else -count * reach), count * reach

    def width(self) -> int:
        """The totals of a sum crowd together: those that matter grow as the root of the count."""
        count = self.keep or self.count
        return round(self.die.width() * (count if self.die.upper is None else math.sqrt(count)))

    def effort(self) -> int:
        if self.keep:
            return keeping_effort(self.die.width(), self.count, self.keep)
        return self.width()

    def distribution(self) -> Distribution:
        one = self.die.distribution()
        if not self.keep:
            return one.repeated(self.count)
        if self.lowest:
            return -highest_kept(-one, self.count, self.keep)
        return highest_kept(one, self.count, self.keep)


class Product(Struct, frozen=True):
    """A multiplication, or a division that rounds down. A divisor's bounds never include 0."""

    left: "Node"
    operator: Operator
    right: "Node"

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.left.pools + self.right.pools

    def tokens(self) -> list[Token]:
        return [*_operand_tokens(self.left), Token(self.operator), *_operand_tokens(self.right)]

    def evaluate(self, source: FaceSource, chains: list[Chain]) -> int:
        left, right = self.left.evaluate(source, chains), self.right.evaluate(source, chains)
        return int(_OPERATIONS[self.operator](left, right))

    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds(), self.right.bounds()
        corners = [_OPERATIONS[self.operator](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    def width(self) -> int:
        lowest, highest = self.bounds()
        return highest - lowest + 1

    def effort(self) -> int:
        pairs = self.left.width() * self.right.width()
        return self.left.effort() + self.right.effort() + pairs // _PAIRS_PER_TOTAL + self.width()

    def distribution(self) -> Distribution:
        return self.left.distribution().combined(self.right.distribution(), _OPERATIONS[self.operator])


class Part(Struct, frozen=True):
    """What a sum adds, or subtracts when it is `negative`."""

    node: "Node"
    negative: bool = False


class Expression(Struct, frozen=True):
    """A sum: the whole text, or what a pair of brackets holds. Its bare numbers make one `constant`.

    `name` is what follows `#`.
    """

    parts: tuple[Part, ...] = ()
    constant: int = 0
    name: str = ""

    @classmethod
    def of(cls, die: Die) -> "Expression":
        return cls((Part(Pool(die)),))

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pool for part in self.parts for pool in part.node.pools)

    @property
    def is_plain_sum(self) -> bool:
        """Whether its dice and its constant are enough to explain a roll."""
        return all(isinstance(part.node, Pool) for part in self.parts)

    @property
    def has_quick_odds(self) -> bool:
        pools = self.pools
        if self.is_plain_sum and [(pool.count, pool.keep) for pool in pools] == [(1, None)]:
            # One die alone has nothing to combine, however many totals it has.
            return pools[0].die.upper is None or pools[0].die.sides <= _QUICK_SIDES
        return self.effort() <= _QUICK_EFFORT

    def __str__(self) -> str:
        tokens = self.tokens()
        return join_tokens([each.name or str(each.value) for each in tokens], tokens)

    def tokens(self) -> list[Token]:
        parts = self.parts
        if self.constant or not parts:
            parts += (Part(Number(abs(self.constant)), self.constant < 0),)
        tokens = [
            token
            for part in parts
            for token in (Token("-" if part.negative else "+"), *_operand_tokens(part.node))
        ]
        return tokens if parts[0].negative else tokens[1:]

    def roll(self, source: FaceSource) -> Result:
        chains: list[Chain] = []
        return Result(self.evaluate(source, chains), tuple(chains))

    def evaluate(self, source: FaceSource, chains: list[Chain]) -> int:
        """Roll left to right, add each die to `chains`, and return the total."""
        total = self.constant
        for part in self.parts:
            first = len(chains)
            value = part.node.evaluate(source, chains)
            total += -value if part.negative else value
            if part.negative and isinstance(part.node, Pool):
                chains[first:] = [replace(chain, negative=True) for chain in chains[first:]]
        return total

    def bounds(self) -> tuple[int, int]:
        lowest = highest = self.constant
        for part in self.parts:
            low, high = part.node.bounds()
            lowest += -high if part.negative else low
            highest += -low if part.negative else high
        return lowest, highest

    def width(self) -> int:
        """Roughly how many totals its distribution spans, known without working them out."""
        return max(1, sum(part.node.width() for part in self.parts))

    def effort(self) -> int:
        """Roughly how many totals must be worked out on the way to its distribution."""
        return sum(part.node.effort() for part in self.parts) + self.width() * (len(self.parts) > 1)

    def distribution(self) -> Distribution:
        """Raises `UserError` when it would take too long."""
        if not self.parts:
            return Distribution.certain(self.constant)
        check_width(self.width())
        check_effort(self.effort())
        signed = (
            -part.node.distribution() if part.negative else part.node.distribution() for part in self.parts
        )
        total: Distribution = reduce(add, signed)
        return total.shifted(self.constant)


Node = Number | Pool | Product | Expression


def _operand_tokens(node: Node) -> list[Token]:
    return [Token("("), *node.tokens(), Token(")")] if isinstance(node, Expression) else node.tokens()


def join_tokens(texts: list[str], tokens: list[Token] | tuple[Token, ...]) -> str:
    """Write a calculation on one line. `texts` has an entry for each token, used for numbers and dice."""
    symbols = {"+": " + ", "-": " - ", "*": " × ", "/": " / ", "(": "(", ")": ")"}
    line = "".join(symbols.get(token.kind, text) for text, token in zip(texts, tokens, strict=True))
    return line.replace("( - ", "(- ").lstrip()


D20 = Expression.of(Die(20))
D100 = Expression.of(Die(100))
