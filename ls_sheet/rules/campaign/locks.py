"""Named locks, whose difficulty the MJ keeps secret."""

from typing import ClassVar, Literal

from ls_sheet.dice.expression import D20, Expression
from ls_sheet.records import Label, Name, Record, Score, SkillPath
from ls_sheet.rules.actions.targets import INVIOLABLE, TARGET, lock_check
from ls_sheet.rules.games import Rulebook
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded, pass_or_fail
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.rolling.throws import Term, Throw, optional_term

LOCK_SKILL = "Crochetage"


class Lock(Record, frozen=True):
    """In Autres actions, a `target` for its `action`. In L&S, a test of its `skill` at its `modifier`."""

    id: Label
    name: Name
    action: Literal["lockpick", "hack"] = "lockpick"
    target: Score = 15
    inviolable: bool = False
    skill: SkillPath = ""
    modifier: Score = 0

    added_keys: ClassVar = ("skill", "modifier")

    def tested_skill(self, rulebook: Rulebook) -> str:
        """Empty for a lock that has a target. In a campaign of both games, naming a skill makes it a test."""
        if not rulebook.has_skills:
            return ""
        return self.skill or ("" if rulebook.has_bonuses else LOCK_SKILL)

    @property
    def given(self) -> Given:
        return {TARGET.key: self.target, INVIOLABLE.key: self.inviolable}


def margin_plan(lock: Lock, margin: int) -> Plan:
    """Judge the margin of a test that a player rolled without knowing the lock's modifier."""
    terms = (Term(margin, "announced"), *optional_term("modifier", lock.modifier))
    return Plan(pass_or_fail(Throw("", Expression(), terms, "<=")), subject=lock.name)


def announced_plan(lock: Lock, total: int, rules: HouseRules, *, natural_20: bool = False) -> Plan:
    """Judge a total that a player rolled, by the same check as a roll made here. It needs no die."""
    # Only a natural 20 is special, so a 1 stands for every other face.
    bonus = total - (20 if natural_20 else 1)
    as_rolled = Throw("", D20, (Term(bonus),), ">=", lock.target)
    check, remarks = lock_check(as_rolled, Situation((), rules, lock.given))
    announced = Throw("", Expression(constant=total), (), ">=", lock.target)
    return Plan(Banded(announced, check.bands), subject=lock.name, remarks=remarks)
