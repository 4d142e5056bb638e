"""One value set on a sheet, by its column."""

from collections.abc import Collection
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ls_sheet.importing.grammar.pieces import Path
from ls_sheet.importing.lexicon.fields import SKILL_KINDS, TABLES, Column
from ls_sheet.rules.sheet.character import Character, Craft, Skill
from ls_sheet.text import fold


def spelled(sheet: Character, column: Column) -> Column:
    """The column with the sheet's own spelling of each name that it has already."""
    if column.kind in TABLES:
        names = reduce(getattr, TABLES[column.kind], sheet)
        return Column(column.kind, (_spelling(column.path[0], names),))  # type: ignore[arg-type]
    if column.kind not in SKILL_KINDS:
        return column
    path, skills = [], sheet.skills
    for name in column.path:
        under = {each.name: each.specialisations for each in skills}
        path.append(_spelling(name, under))
        skills = under.get(path[-1], ())
    return Column(column.kind, tuple(path))


def _spelling(name: str, names: Collection[str]) -> str:
    """An accent may be left out, as in `Epee`, but not changed: Pêche and Péché are two skills."""
    wanted = fold(name)
    for other in names if name not in names and wanted in map(fold, names) else ():
        pairs = zip(name.lower(), other.lower(), strict=False) if fold(other) == wanted else None
        if pairs and all(ours == theirs or ours.isascii() or theirs.isascii() for ours, theirs in pairs):
            return other
    return name


def with_value(sheet: Character, column: Column, value: Any, *, is_namesake: bool = False) -> Character:
    """A score of None stays as it is, or starts at 0, as does a missing parent. A namesake is one more skill."""
    if column.kind in SKILL_KINDS:
        return replace(sheet, skills=_with_skill(sheet.skills, column.path, value, column.craft, is_namesake))
    changed: Character = _with_member(sheet, column.json_path, value)
    return changed


def _with_member(holder: Any, path: Path, value: object) -> Any:
    name = path[0]
    if isinstance(holder, dict):
        return holder | {name: holder.get(name, 0) if value is None else value}
    member = _with_member(getattr(holder, name), path[1:], value) if path[1:] else value
    return replace(holder, **{name: member})


def _with_skill(
    skills: tuple[Skill, ...], path: Path, score: int | None, craft: Craft | None, is_namesake: bool
) -> tuple[Skill, ...]:
    places = [at for at, each in enumerate(skills) if each.name == path[0]]
    is_there = places and (path[1:] or not is_namesake)
    at, skill = (places[-1], skills[places[-1]]) if is_there else (len(skills), Skill(path[0]))
    if path[1:]:
        under = _with_skill(skill.specialisations, path[1:], score, None, is_namesake)
        skill = replace(skill, specialisations=under, craft=craft or skill.craft)
    else:
        skill = replace(skill, score=skill.score if score is None else score, craft=craft or skill.craft)
    return (*skills[:at], skill, *skills[at + 1 :])
