"""The roll that each row of the sheet stands for, when it is double-clicked or named in the quick-roll line."""

from ls_sheet.rules.character import SavedRoll
from ls_sheet.rules.inputs import Given

Call = tuple[str, Given]

_ACTION_OF_SKILL = {"acrobatics": "jump", "climbing": "climb", "lockpicking": "lockpick", "hacking": "hack"}


def action_skill_roll(key: str) -> Call:
    return (_ACTION_OF_SKILL[key], {}) if key in _ACTION_OF_SKILL else ("free", {"skill": key, "name": key})


def saved_roll(saved: SavedRoll) -> Call:
    return ("dice", {"expr": saved.dice, "name": saved.name}) if saved.dice else (saved.action, saved.inputs)
