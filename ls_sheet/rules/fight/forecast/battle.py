"""One fight, played to its end from the tables. This loop runs millions of times, so it calls little."""

from bisect import bisect
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Literal

from ls_sheet.rules.actions.moral import is_outnumbered
from ls_sheet.rules.fight.courage import can_be_terrified
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.profiles import Guard, Profile
from ls_sheet.rules.fight.tactics import Tactics
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.states import is_prevented, state_value

Outcome = Literal["win", "loss", "stalemate"]
MOST_ROUNDS = 100

_LEFT = attrgetter("left")


class Pawn:
    """A fighter in the fight that is being played. `reset` puts it back as its sheet stands."""

    __slots__ = (
        *("_start", "can_fear", "is_out", "is_terrified", "lasts", "left", "penalty", "profile"),
        *("protection", "quantities", "side", "stance", "streak", "terrifying", "used_up"),
    )

    def __init__(self, fighter: Fighter, profile: Profile) -> None:
        sheet = fighter.sheet
        self.side = int(fighter.participant.side != "party")
        self.protection, self.terrifying = fighter.figures.protection, sheet.terrifying
        self.can_fear = can_be_terrified(sheet)
        left, penalty = fighter.figures.hit_points_left or 0, state_value(sheet, "defended")
        quantities = [item.quantity for item in sheet.items]
        streak, is_terrified = state_value(sheet, "terror_streak"), is_prevented(sheet, "daring")
        self._start = (profile, left, penalty, streak, is_terrified, quantities)
        self.reset()

    def reset(self) -> None:
        self.profile, self.left, self.penalty, self.streak, self.is_terrified, quantities = self._start
        self.quantities, self.lasts = quantities[:], self.profile.lasts
        self.is_out, self.used_up = False, 0
        self.stance = self.profile.stances[self.left, self.penalty, 0]

    def follow(self) -> None:
        self.stance = self.profile.stances[self.left, self.penalty, self.used_up]


