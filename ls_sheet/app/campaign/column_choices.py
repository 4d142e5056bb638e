"""Which columns the roster and the party view show: the game's own, or those that the MJ chose."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from ls_sheet.app.campaign.columns import (
    ACTION_SKILL,
    CHARACTERISTIC,
    COUNTER,
    SKILL,
    Column,
    column_of,
)
from ls_sheet.messages import Message, msg
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.games import RULEBOOKS, Game
from ls_sheet.rules.sheet.abilities import fold_path
from ls_sheet.rules.sheet.character import ACTION_SKILLS, BONUSES, CHARACTERISTICS, CRITERIA
from ls_sheet.storage.campaign.rows import Row

# The field of the campaign that remembers the choice.
Table = Literal["roster_columns", "party_columns"]

_SENSES = (f"{CHARACTERISTIC}:Vue", f"{CHARACTERISTIC}:Ouïe", f"{SKILL}:Discrétion")
_GENERAL = ("kind", "tags", "hit_points_left", "hit_points", "protection", "states")
_LIGHTS_AND_SHADOWS = (*CRITERIA, "die")
_OTHER_ACTIONS = ("moral", *BONUSES)
_DEFAULTS: dict[Table, dict[Game, tuple[str, ...]]] = {
    "roster_columns": {
        "lights_and_shadows": (
            *("kind", "tags", "hit_points_left", "protection", f"{CHARACTERISTIC}:Initiative"),
            *(*_LIGHTS_AND_SHADOWS, "states"),
        ),
        "other_actions": ("kind", "tags", "hit_points_left", *_OTHER_ACTIONS, "athletics_level", "states"),
        "both": ("kind", "tags", "hit_points_left", *_OTHER_ACTIONS, *_LIGHTS_AND_SHADOWS, "states"),
    },
    "party_columns": {
        "lights_and_shadows": ("hit_points_left", *_SENSES, "states"),
        "other_actions": ("hit_points_left", "moral", "speed", "agility", "intelligence", "states"),
        "both": ("hit_points_left", *_SENSES, "moral", "states"),
    },
}


def chosen_keys(campaign: Campaign, table: Table) -> tuple[str, ...]:
    """The name comes first in every table, and is not among them."""
    chosen: tuple[str, ...] | None = getattr(campaign, table)
    return _DEFAULTS[table][campaign.game or "both"] if chosen is None else chosen


def columns_of(keys: Iterable[str]) -> list[Column]:
    return [column for key in dict.fromkeys(("name", *keys)) if (column := column_of(key))]


def with_columns(campaign: Campaign, table: Table, keys: Sequence[str] | None) -> Campaign:
    """The game's own columns are stored as no choice, so that they follow a change of game."""
    plain = replace(campaign, **{table: None})
    if keys is None or tuple(keys) == chosen_keys(plain, table):
        return plain
    return replace(campaign, **{table: tuple(keys)})


def offered_columns(
    rows: Collection[Row], game: Game, shown: Sequence[str]
) -> list[tuple[Message, list[Column]]]:
    """Under their headings: what `game` has, what any of these characters has, and whatever is `shown`."""

    def named(family: str, field: str, usual: Iterable[str] = ()) -> list[str]:
        names: set[str] = set().union(*(getattr(row, field) for row in rows))
        return [f"{family}:{name}" for name in (*usual, *sorted(names, key=fold_path))]

    groups: list[tuple[Message, list[str]]] = [(msg("General"), list(_GENERAL))]
    groups.append((msg("Counters"), named(COUNTER, "counters")))
    if RULEBOOKS[game].has_skills:
        groups += [
            (msg("Difficulty"), list(_LIGHTS_AND_SHADOWS)),
            (msg("Characteristics"), named(CHARACTERISTIC, "characteristics", CHARACTERISTICS)),
            (msg("Skills"), named(SKILL, "skills")),
        ]
    if RULEBOOKS[game].has_bonuses:
        actions = named(ACTION_SKILL, "action_skills", ACTION_SKILLS)
        groups.append((msg("Autres actions"), [*_OTHER_ACTIONS, "athletics_level", *actions]))
    groups.append((msg("Other columns"), list(shown)))
    # Names that differ only by case or accents make one column, spelled as it is shown.
    spellings, seen, offered = {fold_path(key): key for key in shown}, set(), []
    for heading, keys in groups:
        fresh = []
        for key in keys:
            if (folded := fold_path(key)) not in seen:
                seen.add(folded)
                fresh.append(spellings.get(folded, key))
        if columns := columns_of(fresh)[1:]:
            offered.append((heading, columns))
    return offered
