"""The name of each field of the stored records, and of the keywords that they hold."""

from collections.abc import Mapping
from typing import Any

from ls_sheet.messages import Message, msg
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.games import GAMES
from ls_sheet.rules.house.settings import SETTINGS
from ls_sheet.rules.sheet.character import ACTION_SKILLS, BONUSES, CRITERIA, IDENTITY, KINDS, LISTS
from ls_sheet.rules.sheet.gear import PLACES

# A new field needs a line here, unless another record has one of the same name. A test checks it.
FIELD_NAMES: dict[str, Message] = {
    **BONUSES,
    **CRITERIA,
    **{key: setting.label for key, setting in SETTINGS.items()},
    "unknown": msg("Other programs' data"),
    "id": msg("Identifier"),
    "name": msg("Name"),
    # A character.
    "public_name": msg("Name for the players"),
    "kind": msg("Kind"),
    "game": msg("Game"),
    "identity": msg("Identity"),
    "tags": msg("Tags"),
    "characteristics": msg("Characteristics"),
    "skills": msg("Skills"),
    "score": msg("Score"),
    "craft": msg("Craft"),
    "specialisations": msg("Specialisations"),
    "ticked": msg("Ticked"),
    "description": msg("Description"),
    "ticks": msg("Ticked"),
    "bonuses": msg("Bonuses"),
    "action_skills": msg("Action skills"),
    "action_bonuses": msg("Bonus"),
    "action_descriptions": msg("Description"),
    "athletics_level": msg("Athletics level"),
    "moral": msg("Moral"),
    "water_breathing": msg("Water breathing"),
    "run_modifier": msg("Run modifier"),
    "classes": msg("Armour class"),
    "difficulty": msg("Difficulties"),
    "value": msg("Value"),
    "step": msg("Step"),
    "hit_points": msg("Hit points"),
    "faint_threshold": msg("Fainting threshold"),
    "defence": msg("Defence"),
    "terrifying": msg("Terrifying"),
    "sure_hit": msg("Needs no roll to hit"),
    "blocks": msg("Blocks"),
    **{field: declared.title for field, declared in LISTS.items()},
    "max": msg("Maximum"),
    "quantity": msg("Quantity"),
    "weight": msg("Weight"),
    "place": msg("Place"),
    "inside": msg("Container"),
    "inside_id": msg("Identifier"),
    "encumbrance": msg("Encumbrance"),
    "protection": msg("Protection"),
    "skill": msg("Skill"),
    "skill_id": msg("Identifier"),
    "damage": msg("Damage"),
    "ammunition": msg("Ammunition"),
    "ammunition_id": msg("Identifier"),
    "turns": msg("Turns"),
    "secret": msg("Secret"),
    "only": msg("Only for"),
    "each_round": msg("Each round"),
    "counting": msg("This turn counts"),
    "prevents": msg("Rules out"),
    "dice": msg("Dice"),
    "action": msg("Action"),
    "inputs": msg("Settings"),
    "cost": msg("Cost"),
    "effect": msg("Effect"),
    "aimed": msg("Aimed at someone else"),
    "refills": msg("Refilled by rest"),
    "equipment": msg("Equipment"),
    "notes": msg("Notes"),
    "locked": msg("Locked for play"),
    "portrait": msg("Portrait"),
    # Scenes.
    "scenes": msg("Scenes"),
    "scene": msg("Scene"),
    "members": msg("Participants"),
    "sheet": msg("Sheet"),
    "link": msg("File"),
    "steps": msg("Rounds"),
    # A campaign.
    "encounters": msg("Encounters"),
    "round": msg("Round"),
    "participants": msg("Participants"),
    "side": msg("Side"),
    "initiative": msg("Initiative"),
    "aside": msg("Out of play"),
    "played": msg("Has played"),
    "has_attacked": msg("Has attacked"),
    "terror_due": msg("Terror test to roll"),
    "ended": msg("Fights ended"),
    "acting": msg("Whose turn it is"),
    "playing": msg("Encounter"),
    "shown": msg("On stage"),
    "since": msg("Time"),
    "despite": msg("Set aside"),
    "loot": msg("Loot"),
    "finds": msg("Found"),
    "moves": msg("Effect"),
    "counter": msg("Counter"),
    "lot": msg("Identifier"),
    "handouts": msg("Given"),
    "time": msg("Time"),
    "shares": msg("Shares"),
    "amount": msg("Quantity"),
    "withdrawn": msg("Withdrawn"),
    "locks": msg("Locks"),
    "target": msg("Target"),
    "inviolable": msg("Inviolable"),
    "modifier": msg("Secret modifier"),
    "text": msg("Text"),
    "numbers": msg("Last number given"),
    "last": msg("Number"),
    "characters": msg("Characters"),
    "secret_notes": msg("Campaign notes"),
    "roster_columns": msg("Columns of the roster"),
    "party_columns": msg("Columns of the party view"),
    "fumble_table": msg("Table of fumbles"),
    # A library entry.
    "npc": msg("NPC"),
    "item": msg("Item"),
    "power": msg("Power"),
    "table": msg("Random table"),
}
# Where one record means something else by a name: (record, field).
OWN_FIELD_NAMES: dict[tuple[str, str], Message] = {
    ("Campaign", "notes"): msg("MJ's notes"),
    ("Campaign", "pages"): msg("Scenario"),
    ("LibraryEntry", "notes"): msg("MJ's notes"),
    ("Character", "armour"): msg("Armour"),
}
# What follows these says enough: "Musique › Luth", not "Skills › Musique › Specialisations › Luth".
OBVIOUS_GROUPS = frozenset(
    (
        *("characteristics", "skills", "specialisations", "bonuses", "action_skills", "difficulty"),
        *("identity", "counters", "items", "scenes", "members", "sheet", "encounters", "participants"),
    )
)
# An entry's own name stands for these: "Santé", not "Santé › Value".
MAIN_FIELDS = frozenset(("value", "score", "quantity", "text", "last", "dice"))

# By field: the words for the keywords that it holds as values, or as the keys of a dictionary.
KEYWORDS: dict[str, Mapping[Any, Message]] = {
    "kind": KINDS,
    "game": GAMES,
    "craft": {"material": msg("material"), "object": msg("object")},
    "place": PLACES,
    "side": SIDES,
    "identity": IDENTITY,
    "action_skills": ACTION_SKILLS,
    "action_descriptions": ACTION_SKILLS,
    "action_bonuses": ACTION_SKILLS | BONUSES,
}
