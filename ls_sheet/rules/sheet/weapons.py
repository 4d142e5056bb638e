"""A weapon's links to the rest of its sheet: its skill, its game and its ammunition."""

from collections.abc import Iterable
from typing import TypeVar

from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.abilities import Ability, linked_ability
from ls_sheet.rules.sheet.character import ACTION_SKILL_ALIASES, ACTION_SKILLS, Character, SavedRoll
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import fold

N = TypeVar("N", Item, SavedRoll)


def weapons(character: Character) -> list[Item]:
    return [item for item in character.placed_items if item.is_weapon]


def weapons_by_key(character: Character) -> dict[str, Item]:
    return by_unique_name(weapons(character))


def by_unique_name(entries: Iterable[N]) -> dict[str, N]:
    """An entry's key is its name. Later entries of that name get `#2`, `#3`… after it."""
    found: dict[str, N] = {}
    for entry in entries:
        key, number = entry.name, 1
        while key in found:
            number += 1
            key = f"{entry.name} #{number}"
        found[key] = entry
    return found


def item_named(character: Character, name: str) -> Item | None:
    """Among namesakes, one that is at hand."""
    wanted = fold(name)
    found = (item for item in character.placed_items if fold(item.name) == wanted)
    return min(found, key=lambda item: not item.is_at_hand, default=None)


def ability_of(character: Character, weapon: Item) -> Ability | None:
    """The L&S skill or characteristic that a weapon is rolled under, unless its name fits none or several."""
    return linked_ability(character, weapon.skill_id, weapon.skill)


def own_skills(character: Character) -> dict[str, str]:
    """The skills that only repeat a weapon at hand, as `Hache 14 1D8` makes one: each one's key, and its weapon's id.

    The key is a skill's id, or an action skill's name. The sheet shows the two on the weapon's row.
    It must have its ids.
    """
    found: dict[str, str] = {}
    plain = {each.id: each for each in character.skills if not (each.specialisations or each.description)}
    for weapon in (each for each in weapons(character) if each.place != "stored"):
        if game_of(character, weapon) == "other_actions":
            key = action_skill_of(character, weapon) or ""
            is_plain = key not in ACTION_SKILLS and key not in character.action_descriptions
            if is_plain and fold(key) == fold(weapon.name):
                found.setdefault(key, weapon.id)
        elif (
            (skill := plain.get(weapon.skill_id))
            and not skill.craft
            and fold(skill.name) == fold(weapon.name)
        ):
            found.setdefault(skill.id, weapon.id)
    return found


def ammunition_of(character: Character, weapon: Item) -> Item | None:
    """The line that each attack takes one from. For a thrown weapon, that may be its own."""
    items = character.placed_items
    found = [item for item in items if item.id == weapon.ammunition_id] if weapon.ammunition_id else []
    if not found and weapon.ammunition:
        wanted = fold(weapon.ammunition)
        found = [item for item in items if fold(item.name) == wanted]
    return min(found, key=lambda item: item.place == "stored", default=None)


def action_skill_of(character: Character, weapon: Item) -> str | None:
    """The action skill that a weapon of the other game is rolled with."""
    wanted = fold(weapon.skill)
    own = (key for key in reversed(character.action_skills) if fold(key) == wanted)
    return next(own, wanted if wanted in ACTION_SKILLS else ACTION_SKILL_ALIASES.get(wanted))


def game_of(character: Character, weapon: Item) -> Game:
    """The game of a weapon's skill. The sheet's own game decides when both have that skill, or neither."""
    is_action_skill = action_skill_of(character, weapon) is not None
    if is_action_skill != (ability_of(character, weapon) is not None):
        return "other_actions" if is_action_skill else "lights_and_shadows"
    return "other_actions" if character.game == "other_actions" else "lights_and_shadows"


def with_one_shot_spent(character: Character, weapon: Item) -> Character:
    ammunition = ammunition_of(character, weapon)
    if not ammunition or not ammunition.quantity:
        return character
    index = character.placed_items.index(ammunition)
    return with_item_changed(character, index, quantity=ammunition.quantity - 1)
