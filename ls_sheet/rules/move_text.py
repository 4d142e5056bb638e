"""The one reader of a list of moves, as typed on the quick line and stored in powers, items, rests and states.

Commas or semicolons separate the moves. Keywords are read in French and in English, whatever the language.

    pv +1d6+2      fatigue = 0      mana = max      a tally, moved or set
    -12 po 5 pa                                     the amounts first, under one sign
    coup 2d6                                        a blow, less the protection
    +Béni +2 3 tours      -Empoisonné               a state, given or ended
    +Brûlé 2 tours (pv -1d4)                        a state, with its moves at each round
"""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_MOVE_TEXT
from ls_sheet.text import plain_signs, shorten, tidy_name

MAX_MOVES = 30
FULL = "= max"

_SUM = r"\d(?:(?:[\s.+-]|,(?!\s))*\d)*+"
_POOL = r"\d*d\s?(?:\d+|%)(?:k[hl]\d*)?(?:\s*sf\.?\s*\d+(?:-\d+)?(?:\+(?!\s*\w))?)?"
_OPERAND = rf"(?:\((?:[^(),;]|\([^(),;]*\))*\)|{_POOL}|\d+|[^\W\d]+)"
# Dice text has a die or starts with a bracket, so that the words after a plain number are never a score.
_DICE = rf"(?=\(|(?:\d+\s*[-+*×x/]\s*)*{_POOL}){_OPERAND}(?:\s*(?:[-+*×/]|x(?=\s*\d))\s*{_OPERAND})*+"
_AMOUNT = rf"(?:{_DICE}|{_SUM})(?![^\s,;:#])"
_FLAGS = re.IGNORECASE
_BLOW = re.compile(rf"(?:coup|blow|hit)\s+(?P<damage>{_AMOUNT})", _FLAGS)
_NAME_FIRST = re.compile(
    rf"(?P<name>.+?)\s*(?P<amount>=\s*max\b|(?:=\s*[+-]?|[+-])\s*{_AMOUNT})", _FLAGS | re.DOTALL
)
_AMOUNT_FIRST = re.compile(
    rf"(?P<sign>[+-]?)\s*(?P<amount>{_DICE}(?=\s)|(?!{_POOL}){_SUM})\s*"
    r"(?P<name>[^\W\d][^,;#\n]*?(?<!\s))(?:\s++(?:et\s+|and\s+)?(?=[+-]?\s*\d+\s*[^\W\d])|\s*(?=[,;#\n]|$))",
    _FLAGS,
)
_STATE = re.compile(
    r"(?P<sign>[+-])\s*(?P<name>[^\W\d][^,;#\n(]*?(?<!\s))(?:\s*(?P<value>[+-]\d{1,4}))?"
    r"(?:\s+(?:pendant\s+|for\s+)?(?P<turns>[1-9]\d{0,3})\s*(?:tours?|turns?|rounds?))?"
    r"(?:\s*\((?P<each_round>(?:[^()]|\([^()]*\))*+)\))?\s*(?=[,;#\n]|$)",
    _FLAGS,
)
_SEPARATOR = re.compile(r"\s*[,;\n][\s,;]*|\s*$")


class TallyMove(Struct, frozen=True):
    """A move of the tally of that name. `amount` is `+6`, `-1d6+2`, `= 0` or `FULL`."""

    name: str
    amount: str
    # Written as in `-12 po`.
    is_amount_first: bool = False
    # The kind and the place of the tally, where the user has picked one of several of the same name.
    pick: tuple[str, int] | None = None

    @property
    def is_setting(self) -> bool:
        return self.amount.startswith("=")

    @property
    def dice(self) -> str:
        """The dice text, or nothing for plain numbers. The sign in front applies to all of it."""
        text = self.amount.lstrip("=+- ")
        return "" if self.amount == FULL or re.fullmatch(_SUM, text) else text


class BlowMove(Struct, frozen=True):
    """Damage, of which the protection stops a part."""

    damage: str

    @property
    def dice(self) -> str:
        return "" if re.fullmatch(_SUM, self.damage) else self.damage


class StateMove(Struct, frozen=True):
    """A state that is given, or else ended."""

    name: str
    is_given: bool
    value: int = 0
    turns: int | None = None
    # The list of moves that it makes at each round.
    each_round: str = ""

    @property
    def dice(self) -> str:
        return ""


AnyMove = TallyMove | BlowMove | StateMove
Moves = tuple[AnyMove, ...]


def read_moves(text: str) -> Moves:
    """A whole list, in which nothing is skipped. Blank text has no moves. Raises `UserError`."""
    moves, rest = leading_moves(text)
    if rest:
        raise UserError(
            msg(
                "“{text}” is not a move. Write moves such as hp +1d6, mana -2, with commas between them.",
                text=shorten(rest),
            )
        )
    return moves


def leading_moves(text: str) -> tuple[Moves, str]:
    """The moves that the text starts with, and the rest of it, which the quick line takes as their reason."""
    if len(text) > MAX_MOVE_TEXT:
        raise UserError(msg("A list of moves can have at most {limit} characters.", limit=MAX_MOVE_TEXT))
    found = list(_scan(text))
    if len(found) > MAX_MOVES:
        raise UserError(msg("A list has at most {limit} moves.", limit=MAX_MOVES))
    end = found[-1][1].end() if found else 0
    return tuple(move for move, _ in found), text[end:].lstrip(" \t\n,;:#").strip()


def with_names_changed(text: str, now: Callable[[str], str]) -> str:
    """The same text, in which each tally has the name that `now` gives for its old one."""
    for move, match in reversed(list(_scan(text))):
        if isinstance(move, TallyMove) and (name := now(move.name)) != move.name:
            text = text[: match.start("name")] + name + text[match.end("name") :]
        elif isinstance(move, StateMove) and move.each_round:
            start, end = match.span("each_round")
            text = text[:start] + with_names_changed(text[start:end], now) + text[end:]
    return text


def _scan(text: str) -> Iterator[tuple[AnyMove, re.Match[str]]]:
    plain, sign = plain_signs(text), ""
    position = len(plain) - len(plain.lstrip())
    while found := _move_at(plain, text, position, sign):
        yield found
        move, match = found
        # `5 pa` goes on under the sign of `-12 po`.
        sign = move.amount[0] if isinstance(move, TallyMove) and move.is_amount_first else ""
        separator = _SEPARATOR.match(plain, match.end())
        if not separator and not sign:
            return
        position = (separator or match).end()


def _move_at(plain: str, text: str, position: int, sign: str) -> tuple[AnyMove, re.Match[str]] | None:
    def name(match: re.Match[str]) -> str:
        return tidy_name(text[match.start("name") : match.end("name")])

    if match := _BLOW.match(plain, position):
        return BlowMove(match["damage"]), match
    if (match := _AMOUNT_FIRST.match(plain, position)) and (match["sign"] or sign):
        return TallyMove(name(match), (match["sign"] or sign) + match["amount"], True), match
    if plain.startswith(("+", "-"), position):
        match = _STATE.match(plain, position)
        if not match or re.match(rf"{_POOL}\b", match["name"], _FLAGS):
            return None
        turns = int(match["turns"]) if match["turns"] else None
        each_round = (match["each_round"] or "").strip()
        if leading_moves(each_round)[1]:
            return None
        return StateMove(
            name(match), match["sign"] == "+", int(match["value"] or 0), turns, each_round
        ), match
    if match := _NAME_FIRST.match(plain, position):
        amount = FULL if match["amount"].lower().endswith("max") and match["amount"][0] == "=" else None
        return TallyMove(name(match), amount or match["amount"]), match
    return None
