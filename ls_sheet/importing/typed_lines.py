"""What is typed on a sheet's ready rows. One entry alone follows the rules of a number field.

`Natation 9+2` is worked out, and `Discrétion +2` or `Ration -1` moves what is there. Its name may be any
length. Anything longer is a list, for the readers of lists.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ls_sheet.importing.gear_lists import read_gear, with_skill
from ls_sheet.importing.phrases import not_understood
from ls_sheet.importing.skill_lists import Path, Score, ScoreList, read_scores, skill_path, with_scores
from ls_sheet.messages import Message, UserError
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.abilities import abilities, fold_path
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import ability_of, action_skill_of
from ls_sheet.rules.typed_numbers import NumberKind, is_move, read_number
from ls_sheet.text import fold, plain_signs

SIGNED = NumberKind(signed=True)
_PLAIN, _COUNT = NumberKind(), NumberKind(0)
_ENTRY = re.compile(r"([^\W\d][\w '’./-]*?\w)[ :=]+([+-]? ?\d+(?:[.,]\d+)?(?: ?[+-] ?\d+(?:[.,]\d+)?)*)")
# A number that stands alone is a score, as in `Épée 13 Arc 9`, unless it counts something: `à 2 armes`.
_INNER_SCORE = re.compile(r"(?<! a)(?<! de)(?<! with) [+-]?\d")
# Dice followed by a word. Without one, `1D4 x2` is left to mean two daggers.
_DAMAGE = re.compile(r"(?<= )\d*d\d.*[^\W\d]{2}.*", re.IGNORECASE)

Added = tuple[Character, list[Message]]


def _one_entry(text: str) -> tuple[str, str] | None:
    """The name and the number, as they were typed."""
    text = text.strip()
    match = _ENTRY.fullmatch(plain_signs(text)) if len(text) <= MAX_NAME else None
    if not match or _INNER_SCORE.search(fold(match[1])):
        return None
    return text[: match.end(1)], match[2]


def typed_scores(text: str, read: Callable[[Path, str], int]) -> ScoreList:
    """`read` gives the score that a typed number makes for that name. Raises `UserError`."""
    if entry := _one_entry(text):
        path = skill_path(entry[0])
        return ScoreList([Score(path, read(path, entry[1]), signed=len(path) > 1)], [])
    return read_scores(text)


def with_skills(sheet: Character, text: str) -> Added:
    def read(path: Path, amount: str) -> int:
        wanted = fold_path("/".join(path))
        now = next(
            (each.scores[-1] for each in abilities(sheet) if fold_path("/".join(each.names)) == wanted), 0
        )
        return read_number(amount, SIGNED if len(path) > 1 else _PLAIN, now)

    return with_scores(sheet, typed_scores(text, read))


def with_quantity_moved(sheet: Character, text: str) -> Character | None:
    """None unless the text is a move of an item that is there. `Épée +1` is another sword."""
    name, amount = _one_entry(text) or ("", "")
    for index, item in enumerate(sheet.items) if is_move(amount, _COUNT) else ():
        if fold(item.name) == fold(name) and not (item.is_weapon or item.protection):
            return with_item_changed(sheet, index, quantity=read_number(amount, _COUNT, item.quantity))
    return None


def with_items(sheet: Character, text: str) -> Added:
    """A score beside a weapon, as in `Hache 14 1D8`, gives the sheet that skill if it lacks it."""
    damage = _whole_damage(sheet, text)
    gear = read_gear(text.replace(damage, "1D6") if damage else text)
    unread = list(gear.unread)
    for item in gear.items:
        item = replace(item, damage=damage) if damage and item.damage else item
        score = gear.scores.get(item.name)
        if score is None:
            item = with_skill(item, sheet)
        elif _score_of(sheet, usual := with_skill(replace(item, skill=""), sheet)) == score:
            item = usual
        elif _score_of(sheet, item) is None:
            sheet = _with_new_skill(sheet, item.skill, score)
        else:
            unread.append(f"{item.name} {score}")
        sheet = replace(sheet, items=(*sheet.items, item))
    return sheet, [*map(not_understood, unread), *gear.warnings]


def _whole_damage(sheet: Character, text: str) -> str:
    """Dice text that ends a single line, which may name the sheet's scores: `Hache 1D8+Force/5`."""
    if len(text) <= MAX_NAME and "\n" not in text.strip() and (match := _DAMAGE.search(text.strip())):
        with suppress(UserError):
            read_dice(match[0], sheet)
            return match[0]
    return ""


def _score_of(sheet: Character, weapon: Item) -> int | None:
    if sheet.game == "other_actions":
        key = action_skill_of(sheet, weapon)
        return sheet.all_action_skills()[key] if key else None
    ability = ability_of(sheet, weapon)
    return ability.score if ability else None


def _with_new_skill(sheet: Character, name: str, score: int) -> Character:
    if sheet.game == "other_actions":
        return replace(sheet, action_skills=sheet.action_skills | {name: score})
    return replace(sheet, skills=(*sheet.skills, Skill(name, score)))