class Battle:
    """Plays fights between two sides that each have someone standing. `turns` counts those of them all."""

    def __init__(self, rules: HouseRules, tactics: Tactics, random: Callable[[], float]) -> None:
        self._rules, self._random = rules, random
        self._focuses = [tactic == "focus" for tactic in tactics]
        self._outnumbered = [False, False]
        self.turns = 0

    def play(
        self, order: Sequence[Pawn], waiting: Sequence[Pawn] | None, begun: Pawn | None
    ) -> tuple[Outcome, int]:
        """The outcome and the rounds.

        In a round under way, `waiting` are those who have yet to play, and `begun` is the one whose turn it is.
        """
        for pawn in order:
            pawn.reset()
        standing = [[pawn for pawn in order if pawn.side == side] for side in (0, 1)]
        self._count_heads(standing)
        has_terror = any(pawn.terrifying or pawn.streak or pawn.is_terrified for pawn in order)
        for round in range(1, MOST_ROUNDS + 1):
            if round == 1 and waiting is not None:
                playing = waiting
            else:
                playing = [pawn for pawn in order if not pawn.is_out]
                for pawn in playing:
                    if pawn.penalty:
                        pawn.penalty = 0
                        pawn.stance = pawn.profile.stances[pawn.left, 0, pawn.used_up]
                if has_terror:
                    self._test_terror(standing)
            self.turns += len(playing)
            if self._play_round(playing, standing, begun if round == 1 else None):
                return "win" if standing[0] else "loss", round
        return "stalemate", MOST_ROUNDS

    def _test_terror(self, standing: list[list[Pawn]]) -> None:
        for own, enemies in (standing, standing[::-1]):
            faces_terror = any(pawn.terrifying for pawn in enemies)
            for pawn in own:
                if faces_terror and pawn.can_fear:
                    chance, longer = pawn.profile.terror[pawn.streak]
                    pawn.is_terrified = self._random() >= chance
                    pawn.streak = 0 if pawn.is_terrified else longer
                else:
                    pawn.is_terrified, pawn.streak = False, 0

    def _count_heads(self, standing: list[list[Pawn]]) -> None:
        party, foes = map(len, standing)
        self._outnumbered[:] = (
            is_outnumbered(foes, party, self._rules),
            is_outnumbered(party, foes, self._rules),
        )

    def _play_round(self, playing: Sequence[Pawn], standing: list[list[Pawn]], begun: Pawn | None) -> bool:
        """Say whether the fight is over."""
        random, focuses, outnumbered = self._random, self._focuses, self._outnumbered
        # Each side's weakest enemy, who stays so until it falls or another is wounded.
        weakest: list[Pawn | None] = [None, None]
        for pawn in playing:
            if pawn.is_out:
                continue
            if pawn.profile.poisons and pawn is not begun:
                weakest[1 - pawn.side] = None
                if self._succumbs(pawn):
                    if self._take_out(pawn, standing):
                        return True
                    continue
            side, profile, strikes = pawn.side, pawn.profile, pawn.stance.strikes
            if pawn.lasts:
                _count_turn(pawn)
            enemies = standing[1 - side]
            targets = [each for each in enemies if not each.terrifying] if pawn.is_terrified else enemies
            if profile.skips_turn or not targets:
                continue
            if not focuses[side]:
                target = targets[int(random() * len(targets))]
            elif pawn.is_terrified:
                target, weakest[side] = min(targets, key=_LEFT), None
            else:
                target = weakest[side] = weakest[side] or min(targets, key=_LEFT)
            strike = strikes[target.protection]
            if strike is None:
                continue
            if outnumbered[side] and random() >= profile.daring(
                pawn.streak, len(enemies), len(standing[side])
            ):
                pawn.streak = 0
                continue
            arm, tables = strike.arm, strike.wounds
            if arm.ammunition is not None:
                _spend(pawn, arm.ammunition)
            if (
                arm.past is not None
                and (guard := target.stance.guards[arm.threat])
                and self._dares(target, guard)
            ):
                outcome = len(tables) - (random() < arm.past[guard])
            else:
                outcome = bisect(strike.bounds, random())
            if outcome == len(tables):
                continue
            table = tables[outcome]
            wound = table.values[bisect(table.bounds, random())]
            if not wound:
                continue
            guard = target.stance.guards[arm.threat]
            if guard and (stops := guard.stops) and (not target.is_terrified or self._dares(target, guard)):
                wound -= stops.values[bisect(stops.bounds, random())]
                target.penalty -= guard.defence.cost
            profile = target.profile
            if wound > 0:
                target.left -= wound
            if wound <= 0 or (target.left > 0 and random() >= profile.conditions[target.left].faint_chance):
                target.stance = profile.stances[target.left, target.penalty, target.used_up]
                continue
            weakest[side] = None
            if self._take_out(target, standing):
                return True
        return False

    def _dares(self, pawn: Pawn, guard: Guard) -> bool:
        """Whether it defends: someone terrified first takes a moral test."""
        if pawn.is_terrified and self._random() >= guard.nerve:
            pawn.streak = 0
            return False
        return True

    def _succumbs(self, pawn: Pawn) -> bool:
        """Deal the wounds of its states, and say whether it goes down or faints."""
        random = self._random
        for tables in pawn.profile.poisons:
            wound = sum(table.values[bisect(table.bounds, random())] for table in tables)
            pawn.left -= wound
            if wound and (pawn.left <= 0 or random() < pawn.profile.conditions[pawn.left].faint_chance):
                return True
        pawn.follow()
        return False

    def _take_out(self, pawn: Pawn, standing: list[list[Pawn]]) -> bool:
        """Say whether it was the last of its side."""
        pawn.is_out = True
        standing[pawn.side].remove(pawn)
        self._count_heads(standing)
        return not standing[pawn.side]


def _count_turn(pawn: Pawn) -> None:
    """A state lasts through the turn that ends it, so the caller keeps the profile that it has read."""
    pawn.lasts -= 1
    if not pawn.lasts:
        pawn.profile = pawn.profile.later
        pawn.lasts = pawn.profile.lasts
        pawn.follow()


def _spend(pawn: Pawn, ammunition: int) -> None:
    pawn.quantities[ammunition] -= 1
    if not pawn.quantities[ammunition]:
        pawn.used_up |= 1 << ammunition
        pawn.follow()
