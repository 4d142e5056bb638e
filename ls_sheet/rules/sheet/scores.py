"""The scores of a sheet, by the names that dice text may call them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from ls_sheet.dice.expression import Expression, Number
from ls_sheet.dice.notation import UnknownScore, parse_dice
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.abilities import abilities, fold_path
from ls_sheet.rules.sheet.character import ACTION_SKILL_ALIASES, ACTION_SKILLS, BONUSES, Character
from ls_sheet.text import near_match, plain_signs, shorten

# Dice text is stored, so it must mean the same whatever the language of the window.
_FRENCH_NAMES = {key: name.capitalize() for name, key in ACTION_SKILL_ALIASES.items()}
# In front of a name that both games use, these say which one is meant: `L&S/Escalade`.
_LIGHTS_AND_SHADOWS, _OTHER_ACTIONS = "L&S", "Actions"


def read_dice(text: str, sheet: Character | None, rules: HouseRules | None = None) -> Expression:
    """Dice text that may name the scores of `sheet`. Raises `UserError`."""
    scores = _Scores(sheet) if sheet else None
    low_chain = rules.low_chain_limit if rules else None
    try:
        return parse_dice(text, scores.find if scores else None, low_chain=low_chain)
    except UnknownScore as unknown:
        if scores and (match := near_match(unknown.name, scores.names())):
            raise UserError(
                msg("{problem} Did you mean “{match}”?", problem=unknown.problems[0], match=match)
            ) from None
        raise


class _Scores:
    def __init__(self, sheet: Character) -> None:
        self._sheet = sheet

    def find(self, name: str) -> Number | None:
        """As in commands, a whole path comes before the end of a longer one."""
        found = self._by_name.get(fold_path(name))
        if not found:
            return None
        best = min(rank for rank, _, _ in found)
        closest = {path: score for rank, path, score in found if rank == best}
        if len({score.value for score in closest.values()}) > 1:
            raise UserError(
                msg("“{text}” could be any of: {choices}.", text=shorten(name), choices=tuple(closest))
            )
        return next(iter(closest.values()))

    def names(self) -> list[str]:
        return [score.name for found in self._by_name.values() for _, _, score in found]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[int, str, Number]]]:
        """Folded name → (rank, full path, score). Most dice text names no score, and never asks for it."""
        by_name = defaultdict(list)
        for game, key, names, value, rank in self._listed():
            for folded, name, is_ending in _spellings(game, key, names):
                by_name[folded].append((rank + is_ending, f"{game}/{key}", Number(value, name)))
        return by_name

    def _listed(self) -> Iterator[tuple[str, str, tuple[str, ...], int, int]]:
        """(game, key, path, value, rank). What every sheet has gives way to what was written on this one."""
        sheet, written, implied = self._sheet, 0, 2
        for ability in abilities(sheet):
            yield _LIGHTS_AND_SHADOWS, ability.key, ability.names, ability.score, written
        for key, value in sheet.all_action_skills().items():
            built_in = key in ACTION_SKILLS
            for name in (str(ACTION_SKILLS[key]), _FRENCH_NAMES[key]) if built_in else (key,):
                yield _OTHER_ACTIONS, name, (), value, implied if built_in and not value else written
        figures = {str(label): sheet.bonus(key) for key, label in BONUSES.items()}
        figures |= {"Moral": sheet.moral} | dict.fromkeys(("Athlétisme", "Athletics"), sheet.athletics_level)
        for name, value in figures.items():
            yield _OTHER_ACTIONS, name, (), value, implied


@lru_cache(maxsize=4096)
def _spellings(game: str, key: str, names: tuple[str, ...]) -> list[tuple[str, str, bool]]:
    """Each name of one score: folded, as written, and whether it is only the end of its path."""
    endings = {"/".join(names[start:]): bool(start) for start in range(len(names))}
    spellings = endings | {key: False, f"{game}/{key}": False}
    return [(fold_path(plain_signs(name)), name, is_ending) for name, is_ending in spellings.items()]
