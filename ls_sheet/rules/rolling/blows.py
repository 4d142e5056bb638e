"""The check of an attack, in either game: the roll to hit, the damage and the defence.

`resolve` plays it at once. A blow can also be played in the three steps that `resolve` is made of:

    struck = blow.strike(source)                      # the attacker's dice
    if blow.is_open(struck):                          # the defender may choose: `replace(blow, defence=…)`
        defended = blow.defence_against(struck).roll(source)    # at any time, on any computer
    result = blow.settle(struck, defended, source)    # `dealt(result)` is the wound
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.expression import D20
from ls_sheet.dice.sources import FaceSource
from ls_sheet.rules.rolling.aims import ThreatKind
from ls_sheet.rules.rolling.checks import Banded, Contest, Foregone, Odds, Resolution, possible, throw_fields
from ls_sheet.rules.rolling.defences import EFFECTS, Defence
from ls_sheet.rules.rolling.throws import DEFENCE, OWN, Term, Throw, Thrown, damage_in, own_in, with_role

# What a great L&S blow does: multiply its damage, find a gap in the armour, or lower the defence.
Effect = Literal["multiplier", "gap", "feint"]
_EFFECTS_OF: dict[str, tuple[Effect, ...]] = {
    "critical": ("multiplier", "gap"),
    "legendary": ("multiplier", "gap", "feint"),
}


class Struck(Protocol):
    """A blow as far as it has been rolled: a `Resolution`, or the journal's `Roll`."""

    @property
    def outcome(self) -> str: ...

    @property
    def throws(self) -> tuple[Thrown, ...]: ...


class DamageOdds(Struct, frozen=True):
    """The odds of a blow's wound. `chances` goes from damage to its probability, with misses as 0."""

    chances: dict[int, float]
    # The chance that the target is down or faints, when it has hit points.
    down: float | None

    @property
    def mean(self) -> float:
        return sum(damage * chance for damage, chance in self.chances.items())


