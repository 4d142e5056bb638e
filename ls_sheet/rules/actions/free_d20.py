"""Any other roll-high D20: the rolls that the game names without defining them, and its weapons."""

from functools import partial

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.actions.attack import ATTACK, ammunition_notes, weapon_cautions
from ls_sheet.rules.actions.targets import PLAIN_MEANINGS, TARGET, target_throw
from ls_sheet.rules.actions.usual_rolls import damage_roll
from ls_sheet.rules.rolling.checks import pass_or_fail
from ls_sheet.rules.rolling.declaration import Action, Offer, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, Choice, FreeText, Situation, Weapon
from ls_sheet.rules.rolling.throws import action_skill_term, bonus_term
from ls_sheet.rules.sheet.character import (
    ACTION_SKILL_ALIASES,
    ACTION_SKILLS,
    BONUSES,
    Character,
    action_skill_label,
)
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import action_skill_of, with_one_shot_spent
from ls_sheet.text import fold

_ELOQUENCE = "Éloquence"
_AFTER_A_SPEECH = msg(
    "If the MJ finds the words apt or bold, each listener rolls éloquence and intelligence."
)
_LISTENING = (
    Offer(msg("A listener's éloquence"), "free", {"name": _ELOQUENCE}, by_another=True),
    Offer(msg("A listener's intelligence"), "intelligence", by_another=True),
)


def _usual_skill(situation: Situation) -> str:
    """The weapon's skill, or else the sheet's own action skill that the roll is named after."""
    sheet, name = situation.sheet, fold(situation[NAME])
    if weapon := situation[WEAPON]:
        return action_skill_of(sheet, weapon) or ""
    return next((key for key in sheet.action_skills if name and fold(key) == name), "")


def _skill(situation: Situation) -> str:
    return situation[ACTION_SKILL] or _usual_skill(situation)


NAME = FreeText("name", msg("Name"))
WEAPON = Weapon("weapon", msg("Weapon"), blank=msg("No weapon"), game="other_actions")
ACTION_SKILL = Choice(
    "skill",
    msg("Action skill"),
    blank=msg("No skill"),
    listing=lambda situation: [(key, action_skill_label(key)) for key in situation.sheet.all_action_skills()],
    aliases=ACTION_SKILL_ALIASES,
    usual=_usual_skill,
)
BONUS = Choice(
    "bonus",
    msg("Bonus"),
    blank=msg("None"),
    listing=lambda _: list(BONUSES.items()),
    aliases={fold(label.template): key for key, label in BONUSES.items()},
    usual=lambda situation: situation.sheet.action_bonuses.get(_skill(situation), ""),
)


def _afterwards(skill: str, bonus: str, weapon: Item | None, sheet: Character) -> Character:
    """The skill remembers the bonus that it was rolled with."""
    if skill and bonus != sheet.action_bonuses.get(skill, ""):
        bonuses = {**sheet.action_bonuses, skill: bonus}
        sheet = replace(sheet, action_bonuses={key: each for key, each in bonuses.items() if each})
    return with_one_shot_spent(sheet, weapon) if weapon else sheet


def _damage_offers(sheet: Character, weapon: Item) -> tuple[Offer, ...]:
    if not weapon.damage.strip():
        return ()
    with problems_in(weapon.name):
        read_dice(weapon.damage, sheet)
    return (Offer(msg("Roll the damage"), *damage_roll(weapon), at_once=True),)


def _free(situation: Situation) -> Plan:
    sheet, weapon = situation.sheet, situation[WEAPON]
    bonus, skill = situation[BONUS], _skill(situation)
    if weapon and weapon.skill and not skill:
        raise UserError(msg("{name} has no action skill “{text}”.", name=sheet.name, text=weapon.skill))
    name = situation[NAME] or (weapon.name if weapon else skill if skill not in ACTION_SKILLS else "")
    terms = [
        *([bonus_term(sheet, bonus)] if bonus else []),
        *([action_skill_term(sheet, skill)] if skill else []),
    ]
    offers = _damage_offers(sheet, weapon) if weapon else ()
    is_speech = fold(_ELOQUENCE) in (fold(name), fold(skill))
    if is_speech:
        offers += _LISTENING
    return Plan(
        pass_or_fail(target_throw(situation, terms, names=(name, *(ATTACK.names if weapon else ())))),
        subject=name,
        remarks=("speech",) if is_speech else (),
        cautions=weapon_cautions(sheet, weapon) if weapon else (),
        notes=ammunition_notes(sheet, weapon) if weapon else (),
        offers={"success": offers, "rolled": offers},
        edit=partial(_afterwards, skill, bonus, weapon),
    )


FREE = Action(
    id="free",
    title=msg("Other D20 roll"),
    help=msg(
        "D20 + any bonus and any action skill must beat the target. Use it for détection, éloquence, "
        "esquive, parade, réflexe, assommer, or a weapon. A skill remembers the bonus that it was rolled with."
    ),
    aliases=("libre",),
    inputs=(WEAPON, ACTION_SKILL, BONUS, TARGET, MODIFIER, NAME),
    prepare=_free,
    meanings={**PLAIN_MEANINGS, "rolled.speech": _AFTER_A_SPEECH, "success.speech": _AFTER_A_SPEECH},
)
