"""Edits as pure functions from one character to the next."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.sheet.abilities import Position
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.text import compose

V = TypeVar("V", int, str)
Skills = tuple[Skill, ...]


def with_bonus(character: Character, key: str, value: int) -> Character:
    return replace(character, bonuses=replace(character.bonuses, **{key: value}))


def with_armour(character: Character, **changes: Any) -> Character:
    return replace(character, armour=replace(character.armour, **changes))


def with_criterion(character: Character, key: str, **changes: int) -> Character:
    criterion = replace(character.difficulty.criteria()[key], **changes)
    return replace(character, difficulty=replace(character.difficulty, **{key: criterion}))


def with_criterion_moved(character: Character, key: str, by: int) -> Character:
    value = character.difficulty.criteria()[key].value + by
    return with_criterion(character, key, value=max(0, min(value, MAX_NUMBER)))


def with_entry_changed(character: Character, field: str, index: int, **changes: Any) -> Character:
    """`field` is one of `LISTS`. A link's new name drops its id, which `with_ids` finds again from that name."""
    entries = getattr(character, field)
    links = {f"{key}_id": "" for key in changes if hasattr(entries[index], f"{key}_id")}
    changed = replace(entries[index], **(links | changes))
    return replace(character, **{field: (*entries[:index], changed, *entries[index + 1 :])})


def with_item_changed(character: Character, index: int, **changes: Any) -> Character:
    return with_entry_changed(character, "items", index, **changes)


def same_name(first: str, second: str) -> bool:
    return _compared(first) == _compared(second)


def _compared(name: str) -> str:
    """Accents count here, since Pêche and Péché are two skills."""
    return compose(name).strip().casefold()


def check_free(name: str, taken: Iterable[str]) -> None:
    if any(same_name(name, other) for other in taken):
        raise UserError(msg("“{name}” is already on the sheet.", name=name))


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, numbered if need be."""
    others = set(map(_compared, taken))
    candidate, number = name, 1
    while _compared(candidate) in others:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def renamed_score(scores: dict[str, V], old: str, new: str) -> dict[str, V]:
    check_free(new, (name for name in scores if name != old))
    return {new if name == old else name: score for name, score in scores.items()}


def without_score(scores: dict[str, V], old: str) -> dict[str, V]:
    return {name: score for name, score in scores.items() if name != old}


def skills_under(character: Character, parent: Position) -> Skills:
    skills = character.skills
    for index in parent:
        skills = skills[index].specialisations
    return skills


def skill_at(character: Character, position: Position) -> Skill:
    return skills_under(character, position[:-1])[position[-1]]


def with_skill_added(character: Character, position: Position, skill: Skill) -> Character:
    """Insert `skill` so that it ends up at `position`."""
    parent, index = position[:-1], position[-1]
    check_free(skill.name, (sibling.name for sibling in skills_under(character, parent)))
    placed = replace(skill, craft=None) if parent else skill
    return _with_siblings(character, parent, lambda skills: (*skills[:index], placed, *skills[index:]))


def with_new_score(character: Character, name: str, score: int) -> Character:
    """A skill, or in a game that has none an action skill."""
    if character.rulebook.has_skills:
        return with_skill_added(character, (len(character.skills),), Skill(name, score))
    check_free(name, character.action_skills)
    return replace(character, action_skills=character.action_skills | {name: score})


def without_skill(character: Character, position: Position) -> Character:
    index = position[-1]
    return _with_siblings(character, position[:-1], lambda skills: skills[:index] + skills[index + 1 :])


def with_skill_changed(character: Character, position: Position, **changes: Any) -> Character:
    parent, index = position[:-1], position[-1]
    siblings = skills_under(character, parent)
    if "name" in changes:
        check_free(changes["name"], (skill.name for skill in siblings[:index] + siblings[index + 1 :]))
    changed = replace(siblings[index], **changes)
    return _with_siblings(character, parent, lambda skills: (*skills[:index], changed, *skills[index + 1 :]))


def with_skill_moved(character: Character, source: Position, target: Position) -> tuple[Character, Position]:
    """Move a skill to just before `target`, counted before the move. Also gives where it landed."""
    depth = len(source) - 1
    if len(target) > len(source) and target[: len(source)] == source:
        raise UserError(msg("A skill cannot become its own specialisation."))
    if len(target) > depth and target[:depth] == source[:depth] and target[depth] > source[depth]:
        target = (*target[:depth], target[depth] - 1, *target[depth + 1 :])
    skill = skill_at(character, source)
    return with_skill_added(without_skill(character, source), target, skill), target


def _with_siblings(character: Character, parent: Position, change: Callable[[Skills], Skills]) -> Character:
    def descend(skills: Skills, rest: Position) -> Skills:
        if not rest:
            return change(skills)
        index = rest[0]
        changed = replace(skills[index], specialisations=descend(skills[index].specialisations, rest[1:]))
        return (*skills[:index], changed, *skills[index + 1 :])

    return replace(character, skills=descend(character.skills, parent))
