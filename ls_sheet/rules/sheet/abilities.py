"""Everything on a sheet that an L&S die can be rolled under, and how to find it by name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.character import Character, Craft, Skill
from ls_sheet.text import compose, fold, shorten, with_suggestion

# Indices down the skill tree. The empty position is the tree's root.
Position = tuple[int, ...]


class Ability(Struct, frozen=True):
    """A characteristic, or a skill with its parents. `key` names it alone on its sheet."""

    key: str
    names: tuple[str, ...]
    scores: tuple[int, ...]
    craft: Craft | None = None
    position: Position = ()
    id: str = ""

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def is_halved(self) -> bool:
        """The third level of a crafted object counts for half, in every roll."""
        return self.craft == "object" and len(self.scores) > 2

    @property
    def score(self) -> int:
        return sum(self.scores[:-1]) + self.scores[-1] // (2 if self.is_halved else 1)

    @property
    def is_characteristic(self) -> bool:
        return not self.position

    def label(self, score: int) -> str:
        return f"{' › '.join(self.names)} ({score})"


class _Listing:
    """One sheet's abilities, and the names that have been looked up among them."""

    def __init__(self, characteristics: dict[str, int], skills: tuple[Skill, ...]) -> None:
        self.abilities = _listed(characteristics, skills)
        self.by_id = {ability.id: ability for ability in self.abilities if ability.id}
        self.matches: dict[str, list[Ability]] = {}

    @cached_property
    def skill_ids(self) -> tuple[str, ...]:
        return tuple(ability.id for ability in self.abilities if ability.position)

    @cached_property
    def options(self) -> tuple[tuple[str, str], ...]:
        return tuple((each.key, each.label(each.score)) for each in self.abilities)


_listing_of = by_identity(SHEETS)(_Listing)


def _listing(character: Character) -> _Listing:
    return _listing_of(character.characteristics, character.skills)


def abilities(character: Character) -> list[Ability]:
    """Characteristics, then skills in tree order. Namesakes get `#1`, `#2`… in their keys."""
    return list(_listing(character).abilities)


def skill_ids(character: Character) -> tuple[str, ...]:
    return _listing(character).skill_ids


def ability_options(character: Character) -> tuple[tuple[str, str], ...]:
    """Each ability's key, and its label in a list of choices."""
    return _listing(character).options


def linked_ability(character: Character, id: str, name: str) -> Ability | None:
    """The ability of that id, or else the only one of that name."""
    listing = _listing(character)
    if id in listing.by_id:
        return listing.by_id[id]
    if name not in listing.matches:
        listing.matches[name] = matching_abilities(listing.abilities, name) if name else []
    return listing.matches[name][0] if len(listing.matches[name]) == 1 else None


def _listed(characteristics: dict[str, int], skills: tuple[Skill, ...]) -> list[Ability]:
    found = [Ability(name, (name,), (score,)) for name, score in characteristics.items()]
    found += _cascades(skills, Ability("", (), ()))
    counts = Counter(ability.key for ability in found)
    seen: Counter[str] = Counter()
    for index, ability in enumerate(found):
        if counts[ability.key] > 1:
            seen[ability.key] += 1
            found[index] = replace(ability, key=f"{ability.key} #{seen[ability.key]}")
    return found


def _cascades(skills: tuple[Skill, ...], parent: Ability) -> Iterator[Ability]:
    for index, skill in enumerate(skills):
        names = (*parent.names, skill.name)
        ability = Ability(
            "/".join(names),
            names,
            (*parent.scores, skill.score),
            parent.craft or skill.craft,
            (*parent.position, index),
            skill.id,
        )
        yield ability
        yield from _cascades(skill.specialisations, ability)


def matching_abilities(known: Sequence[Ability], text: str) -> list[Ability]:
    """The best matches: the key as spelled, else a whole path, else the end of a path."""
    spelled = compose(text.strip())
    if exact := [ability for ability in known if ability.key == spelled]:
        return exact
    wanted = fold_path(text)
    return [ability for ability in known if fold_path(ability.key) == wanted] or [
        ability
        for ability in known
        if any(fold_path("/".join(ability.names[start:])) == wanted for start in range(len(ability.names)))
    ]


def find_ability(character: Character, text: str) -> Ability:
    known = abilities(character)
    matches = matching_abilities(known, text)
    if len(matches) == 1:
        return matches[0]
    if matches:
        keys = tuple(ability.key for ability in matches)
        raise UserError(msg("“{text}” could be any of: {choices}.", text=shorten(text), choices=keys))
    problem = msg("{name} has no skill or characteristic “{text}”.", name=character.name, text=shorten(text))
    names = (ability.key if "/" in text else ability.name for ability in known)
    raise UserError(with_suggestion(problem, text, names))


def fold_path(path: str) -> str:
    return "/".join(fold(name) for name in path.split("/"))
