"""Ids for a character and the entries of its lists, so that links and merges survive a rename."""

# The very function of `hashlib`, which would also load OpenSSL at each start.
from _blake2 import blake2b
from collections.abc import Iterable
from operator import is_
from typing import Any, TypeVar

from msgspec.structs import replace

from ls_sheet.rules.games import RULEBOOKS
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.abilities import abilities, skill_ids
from ls_sheet.rules.sheet.character import LISTS, Character, Skill, is_named
from ls_sheet.rules.sheet.containers import linked
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ability_of, ammunition_of, game_of
from ls_sheet.text import compose

T = TypeVar("T")
# The fields that ids and links are made from, or are put into.
_READ = ("game", "characteristics", "action_skills", "skills", *LISTS)
# Their values in the latest sheet, before and after. One edit or roll asks several times for the same objects.
_latest: tuple[tuple[object, ...], tuple[object, ...]] = ((), ())


@by_identity(SHEETS)
def with_ids(character: Character) -> Character:
    """The character with every id and link filled in, or the same object when none is missing.

    Ids come from names, so two programs that open one hand-written file give it the same ones.
    """
    if not character.id:
        character = replace(character, id=digest(_fingerprint(character)))
    global _latest
    fields, (before, after) = _read(character), _latest
    if after and all(map(is_, fields, after)):
        return character
    if before and all(map(is_, fields, before)):
        return replace(character, **dict(zip(_READ, after, strict=True)))
    ids = [*skill_ids(character), *[entry.id for entry in character.named_entries()]]
    if "" in ids or len(set(ids)) < len(ids):
        character = _with_entry_ids(character, _Ids(ids))
    items = _updated(character.items, [_linked(character, item) for item in linked(character.items)])
    character = character if items is character.items else replace(character, items=items)
    _latest = fields, _read(character)
    return character


def with_own_id(copy: Character, file_name: str = "") -> Character:
    """A copy with an id of its own, which is the same for all who separate that file from its original."""
    copy = with_ids(copy)
    return replace(copy, id=digest((copy.id, copy.name, compose(file_name))))


def _read(sheet: Character) -> tuple[object, ...]:
    return tuple(getattr(sheet, field) for field in _READ)


def _fingerprint(character: Character) -> object:
    """Enough to tell two namesakes apart. It leaves out what moves in play, such as wounds."""
    scores = [(ability.key, sum(ability.scores)) for ability in abilities(character)]
    return character.name, character.kind, character.tags, scores, character.notes


def digest(source: object) -> str:
    """An id that every computer derives alike from the same `source`."""
    return blake2b(ascii(source).encode(), digest_size=12).hexdigest()


class _Ids:
    """Hands out ids that are unique within a sheet. Of two entries with one id, the first keeps it."""

    def __init__(self, existing: Iterable[str]) -> None:
        self._taken = set(existing)
        self._unclaimed = self._taken - {""}

    def given_to(self, entry: Any, parents: tuple[str, ...] = ()) -> Any:
        if entry.id in self._unclaimed:
            self._unclaimed.remove(entry.id)
            return entry
        new = digest((type(entry).__name__, *parents, entry.name))
        while new in self._taken:
            new = digest(new)
        self._taken.add(new)
        return replace(entry, id=new)

    def given_to_skills(self, skills: tuple[Skill, ...], parents: tuple[str, ...] = ()) -> tuple[Skill, ...]:
        def with_its_children(skill: Skill) -> Skill:
            children = self.given_to_skills(skill.specialisations, (*parents, skill.name))
            return skill if children is skill.specialisations else replace(skill, specialisations=children)

        return _updated(skills, (with_its_children(self.given_to(skill, parents)) for skill in skills))


def _with_entry_ids(character: Character, ids: _Ids) -> Character:
    skills, lists = ids.given_to_skills(character.skills), {name: getattr(character, name) for name in LISTS}
    for name, entries in lists.items():
        lists[name] = _updated(entries, (ids.given_to(each) if is_named(each) else each for each in entries))
    return replace(character, skills=skills, **lists)


def _linked(character: Character, item: Item) -> Item:
    """A link whose other end is gone is left as it is, and holds again if that end comes back."""
    if not (item.skill or item.skill_id or item.ammunition or item.ammunition_id):
        return item
    found = item
    ability = ability_of(character, item) if item.skill or item.skill_id else None
    if ability and RULEBOOKS[game_of(character, item)].has_skills:
        found = replace(found, skill=ability.key, skill_id=ability.id)
    if (item.ammunition or item.ammunition_id) and (ammunition := ammunition_of(character, item)):
        found = replace(found, ammunition=ammunition.name, ammunition_id=ammunition.id)
    return item if found == item else found


def _updated(old: tuple[T, ...], entries: Iterable[T]) -> tuple[T, ...]:
    """The old tuple itself when no entry changed, since views skip what is the same object."""
    new = tuple(entries)
    return old if all(map(is_, old, new)) else new
