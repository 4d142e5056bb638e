"""The roster's columns: what each shows, how it sorts, and what an edit of it changes."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import Message, msg
from ls_sheet.rules import edits
from ls_sheet.rules.campaign.standings import worst_row
from ls_sheet.rules.character import BONUSES, CRITERIA, Character
from ls_sheet.rules.house import HouseRules
from ls_sheet.storage.campaign.columns import read_tags, tags_text
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.storage.campaign.searching import searchable

Look = Literal["name", "kind", "tags", "number", "bonus", "criterion", "die", "states"]


class Column(Struct, frozen=True):
    """`value` is what an editor starts from. `short` stands for a title that is wider than its figures."""

    key: str
    title: Message
    look: Look
    value: Callable[[Row], Any]
    write: Callable[[Character, Any], Character] | None = None
    short: Message | None = None

    @property
    def is_numeric(self) -> bool:
        return self.look in ("number", "bonus", "criterion")


def _writing(
    field: str, read: Callable[[Any], Any] = lambda value: value
) -> Callable[[Character, Any], Character]:
    return lambda sheet, value: replace(sheet, **{field: read(value)})


def _bonus(key: str, title: Message) -> Column:
    return Column(
        key,
        title,
        "bonus",
        attrgetter(f"bonuses.{key}"),
        lambda sheet, value: edits.with_bonus(sheet, key, value),
        msg("Bend") if key == "endurance" else None,
    )


def _criterion(key: str, title: Message) -> Column:
    return Column(
        key,
        title,
        "criterion",
        attrgetter(f"difficulty.{key}.value"),
        lambda sheet, value: edits.with_criterion(sheet, key, value=value),
    )


COLUMNS = (
    Column("name", msg("Name"), "name", attrgetter("name"), _writing("name")),
    Column("kind", msg("Kind"), "kind", attrgetter("kind"), _writing("kind")),
    Column("tags", msg("Tags"), "tags", lambda row: tags_text(row.tags), _writing("tags", read_tags)),
    Column("moral", msg("Moral"), "number", attrgetter("moral"), _writing("moral")),
    *(_bonus(key, title) for key, title in BONUSES.items()),
    *(_criterion(key, title) for key, title in CRITERIA.items()),
    Column("die", msg("Die"), "die", attrgetter("difficulty")),
    Column("states", msg("States"), "states", attrgetter("states")),
)
COLUMN_AT = {column.key: position for position, column in enumerate(COLUMNS)}


def sort_key(column: Column, rules: HouseRules) -> Callable[[Row], Any]:
    """Rows share few sets of tags, so each is folded once."""
    tags = cache(lambda names: searchable(" ".join(names)))
    keys: dict[Look, Callable[[Row], Any]] = {
        "name": attrgetter("order"),
        "tags": lambda row: tags(row.tags),
        "die": lambda row: worst_row(row.difficulty, rules),
        "states": lambda row: len(row.states),
    }
    return keys.get(column.look, column.value)
