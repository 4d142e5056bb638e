"""Plays an encounter again and again, and sums the fights up."""

import math
import time
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.battle import Battle, Outcome, Pawn
from ls_sheet.rules.fight.forecast.lacks import lacks
from ls_sheet.rules.fight.forecast.profiles import Profiles
from ls_sheet.rules.fight.forecast.tables import Table
from ls_sheet.rules.fight.initiative import initiative_dice
from ls_sheet.rules.fight.tactics import DEFAULT_TACTICS, Tactics
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import turn_ended

USUAL_FIGHTS = 10_000
# Huge or endless fights stop short of the usual number after this many turns, which take a few seconds.
_USUAL_TURNS = 2_000_000
# A number of fights that was asked for may take this many times as long, and is refused beyond.
_MOST_WORK = 4
# Building this many bytes of tables takes as long as a turn.
_BYTES_A_TURN = 25
# The tables are dropped and built afresh past this many bytes.
_MOST_BYTES = 45_000_000
# Margins of error are those of a 95 % confidence interval.
_Z = 1.96


class Forecast(Struct, frozen=True):
    """The sum of many simulated fights.

    `outcomes` are those of the players' side. `down` is each fighter's chance to end up out, by link.
    """

    fights: int
    outcomes: dict[Outcome, float]
    # The mean number of rounds from now, the present one included.
    rounds: float
    rounds_margin: float
    down: dict[str, float]

    def margin(self, chance: float) -> float:
        """The margin of error of any of its chances: the far end of the Wilson interval, so never 0."""
        pull = _Z**2 / self.fights
        centre = (chance + pull / 2) / (1 + pull)
        half = math.sqrt(pull * chance * (1 - chance) + pull**2 / 4) / (1 + pull)
        return abs(centre - chance) + half


