"""The columns of the roster and the party view: what each shows, how it sorts, and what typing in it changes."""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.importing.lexicon.phrases import read_tags, tags_text
from ls_sheet.messages import UserError, Words, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.campaign.named_scores import look_up, with_ability, with_action_skill, with_counter
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import ACTION_SKILLS, BONUSES, CRITERIA, Character, action_skill_label
from ls_sheet.rules.sheet.difficulty import standing
from ls_sheet.rules.sheet.edits import with_bonus
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally, hit_points_tally, with_tally
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.text import fold

Look = Literal["name", "kind", "tags", "score", "bonus", "tally", "criterion", "hit_points", "die", "states"]
Write = Callable[[Character, Any], Character]
# The key of a column that is known by name is one of these, a colon, and the name.
CHARACTERISTIC, SKILL, ACTION_SKILL, COUNTER = "characteristic", "skill", "action_skill", "counter"

_SCORE, _BONUS, _HIT_POINTS = NumberKind(), NumberKind(signed=True), NumberKind(1, MAX_NUMBER)
# Sorts a character who lacks a score below everyone who has it.
_LACKING = float("-inf")


class Column(Struct, frozen=True):
    """One column of the roster or the party view.

    `value` is `None` for a character who lacks the score. `short` stands for a wide title.
    """

    key: str
    title: Words
    look: Look
    value: Callable[[Row], Any]
    write: Write | None = None
    # What may be typed for a character, in a column of numbers.
    limits: Callable[[Character], NumberKind] = lambda _: _SCORE
    short: Words = ""

    @property
    def is_numeric(self) -> bool:
        return self.look in ("score", "bonus", "tally", "criterion", "hit_points")

    def written(self, sheet: Character, value: Any) -> Character:
        """Raises `UserError`."""
        assert self.write
        if sheet.locked and self.look in ("score", "bonus") and self.key != "moral":
            raise UserError(msg("The sheet of {name} is locked for play.", name=sheet.name))
        return self.write(sheet, value)


def _setting(field: str, read: Callable[[Any], Any] = lambda value: value) -> Write:
    return lambda sheet, value: replace(sheet, **{field: read(value)})


def _field(key: str, title: Words, limits: NumberKind, short: Words = "") -> Column:
    return Column(key, title, "score", attrgetter(key), _setting(key), lambda _: limits, short)


def _bonus(key: str, title: Words) -> Column:
    return Column(
        key,
        title,
        "bonus",
        attrgetter(f"bonuses.{key}"),
        lambda sheet, value: with_bonus(sheet, key, value),
        lambda _: _BONUS,
        msg("Bend") if key == "endurance" else "",
    )


def _tally(
    key: str,
    title: Words,
    look: Look,
    value: Callable[[Row], Any],
    find: Callable[[Character], tuple[Character, Tally]],
) -> Column:
    return Column(
        key,
        title,
        look,
        value,
        lambda sheet, value: with_tally(*find(sheet), value),
        lambda sheet: find(sheet)[1].limits,
    )


def _criterion(key: str, title: Words) -> Column:
    value = attrgetter(f"difficulty.{key}.value")
    return _tally(key, title, "criterion", value, lambda sheet: (sheet, criterion_tally(sheet, key)))


def _with_hit_points_left(sheet: Character, value: int) -> Character:
    """For a character who has no hit points yet, the number gives them."""
    tally = hit_points_tally(sheet)
    return with_tally(sheet, tally, value) if tally else replace(sheet, hit_points=value)


def _hit_points_limits(sheet: Character) -> NumberKind:
    tally = hit_points_tally(sheet)
    return tally.limits if tally else _HIT_POINTS


_FIXED = {
    column.key: column
    for column in (
        Column("name", msg("Name"), "name", attrgetter("name"), _setting("name")),
        Column("kind", msg("Kind"), "kind", attrgetter("kind"), _setting("kind")),
        Column("tags", msg("Tags"), "tags", lambda row: tags_text(row.tags), _setting("tags", read_tags)),
        Column(
            "hit_points_left",
            msg("Hit points"),
            "hit_points",
            attrgetter("hit_points_left"),
            _with_hit_points_left,
            _hit_points_limits,
            msg("HP"),
        ),
        _field("hit_points", msg("Hit points when unhurt"), _HIT_POINTS, msg("Max HP")),
        Column("protection", msg("Protection"), "tally", attrgetter("protection")),
        _field("moral", msg("Moral"), NumberKind(0, 100)),
        *(_bonus(key, title) for key, title in BONUSES.items()),
        _field("athletics_level", msg("Athletics"), NumberKind(0, MAX_NUMBER)),
        *(_criterion(key, title) for key, title in CRITERIA.items()),
        Column("die", msg("Die"), "die", attrgetter("difficulty")),
        Column("states", msg("States"), "states", attrgetter("states")),
    )
}


def column_of(key: str) -> Column | None:
    """`None` for a key that this version doesn't know."""
    family, _, name = key.partition(":")
    if not name.strip("/ "):
        return _FIXED.get(key)
    if family in (CHARACTERISTIC, SKILL):
        return Column(
            key,
            name.replace("/", " › "),
            "score",
            partial(_ability_score, name),
            lambda sheet, value: with_ability(sheet, name, value, characteristic=family == CHARACTERISTIC),
            short=name.rpartition("/")[2],
        )
    if family == ACTION_SKILL:
        return Column(
            key,
            action_skill_label(name),
            "bonus",
            partial(_action_skill_score, name),
            lambda sheet, value: with_action_skill(sheet, name, value),
            lambda _: _BONUS,
        )
    if family == COUNTER:
        return _tally(
            key, name, "tally", lambda row: look_up(row.counters, name), partial(with_counter, name=name)
        )
    return None


def _ability_score(path: str, row: Row) -> int | None:
    """What is a characteristic on one sheet may be a skill on another."""
    if path in row.skills and path not in row.characteristics:
        return row.skills[path]
    score = look_up(row.characteristics, path)
    return look_up(row.skills, path) if score is None else score


def _action_skill_score(name: str, row: Row) -> int | None:
    return row.action_skills.get(name, 0) if name in ACTION_SKILLS else look_up(row.action_skills, name)


def sort_key(column: Column, rules: HouseRules) -> Callable[[Row], Any]:
    """Rows share few sets of tags, so each is folded once."""
    tags, value = cache(lambda names: fold(" ".join(names))), column.value
    if column.is_numeric:
        return lambda row: _LACKING if (found := value(row)) is None else found
    keys: dict[Look, Callable[[Row], Any]] = {
        "name": attrgetter("order"),
        "tags": lambda row: tags(row.tags),
        "die": lambda row: standing(row.difficulty, rules).row,
        "states": lambda row: len(row.states),
    }
    return keys.get(column.look, value)
