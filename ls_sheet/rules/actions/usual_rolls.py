"""The roll that each row of the sheet stands for, when it is double-clicked or named in the quick-roll line."""

from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import weapons_by_key

Call = tuple[str, Given]

_ACTION_OF_SKILL = {"acrobatics": "jump", "climbing": "climb", "lockpicking": "lockpick", "hacking": "hack"}


def action_skill_roll(key: str) -> Call:
    return (_ACTION_OF_SKILL[key], {}) if key in _ACTION_OF_SKILL else ("free", {"skill": key})


def weapon_roll(character: Character, weapon: Item) -> Call:
    key = next((key for key, each in weapons_by_key(character).items() if each == weapon), weapon.name)
    return "attack", {"weapon": key}


def damage_roll(weapon: Item) -> Call:
    return "dice", {"expr": weapon.damage, "name": weapon.name}


def saved_roll(saved: SavedRoll) -> Call:
    return ("dice", {"expr": saved.dice, "name": saved.name}) if saved.dice else (saved.action, saved.inputs)
