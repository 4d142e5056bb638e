"""How one sheet attacks and defends as a fight goes on.

The rules read its weapons and its defence once, into a `Kit`. Wounds and defences then change only two numbers,
its row of the difficulty table and the sum of its hindrances, and each pair of those is a `Stance`.
"""

from functools import cached_property, partial
from operator import mul
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.actions.defending import Threat, threat_of, usable_defence
from ls_sheet.rules.actions.fainting import faint_chance
from ls_sheet.rules.fight.courage import outnumbered_by, terror_test
from ls_sheet.rules.fight.fighters import skips_turn
from ls_sheet.rules.fight.forecast.poisons import wound_odds
from ls_sheet.rules.fight.forecast.tables import ENTRY_BYTES, Hits, Lazy, Table, Tables
from ls_sheet.rules.fight.tactics import Option, best, options
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.remembering import by_identity
from ls_sheet.rules.rolling.blows import Exchange
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.rolling.hindrances import hindrances
from ls_sheet.rules.rolling.throws import sum_terms
from ls_sheet.rules.sheet.character import Character, StateKind
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import new_state, next_turn, state_value, with_states
from ls_sheet.rules.sheet.weapons import ammunition_of

# The forecast tracks these itself. `turns` counts rounds for them, and not their bearer's turns.
_OF_THE_ROUND: tuple[StateKind, ...] = ("defended", "no_attack", "terror_streak", "attack_cancelled")


class Guard(Struct, frozen=True, eq=False):
    """A defence, with the chance that someone terrified dares make it. `stops` is for an L&S blow."""

    defence: Defence
    nerve: float
    stops: Table | None = None


class Arm:
    """One way to attack, as the rules plan it for a sheet with no hindrance."""

    def __init__(self, option: Option, sheet: Character, tables: Tables) -> None:
        blow, ammunition = option.blow, ammunition_of(sheet, option.weapon)
        # None when no defence is possible.
        self.threat = None if option.weapon.sure_hit else threat_of(sheet, option.weapon)
        # The position of its ammunition among the items.
        self.ammunition = sheet.placed_items.index(ammunition) if ammunition else None
        # By the target's protection.
        self.wounds = Lazy(partial(tables.wounds, blow), tables)
        self.means = Lazy[int, list[float]](lambda key: [each.mean for each in self.wounds[key]], tables)
        # In Autres actions, the chance to hit past each guard.
        self.past: Lazy[Guard, float] | None = None
        if isinstance(blow, Exchange):
            self.past = Lazy(lambda guard: blow.chance_past(guard.defence), tables)
        # Only an L&S score follows the stance.
        score = next((each.bonus for each in blow.hit.throws if each.under), None)
        self._aim, self._tables = tables.hits_of(blow.odds()) if score is None else score, tables
        tables.size += 20 * ENTRY_BYTES

    def hits(self, row: int, hindrance: int) -> Hits:
        return self._aim if isinstance(self._aim, Hits) else self._tables.hits[row, self._aim + hindrance]


class Strike(Struct, frozen=True):
    """The arm that is chosen against one armour. `bounds` draws the position of a table in `wounds`, or a miss."""

    arm: Arm
    bounds: tuple[float, ...]
    wounds: tuple[Table, ...]


class Kit:
    """The arms and the defence of a sheet with no hindrance."""

    def __init__(self, sheet: Character, tables: Tables) -> None:
        self._sheet, self._tables = sheet, tables
        self.arms = [Arm(each, sheet, tables) for each in options(sheet, tables.rules)]
        self.guards = Lazy(self._guard, tables)

    def _guard(self, threat: Threat | None) -> Guard | None:
        """None when the sheet's defence cannot serve."""
        if not (threat and self._sheet.defence):
            return None
        sheet = with_states(self._sheet, [new_state("no_attack")])
        defence = usable_defence(sheet, sheet.defence, threat, self._tables.rules)
        self._tables.size += 20 * ENTRY_BYTES
        return Guard(defence, defence.nerve_chance) if isinstance(defence, Defence) else None


class Stance:
    """How a fighter attacks and defends at one row and one sum of hindrances."""

    __slots__ = ("_hindrance", "_kit", "_row", "_tables", "guards", "strikes")

    def __init__(self, kit: Kit, row: int, hindrance: int, tables: Tables) -> None:
        self._kit, self._row, self._hindrance, self._tables = kit, row, hindrance, tables
        self.strikes, self.guards = Lazy(self._strike, tables), Lazy(self._guard, tables)
        tables.size += 6 * ENTRY_BYTES

    def _strike(self, protection: int) -> Strike | None:
        """None for someone unarmed."""
        row, hindrance = self._row, self._hindrance
        arm = best(
            self._kit.arms,
            lambda each: sum(map(mul, each.hits(row, hindrance).chances, each.means[protection])),
        )
        return Strike(arm, arm.hits(row, hindrance).bounds, arm.wounds[protection]) if arm else None

    def _guard(self, threat: Threat | None) -> Guard | None:
        guard = self._kit.guards[threat]
        if not guard or not (throw := guard.defence.check.throw).under:
            return guard
        return replace(
            guard, stops=self._tables.stops(guard.defence, self._row, throw.bonus + self._hindrance)
        )


