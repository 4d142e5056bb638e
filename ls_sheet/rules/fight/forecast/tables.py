"""The rules' exact odds, kept as tables that one random number draws from.

A fighter's odds depend on little that changes in a fight: its wounds, its defences this round, and the ammunition
that it has used up. Each such `Stance` is put on a real sheet once, and the rules give its odds.
"""

from collections.abc import Hashable, Mapping
from functools import cached_property
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.actions.defending import Threat, threat_of, usable_defence
from ls_sheet.rules.actions.fainting import fall_chance
from ls_sheet.rules.fight.courage import outnumbered_by, terror_test
from ls_sheet.rules.fight.fighters import skips_turn
from ls_sheet.rules.fight.forecast.poisons import wound_odds
from ls_sheet.rules.fight.tactics import Option, best, options
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.blows import Exchange
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.rolling.hindrances import hindrances
from ls_sheet.rules.rolling.throws import sum_terms
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import new_state, next_turn, state_value, with_states
from ls_sheet.rules.sheet.weapons import ammunition_of

# Roughly what each thing kept takes in memory, in bytes.
_ENTRY_BYTES, _STANCE_BYTES, _OPTION_BYTES = 100, 200, 1500


class Table(Struct, frozen=True):
    """To draw from it: `values[bisect(bounds, random())]`."""

    values: tuple[int, ...]
    bounds: tuple[float, ...]
    mean: float

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Table":
        mean = sum(value * chance for value, chance in chances.items())
        return cls(tuple(chances), tuple(accumulate(chances.values()))[:-1], mean)


class Guard(Struct, frozen=True, eq=False):
    """A defence, with the chance that the nerve holds for it. `stops` is for an L&S blow."""

    defence: Defence
    nerve: float
    stops: Table | None


class Strike(Struct, frozen=True):
    """The weapon chosen against one armour. `wounds` is for a target that doesn't defend."""

    wounds: Table
    # A number for the `Threat`, or None when no defence is possible.
    threat: int | None
    # The position of its ammunition among the items.
    ammunition: int | None
    # In Autres actions: the blow, and the wounds of a hit.
    exchange: Exchange | None
    hit_wounds: Table | None


class Tables:
    """What all the fighters share. `size` estimates the bytes that they and their profiles hold."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules, self.size = rules, 0
        self.threats: list[Threat] = []
        self._wounds: dict[Hashable, Table] = {}

    def wounds(self, option: Option, protection: int, *, given_hit: bool = False) -> Table:
        blow = option.blow
        assert blow.damage
        hit = [(each.dice, each.bonus, each.target) for each in blow.hit.throws if not given_hit]
        key = (*hit, given_hit, blow.damage.dice, blow.effect, protection)
        if key not in self._wounds:
            blow = replace(blow, protection=protection)
            chances = blow.through_armour("success") if given_hit else blow.damage_odds().chances
            self._wounds[key] = Table.of(chances)
            self.size += _ENTRY_BYTES * (len(chances) + 3)
        return self._wounds[key]

    def number_of(self, threat: Threat) -> int:
        if threat not in self.threats:
            self.threats.append(threat)
        return self.threats.index(threat)


class Strikes(dict[int, Strike | None]):
    """By the target's protection. None for someone unarmed."""

    def __init__(self, sheet: Character, tables: Tables) -> None:
        self._sheet, self._tables = sheet, tables

    @cached_property
    def _options(self) -> list[Option]:
        found = options(self._sheet, self._tables.rules)
        self._tables.size += _OPTION_BYTES * len(found)
        return found

    def __missing__(self, protection: int) -> Strike | None:
        sheet, tables, strike = self._sheet, self._tables, None
        if option := best(self._options, lambda each: tables.wounds(each, protection).mean):
            ammunition = ammunition_of(sheet, option.weapon)
            exchange = option.blow if isinstance(option.blow, Exchange) else None
            strike = Strike(
                tables.wounds(option, protection),
                None if option.weapon.sure_hit else tables.number_of(threat_of(sheet, option.weapon)),
                sheet.items.index(ammunition) if ammunition else None,
                exchange,
                tables.wounds(option, protection, given_hit=True) if exchange else None,
            )
        tables.size += _STANCE_BYTES
        self[protection] = strike
        return strike


