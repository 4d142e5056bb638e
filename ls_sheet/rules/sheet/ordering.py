"""Finding the entries of a character's lists by id, and putting them in another order."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeVar

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import Skills, skills_under, with_skill_moved
from ls_sheet.text import fold

Where = Literal["before", "after", "into"]
SkillOrder = Literal["name", "score"]
T = TypeVar("T")
GONE = msg("This line is no longer on the sheet.")


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


def index_of(entries: Sequence[_Identified], wanted: str) -> int:
    """Raises `UserError` when someone else has deleted the entry."""
    for index, entry in enumerate(entries):
        if entry.id == wanted:
            return index
    raise UserError(GONE)


def skill_with_id(character: Character, wanted: str) -> Ability:
    known = abilities(character)
    return known[index_of(known, wanted)]


def without_index(entries: Sequence[T], index: int) -> tuple[T, ...]:
    return (*entries[:index], *entries[index + 1 :])


def reordered(entries: Sequence[T], index: int, where: Where, target: int) -> tuple[T, ...]:
    """The entry at `index` goes before or after the one at `target`."""
    others = without_index(entries, index)
    place = target - (target > index) + (where != "before")
    return (*others[:place], entries[index], *others[place:])


def reordered_table(table: dict[str, T], name: str, where: Where, target: str) -> dict[str, T]:
    names = list(table)
    return {each: table[each] for each in reordered(names, names.index(name), where, names.index(target))}


def with_skill_placed(character: Character, skill_id: str, where: Where, target_id: str) -> Character:
    target = skill_with_id(character, target_id).position
    if where == "into":
        target = (*target, len(skills_under(character, target)))
    elif where == "after":
        target = (*target[:-1], target[-1] + 1)
    return with_skill_moved(character, skill_with_id(character, skill_id).position, target)[0]


def with_skills_sorted(character: Character, order: SkillOrder) -> Character:
    """From A to Z, or from the best score down. Specialisations stay under their skill."""
    key: Callable[[Skill], Any] = (
        (lambda skill: fold(skill.name))
        if order == "name"
        else (lambda skill: (-skill.score, fold(skill.name)))
    )

    def arranged(skills: Skills) -> Skills:
        return tuple(
            replace(skill, specialisations=arranged(skill.specialisations))
            for skill in sorted(skills, key=key)
        )

    return replace(character, skills=arranged(character.skills))
