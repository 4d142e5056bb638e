"""House rules: every figure that a table may change. The defaults are `resources/rules.json`."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from ls_sheet.dice.expression import Expression, Number
from ls_sheet.dice.notation import parse_dice
from ls_sheet.messages import UserError, Words, msg, problems_in
from ls_sheet.records import Count, Label, MoveText, Name, Percent, Positive, Record, Score
from ls_sheet.resources import resource

MAX_DIFFICULTY_ROWS = 12
MAX_TIERS = 30
MAX_RESTS = 12


class Tier(Record, frozen=True):
    """One line of a D100 table.

    `text` holds the wording by language code; any one of them serves when another is missing.
    """

    up_to: Annotated[int, Meta(ge=1, le=100)]
    text: dict[Name, Annotated[str, Meta(max_length=1000)]] = {}


Tiers = Annotated[tuple[Tier, ...], Meta(min_length=1, max_length=MAX_TIERS)]
# The highest totals of the three worst bands. The best band has no end.
BandEnds = Annotated[tuple[Score, ...], Meta(min_length=3, max_length=3)]


class Rest(Record, frozen=True):
    """A list of moves that the table calls a rest. Without a name it is a night's sleep."""

    name: Label = ""
    moves: MoveText = ""

    @property
    def title(self) -> Words:
        return self.name or msg("Night's sleep")


_NIGHT = Rest(moves="fatigue = 0, réserves = max")


class HouseRules(Record, frozen=True):
    difficulty_limits: Annotated[tuple[Score, ...], Meta(min_length=1, max_length=MAX_DIFFICULTY_ROWS)]
    low_chain_limit: Score | None
    legendary_threshold: Score | None
    search_tiers: Tiers
    observe_tiers: Tiers
    computing_tiers: Tiers
    critical_locks: bool
    lock_limit: Count
    minimum_strength: Score
    jump_bands: BandEnds
    climb_bands: BandEnds
    fall_heights: Positive
    catch_agility: Score
    catch_climb: Score
    athletics_run_bonus: Count
    stamina_start: Percent
    stamina_drop: Percent
    stamina_per_level: Percent
    drowning_failures: Positive
    flee_margin: Positive
    terror_bonus: Percent
    outnumbered_ratio: Positive
    # Dice text that may name a sheet's scores.
    initiative_formula: Name = "Initiative"
    parry_blocks: Count = 4
    defence_penalty: Count = 3
    undefended_target: Score = 10
    terror_penalty: Percent = 10
    rests: Annotated[tuple[Rest, ...], Meta(min_length=1, max_length=MAX_RESTS)] = (_NIGHT,)

    added_keys: ClassVar = (
        "initiative_formula",
        *("parry_blocks", "defence_penalty", "undefended_target", "terror_penalty", "rests"),
    )

    def check(self) -> None:
        with problems_in("difficulty_limits"):
            for limit in self.difficulty_limits:
                _check_limit(limit)
            if any(first < second for first, second in pairwise(self.difficulty_limits)):
                raise UserError(msg("A worse row cannot have a higher limit than the row above it."))
        if self.low_chain_limit is not None:
            with problems_in("low_chain_limit"):
                _check_limit(self.low_chain_limit)
        for key in ("search_tiers", "observe_tiers", "computing_tiers"):
            with problems_in(key):
                check_rising([tier.up_to for tier in getattr(self, key)])
        for key in ("jump_bands", "climb_bands"):
            with problems_in(key):
                check_rising(getattr(self, key))
        with problems_in("initiative_formula"):
            self.initiative_dice()
        for rest in (each for each in self.rests if each != _NIGHT):
            with problems_in("rests"), problems_in(rest.title):
                _check_moves(rest.moves)

    def initiative_dice(self) -> Expression:
        """The formula with every score as 1."""
        return parse_dice(self.initiative_formula, _any_score)


def _any_score(name: str) -> Number | None:
    """A house rule is checked with no sheet at hand, so any words may be the name of a score."""
    return Number(1, name) if all(each.isalpha() or each in " /&'’" for each in name) else None


def _check_moves(text: str) -> None:
    # Start-up doesn't pay for this reader.
    from ls_sheet.rules.move_text import read_moves

    for move in read_moves(text):
        if move.dice:
            parse_dice(move.dice, _any_score)


def _check_limit(limit: int) -> None:
    if limit < 2:
        raise UserError(msg("An upper limit under 2 would make the die roll again for ever."))
    if limit > 20:
        raise UserError(msg("A D{sides} can never reach an upper limit of {upper}.", sides=20, upper=limit))


def check_rising(ends: Sequence[int]) -> None:
    for first, second in pairwise(ends):
        if first >= second:
            raise UserError(
                msg(
                    "The figures are out of order: {second} must be above {first}.",
                    first=first,
                    second=second,
                )
            )


@cache
def default_rules() -> HouseRules:
    return msgspec.json.decode(resource("rules.json").read_bytes(), type=HouseRules)
