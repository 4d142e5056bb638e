"""Named locks, whose targets the MJ keeps secret."""

from typing import Literal

from ls_sheet.dice.expression import D20, Expression
from ls_sheet.records import Label, Name, Record, Score
from ls_sheet.rules.actions.targets import INVIOLABLE, TARGET, lock_check
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.rolling.throws import Term, Throw


class Lock(Record, frozen=True):
    id: Label
    name: Name
    action: Literal["lockpick", "hack"] = "lockpick"
    target: Score = 15
    inviolable: bool = False

    @property
    def given(self) -> Given:
        return {TARGET.key: self.target, INVIOLABLE.key: self.inviolable}


def announced_plan(lock: Lock, total: int, rules: HouseRules, *, natural_20: bool = False) -> Plan:
    """Judge a total that a player rolled, by the same check as a roll made here. It needs no die."""
    # Only a natural 20 is special, so a 1 stands for every other face.
    bonus = total - (20 if natural_20 else 1)
    as_rolled = Throw("", D20, (Term(bonus),), ">=", lock.target)
    check, remarks = lock_check(as_rolled, Situation((), rules, lock.given))
    announced = Throw("", Expression(constant=total), (), ">=", lock.target)
    return Plan(Banded(announced, check.bands), subject=lock.name, remarks=remarks)
