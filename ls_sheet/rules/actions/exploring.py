"""The figures behind the odds explorer's charts."""

from msgspec import Struct

from ls_sheet.dice.distribution import Distribution
from ls_sheet.rules.actions.lights_and_shadows import Chances, chances_at, score_check
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded, pass_or_fail
from ls_sheet.rules.rolling.throws import Throw
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.difficulty import die_of_row
from ls_sheet.rules.sheet.scores import read_dice

MODIFIERS = range(-10, 11)
_MOST_BARS = 120
# Beside the tallest bar, a tail lower than this share of it could not be seen.
_FAINTEST = 0.008


def chances_by_row(score: int, rules: HouseRules, *, crafting: bool = False) -> list[list[Chances]]:
    """For each difficulty row, the chances at each of `MODIFIERS`."""
    dice = (die_of_row(row, rules) for row in range(len(rules.difficulty_limits)))
    return [[chances_at(score + each, die, rules, crafting=crafting) for each in MODIFIERS] for die in dice]


def check_at(score: int, row: int, rules: HouseRules, *, crafting: bool = False) -> Banded:
    check = score_check(score, die_of_row(row, rules), rules)
    return pass_or_fail(check.throw) if crafting else check


class Bar(Struct, frozen=True):
    """One total, or a few neighbours of the same outcome when there are too many to draw."""

    lowest: int
    highest: int
    chance: float
    outcome: str


class Spread(Struct, frozen=True):
    """The bars of a throw's totals. `beyond` is the chance of the rare totals that have no bar."""

    bars: tuple[Bar, ...]
    beyond: float
    mean: float


class BandOdds(Struct, frozen=True):
    """An outcome, the totals that give it, and its chance. An open end is `None`."""

    outcome: str
    lowest: int | None
    highest: int | None
    chance: float


def spread(check: Banded) -> Spread:
    totals = check.throw.totals()
    lowest, highest = _usual_range(totals)
    width = -(-(highest - lowest + 1) // _MOST_BARS)
    edges = {
        band.up_to + 1 for band in check.bands if band.up_to is not None and lowest <= band.up_to < highest
    }
    starts = sorted({*range(lowest, highest + 1, width), *edges})
    bars = tuple(
        Bar(start, end - 1, totals.at_most(end - 1) - totals.at_most(start - 1), check.judge(start))
        for start, end in zip(starts, (*starts[1:], highest + 1), strict=True)
    )
    beyond = totals.at_most(lowest - 1) + totals.at_most(None) - totals.at_most(highest)
    return Spread(bars, beyond, sum(total * chance for total, chance in totals.items()))


def _usual_range(totals: Distribution) -> tuple[int, int]:
    """Every total when they are few, as those of 3D6 are."""
    if len(totals.chances) <= _MOST_BARS:
        return totals.lowest, totals.highest
    least = max(totals.chances) * _FAINTEST
    visible = [total for total, chance in totals.items() if chance >= least]
    return visible[0], visible[-1]


def band_odds(check: Banded) -> list[BandOdds]:
    """The outcomes that can happen, from the lowest totals up."""
    odds = check.odds()
    starts = (None, *(band.up_to + 1 for band in check.bands if band.up_to is not None))
    return [
        BandOdds(band.outcome, start, band.up_to, odds[band.outcome])
        for start, band in zip(starts, check.bands, strict=True)
        if band.outcome in odds
    ]


class DiceOdds(Struct, frozen=True):
    spread: Spread
    bands: list[BandOdds]
    # Total → the chance of that total or more, in rising order.
    at_least: dict[int, float]


def dice_odds(text: str, target: int | None, rules: HouseRules, sheet: Character | None = None) -> DiceOdds:
    """Free dice, which succeed when they reach `target`. Raises `UserError`."""
    dice = read_dice(text, sheet, rules)
    check = pass_or_fail(Throw("", dice, comparison=">=", target=target))
    found, totals = spread(check), check.throw.totals()
    at_least = {
        bar.lowest: min(1.0, totals.at_most(None) - totals.at_most(bar.lowest - 1)) for bar in found.bars
    }
    return DiceOdds(found, band_odds(check), at_least)