class Condition(NamedTuple):
    """What some number of hit points left means, and the chance to faint from the wound that left them."""

    row: int
    hindrance: int
    faint_chance: float


class Profile:
    """A sheet's odds in every state that a fight can leave it in.

    It holds for `lasts` of their turns, until a state runs out.
    """

    def __init__(self, sheet: Character, tables: Tables) -> None:
        self.sheet, self._tables = sheet, tables
        self.skips_turn = skips_turn(sheet)
        self.lasts = min((state.turns for state in sheet.states if state.turns), default=0)
        # For each state that wounds at every round, a table for each of its moves.
        self.poisons = [
            odds
            for state in sheet.states
            if state.each_round and (odds := list(map(Table.of, wound_odds(sheet, state, tables.rules))))
        ]
        # By the hit points left.
        self.conditions = Lazy(self._condition, tables)
        # By the hit points left, the penalty for having defended, and a bit for each item that is used up.
        self.stances = Lazy(self._stance, tables)
        # By the streak: the chance to pass the round's terror test, and the streak after it.
        self.terror = Lazy(self._terror, tables)
        self._kits = Lazy(self._kit, tables)
        self._kits[0] = self._kit(0)
        self._alike: dict[tuple[int, int, int], Stance] = {}
        self._daring: dict[int, float] = {}
        # Gear only slows the questions that `_condition` asks, once it is counted in the criteria.
        self._body = replace(sheet, items=(), difficulty=figures(sheet).difficulty)

    @cached_property
    def later(self) -> "Profile":
        sheet = self.sheet
        for _ in range(self.lasts):
            sheet = next_turn(sheet)
        return Profile(sheet, self._tables)

    def daring(self, streak: int, enemies: int, allies: int) -> float:
        """The chance to attack all the same, for a side that is outnumbered."""
        if streak not in self._daring:
            plan = outnumbered_by(self._with_streak(streak), enemies, allies, self._tables.rules)
            self._daring[streak] = plan.check.odds().get("success", 0.0) if plan else 1.0
        return self._daring[streak]

    def _condition(self, left: int) -> Condition:
        sheet = with_criterion(self._body, "health", value=(self.sheet.hit_points or 0) - left)
        rules = self._tables.rules
        self._tables.size += 3 * ENTRY_BYTES
        return Condition(
            figures(sheet).standing(rules).row, sum_terms(hindrances(sheet)), faint_chance(sheet, rules)
        )

    def _stance(self, key: tuple[int, int, int]) -> Stance:
        left, penalty, used_up = key
        row, hindrance, _ = self.conditions[left]
        if (alike := (row, hindrance + penalty, used_up)) not in self._alike:
            self._alike[alike] = Stance(self._kits[used_up], row, hindrance + penalty, self._tables)
        return self._alike[alike]

    def _kit(self, used_up: int) -> Kit:
        items = (
            replace(item, quantity=0) if used_up >> at & 1 else item
            for at, item in enumerate(self.sheet.items)
        )
        return Kit(replace(self.sheet, items=tuple(items), faint_threshold=None), self._tables)

    def _terror(self, streak: int) -> tuple[float, int]:
        sheet = self._with_streak(streak)
        plan = terror_test(sheet, self._tables.rules)
        longer = state_value(plan.applied_to(sheet, "success"), "terror_streak")
        return plan.check.odds().get("success", 0.0), longer

    def _with_streak(self, streak: int) -> Character:
        return with_states(self.sheet, [new_state("terror_streak", streak)])


@by_identity(500)
def _lasting(sheet: Character) -> tuple[Character, str]:
    """What counts for the whole fight, and the same as text, since a sheet cannot be hashed.

    Wounds and ammunition are the `Pawn`'s, and the load stays as it is.
    """
    criteria = figures(sheet).difficulty
    lasting = replace(
        with_states(sheet, lost=_OF_THE_ROUND),
        difficulty=replace(sheet.difficulty, health=replace(criteria.health, value=0), load=criteria.load),
        items=tuple(replace(item, weight=0.0, quantity=min(item.quantity, 1)) for item in sheet.items),
        name="-",
        pages=(),
        **dict.fromkeys(("id", "portrait", "notes"), ""),
    )
    return lasting, repr(lasting)


class Profiles:
    """The profiles made so far. Copies of one NPC share one, and so do the forecasts that follow one another."""

    def __init__(self, rules: HouseRules) -> None:
        self.tables, self._known = Tables(rules), dict[str, Profile]()

    def of(self, sheet: Character) -> Profile:
        lasting, key = _lasting(sheet)
        if key not in self._known:
            self._known[key] = Profile(lasting, self.tables)
            self.tables.size += 3 * len(key)
        return self._known[key]

    def clear(self) -> None:
        self.tables, self._known = Tables(self.tables.rules), {}