class Blow(Struct, frozen=True, kw_only=True):
    """An L&S attack: a test, then the damage, then a defence against what passes the armour."""

    # `Foregone` for a weapon that needs no roll to hit.
    hit: Banded | Foregone
    # None for a weapon with no damage dice, such as a net.
    damage: Throw | None
    protection: int = 0
    effect: Effect = "multiplier"
    threat: ThreatKind = ""
    defence: Defence | None = None
    # From a wound to the chance that the target falls, when it has hit points.
    fall_chance: Callable[[int], float] | None = None

    @property
    def throws(self) -> tuple[Throw, ...]:
        damage = (self.damage,) if self.damage else ()
        return (*self.hit.throws, *damage, *(self.defence.throws if self.defence else ()))

    # Rolling

    def resolve(self, source: FaceSource) -> Resolution:
        struck = self.strike(source)
        defence = self.defence_against(struck)
        return self.settle(struck, defence.roll(source) if defence else (), source)

    def strike(self, source: FaceSource) -> Resolution:
        """The dice that the attacker rolls before the defender has a say."""
        hit = self.hit.resolve(source)
        return _resolution(hit.outcome, (*hit.throws, *self.rolled_damage(hit.outcome, source)))

    def aimed(self, struck: Struck, effect: Effect | None = None) -> Resolution:
        """The same attacker's dice against this blow's protection, with `effect` or else the one they had."""
        own, damage = with_role(struck.throws, OWN), damage_in(struck.throws)
        if damage:
            damage = self._damage_dealt(damage, struck.outcome, effect or effect_of(damage))
        return _resolution(struck.outcome, tuple(filter(None, (own, damage))))

    def is_open(self, struck: Struck) -> bool:
        """Whether there is anything to defend against."""
        return dealt(struck) > 0 and isinstance(self.hit, Banded)

    def defence_against(self, struck: Struck) -> Defence | None:
        """The defence to roll, if this blow has one and calls for it."""
        if not self.defence or not self.is_open(struck):
            return None
        damage = damage_in(struck.throws)
        return self._defence_for(effect_of(damage)) if damage else self.defence

    def settle(self, struck: Struck, defended: Sequence[Thrown], source: FaceSource) -> Resolution:
        """The whole blow. `defended` is what `defence` rolled: nothing, for someone who takes the blow."""
        throws, answer = struck.throws, with_role(defended, DEFENCE)
        if answer and self.defence and (damage := damage_in(throws)):
            blocked = min(damage.total, self.defence.stops(answer.outcome))
            left = replace(damage, total=damage.total - blocked, blocked=blocked)
            throws = tuple(left if each is damage else each for each in throws)
        return _resolution(struck.outcome, (*throws, *defended))

    def rolled_damage(self, outcome: str, source: FaceSource) -> tuple[Thrown, ...]:
        if outcome not in EFFECTS or not self.damage:
            return ()
        rolled = self.damage.roll(source)
        return (self._damage_dealt(replace(rolled, plain_total=rolled.total), outcome, self.effect),)

    def _damage_dealt(self, damage: Thrown, outcome: str, effect: Effect) -> Thrown:
        effect, percent, protection = self.applied(outcome, effect)
        return replace(
            damage,
            total=_dealt(damage.plain_total or 0, percent, protection),
            percent=percent,
            protection=protection,
            blocked=0,
            outcome=effect if effect == "feint" else "",
        )

    def applied(self, outcome: str, effect: Effect) -> tuple[Effect, int, int | None]:
        """The effect that the outcome allows, its multiplier, and the protection: None through a gap."""
        if effect == "multiplier" or effect not in _EFFECTS_OF.get(outcome, ()):
            return "multiplier", EFFECTS.get(outcome, 100), self.protection
        return effect, 100, None if effect == "gap" else self.protection

    def _defence_for(self, effect: Effect) -> Defence | None:
        return self.defence.after_feint() if effect == "feint" and self.defence else self.defence

    # Odds

    def odds(self) -> Odds:
        return self.hit.odds()

    def damage_odds(self) -> DamageOdds:
        """After the armour and the defence."""
        chances: defaultdict[int, float] = defaultdict(float)
        for share, wounds in self._wounds():
            for wound, chance in wounds.items():
                chances[wound] += share * chance
        fall = self.fall_chance
        down = sum(chance * fall(wound) for wound, chance in chances.items()) if fall else None
        return DamageOdds({wound: chance for wound, chance in sorted(chances.items()) if chance > 0}, down)

    def defence_chance(self, struck: Struck) -> float:
        """The chance that `defence` succeeds against what the attacker has rolled."""
        defence = self.defence_against(struck)
        if not defence:
            return 0.0
        odds = defence.check.odds()
        return defence.nerve_chance * sum(odds.get(outcome, 0.0) for outcome in EFFECTS)

    def _wounds(self) -> list[tuple[float, Mapping[int, float]]]:
        """Each way that the blow may go: its chance, and the odds of the wound."""
        return [
            (
                share,
                _defended(
                    self._undefended(outcome), self._defence_for(self.applied(outcome, self.effect)[0])
                ),
            )
            for outcome, share in self.odds().items()
        ]

    def _undefended(self, outcome: str) -> Mapping[int, float]:
        """The odds of the damage before any defence, given the outcome of the roll to hit."""
        if outcome not in EFFECTS or not self.damage:
            return {0: 1.0}
        return through_armour(self.damage.totals(), *self.applied(outcome, self.effect)[1:])


