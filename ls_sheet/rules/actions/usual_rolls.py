"""The roll that each row of the sheet stands for, when it is double-clicked or named in the quick-roll line."""

from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import by_unique_name, weapons_by_key

Call = tuple[str, Given]
# The action that uses a power, and its input that names one.
POWER = "power"
# In that input, this and an item's id name the item, as a power that spends one of it.
ITEM_POWER = "item:"

_ACTION_OF_SKILL = {"acrobatics": "jump", "climbing": "climb", "lockpicking": "lockpick", "hacking": "hack"}


def action_skill_roll(key: str) -> Call:
    return (_ACTION_OF_SKILL[key], {}) if key in _ACTION_OF_SKILL else ("free", {"skill": key})


def weapon_roll(character: Character, weapon: Item) -> Call:
    key = next((key for key, each in weapons_by_key(character).items() if each == weapon), weapon.name)
    return "attack", {"weapon": key}


def damage_roll(weapon: Item) -> Call:
    return "dice", {"expr": weapon.damage, "name": weapon.name}


def powers_by_key(character: Character) -> dict[str, SavedRoll]:
    return by_unique_name(character.saved_rolls)


def own_roll(saved: SavedRoll) -> Call | None:
    """The dice or the test of a saved roll or a power, if it has any."""
    if saved.dice:
        return "dice", {"expr": saved.dice, "name": saved.name}
    return (saved.action, saved.inputs) if saved.action else None


def saved_roll(key: str, saved: SavedRoll) -> Call:
    """`key` is its key in `powers_by_key`."""
    return (not saved.is_power and own_roll(saved)) or (POWER, {POWER: key})
