"""Skills gathered by their paths, then made into the tree that a sheet holds."""

from msgspec.structs import replace

from ls_sheet.importing.grammar.pieces import Path
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.sheet.character import MAX_SKILL_DEPTH, MAX_SKILLS, Craft, Skill
from ls_sheet.text import fold


class SkillTree:
    """Skills gathered in any order. A missing parent is made, with a score of 0."""

    def __init__(self, name: str = "") -> None:
        self._name = name
        self._score: int | None = None
        self._craft: Craft | None = None
        self._children: dict[str, SkillTree] = {}
        self._size = 0

    def add(self, path: Path, score: int | None, craft: Craft | None = None) -> None:
        if not 0 < len(path) <= MAX_SKILL_DEPTH:
            raise UserError(msg("A skill has 1 to {limit} levels.", limit=MAX_SKILL_DEPTH))
        if self._size + len(path) > MAX_SKILLS:
            raise UserError(msg("A sheet holds at most {limit} skills.", limit=MAX_SKILLS))
        node = self
        for depth, name in enumerate(path, 1):
            child = node._children.get(name.casefold())
            # A parent may be spelled without its accents, though Pêche and Péché are two skills.
            if child is None and depth < len(path):
                child = next(
                    (each for each in node._children.values() if fold(each._name) == fold(name)), None
                )
            if child is None:
                child = node._children[name.casefold()] = SkillTree(name)
                self._size += 1
            if depth == 1 and craft:
                child._craft = craft
            node = child
        if score is not None and node._score not in (None, score):
            raise UserError(msg("“{name}” is already on the sheet.", name=path[-1]))
        node._score = node._score if score is None else score

    def skills(self, existing: tuple[Skill, ...] = ()) -> tuple[Skill, ...]:
        """The existing skills with the scores given here, then the new ones."""
        merged = list(existing)
        exact = {skill.name.casefold(): place for place, skill in enumerate(existing)}
        loose = {fold(skill.name): place for place, skill in enumerate(existing)}
        for key, node in self._children.items():
            place = exact.get(key, loose.get(fold(key), len(merged)))
            if place == len(merged):
                merged.append(Skill(node._name))
            old = merged[place]
            merged[place] = replace(
                old,
                score=old.score if node._score is None else node._score,
                craft=node._craft or old.craft,
                specialisations=node.skills(old.specialisations),
            )
        return tuple(merged)
