"""A runner's or swimmer's breath from round to round, shared by chases and crossings."""

from typing import NamedTuple

from ls_sheet.messages import msg
from ls_sheet.rules.actions.movement import stamina_check
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.rules.rolling.inputs import Numbers, Placement, Situation
from ls_sheet.rules.scenes.scene import Counter, Counters, Roller, of_member
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.states import has_state, new_state

RESCUE = Numbers("rescue", msg("Rounds with a rescue"), Placement(advanced=True), low=1, example="3 5")


class Breath(NamedTuple):
    """The state of a runner's or swimmer's breath.

    `under` counts failures in a row. `rescued` means that a comrade helps in the next round.
    """

    winded: bool = False
    under: int = 0
    rescued: bool = False

    @classmethod
    def read(cls, counters: Counters, member: int) -> "Breath":
        return cls(
            bool(counters[f"winded.{member}"]),
            counters[f"under.{member}"],
            bool(counters[f"rescued.{member}"]),
        )

    def written(self, member: int) -> Counters:
        return {f"{name}.{member}": int(value) for name, value in self._asdict().items()}

    def drowning(self, rules: HouseRules) -> bool:
        return self.under > rules.drowning_failures and not self.rescued

    def states(self) -> tuple[State, ...]:
        return (new_state("winded"),) if self.winded else ()


def sinks(sheet: Character, *, water: bool) -> bool:
    return water and not sheet.water_breathing


def first_breath(sheet: Character) -> Breath:
    return Breath(winded=has_state(sheet, "winded"))


def breath_counters(situation: Situation, member: int, *, water: bool) -> list[Counter]:
    sheet = situation.sheets[member]
    winded = Counter(f"winded.{member}", of_member(msg("Winded"), sheet), is_switch=True)
    if not sinks(sheet, water=water):
        return [winded]
    return [
        # Water winds nobody who can sink, but they may have jumped in that way.
        *([winded] if has_state(sheet, "winded") else []),
        Counter(f"under.{member}", of_member(msg("Rounds under"), sheet), minor=True),
        Counter(f"rescued.{member}", of_member(msg("Rescued by a comrade"), sheet), is_switch=True),
    ]


def stamina_plan(
    situation: Situation, member: int, breath: Breath, number: int, *, water: bool
) -> Plan | None:
    """The test of round `number`. Someone winded, or being pulled up, has none."""
    sheet = situation.sheets[member]
    if sinks(sheet, water=water):
        if breath.under and (breath.rescued or number in situation[RESCUE]):
            return None
    elif breath.winded:
        return None
    return Plan(stamina_check(sheet, situation.rules, number))


def after_stamina(breath: Breath, outcome: str, *, sinking: bool) -> Breath:
    if outcome == "success":
        return Breath(breath.winded)
    return Breath(breath.winded, breath.under + 1) if sinking else Breath(winded=True)


def breathe(
    situation: Situation, member: int, breath: Breath, number: int, roll: Roller, *, water: bool
) -> Breath:
    plan = stamina_plan(situation, member, breath, number, water=water)
    outcome = roll("stamina", member, plan).outcome if plan else "success"
    return after_stamina(breath, outcome, sinking=sinks(situation.sheets[member], water=water))


def metres(sheet: Character) -> int:
    return max(0, sheet.bonuses.speed)
