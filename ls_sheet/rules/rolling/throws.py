"""One character's dice and modifiers: before the roll (`Throw`) and after it (`Thrown`)."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from ls_sheet.dice.die import Chain
from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.expression import Expression, Token
from ls_sheet.dice.sources import FaceNeeded, FaceSource, source_of
from ls_sheet.messages import Message, msg
from ls_sheet.records import Positive, Record
from ls_sheet.rules.sheet.character import ACTION_SKILLS, BONUSES, Character

# How a total must compare with its goal. Empty when it has none.
Comparison = Literal["", "<=", "<", ">=", ">"]

# Journals store these identifiers, so one that was released is never renamed.
TERMS: dict[str, Message] = {
    **BONUSES,
    **ACTION_SKILLS,
    "modifier": msg("modifier"),
    "state": msg("state"),
    "score": msg("score"),
    "announced": msg("announced margin"),
    "helper": msg("helper"),
    "athletics": msg("athletics"),
    "armour": msg("armour"),
    "protection": msg("armour class"),
    "winded": msg("winded"),
    "off_balance": msg("off balance"),
    "moral": msg("moral"),
    "terror_streak": msg("terror streak"),
    "cap": msg("cap"),
    "stamina": msg("stamina"),
    "tiring": msg("tiring"),
    "percent": msg("chance"),
    "dazed": msg("dazed"),
    "defended": msg("has defended"),
    "feint": msg("feint"),
    "hit_points": msg("hit points"),
}
# A throw's role in its roll, which journals store too. The last three are a defender's, in an attack:
# her defence, the moral test before it, and either side of the strength contest after a tied parry.
OWN, DAMAGE, DEFENCE, NERVE, GRIP = "", "damage", "defence", "nerve", "grip"
# The dice of a move, such as a potion's healing.
EFFECT = "effect"


class Term(Record, frozen=True):
    """One named part of a score or bonus: a key of `TERMS`, the user's own `name`, or both."""

    value: int
    kind: str = ""
    name: str = ""
    divisor: Positive = 1


def sum_terms(terms: Sequence[Term]) -> int:
    """Halves and means are rounded down once, at the end."""
    common = math.lcm(*(term.divisor for term in terms))
    return sum(term.value * (common // term.divisor) for term in terms) // common


def optional_term(kind: str, value: int) -> tuple[Term, ...]:
    return (Term(value, kind),) if value else ()


def bonus_term(sheet: Character, key: str) -> Term:
    return Term(sheet.bonus(key), key)


def action_skill_term(sheet: Character, key: str) -> Term:
    value = sheet.all_action_skills()[key]
    return Term(value, key) if key in ACTION_SKILLS else Term(value, name=key)


class Thrown(Record, frozen=True):
    """All that explains one throw afterwards. `under` means that the terms make the goal."""

    total: int
    who: str = ""
    dice: str = ""
    chains: tuple[Chain, ...] = ()
    constant: int = 0
    # The calculation, unless it is just the sum of `chains` and `constant`.
    tokens: tuple[Token, ...] = ()
    terms: tuple[Term, ...] = ()
    under: bool = False
    comparison: Comparison = ""
    goal: int | None = None
    percent: int = 100
    # For an attack's damage: what the dice gave before the multiplier, and the protection that was taken
    # off, which is None when the blow found a gap in the armour.
    plain_total: int | None = None
    protection: int | None = None
    # What a defence then took off it. `total` is what is left.
    blocked: int = 0
    # What the MJ added to it, or took off.
    adjusted: int = 0
    role: str = OWN
    # How a defender's throw came out, or `feint` for damage that lowers the defence.
    outcome: str = ""

    @property
    def is_damage(self) -> bool:
        """By `plain_total`, since journals from before roles have that too."""
        return self.plain_total is not None

    @property
    def faces(self) -> list[int]:
        return [face for chain in self.chains for face in chain.faces]

    @property
    def margin(self) -> int | None:
        """Positive on the good side of the goal."""
        if self.goal is None:
            return None
        return self.goal - self.total if self.under else self.total - self.goal

    @property
    def merit(self) -> int:
        """What a contest compares: the margin of a roll under, the total of a roll high."""
        return sum_terms(self.terms) - self.total if self.under else self.total


def with_role(throws: Iterable[Thrown], role: str) -> Thrown | None:
    """The first throw of that role. The roller's own comes before any opponent's."""
    return next((each for each in throws if (DAMAGE if each.is_damage else each.role) == role), None)


def own_in(throws: Iterable[Thrown]) -> Thrown:
    """The roller's own throw, in a roll that is known to have one."""
    own = with_role(throws, OWN)
    assert own
    return own


def damage_in(throws: Iterable[Thrown]) -> Thrown | None:
    return with_role(throws, DAMAGE)


class Throw(Struct, frozen=True):
    """One character's dice and modifiers, before the roll.

    In a roll under (`<`, `<=`), the terms make the goal. Otherwise they add to the dice, against `target`.
    """

    who: str
    dice: Expression
    terms: tuple[Term, ...] = ()
    comparison: Comparison = ""
    target: int | None = None
    # The effect of a special or a critical success, applied to a free roll.
    percent: int = 100
    role: str = OWN

    @property
    def under(self) -> bool:
        return self.comparison in ("<", "<=")

    @property
    def bonus(self) -> int:
        return sum_terms(self.terms)

    @property
    def goal(self) -> int | None:
        return self.bonus if self.under else self.target

    def roll(self, source: FaceSource) -> Thrown:
        try:
            rolled = self.dice.roll(source_of(source, self.who))
        except FaceNeeded as needed:
            needed.who = self.who
            raise
        total = rolled.total + (0 if self.under else self.bonus)
        return Thrown(
            total=total * self.percent // 100,
            who=self.who,
            dice=str(self.dice) if rolled.chains else "",
            chains=rolled.chains,
            constant=self.dice.constant,
            tokens=() if self.dice.is_plain_sum else tuple(self.dice.tokens()),
            terms=self.terms,
            under=self.under,
            comparison="" if self.goal is None else self.comparison,
            goal=self.goal,
            percent=self.percent,
            role=self.role,
        )

    def totals(self) -> Distribution:
        totals = self.dice.distribution().shifted(0 if self.under else self.bonus)
        return totals if self.percent == 100 else totals.mapped(lambda total: total * self.percent // 100)

    def merits(self) -> Distribution:
        return (-self.totals()).shifted(self.bonus) if self.under else self.totals()
