"""The check of an attack: a test to hit, then on any success the damage."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.rules.rolling.checks import Banded, Odds, Resolution
from ls_sheet.rules.rolling.throws import Throw, Thrown

# The effect of each outcome that hits, in percent.
EFFECTS = {"legendary": 300, "critical": 200, "special": 150, "success": 100}
_CAN_FIND_GAP = ("legendary", "critical")


class DamageOdds(Struct, frozen=True):
    """`chances` goes from damage to its probability, with misses as 0."""

    chances: dict[int, float]
    # The chance that the target is down afterwards, when it has hit points.
    down: float | None

    @property
    def mean(self) -> float:
        return sum(damage * chance for damage, chance in self.chances.items())


class Blow(Struct, frozen=True):
    hit: Banded
    # None for a weapon with no damage dice, such as a net.
    damage: Throw | None
    protection: int = 0
    pierce: bool = False
    hit_points_left: int | None = None

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.hit.throw, self.damage) if self.damage else self.hit.throws

    def resolve(self, source: FaceSource) -> Resolution:
        hit = self.hit.resolve(source)
        if hit.outcome not in EFFECTS or not self.damage:
            return replace(hit, fields=hit.fields | {"damage": 0})
        rolled = self.damage.roll(source)
        percent, protection = self._effect(hit.outcome)
        dealt = replace(
            rolled,
            total=_dealt(rolled.total, percent, protection),
            percent=percent,
            plain_total=rolled.total,
            protection=protection,
        )
        return Resolution(hit.outcome, (*hit.throws, dealt), hit.fields | {"damage": dealt.total})

    def odds(self) -> Odds:
        return self.hit.odds()

    def damage_odds(self) -> DamageOdds:
        totals = list(self.damage.totals().items()) if self.damage else [(0, 1.0)]
        chances: defaultdict[int, float] = defaultdict(float)
        for outcome, share in self.odds().items():
            if outcome not in EFFECTS:
                chances[0] += share
                continue
            percent, protection = self._effect(outcome)
            for total, chance in totals:
                chances[_dealt(total, percent, protection)] += share * chance
        left = self.hit_points_left
        down = None if left is None else sum(chance for damage, chance in chances.items() if damage >= left)
        return DamageOdds(dict(sorted(chances.items())), down)

    def _effect(self, outcome: str) -> tuple[int, int | None]:
        """The multiplier, and the protection that is taken off: None through a gap in the armour."""
        return (
            (100, None) if self.pierce and outcome in _CAN_FIND_GAP else (EFFECTS[outcome], self.protection)
        )


def _dealt(total: int, percent: int, protection: int | None) -> int:
    return max(0, total * percent // 100 - (protection or 0))


def against_protection(damage: Thrown, protection: int) -> Thrown:
    """Damage that was rolled without knowing the target. A gap in the armour stays one."""
    if damage.protection is None:
        return damage
    dealt = _dealt(damage.plain_total or 0, damage.percent, protection)
    return replace(damage, total=dealt, protection=protection)


def gap_damage(outcome: str, damage: Thrown | None) -> Thrown | None:
    """The same damage dice with no multiplier and no protection, for a blow that may still choose the gap."""
    if outcome not in _CAN_FIND_GAP or not damage or damage.protection is None:
        return None
    return replace(damage, total=max(0, damage.plain_total or 0), percent=100, protection=None)
