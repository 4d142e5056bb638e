"""Moral tests: a D100 strictly under the moral."""

from collections.abc import Iterable

from msgspec.structs import replace

from ls_sheet.dice.expression import D100
from ls_sheet.messages import msg
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Band, Banded, Foregone, pass_or_fail
from ls_sheet.rules.rolling.custom_states import state_terms
from ls_sheet.rules.rolling.declaration import Action, Offer, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, Number, Situation, Switch
from ls_sheet.rules.rolling.throws import NERVE, Term, Throw, optional_term
from ls_sheet.rules.sheet.character import Character, StateKind
from ls_sheet.rules.sheet.states import is_prevented, new_state, state_value

IMMUNE = Switch("immune", msg("Immune to fright"), from_sheet=lambda sheet: is_prevented(sheet, "fear"))
ENEMIES = Number("enemies", msg("Enemies"), low=0, suggested=6)
ALLIES = Number("allies", msg("Allies, you included"), low=1, suggested=1)

_STREAK_ENDS: dict[str, tuple[StateKind, ...]] = dict.fromkeys(
    ("failure", "paralysed", "flees"), ("terror_streak",)
)


def moral_throw(situation: Situation, sheet: Character, streak: int, names: Iterable[str] = ()) -> Throw:
    terms = (
        Term(sheet.moral, "moral"),
        *optional_term("terror_streak", streak),
        *state_terms(sheet, (*situation.names, *names), only_listed=True),
        *optional_term("modifier", situation[MODIFIER]),
    )
    excess = max(0, sum(term.value for term in terms) - 100)
    return Throw(sheet.name, D100, (*terms, *optional_term("cap", -excess)), "<")


def _throw(situation: Situation) -> Throw:
    return moral_throw(situation, situation.sheet, state_value(situation.sheet, "terror_streak"))


def nerve_check(sheet: Character, rules: HouseRules) -> Banded:
    """The test that someone terrified must pass before each defence."""
    situation = Situation((sheet,), rules, {MODIFIER.key: -rules.terror_penalty}, MORAL.names)
    return pass_or_fail(replace(_throw(situation), role=NERVE))


def is_outnumbered(enemies: int, allies: int, rules: HouseRules) -> bool:
    return enemies > rules.outnumbered_ratio * allies


def _moral(situation: Situation) -> Plan:
    return Plan(pass_or_fail(_throw(situation)), loses=_STREAK_ENDS)


def _fright(situation: Situation) -> Plan:
    if situation[IMMUNE]:
        return Plan(Foregone("not_required"))
    throw = _throw(situation)
    bands = (
        Band("success", throw.bonus - 1),
        Band("paralysed", throw.bonus + situation.rules.flee_margin - 1),
        Band("flees"),
    )
    return Plan(
        Banded(throw, bands),
        offers={"flees": (Offer(msg("Run for it"), "run"),)},
        gains={"paralysed": new_state("paralysed"), "flees": new_state("fleeing")},
        loses=_STREAK_ENDS,
    )


def _outnumbered(situation: Situation) -> Plan:
    if not is_outnumbered(situation[ENEMIES], situation[ALLIES], situation.rules):
        return Plan(Foregone("not_required"))
    return Plan(
        pass_or_fail(_throw(situation)),
        gains={"failure": new_state("attack_cancelled")},
        # Each attack takes its own test.
        spends=("attack_cancelled",),
        loses=_STREAK_ENDS,
    )


MORAL = Action(
    id="moral",
    title=msg("Moral"),
    help=msg("Roll a D100 strictly under the moral and its modifiers, which count as 100 at most."),
    aliases=("morale",),
    inputs=(MODIFIER,),
    prepare=_moral,
    meanings={"success": msg("Nerve holds."), "failure": msg("Nerve fails.")},
)
ACTIONS = (
    MORAL,
    Action(
        id="fright",
        title=msg("Fright"),
        help=msg(
            "A moral test before something uncanny. Failing paralyses; a roll {flee_margin} or more above the "
            "moral means flight. The MJ may grant immunity to those who have seen it often."
        ),
        aliases=("frayeur", "peur"),
        inputs=(MODIFIER, IMMUNE),
        prepare=_fright,
        meanings={
            "success": msg("Nerve holds."),
            "paralysed": msg("Frozen with fear until the MJ says otherwise."),
            "flees": msg("Panic: the character runs."),
            "not_required": msg("The character has seen this before."),
        },
    ),
    Action(
        id="outnumbered",
        title=msg("Outnumbered"),
        help=msg(
            "With more than {outnumbered_ratio} enemies for each ally, NPCs included, every attack first takes "
            "a moral test, shots too. Reactions stay free."
        ),
        aliases=("surnombre",),
        inputs=(ENEMIES, ALLIES, MODIFIER),
        prepare=_outnumbered,
        meanings={
            "success": msg("The attack goes ahead."),
            "failure": msg("The attack is cancelled. Another action may replace it."),
            "not_required": msg("The enemies are too few to call for a test."),
        },
    ),
)