class Exchange(Blow, frozen=True, kw_only=True):
    """An attack of Autres actions: the higher D20 total wins, and only then is the damage rolled.

    `hit` judges the attack on someone who doesn't defend.
    """

    hit: Banded
    # The attacker's strength roll, for a tied parry.
    grip: Throw

    def strike(self, source: FaceSource) -> Resolution:
        return _resolution("rolled", (replace(self.hit.throw, target=None).roll(source),))

    def is_open(self, struck: Struck) -> bool:
        return struck.outcome == "rolled"

    def settle(self, struck: Struck, defended: Sequence[Thrown], source: FaceSource) -> Resolution:
        own, answer = own_in(struck.throws), with_role(defended, DEFENCE)
        grips: list[Thrown] = []
        if answer:
            lead = own.total - answer.total
            while not lead and self.defence and self.defence.grip:
                grips += (self.grip.roll(source), self.defence.grip.roll(source))
                lead = grips[-2].total - grips[-1].total
            outcome = "success" if lead > 0 else "failure"
        else:
            outcome, goal = self.hit.judge(own.total), self.hit.throw.goal
            own = replace(own, goal=goal, comparison="" if goal is None else self.hit.throw.comparison)
        return _resolution(outcome, (own, *defended, *grips, *self.rolled_damage(outcome, source)))

    def odds(self) -> Odds:
        if not self.defence:
            return self.hit.odds()
        nerve = self.defence.nerve_chance
        undefended = self.hit.odds().get("success", 0.0) if nerve < 1 else 0.0
        hit = nerve * self.chance_past(self.defence) + (1 - nerve) * undefended
        return possible({"failure": 1 - hit, "success": hit})

    def chance_past(self, defence: Defence, total: int | None = None) -> float:
        """The chance to beat a defence that is rolled. `total` is the attacker's, once it is known."""
        if total is None:
            win, draw = _d20_contest(self.hit.throw.bonus - defence.check.throw.bonus)
        else:
            totals = defence.check.throw.totals()
            win = totals.at_most(total - 1)
            draw = totals.at_most(total) - win
        if not defence.grip:
            return win
        stronger, even = _d20_contest(self.grip.bonus - defence.grip.bonus)
        return win + draw * stronger / (1 - even)

    def defence_chance(self, struck: Struck) -> float:
        """The chance that the blow misses. A low total misses even someone who doesn't defend, or doesn't dare."""
        total, defence = own_in(struck.throws).total, self.defence_against(struck)
        misses = float(self.hit.judge(total) == "failure")
        if not defence:
            return misses
        nerve = defence.nerve_chance
        return nerve * (1 - self.chance_past(defence, total)) + (1 - nerve) * misses

    def _wounds(self) -> list[tuple[float, Mapping[int, float]]]:
        hit = self.odds().get("success", 0.0)
        return [(1 - hit, {0: 1.0}), (hit, self._undefended("success"))]


@lru_cache(maxsize=256)
def _d20_contest(lead: int) -> tuple[float, float]:
    """The chances to win and to draw, with a bonus that is higher by `lead`."""
    odds = Contest((Throw("", D20, (Term(lead),)), Throw("", D20))).odds()
    return odds.get("win", 0.0), odds.get("draw", 0.0)


def _defended(wounds: Mapping[int, float], defence: Defence | None) -> Mapping[int, float]:
    if not defence:
        return wounds
    nerve = defence.nerve_chance
    chances = defaultdict(float, {wound: chance * (1 - nerve) for wound, chance in wounds.items()})
    for stopped, share in defence.stop_odds().items():
        for wound, chance in wounds.items():
            chances[max(0, wound - stopped)] += nerve * share * chance
    return chances


def through_armour(totals: Distribution, percent: int, protection: int | None) -> Mapping[int, float]:
    """The odds of what these damage dice deal."""
    chances: defaultdict[int, float] = defaultdict(float)
    for total, chance in totals.items():
        chances[_dealt(total, percent, protection)] += chance
    return chances


def _dealt(total: int, percent: int, protection: int | None) -> int:
    return max(0, total * percent // 100 - (protection or 0))


def _resolution(outcome: str, throws: tuple[Thrown, ...]) -> Resolution:
    """With the fields that `ls-sheet roll attack --json` gives."""
    own, damage = with_role(throws, OWN), damage_in(throws)
    fields = throw_fields(own) if own else {}
    fields["damage"] = damage.total if damage else 0
    return Resolution(outcome, throws, fields)


def dealt(struck: Struck) -> int:
    """The damage after the armour, and after the defence once the blow is settled."""
    damage = damage_in(struck.throws)
    return damage.total if damage else 0


def effect_of(damage: Thrown) -> Effect:
    return "gap" if damage.protection is None else "feint" if damage.outcome == "feint" else "multiplier"


def effects_for(struck: Struck) -> tuple[Effect, ...]:
    """What the attacker may choose among. Most blows give no choice."""
    return _EFFECTS_OF.get(struck.outcome, ()) if damage_in(struck.throws) else ()


def against_protection(damage: Thrown, protection: int) -> Thrown:
    """The same dice against this armour, before any defence. A gap in the armour stays one."""
    taken_off = None if damage.protection is None else protection
    total = _dealt(damage.plain_total or 0, damage.percent, taken_off)
    return replace(damage, total=total, protection=taken_off, blocked=0, adjusted=0)
