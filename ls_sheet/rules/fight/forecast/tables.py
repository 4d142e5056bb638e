"""The rules' exact odds, kept as tables that one random number draws from.

Each table is keyed by the few numbers that it depends on, so fighters share it however their sheets differ.
"""

from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.expression import Expression
from ls_sheet.rules.actions.lights_and_shadows import score_check
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.blows import Blow, through_armour
from ls_sheet.rules.rolling.checks import Banded, Odds, outcome_bands
from ls_sheet.rules.rolling.defences import EFFECTS, Defence
from ls_sheet.rules.sheet.difficulty import die_of_row

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
# Roughly what one number of a table, or one small object, takes in memory.
ENTRY_BYTES = 100


class Lazy(dict[K, V]):
    """A dictionary that works out the values that it lacks, and counts them in the size of `tables`."""

    __slots__ = ("_tables", "_work_out")

    def __init__(self, work_out: Callable[[K], V], tables: "Tables") -> None:
        self._work_out, self._tables = work_out, tables

    def __missing__(self, key: K) -> V:
        self._tables.size += 2 * ENTRY_BYTES
        value = self[key] = self._work_out(key)
        return value


class Table(Struct, frozen=True):
    """To draw from it: `values[bisect(bounds, random())]`."""

    values: tuple[int, ...]
    bounds: tuple[float, ...]
    mean: float

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Table":
        mean = sum(value * chance for value, chance in chances.items())
        return cls(tuple(chances), tuple(accumulate(chances.values()))[:-1], mean)


class Hits(Struct, frozen=True):
    """The chance of each of `Tables.outcomes`. A random number past the last of `bounds` is a miss."""

    chances: tuple[float, ...]
    bounds: tuple[float, ...]


class Tables:
    """What all the fighters share. `size` estimates the bytes that they and their profiles hold."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules, self.size = rules, 0
        # Those that hit, with the plain success last.
        self.outcomes = [band.outcome for band in outcome_bands(0, rules) if band.outcome in EFFECTS]
        # Both by the row of the difficulty table and the score.
        self.tests = Lazy[tuple[int, int], Banded](self._test, self)
        self.hits = Lazy[tuple[int, int], Hits](lambda key: self.hits_of(self.tests[key].odds()), self)
        self._totals = Lazy(Expression.distribution, self)
        self._wounds: dict[Hashable, Table] = {}
        self._stops: dict[Hashable, Table] = {}

    def hits_of(self, odds: Odds) -> Hits:
        chances = tuple(odds.get(outcome, 0.0) for outcome in self.outcomes)
        return Hits(chances, tuple(accumulate(chances)))

    def wounds(self, blow: Blow, protection: int) -> tuple[Table, ...]:
        """For each of `outcomes`, before any defence."""
        assert blow.damage
        totals, found = self._totals[blow.damage.dice], []
        blow = replace(blow, protection=protection)
        for outcome in self.outcomes:
            _, percent, stopped = blow.applied(outcome, blow.effect)
            if (key := (totals, percent, stopped)) not in self._wounds:
                self._wounds[key] = Table.of(through_armour(*key))
                self.size += ENTRY_BYTES * (len(totals.chances) + 3)
            found.append(self._wounds[key])
        return tuple(found)

    def stops(self, defence: Defence, row: int, score: int) -> Table:
        """The points that an L&S defence stops, at this row and this score."""
        if (key := (row, score, defence.is_parry, defence.blocks)) not in self._stops:
            self._stops[key] = Table.of(replace(defence, check=self.tests[row, score]).stop_odds())
            self.size += 6 * ENTRY_BYTES
        return self._stops[key]

    def _test(self, key: tuple[int, int]) -> Banded:
        self.size += 10 * ENTRY_BYTES
        return score_check(key[1], die_of_row(key[0], self.rules), self.rules)
