"""The descriptions of a sheet's skills, items and powers, each under a name that a post or a printout can give."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from ls_sheet.messages import Message, msg
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import ACTION_SKILL_ALIASES, Character
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.edits import skill_at, with_entry_changed, with_item_changed, with_skill_changed
from ls_sheet.rules.sheet.weapons import by_unique_name
from ls_sheet.text import fold

Kind = Literal["skill", "action_skill", "item", "power"]
DESCRIBED: dict[Kind, Message] = {
    "skill": msg("Skill"),
    "action_skill": msg("Action skill"),
    "item": msg("Item"),
    "power": msg("Power"),
}
# A skill's path, an action skill's key, or the name of an item or a power, with `#2` after it for a namesake.
Subject = tuple[Kind, str]


def descriptions(sheet: Character) -> dict[Subject, str]:
    """Those of the sheet's own game, in the order of its lists."""
    found: dict[Subject, str] = {}
    for each in abilities(sheet) if sheet.rulebook.has_skills else ():
        if not each.is_characteristic:
            found["skill", each.key] = skill_at(sheet, each.position).description
    for key in sheet.all_action_skills() if sheet.rulebook.has_bonuses else ():
        found["action_skill", key] = sheet.action_descriptions.get(key, "")
    found |= {("item", key): sheet.items[at].description for key, at in _item_keys(sheet)}
    found |= {("power", key): each.description for key, each in by_unique_name(sheet.saved_rolls).items()}
    return {subject: text for subject, text in found.items() if text.strip()}


def with_descriptions(sheet: Character, texts: Mapping[Subject, str]) -> tuple[Character, list[Subject]]:
    """The sheet with these descriptions, and the subjects that it lacks."""
    skills = {each.key: each.position for each in abilities(sheet) if not each.is_characteristic}
    actions = ACTION_SKILL_ALIASES | {fold(key): key for key in sheet.all_action_skills()}
    items, powers, missing = dict(_item_keys(sheet)), list(by_unique_name(sheet.saved_rolls)), []
    for (kind, key), text in texts.items():
        if kind == "skill" and key in skills:
            sheet = with_skill_changed(sheet, skills[key], description=text)
        elif kind == "action_skill" and fold(key) in actions:
            sheet = with_action_description(sheet, actions[fold(key)], text)
        elif kind == "item" and key in items:
            sheet = with_item_changed(sheet, items[key], description=text)
        elif kind == "power" and key in powers:
            sheet = with_entry_changed(sheet, "saved_rolls", powers.index(key), description=text)
        else:
            missing.append((kind, key))
    return sheet, missing


def with_action_description(sheet: Character, key: str, text: str) -> Character:
    texts = sheet.action_descriptions | {key: text}
    return replace(sheet, action_descriptions={name: each for name, each in texts.items() if each})


def _item_keys(sheet: Character) -> Iterable[tuple[str, int]]:
    order = [at for at, _ in nested(sheet.items)]
    return zip(by_unique_name(sheet.items[at] for at in order), order, strict=True)