class Forecaster:
    """A forecast in the making: call `refine` until `is_done`. One seed always ends on the same figures.

    `fighters` are in the order of play. With `acting`, the link of the one whose turn it is, the fight is under way
    and keeps that order; that one still attacks, unless it `has_attacked`.

    Bystanders, and those who are set aside or fleeing, are left out. Raises `UserError` for a
    third side, a side with nobody, or a fatal `Lack`. It plays that many `fights`, or else a `share` of the usual.
    Forecasts under the same rules may share their `profiles`, which changes no figure.
    """

    def __init__(
        self,
        fighters: Sequence[Fighter],
        rules: HouseRules,
        tactics: Tactics = DEFAULT_TACTICS,
        *,
        acting: str = "",
        has_attacked: bool = False,
        fights: int | None = None,
        share: float = 1,
        seed: int | None = None,
        profiles: Profiles | None = None,
    ) -> None:
        self._everyone = taking_part(fighters)
        self._fighters = [each for each in self._everyone if not each.absence]
        _check(self._everyone, rules)
        self._acting, self._wanted, self._share = acting, fights, share
        self._has_attacked, self._profiles = has_attacked, profiles or Profiles(rules)
        self._random = Random(seed).random
        self._battle = Battle(rules, tactics, self._random)
        self._initiatives = [] if acting else [_initiative(each, rules) for each in self._fighters]
        self._is_rolled = any(each.bounds for each in self._initiatives)
        self._outcomes: Counter[Outcome] = Counter()
        self._fights = self._rounds = self._squared_rounds = self._dropped_bytes = 0
        self._downs = [0] * len(self._fighters)
        self._set_up()

    @property
    def is_done(self) -> bool:
        if self._wanted is not None:
            return self._fights >= self._wanted
        return self._fights >= USUAL_FIGHTS * self._share or self._work >= _USUAL_TURNS * self._share

    @property
    def _work(self) -> int:
        """In turns, with the rebuilding of dropped tables counted in."""
        return self._battle.turns + self._dropped_bytes // _BYTES_A_TURN

    def refine(self, seconds: float = math.inf) -> Forecast:
        """Play more fights for about that long, and one at least. Gives the forecast from all so far.

        Raises `UserError` as soon as it is plain that the `fights` asked for would take too long.
        """
        end = time.perf_counter() + seconds
        while not self.is_done:
            self._play()
            self._refuse_too_many()
            if time.perf_counter() >= end:
                break
        fights = self._fights
        rounds = self._rounds / fights
        spread = math.sqrt(max(0.0, self._squared_rounds / fights - rounds**2))
        downs = {each.link: count / fights for each, count in zip(self._fighters, self._downs, strict=True)}
        return Forecast(
            fights,
            {outcome: self._outcomes[outcome] / fights for outcome in get_args(Outcome)},
            rounds,
            _Z * spread / math.sqrt(fights),
            {each.link: downs.get(each.link, 1.0) for each in self._everyone},
        )

    def _refuse_too_many(self) -> None:
        if self._wanted and self._work >= _USUAL_TURNS:
            possible = self._fights * _MOST_WORK * _USUAL_TURNS // self._work
            if self._wanted > possible:
                # With room to spare, since another seed gives other fights.
                advised = int(float(f"{possible * 0.8:.2g}"))
                text = msg("That many fights would take too long. Ask for {count} at most.", count=advised)
                raise UserError(text)

    def _set_up(self) -> None:
        self._pawns = [Pawn(each, self._profiles.of(self._sheet_of(each))) for each in self._fighters]
        self._order = self._pawns if self._acting or self._is_rolled else self._by_initiative()
        paired = list(zip(self._fighters, self._pawns, strict=True))
        self._begun = next((pawn for each, pawn in paired if each.link == self._acting), None)
        self._waiting = [
            pawn for each, pawn in paired if each.link == self._acting and not self._has_attacked
        ]
        self._waiting += [
            pawn for each, pawn in paired if each.link != self._acting and not each.participant.played
        ]

    def _sheet_of(self, fighter: Fighter) -> Character:
        """With each state's `turns` counted from the next turn that the forecast plays for it."""
        sheet = fighter.sheet
        if fighter.link != self._acting:
            return sheet
        if self._has_attacked:
            return turn_ended(sheet)
        # A state that was given during this turn lasts through it, and then for its own turns.
        states = (
            replace(each, turns=each.turns + 1) if each.turns and not each.counting else each
            for each in sheet.states
        )
        return replace(sheet, states=tuple(states))

    def _by_initiative(self) -> list[Pawn]:
        random = self._random
        scores = [
            each.values[bisect(each.bounds, random()) if each.bounds else 0] for each in self._initiatives
        ]
        return [self._pawns[at] for at in sorted(range(len(scores)), key=scores.__getitem__, reverse=True)]

    def _play(self) -> None:
        if (size := self._profiles.tables.size) > _MOST_BYTES:
            self._dropped_bytes += size
            self._profiles.clear()
            self._set_up()
        order = self._by_initiative() if self._is_rolled else self._order
        outcome, rounds = self._battle.play(order, self._waiting if self._acting else None, self._begun)
        self._fights += 1
        self._outcomes[outcome] += 1
        self._rounds += rounds
        self._squared_rounds += rounds * rounds
        self._downs = [count + pawn.is_out for count, pawn in zip(self._downs, self._pawns, strict=True)]


def taking_part(fighters: Sequence[Fighter]) -> list[Fighter]:
    return [
        each
        for each in fighters
        if each.participant.side != "neutral" and each.absence not in ("aside", "fleeing")
    ]


def _check(everyone: Sequence[Fighter], rules: HouseRules) -> None:
    standing = [each for each in everyone if not each.absence]
    if third := tuple(each.sheet.name for each in standing if each.participant.side == "third"):
        raise UserError(msg("A forecast takes two sides, and a third has: {names}.", names=third))
    if {each.participant.side for each in standing} != {"party", "foes"}:
        raise UserError(msg("A forecast needs someone who can fight on each side."))
    fatal = [lack.text for each in standing for lack in lacks(each.sheet, rules) if lack.is_fatal]
    if fatal:
        raise UserError(*(text for at, text in enumerate(fatal) if text not in fatal[:at]))


def _initiative(fighter: Fighter, rules: HouseRules) -> Table:
    """The one that the MJ typed or rolled, or else the formula's. Whoever lacks its score comes last."""
    if fighter.participant.initiative is not None:
        return Table.of({fighter.participant.initiative: 1.0})
    try:
        dice = initiative_dice(fighter.sheet, rules)
    except UserError:
        return Table.of({-(10**18): 1.0})
    return Table.of(dict(dice.distribution().items()))
