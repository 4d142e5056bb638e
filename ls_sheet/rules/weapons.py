"""A weapon's links to the rest of its sheet: its skill and its ammunition."""

from ls_sheet.rules.abilities import Ability, abilities, matching_abilities
from ls_sheet.rules.character import Character
from ls_sheet.rules.gear import Item
from ls_sheet.text import fold


def weapons(character: Character) -> list[Item]:
    return [item for item in character.items if item.is_weapon]


def ability_of(character: Character, weapon: Item) -> Ability | None:
    """The L&S skill or characteristic that a weapon is rolled under, unless its name fits none or several."""
    known = abilities(character)
    found = [ability for ability in known if weapon.skill_id and ability.id == weapon.skill_id]
    if not found and weapon.skill:
        found = matching_abilities(known, weapon.skill)
    return found[0] if len(found) == 1 else None


def ammunition_of(character: Character, weapon: Item) -> Item | None:
    """The line that each attack takes one from. For a thrown weapon, that may be its own."""
    items = character.items
    found = [item for item in items if weapon.ammunition_id and item.id == weapon.ammunition_id]
    if not found and weapon.ammunition:
        wanted = fold(weapon.ammunition)
        found = [item for item in items if fold(item.name) == wanted]
    return min(found, key=lambda item: item.place == "stored", default=None)
