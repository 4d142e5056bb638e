"""Names to suggest while a skill is typed: those of the games' pages, and those of the other open sheets."""

from collections.abc import Iterable
from itertools import islice

from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import MATERIALS, Character

_NAMED_BY_THE_GAME = (
    *("Camouflage", "Discrétion", "Marchandage", "Mécanique", "Musique", "Musique/Flûte", "Séduction"),
    *(f"{family}/{kind}".rstrip("/") for family, kinds in MATERIALS.items() for kind in ("", *kinds)),
)
# Not from the game's pages, but on most sheets of its kind.
_COMMON = (
    *("Arbalète", "Arc", "Bouclier", "Chant", "Dague", "Éloquence", "Épée", "Équitation", "Escalade"),
    *("Esquive", "Hache", "Herboristerie", "Lance", "Lutte", "Natation", "Orientation", "Parade"),
    *("Pistage", "Premiers soins", "Survie"),
)
ACTION_SKILL_NAMES = ("Assommer", "Détection", "Éloquence", "Esquive", "Parade", "Réflexe")
_SHEETS_CONSULTED = 8


def suggested_skills(character: Character, others: Iterable[Character]) -> list[str]:
    """Paths such as `Musique/Flûte`, less those that `character` already has."""
    elsewhere = [path for sheet in islice(others, _SHEETS_CONSULTED) for path in _paths(sheet)]
    own = set(_paths(character))
    return [name for name in dict.fromkeys((*elsewhere, *_NAMED_BY_THE_GAME, *_COMMON)) if name not in own]


def _paths(character: Character) -> list[str]:
    return ["/".join(each.names) for each in abilities(character) if not each.is_characteristic]
