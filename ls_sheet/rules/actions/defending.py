"""What a sheet can defend with, and when it cannot."""

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.expression import D20
from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions.lights_and_shadows import TEST, ability_throw
from ls_sheet.rules.actions.moral import nerve_check
from ls_sheet.rules.actions.targets import STRENGTH_CONTEST
from ls_sheet.rules.games import Game
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded, outcome_bands
from ls_sheet.rules.rolling.custom_states import with_state_terms
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.rolling.throws import (
    DEFENCE,
    GRIP,
    Throw,
    action_skill_term,
    bonus_term,
    optional_term,
)
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.states import is_prevented
from ls_sheet.rules.sheet.weapons import ability_of, action_skill_of, game_of, item_named
from ls_sheet.text import fold, shorten, with_suggestion

_PARRY_SKILLS = ("parade", "parry")
_DEFENCE_SKILLS = (*_PARRY_SKILLS, "esquive", "dodge")
# What a table's own state may list in `only`, to count in defences.
_NAMES = ("defence", "défense")


class Threat(Struct, frozen=True, cache_hash=True):
    """All that a defender needs to know of a weapon."""

    game: Game
    # Whether it spends ammunition.
    is_shot: bool


def threat_of(attacker: Character, weapon: Item) -> Threat:
    return Threat(game_of(attacker, weapon), bool(weapon.ammunition or weapon.ammunition_id))


def is_helpless(sheet: Character) -> bool:
    return figures(sheet).down or is_prevented(sheet, "defence")


def parrying_items(sheet: Character) -> list[Item]:
    held = (each for each in sheet.placed_items if each.skill and each.is_at_hand)
    return [each for each in held if each.blocks is not None or not each.ammunition]


def defence_keys(sheet: Character) -> list[str]:
    """The names to offer: the sheet's own defence, skills named for defending, then what can parry."""
    skills = (
        *(each.key for each in abilities(sheet) if fold(each.name) in _DEFENCE_SKILLS),
        *(key for key in sheet.action_skills if fold(key) in _DEFENCE_SKILLS),
    )
    items = (each.name for each in parrying_items(sheet))
    by_fold: dict[str, str] = {}
    for key in filter(None, (sheet.defence, *skills, *items)):
        by_fold.setdefault(fold(key), key)
    return list(by_fold.values())


def defences(sheet: Character, threat: Threat, rules: HouseRules, modifier: int = 0) -> list[Defence]:
    """The choices against this weapon. The sheet's own defence comes first, when it can serve."""
    found = (usable_defence(sheet, key, threat, rules, modifier) for key in defence_keys(sheet))
    return [each for each in found if isinstance(each, Defence)]


def usable_defence(
    sheet: Character, key: str, threat: Threat, rules: HouseRules, modifier: int = 0
) -> Defence | Message:
    """The defence of that name, or why it cannot serve against this weapon."""
    if is_helpless(sheet):
        return msg("{name} is in no state to defend.", name=sheet.name)
    if problem := unknown_defence(sheet, key):
        return problem
    item = item_named(sheet, key)
    means = item or Item(key, skill=key)
    if not means.is_at_hand:
        return msg("{name} cannot parry: “{item}” is not at hand.", name=sheet.name, item=key)
    rolled = _check(sheet, means, threat.game, rules, modifier)
    if not rolled or (item and game_of(sheet, item) != threat.game):
        return msg(
            "{name} cannot defend: “{defence}” has no skill in this game.", name=sheet.name, defence=key
        )
    check, skill = rolled
    is_parry = item is not None or fold(skill) in _PARRY_SKILLS
    if is_parry and threat.is_shot and means.blocks is None:
        return msg("{name} cannot parry a shot with “{defence}”.", name=sheet.name, defence=key)
    nerve = nerve_check(sheet, rules) if is_prevented(sheet, "daring") else None
    defence = Defence(
        key=key,
        name=item.name if item else skill,
        check=check,
        is_parry=is_parry,
        is_item=item is not None,
        rules=rules,
        nerve=nerve,
    )
    if not check.throw.under:
        return replace(defence, grip=grip_throw(sheet) if is_parry else None)
    blocks = rules.parry_blocks if means.blocks is None else means.blocks
    return replace(defence, blocks=blocks, cost=rules.defence_penalty)


def unknown_defence(sheet: Character, key: str) -> Message | None:
    """What is wrong with a name that is no item, skill or characteristic of the sheet."""
    as_skill = Item(key, skill=key)
    if item_named(sheet, key) or ability_of(sheet, as_skill) or action_skill_of(sheet, as_skill):
        return None
    problem = msg(
        "{name} has no single item or skill “{text}” to defend with.", name=sheet.name, text=shorten(key)
    )
    return with_suggestion(problem, key, (each for each in defence_keys(sheet) if each != key))


def _check(
    sheet: Character, means: Item, game: Game, rules: HouseRules, modifier: int
) -> tuple[Banded, str] | None:
    """The roll with the item's skill in that game, and the skill's name."""
    if game == "other_actions":
        skill = action_skill_of(sheet, means)
        if skill is None:
            return None
        return Banded(replace(action_skill_throw(sheet, skill, _NAMES, modifier), role=DEFENCE)), skill
    ability = ability_of(sheet, means)
    if ability is None:
        return None
    throw = ability_throw(Situation((sheet,), rules, names=TEST.names), sheet, ability, modifier, _NAMES)
    return Banded(replace(throw, role=DEFENCE), outcome_bands(throw.bonus, rules)), ability.name


def action_skill_throw(sheet: Character, skill: str, names: tuple[str, ...], modifier: int) -> Throw:
    """D20 + an action skill + that skill's bonus. `names` are for the states that count only in some rolls."""
    bonus = sheet.action_bonuses.get(skill)
    terms = (*([bonus_term(sheet, bonus)] if bonus else []), action_skill_term(sheet, skill))
    return Throw(sheet.name, D20, with_state_terms(sheet, terms, names) + optional_term("modifier", modifier))


def grip_throw(sheet: Character) -> Throw:
    """One side of the strength contest that settles a tied parry."""
    terms = with_state_terms(sheet, [bonus_term(sheet, "strength")], STRENGTH_CONTEST.names)
    return Throw(sheet.name, D20, terms, role=GRIP)
