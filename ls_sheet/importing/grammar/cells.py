"""The values that a column takes, whether they come in a cell or after a name."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

import msgspec

from ls_sheet.importing.grammar.numbers import Number, number_in
from ls_sheet.importing.grammar.pieces import dash_or_minus, not_understood
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import column_named
from ls_sheet.importing.lexicon.phrases import key_of, keys
from ls_sheet.messages import Message, UserError, Words, msg
from ls_sheet.records import LargeTally, Score
from ls_sheet.rules.games import GAMES, Game
from ls_sheet.rules.sheet.character import KINDS
from ls_sheet.storage.json.codec import keyword
from ls_sheet.storage.json.shapes import Shape, shape_of
from ls_sheet.text import compose, fold, plain_signs, shorten, switch
from ls_sheet.wording.language import in_every_language

_TICKS = dict.fromkeys(("x", "×", "✓", "✔", "✔️", "☑", "☒", "✅", "v", "o", "y", "ok", "[x]"), True)
_TICKS |= dict.fromkeys(("n", "☐", "❌", "[ ]", "[]"), False)
_SCORE, _COUNTER = shape_of(Score), shape_of(LargeTally)
_SPEEDS = (Column("characteristic", ("Vitesse",)), fields.field("bonuses", "speed"))
_SIZE, _TALLEST = Column("characteristic", ("Taille",)), 100
_LENGTH = re.compile(r"m\b|metre|cases")
_POINTS = re.compile(r"pt|point|pv|hp|/|sur ")
# A sign would make these another game's modifiers, or a move.
_UNSIGNED = (fields.MORAL, fields.HIT_POINTS, fields.FAINT_THRESHOLD)
# A spreadsheet keeps 75 % as 0.75.
SHARE = re.compile(r"0?[.,]\d\d?")
_PLAIN_NUMBER = re.compile(r"[+−-]?[\d\s]+(?:[.,]\d+)?\s*%?")
_REPEATED = re.compile(r"\((?=[^)])(?:(\d{1,3})[dD](\d{1,3}))?([+-]\d{1,4})?\)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@cache
def _choices() -> tuple[dict[str, str], dict[str, Game]]:
    kinds = {key_of(name): kind for kind, label in KINDS.items() for name in in_every_language(label)}
    kinds |= dict.fromkeys(keys("joueuse, pj, pc, personnage joueur"), "player")
    kinds |= dict.fromkeys(keys("personnage non joueur"), "npc")
    games = {
        key_of(name): game for game, label in GAMES.items() for name in (game, *in_every_language(label))
    }
    return kinds, games | dict.fromkeys(keys("l&s, ls, lights & shadows"), "lights_and_shadows")


def kind_in(text: str) -> str | None:
    return _choices()[0].get(key_of(text))


def game_in(text: str) -> Game | None:
    return _choices()[1].get(key_of(text))


def games_of(columns: Iterable[Column]) -> set[Game]:
    """The games that alone have one of these scores."""
    return {
        "lights_and_shadows" if column.kind == "characteristic" else "other_actions"
        for column in columns
        if column.kind == "characteristic" or column.path[:1] in (("bonuses",), ("armour",), ("hacking",))
    }


def takes_unit(column: Column, unit: str) -> bool:
    """Feet are not metres, and a height in centimetres is no Taille."""
    if not unit or _POINTS.match(unit) or column.kind == "counter":
        return True
    if unit == "%":
        return column == fields.MORAL or column.kind in fields.SCORE_KINDS
    return bool(_LENGTH.match(unit)) if column in _SPEEDS else column == fields.LOAD and unit == "kg"


def remark_meaning(column: Column, number: Number) -> str:
    """What follows the number says, if the column has a place for it.

    It is a bonus's key in `Tir 4 (Bagi)`, `rest` in `Mana 5/10 (repos)`, and `same` where it only says the score
    again: as its d20 modifier in `FOR 8 (-1)`, or as its dice in `PV 7 (2d6)`.
    """
    if column.kind == "counter":
        return "rest" if key_of(number.remark) in ("repos", "rest") else ""
    if column.kind == "action" and (bonus := column_named(number.remark).path)[0] == "bonuses":
        return bonus[1]
    if number.maximum or not (found := _REPEATED.fullmatch(plain_signs(number.remark).replace(" ", ""))):
        return ""
    count, sides, added = (int(each or 0) for each in found.groups())
    is_rolled = column == fields.HIT_POINTS and 0 < count <= number.value - added <= count * sides
    is_modifier = column.kind == "characteristic" and not count and added == (number.value - 10) // 2
    return "same" if is_rolled or is_modifier else ""


@lru_cache(maxsize=4096)
def check_whole(column: Column, number: Number, text: str) -> None:
    """Raises `UserError` if the sheet would hold only half of this, as of `FOR 14 (18 la nuit)`."""
    is_half = number.remark and not remark_meaning(column, number)
    # `12/15` is for hit points and counters. Any other score may only say that it is out of 20, or of 100.
    is_tally = column == fields.HIT_POINTS or column.kind == "counter"
    fits = is_tally or number.maximum in (None, 100 if column == fields.MORAL else 20)
    if is_half or not (fits and takes_unit(column, number.unit)):
        raise UserError(not_understood(text))
    is_bonus = column.kind == "action" or column.path[0] in ("bonuses", "armour")
    if number.dashed and number.value and is_bonus:
        raise UserError(dash_or_minus(text))
    if number.signed and (column.kind == "characteristic" or column in _UNSIGNED):
        raise UserError(has_a_sign(fields.FIELDS[column].label if column in _UNSIGNED else column.path[0]))


def everyday_meaning(
    label: str, column: Column, numbers: Sequence[Number], beside: Collection[Column]
) -> tuple[Column, Message | None]:
    """What these numbers are likely to be, given the columns `beside` them, and the doubt about it.

    Outside our difficulty table, Santé is often hit points, Portée a weapon's range, and Taille a height.
    """
    if column == _SIZE and numbers and min(each.value for each in numbers) > _TALLEST:
        return fields.NOTE, msg("“{name}” looks like a height, not a score.", name=label)
    key = key_of(label) if column in fields.VALUES else ""
    if key == "portee" and not has_criteria(beside):
        return fields.NOTE, msg("“{name}” looks like a range, not the Portées criterion.", name=label)
    if key in ("sante", "health") and fields.HIT_POINTS not in beside:
        if any(each.maximum for each in numbers):
            return fields.HIT_POINTS, msg("This is read as hit points: those left, then the most.")
        if any(each.value for each in numbers) and not has_criteria(beside):
            return column, msg("“{name}” may be hit points or wounds: write PV or Blessures.", name=label)
    return column, None


def has_criteria(columns: Collection[Column]) -> bool:
    """Whether these are clearly those of our difficulty table."""
    return fields.FATIGUE in columns or sum(each in columns for each in (*fields.VALUES, *fields.STEPS)) > 2


def is_mistake(column: Column, text: str) -> bool:
    """A word or a wrong number, as opposed to what a sheet has no field for: `3D6`, or a modifier of Force."""
    is_modifier = column.kind == "characteristic" and not text[:1].isalnum()
    return not any(map(str.isdigit, text)) or (bool(_PLAIN_NUMBER.fullmatch(text)) and not is_modifier)


def _shape(column: Column) -> Shape:
    return fields.SHAPES.get(column, _COUNTER if column.kind == "counter" else _SCORE)


@lru_cache(maxsize=4096)
def read_number(column: Column, text: str) -> Number:
    """Raises `UserError` unless the cell starts with a number that this column takes."""
    number = number_in(text)
    if number and takes_unit(column, number.unit):
        return number
    dated = msg("“{text}” is a date: the spreadsheet may have made it of a fraction.", text=text)
    raise UserError(dated if _DATE.fullmatch(text) else _expected(column, text))


def checked(column: Column, value: object, text: str) -> object:
    """Raises `UserError` for a value that a character's file would not take."""
    try:
        return msgspec.convert(value, _shape(column).annotation)
    except msgspec.ValidationError:
        raise UserError(_expected(column, text)) from None


def read_word(column: Column, text: str) -> object:
    """The text, the switch or the keyword that a field of the sheet takes. Raises `UserError`."""
    if (kind := fields.SHAPES[column].kind) is bool:
        return checked(column, _TICKS.get(fold(text), switch(text)), text)
    value = game_in(text) if column == fields.GAME else compose(text) if kind is str else keyword(text)
    return checked(column, value, text)


def _expected(column: Column, text: str) -> Message:
    found = msg("“{text}”", text=shorten(text))
    return msg("Expected {expected}, not {found}.", expected=_shape(column).expected(), found=found)


def has_a_sign(name: Words) -> Message:
    return msg("“{name}” has a sign, like a bonus. Give its whole score.", name=name)


def signed_skill(name: str) -> Message:
    return msg("“{name}” has a sign, like a bonus, and is read as a skill's score.", name=name)
