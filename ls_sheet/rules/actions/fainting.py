"""Fainting, in L&S: what a wound calls for when it leaves the hit points under the threshold."""

from ls_sheet.messages import msg
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Band, Banded, Foregone
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.hindrances import under_threshold
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.rolling.throws import Term, Throw
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import has_state, new_state


def wounded(sheet: Character, wound: int) -> Character:
    return with_criterion_moved(sheet, "health", wound)


def calls_for_faint(before: Character, after: Character) -> bool:
    """Whether this change to a sheet is a wound that `FAINT` must follow."""
    is_wound = after.difficulty.health.value > before.difficulty.health.value
    return is_wound and may_faint(after) and not has_state(after, "unconscious")


def faint_check(sheet: Character, rules: HouseRules) -> Banded | Foregone:
    if not may_faint(sheet):
        return Foregone("not_required")
    now = figures(sheet)
    left = now.hit_points_left or 0
    throw = Throw(sheet.name, now.standing(rules).die, (Term(left, "hit_points"),), "<=")
    return Banded(throw, (Band("conscious", left), Band("unconscious")))


def fall_chance(sheet: Character, rules: HouseRules, wound: int) -> float:
    """The chance that a sheet with hit points is down after this wound, or faints from it."""
    left = figures(sheet).hit_points_left
    assert left is not None
    if wound >= left:
        return 1.0
    return faint_chance(wounded(sheet, wound), rules) if wound and sheet.faint_threshold else 0.0


def faint_chance(sheet: Character, rules: HouseRules) -> float:
    return faint_check(sheet, rules).odds().get("unconscious", 0.0)


def may_faint(sheet: Character) -> bool:
    return under_threshold(sheet) > 0 and not figures(sheet).down


def _faint(situation: Situation) -> Plan:
    return Plan(
        faint_check(situation.sheet, situation.rules), gains={"unconscious": new_state("unconscious")}
    )


FAINT = Action(
    id="faint",
    title=msg("Fainting"),
    help=msg(
        "After a wound that leaves the hit points under the fainting threshold, roll the open-ended D20 at "
        "or under those that are left, with no modifier. Under the threshold, every other score loses the "
        "difference."
    ),
    aliases=("evanouissement",),
    game="lights_and_shadows",
    prepare=_faint,
    meanings={
        "conscious": msg("Still standing, but dazed."),
        "unconscious": msg("Out cold, for as many minutes as the roll was missed by."),
        "not_required": msg("Only hit points under the fainting threshold, and above 0, call for this test."),
    },
)
