"""A roster row: what the table shows and searches of one file, without keeping the whole sheet."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from ls_sheet.messages import Message, UserError
from ls_sheet.rules.character import (
    MAX_SKILL_DEPTH,
    Bonuses,
    Character,
    Criterion,
    Difficulty,
    Skill,
    State,
)
from ls_sheet.rules.figures import figures
from ls_sheet.rules.gear import Item
from ls_sheet.storage.campaign.folder import CAMPAIGN, relative_path
from ls_sheet.storage.campaign.searching import natural_order, searchable
from ls_sheet.storage.codec import keyword
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.formats import CHARACTER, RULES, SCENES, WrongFormat
from ls_sheet.storage.lineage import LINEAGE_KEY
from ls_sheet.storage.text_files import read_limited
from ls_sheet.text import compose, fold, shorten


class Row(Struct, frozen=True, gc=False):
    """With `problems`, the file is damaged and the row has only its name."""

    link: str
    name: str
    order: str
    words: str
    id: str = ""
    kind: str = ""
    tags: tuple[str, ...] = ()
    moral: int = 0
    bonuses: Bonuses = field(default_factory=Bonuses)
    difficulty: Difficulty = field(default_factory=Difficulty)
    states: tuple[State, ...] = ()
    problems: tuple[Message, ...] = ()


# A file as this program writes it is decoded in one call. These refuse every key that they don't know,
# so that a file spelled in any other way goes through the lenient reader and means the same as there.
class _Skill(Skill, frozen=True, forbid_unknown_fields=True):
    specialisations: tuple["_Skill", ...] = ()


class _Bonuses(Bonuses, frozen=True, forbid_unknown_fields=True):
    pass


class _Criterion(Criterion, frozen=True, forbid_unknown_fields=True):
    pass


class _State(State, frozen=True, forbid_unknown_fields=True):
    pass


class _Item(Item, frozen=True, forbid_unknown_fields=True):
    pass


class _Difficulty(Difficulty, frozen=True, forbid_unknown_fields=True):
    health: _Criterion = _Criterion()
    fatigue: _Criterion = _Criterion()
    load: _Criterion = _Criterion()
    armour: _Criterion = _Criterion()


class _Clean(Character, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal["ls-sheet/character"] = "ls-sheet/character"
    version: Literal[1] = 1
    lineage: msgspec.Raw = msgspec.field(default=msgspec.Raw(), name=LINEAGE_KEY)
    skills: tuple[_Skill, ...] = ()
    bonuses: _Bonuses = _Bonuses()
    difficulty: _Difficulty = _Difficulty()
    items: tuple[_Item, ...] = ()
    states: tuple[_State, ...] = ()


_OTHER_FORMATS = (RULES, SCENES, CAMPAIGN)
_decode_clean = msgspec.json.Decoder(_Clean).decode
_decode_members = msgspec.json.Decoder(dict[str, Any]).decode


def row_of(link: str, sheet: Character) -> Row:
    words = [sheet.name, *sheet.tags, sheet.notes]
    level, depth = sheet.skills, 0
    while level:
        words += [skill.name for skill in level]
        level = tuple([child for skill in level for child in skill.specialisations])
        depth += 1
    if depth > MAX_SKILL_DEPTH:
        sheet.check()
    words += sheet.action_skills
    return Row(
        link,
        sheet.name,
        natural_order(sheet.name),
        searchable(" ".join(words)),
        sheet.id,
        sheet.kind,
        sheet.tags,
        sheet.moral,
        sheet.bonuses,
        figures(sheet).difficulty,
        sheet.states,
    )


def damaged_row(link: str, problems: Iterable[Message]) -> Row:
    name = compose(shorten(relative_path(link), 200))
    return Row(link, name, natural_order(name), searchable(name), problems=tuple(problems))


def _read_quickly(data: bytes) -> Character | None:
    """`None` for a file that only the lenient reader can understand, or explain."""
    data = data.removeprefix(BOM_UTF8)
    try:
        try:
            sheet = _decode_clean(data)
        except msgspec.ValidationError:
            members = _decode_members(data)
            sheet = msgspec.convert({key: members[key] for key in members if _may_be_ours(key)}, _Clean)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return sheet if sheet.name == sheet.name.strip() and sheet.name.isprintable() else None


@lru_cache(maxsize=256)
def _may_be_ours(key: str) -> bool:
    """False for a key of the user's own or another program's, which means nothing to a row."""
    return keyword(key) in _Clean.__struct_encode_fields__


def read_row(link: str, data: bytes) -> Row | None:
    """`None` for another of our formats, such as house rules left for the players.

    The quick decoding misses a key given twice, which comes to light when the sheet is opened.
    """
    try:
        return row_of(link, _read_quickly(data) or CHARACTER.parse(data).value)
    except UserError as error:
        if isinstance(error, WrongFormat) and any(
            f'"{each.name}"'.encode() in data for each in _OTHER_FORMATS
        ):
            return None
        return damaged_row(link, error.problems)


def read_row_at(link: str, path: Path) -> Row | None:
    try:
        with about_file(Path(path.name)):
            data = read_limited(path)
    except UserError as error:
        return damaged_row(link, error.problems)
    return read_row(link, data)


def known_as(rows: Iterable[Row], sheet: Character) -> Row | None:
    """The character that `sheet` is most likely a copy of: by id, else by name."""
    name = fold(sheet.name)

    def likeness(row: Row) -> tuple[bool, bool, bool]:
        return bool(sheet.id) and row.id == sheet.id, fold(row.name) == name, row.kind == sheet.kind

    best = max((row for row in rows if not row.problems), key=likeness, default=None)
    return best if best and any(likeness(best)[:2]) else None
