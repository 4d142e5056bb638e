"""Terror and being outnumbered: the moral tests that a fight of Autres actions asks for.

Each test is a `Plan`: roll its `check`, then `plan.applied_to(sheet, outcome)` gives the sheet's states.
"""

from collections.abc import Sequence

from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES, MORAL, is_outnumbered, moral_throw
from ls_sheet.rules.fight.fighters import Fighter, standing_enemies
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import pass_or_fail
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.terror import TERROR
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import is_prevented, new_state, state_value


def can_be_terrified(sheet: Character) -> bool:
    return sheet.rulebook.has_moral and not is_prevented(sheet, "fear")


def facing_terror(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those whose round starts with a `terror_test`. Anyone else's streak ends."""
    present = [each for each in fighters if not each.absence]
    terrors = [each for each in present if each.sheet.terrifying]
    return [each for each in present if can_be_terrified(each.sheet) and any(map(each.is_enemy_of, terrors))]


def terror_test(sheet: Character, rules: HouseRules) -> Plan:
    """A success lengthens the streak. A failure ends it, and leaves the sheet terrified for the round."""
    streak = state_value(sheet, "terror_streak")
    throw = moral_throw(Situation((sheet,), rules, names=TERROR.names), sheet, streak, MORAL.names)
    longer = new_state("terror_streak", min(streak + rules.terror_bonus, MAX_NUMBER))
    return Plan(
        pass_or_fail(throw),
        gains={"success": longer, "failure": new_state("no_attack")},
        loses={"success": ("no_attack",), "failure": ("terror_streak",)},
    )


def outnumbered_by(sheet: Character, enemies: int, allies: int, rules: HouseRules) -> Plan | None:
    """The test that must come before an attack at these odds, if any. A failure cancels the attack."""
    if not sheet.rulebook.has_moral or not is_outnumbered(enemies, allies, rules):
        return None
    return ACTIONS["outnumbered"].plan([sheet], rules, {ENEMIES.key: enemies, ALLIES.key: allies})


def attackable(attacker: Fighter, fighters: Sequence[Fighter]) -> list[Fighter]:
    """The enemies who can still fight. Someone terrified dares attack only those who are not terrifying."""
    is_terrified = is_prevented(attacker.sheet, "daring")
    enemies = standing_enemies(attacker, fighters)
    return [each for each in enemies if not (is_terrified and each.sheet.terrifying)]
