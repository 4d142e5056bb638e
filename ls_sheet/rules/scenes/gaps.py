"""The gap between one quarry and one pursuer: how a round moves it, and its odds over many rounds."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from msgspec import Struct

from ls_sheet.rules.actions.movement import run_throw, stamina_target
from ls_sheet.rules.rolling.checks import Contest, Odds, contest_outcome
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.breath import Breath, after_stamina, metres, sinks, stamina_plan
from ls_sheet.rules.scenes.scene import ONGOING, check_effort

# Effort counts the gaps followed, over all breaths and rounds. The default rules stay well under this.
_MAX_EFFORT = 2_500_000
# Up to this effort, odds are refused on a forecast. Past it, only a forecast that was far out stops them.
_FORECAST_EFFORT = 350_000
_OVERRUN = 4
_NEGLIGIBLE = 1e-20

# The positions of a quarry and a pursuer among the sheets.
Pair = tuple[int, int]
Breaths = tuple[Breath, Breath]
# The chance of each open gap, by the breaths that go with it.
Gaps = dict[Breaths, dict[int, float]]


def gap_outcome(gap: int, escape: int | None) -> str:
    return "caught" if gap <= 0 else "escaped" if escape is not None and gap >= escape else ONGOING


def gap_change(situation: Situation, pair: Pair, outcome: str) -> int:
    """`outcome` is the quarry's."""
    quarry, pursuer = (situation.sheets[member] for member in pair)
    return {"win": metres(quarry), "draw": 0, "loss": -metres(pursuer)}[outcome]


def walkover(quarry: Breath, pursuer: Breath) -> str | None:
    """Whoever is under loses the round, whatever the other rolls."""
    if not quarry.under and not pursuer.under:
        return None
    return contest_outcome(bool(pursuer.under) - bool(quarry.under))


class Race(Struct, frozen=True):
    """One pair of a chase. `after_round` gives the situation of the round that follows."""

    pair: Pair
    water: bool
    escape: int | None
    after_round: Callable[[Situation], Situation]

    def follow(self, situation: Situation, live: Gaps, numbers: range) -> tuple[Odds, Gaps]:
        """The chances of each ending, and of each gap that is still open after the rounds `numbers`.

        A round's chances depend on breath and not on the gap, so all gaps of one breath move together.
        """
        ended = {"escaped": 0.0, "caught": 0.0, "drowning": 0.0}
        effort, exhausted = 0, self._round_of_exhaustion(situation, numbers)
        for number in numbers:
            for side in (0, 1):
                live = self._after_breathing(situation, live, side, number)
            live = self._after_running(situation, live, ended)
            size = sum(map(len, live.values()))
            effort += size
            if effort - size < _FORECAST_EFFORT:
                # The gaps to follow seldom get fewer, until a swimmer's stamina runs out.
                rounds_left = (exhausted if number < exhausted else numbers[-1]) - number
                check_effort(effort + size * rounds_left, _MAX_EFFORT)
            check_effort(effort, _MAX_EFFORT * _OVERRUN)
            situation = self.after_round(situation)
        return ended, live

    def _round_of_exhaustion(self, situation: Situation, numbers: range) -> int:
        """The first round in which one of the pair cannot help sinking, or else the last round."""
        sheets = [situation.sheets[member] for member in self.pair]
        sinkers = [sheet for sheet in sheets if sinks(sheet, water=self.water)]
        for number in numbers:
            if any(stamina_target(sheet, situation.rules, number) <= 0 for sheet in sinkers):
                return number
        return numbers[-1]

    def _after_breathing(self, situation: Situation, live: Gaps, side: int, number: int) -> Gaps:
        member = self.pair[side]
        sinking = sinks(situation.sheets[member], water=self.water)

        @cache
        def test_odds(breath: Breath) -> Odds:
            plan = stamina_plan(situation, member, breath, number, water=self.water)
            return plan.check.odds() if plan else {"success": 1.0}

        following: Gaps = defaultdict(dict)
        for breaths, gaps in live.items():
            for outcome, share in test_odds(_uncounted(breaths[side])).items():
                breath = after_stamina(breaths[side], outcome, sinking=sinking)
                _add(following[(breaths[0], breath) if side else (breath, breaths[1])], gaps, 0, share)
        return following

    def _after_running(self, situation: Situation, live: Gaps, ended: Odds) -> Gaps:
        """Adds the chances of the gaps that end the chase to `ended`."""

        @cache
        def moves(breaths: Breaths) -> list[tuple[int, float]]:
            odds = self._run_odds(situation, breaths)
            return [(gap_change(situation, self.pair, outcome), share) for outcome, share in odds.items()]

        following: Gaps = {}
        escape = self.escape or float("inf")
        for breaths, gaps in live.items():
            moved: dict[int, float] = {}
            for change, share in moves((_uncounted(breaths[0]), _uncounted(breaths[1]))):
                _add(moved, gaps, change, share)
            for gap in [gap for gap in moved if not 0 < gap < escape]:
                ended[gap_outcome(gap, self.escape)] += moved.pop(gap)
            if any(breath.drowning(situation.rules) for breath in breaths):
                ended["drowning"] += sum(moved.values())
            elif likely := {gap: chance for gap, chance in moved.items() if chance >= _NEGLIGIBLE}:
                following[breaths] = likely
        return following

    def _run_odds(self, situation: Situation, breaths: Breaths) -> Odds:
        if outcome := walkover(*breaths):
            return {outcome: 1.0}
        throws = (
            run_throw(situation, member, winded=breath.winded)
            for member, breath in zip(self.pair, breaths, strict=True)
        )
        return Contest(tuple(throws)).odds()


def _uncounted(breath: Breath) -> Breath:
    """A round's dice depend on being under, and not on how long for."""
    return Breath(breath.winded, min(breath.under, 1), breath.rescued)


def _add(total: dict[int, float], gaps: dict[int, float], change: int, share: float) -> None:
    for gap, chance in gaps.items():
        total[gap + change] = total.get(gap + change, 0.0) + chance * share
