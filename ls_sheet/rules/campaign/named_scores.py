"""Scores and counters that are known by name, and that one sheet may have and another lack."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from ls_sheet.rules.abilities import Ability, abilities, fold_path
from ls_sheet.rules.character import Character, Skill
from ls_sheet.rules.edits import skills_under, with_skill_added, with_skill_changed
from ls_sheet.rules.gear import Counter
from ls_sheet.rules.tallies import Tally, counter_tally


@lru_cache(maxsize=1024)
def _spelling(names: tuple[str, ...], wanted: str) -> str | None:
    folded = fold_path(wanted)
    return wanted if wanted in names else next((name for name in names if fold_path(name) == folded), None)


def spelling(names: Iterable[str], wanted: str) -> str | None:
    """The one of `names` that is `wanted`: as it is spelled, or else apart from case and accents."""
    return _spelling(tuple(names), wanted)


def look_up(table: Mapping[str, int], wanted: str) -> int | None:
    name = wanted if wanted in table else table and spelling(table, wanted)
    return table[name] if isinstance(name, str) else None


def _ability(character: Character, path: str) -> Ability | None:
    known = {"/".join(each.names): each for each in reversed(abilities(character))}
    return known.get(spelling(reversed(known), path) or "")


def with_ability(character: Character, path: str, total: int, *, characteristic: bool) -> Character:
    """The character whose score at `path` comes to `total`, parents counted in. What it lacks is added."""
    ability = _ability(character, path)
    if characteristic if ability is None else ability.is_characteristic:
        name = ability.name if ability else path
        return replace(character, characteristics=character.characteristics | {name: total})
    if ability:
        return with_skill_changed(character, ability.position, score=total - sum(ability.scores[:-1]))
    parent_path, _, name = path.rpartition("/")
    if parent_path and _ability(character, parent_path) is None:
        character = with_ability(
            character, parent_path, _inherited(character, parent_path), characteristic=False
        )
    parent = _ability(character, parent_path) if parent_path else None
    above, inherited = (parent.position, parent.score) if parent else ((), 0)
    position = (*above, len(skills_under(character, above)))
    return with_skill_added(character, position, Skill(name, total - inherited))


def _inherited(character: Character, path: str) -> int:
    parent = _ability(character, path.rpartition("/")[0])
    return parent.score if parent else 0


def with_action_skill(character: Character, name: str, value: int) -> Character:
    name = spelling(character.action_skills, name) or name
    return replace(character, action_skills=character.action_skills | {name: value})


def with_counter(character: Character, name: str) -> tuple[Character, Tally]:
    """The character with a counter of this name, added at 0 if need be, and that counter."""
    names = [counter.name for counter in character.counters]
    if found := spelling(names, name):
        return character, counter_tally(character, names.index(found))
    character = replace(character, counters=(*character.counters, Counter(name)))
    return character, counter_tally(character, len(names))
