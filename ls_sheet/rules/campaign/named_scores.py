"""Scores and counters that are known by name, and that one sheet may have and another lack."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ls_sheet.rules.sheet.abilities import Ability, Position, abilities, fold_path
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import skills_under, with_skill_added, with_skill_changed
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.rules.sheet.tallies import Tally, counter_tally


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


def _ability(known: Sequence[Ability], path: str) -> Ability | None:
    paths = ["/".join(each.names) for each in known]
    found = spelling(paths, path)
    return known[paths.index(found)] if found else None


def with_ability(character: Character, path: str, total: int, *, characteristic: bool) -> Character:
    """The character whose score at `path` comes to `total`, parents counted in. What it lacks is added."""
    ability = _ability(abilities(character), path)
    if ability.is_characteristic if ability else characteristic:
        name = ability.name if ability else path
        return replace(character, characteristics=character.characteristics | {name: total})
    if ability is None:
        character, ability = _with_skill(character, path)
    own = (total - sum(ability.scores[:-1])) * (2 if ability.is_halved else 1)
    return with_skill_changed(character, ability.position, score=own)


def _with_skill(character: Character, path: str) -> tuple[Character, Ability]:
    """The character with this skill and its parents, added at 0 if need be, and that skill."""
    if skill := _ability([each for each in abilities(character) if not each.is_characteristic], path):
        return character, skill
    parent_path, _, name = path.rpartition("/")
    above: Position = ()
    if parent_path:
        character, parent = _with_skill(character, parent_path)
        above = parent.position
    position = (*above, len(skills_under(character, above)))
    character = with_skill_added(character, position, Skill(name))
    return character, next(each for each in abilities(character) if each.position == position)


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
