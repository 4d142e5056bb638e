"""A defence against one blow: the defender's dice, and what they stop. It needs only the defender's sheet."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded, outcome_bands
from ls_sheet.rules.rolling.throws import DEFENCE, NERVE, Term, Throw, Thrown, with_role
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import new_state, state_value, with_states

# The effect of each L&S outcome that succeeds, in percent.
EFFECTS = {"legendary": 300, "critical": 200, "special": 150, "success": 100}
# What a dodge stops: more than any dice can deal.
EVERYTHING = 10**18
FEINT_PENALTY = 15


class Defence(Struct, frozen=True, kw_only=True):
    """A parry or a dodge, ready to roll. `key` names it for the attack's `defence` input."""

    key: str
    name: str
    # An L&S test, or in Autres actions a D20 whose total faces the attacker's.
    check: Banded
    is_parry: bool
    rules: HouseRules
    is_item: bool = False
    # In L&S, the points that a plain parry stops, and what rolling takes off the later scores.
    blocks: int = 0
    cost: int = 0
    # In Autres actions, the strength roll that settles a tied parry.
    grip: Throw | None = None
    # The moral test that a terrified defender must pass first.
    nerve: Banded | None = None

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.nerve.throw, self.check.throw) if self.nerve else (self.check.throw,)

    @property
    def nerve_chance(self) -> float:
        """The chance that the defence is rolled at all."""
        return self.nerve.odds().get("success", 0.0) if self.nerve else 1.0

    def roll(self, source: FaceSource) -> tuple[Thrown, ...]:
        nerve = (_judged(self.nerve, source),) if self.nerve else ()
        return nerve if nerve and nerve[0].outcome != "success" else (*nerve, _judged(self.check, source))

    def after_feint(self) -> "Defence":
        """An L&S defence against a legendary blow that gave up its multiplier to lower it."""
        throw = replace(self.check.throw, terms=(*self.check.throw.terms, Term(-FEINT_PENALTY, "feint")))
        return replace(self, check=Banded(throw, outcome_bands(throw.bonus, self.rules)))

    def stops(self, outcome: str) -> int:
        """The points that an L&S defence takes off a blow."""
        if outcome not in EFFECTS:
            return 0
        return self.blocks * EFFECTS[outcome] // 100 if self.is_parry else EVERYTHING

    def stop_odds(self) -> dict[int, float]:
        """Points stopped → probability, for an L&S defence that is rolled."""
        odds: defaultdict[int, float] = defaultdict(float)
        for outcome, chance in self.check.odds().items():
            odds[self.stops(outcome)] += chance
        return odds

    def applied_to(self, defender: Character, throws: Sequence[Thrown]) -> Character:
        """The defender after these throws: hindered for the round by a defence, or shaken by a failed nerve."""
        if (nerve := with_role(throws, NERVE)) and nerve.outcome != "success":
            return with_states(defender, lost=("terror_streak",))
        if not self.cost or not with_role(throws, DEFENCE):
            return defender
        penalty = max(state_value(defender, "defended") - self.cost, -MAX_NUMBER)
        return with_states(defender, [new_state("defended", penalty)])


def _judged(check: Banded, source: FaceSource) -> Thrown:
    thrown = check.throw.roll(source)
    return replace(thrown, outcome=check.judge(thrown.total))