class Guards(dict[int | None, Guard | None]):
    """By the number of the threat. None when the sheet's defence cannot serve."""

    def __init__(self, sheet: Character, tables: Tables) -> None:
        self[None] = None
        self._sheet, self._tables = sheet, tables

    def __missing__(self, threat: int) -> Guard | None:
        sheet, tables = self._sheet, self._tables
        defence = sheet.defence and usable_defence(sheet, sheet.defence, tables.threats[threat], tables.rules)
        guard = None
        if isinstance(defence, Defence):
            stops = Table.of(defence.stop_odds()) if defence.check.throw.under else None
            guard = Guard(defence, defence.nerve_chance, stops)
            tables.size += _OPTION_BYTES
        self[threat] = guard
        return guard


class Stance:
    """How a fighter attacks and defends at one die and one total of hindrances."""

    __slots__ = ("guards", "strikes", "terrified_guards")

    def __init__(self, sheet: Character, tables: Tables) -> None:
        self.strikes, self.guards = Strikes(sheet, tables), Guards(sheet, tables)
        self.terrified_guards = Guards(with_states(sheet, [new_state("no_attack")]), tables)
        tables.size += 2 * _OPTION_BYTES


class Profile(dict[tuple[int, int, int], Stance]):
    """A sheet's stances, by (hit points left, penalty for defending, a bit for each item that is used up).

    Fighters with the same sheet share one. It holds for `lasts` of their turns, until a state runs out.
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
        self._stances: dict[Hashable, Stance] = {}
        self._falls: dict[int, float] = {}
        self._morals: dict[Hashable, tuple[float, int]] = {}

    @cached_property
    def later(self) -> "Profile":
        sheet = self.sheet
        for _ in range(self.lasts):
            sheet = next_turn(sheet)
        return Profile(sheet, self._tables)

    def __missing__(self, key: tuple[int, int, int]) -> Stance:
        left, penalty, used_up = key
        sheet = with_criterion(self.sheet, "health", value=(self.sheet.hit_points or 0) - left)
        sheet = with_states(sheet, [new_state("defended", penalty)]) if penalty else sheet
        if used_up:
            items = (
                replace(item, quantity=0) if used_up >> at & 1 else item
                for at, item in enumerate(sheet.items)
            )
            sheet = replace(sheet, items=tuple(items))
        alike = (figures(sheet).standing(self._tables.rules).row, sum_terms(hindrances(sheet)), used_up)
        if alike not in self._stances:
            self._stances[alike] = Stance(sheet, self._tables)
        self._tables.size += _STANCE_BYTES
        self[key] = self._stances[alike]
        return self[key]

    def fall_chance(self, left: int) -> float:
        """After a wound that leaves these hit points."""
        if left not in self._falls:
            wound = (figures(self.sheet).hit_points_left or 0) - left
            self._falls[left] = fall_chance(self.sheet, self._tables.rules, wound)
            self._tables.size += _ENTRY_BYTES
        return self._falls[left]

    def terror(self, streak: int) -> tuple[float, int]:
        """The chance to pass the round's test, and the streak after it."""
        if streak not in self._morals:
            sheet = self._with_streak(streak)
            plan = terror_test(sheet, self._tables.rules)
            self._morals[streak] = (
                plan.check.odds().get("success", 0.0),
                state_value(plan.applied_to(sheet, "success"), "terror_streak"),
            )
        return self._morals[streak]

    def daring(self, streak: int, enemies: int, allies: int) -> float:
        """The chance to attack all the same, for a side that is outnumbered."""
        if (key := (streak,)) not in self._morals:
            plan = outnumbered_by(self._with_streak(streak), enemies, allies, self._tables.rules)
            self._morals[key] = plan.check.odds().get("success", 0.0) if plan else 1.0, streak
        return self._morals[key][0]

    def _with_streak(self, streak: int) -> Character:
        return with_states(self.sheet, [new_state("terror_streak", streak)])
