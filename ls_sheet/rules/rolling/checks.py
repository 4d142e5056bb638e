"""How throws are judged. Each check serves both a roll and its odds, from the same data."""

import math
from collections.abc import Sequence
from operator import mul
from typing import Protocol

from msgspec import Struct

from ls_sheet.dice.sources import FaceSource
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.throws import OWN, Throw, Thrown, own_in, sum_terms

# Outcome → probability, in the order to show them. Impossible outcomes are left out.
Odds = dict[str, float]


class Resolution(Struct, frozen=True):
    outcome: str
    throws: tuple[Thrown, ...] = ()
    fields: dict[str, int] = {}

    @property
    def faces(self) -> list[int]:
        return [face for thrown in self.throws for face in thrown.faces]


class Check(Protocol):
    @property
    def throws(self) -> tuple[Throw, ...]: ...

    def resolve(self, source: FaceSource) -> Resolution: ...

    def odds(self) -> Odds: ...


def own_throw(check: Check) -> Throw | None:
    """The roller's own throw. A grenade has none, and neither has a power that needs no test."""
    return next((each for each in check.throws if each.role == OWN), None)


def possible(odds: Odds) -> Odds:
    return {outcome: chance for outcome, chance in odds.items() if chance > 0}


class Band(Struct, frozen=True):
    """The totals above the previous band, up to `up_to`. The last band has no end."""

    outcome: str
    up_to: int | None = None


class Banded(Struct, frozen=True):
    """One throw, whose total falls in the first band that reaches it."""

    throw: Throw
    bands: tuple[Band, ...] = (Band("rolled"),)

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.throw,)

    def judge(self, total: int) -> str:
        return next(band.outcome for band in self.bands if band.up_to is None or total <= band.up_to)

    def resolve(self, source: FaceSource) -> Resolution:
        thrown = self.throw.roll(source)
        return Resolution(self.judge(thrown.total), (thrown,), throw_fields(thrown))

    def odds(self) -> Odds:
        totals = self.throw.totals()
        odds: Odds = {}
        covered = 0.0
        for band in self.bands:
            reached = max(covered, totals.at_most(band.up_to))
            odds[band.outcome] = reached - covered
            covered = reached
        return possible(odds)


def outcome_bands(score: int, rules: HouseRules) -> tuple[Band, ...]:
    """Those of an L&S test."""
    tenth = max(1, score // 10)
    legendary = rules.legendary_threshold
    return (
        *(() if legendary is None else (Band("legendary", min(legendary, score)),)),
        Band("critical", min(tenth, score)),
        Band("special", min(2 * tenth, score)),
        Band("success", score),
        Band("failure", 18 if score < 10 else 2 * score - 1),
        Band("fumble"),
    )


def throw_fields(thrown: Thrown) -> dict[str, int]:
    fields = {"score": sum_terms(thrown.terms)} if thrown.under else {}
    fields["total"] = thrown.total
    if thrown.margin is not None:
        fields["margin"] = thrown.margin
    return fields


def pass_or_fail(throw: Throw) -> Banded:
    """Judge a throw by its own comparison. Without a goal it is merely `rolled`."""
    if throw.goal is None:
        return Banded(throw)
    edge = throw.goal - (throw.comparison in ("<", ">="))
    low, high = ("success", "failure") if throw.under else ("failure", "success")
    return Banded(throw, (Band(low, edge), Band(high)))


def contest_outcome(margin: int) -> str:
    return "win" if margin > 0 else "loss" if margin < 0 else "draw"


class Contest(Struct, frozen=True):
    """The first throw against each of the others. It wins only by beating them all."""

    throws: tuple[Throw, ...]

    def resolve(self, source: FaceSource) -> Resolution:
        first, *rivals = thrown = tuple(throw.roll(source) for throw in self.throws)
        margin = first.merit - max(rival.merit for rival in rivals)
        return Resolution(contest_outcome(margin), thrown, {"margin": margin})

    def odds(self) -> Odds:
        first, *rivals = (throw.merits() for throw in self.throws)
        # best[i] is the chance that no rival gets above the merit `first.lowest - 1 + i`.
        best: Sequence[float] = rivals[0].at_most_each(first.lowest - 1, len(first.chances) + 1)
        for rival in rivals[1:]:
            best = list(map(mul, best, rival.at_most_each(first.lowest - 1, len(best))))
        win = sum(map(mul, first.chances, best))
        no_loss = sum(map(mul, first.chances, best[1:]))
        every_rival = math.prod(rival.at_most(None) for rival in rivals)
        whole = sum(chance * every_rival for chance in first.chances)
        return possible({"win": win, "draw": no_loss - win, "loss": whole - no_loss})


class AllOf(Struct, frozen=True):
    """Several pass-or-fail checks that must all succeed. All are rolled, whatever the first gives."""

    parts: tuple[Banded, ...]

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(part.throw for part in self.parts)

    def resolve(self, source: FaceSource) -> Resolution:
        results = [part.resolve(source) for part in self.parts]
        passed = all(result.outcome == "success" for result in results)
        return Resolution("success" if passed else "failure", tuple(own_in(each.throws) for each in results))

    def odds(self) -> Odds:
        parts = [part.odds() for part in self.parts]
        failure = 1 - math.prod(1 - odds.get("failure", 0.0) for odds in parts)
        return possible(
            {"success": math.prod(odds.get("success", 0.0) for odds in parts), "failure": failure}
        )


class Foregone(Struct, frozen=True):
    """An outcome that needs no die."""

    outcome: str
    throws: tuple[Throw, ...] = ()

    def resolve(self, source: FaceSource) -> Resolution:
        return Resolution(self.outcome)

    def odds(self) -> Odds:
        return {self.outcome: 1.0}
