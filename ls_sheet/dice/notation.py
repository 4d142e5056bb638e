"""Dice text such as `1D8 + 2d4 - 1` or `1D20 sf.2-19+`, read into an expression."""

import re

from ls_sheet.dice.die import Die
from ls_sheet.dice.expression import Expression, Pool
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.text import plain_signs, shorten

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 1000
MAX_CONSTANT = 1_000_000

_SIGN = re.compile(r"\s*([+-]?)\s*")
_POOL = re.compile(r"([0-9]*)\s*[dD]\s*([0-9]+)\s*")
_NO_SIDES = re.compile(r"[0-9]*\s*[dD]\s*")
_NUMBER = re.compile(r"([0-9]+)\s*")
_OPEN_ENDED = re.compile(r"[sS][fF]\s*\.?\s*")
_LIMITS = re.compile(r"(?:([0-9]+)\s*-\s*)?([0-9]+)\s*(?:\+|$)\s*")


def parse_dice(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise UserError(msg("Dice text can have at most {limit} characters.", limit=MAX_LENGTH))
    if not text.strip():
        raise UserError(msg("Type some dice, such as 2D6+3 or 1D20 sf.19+."))
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = plain_signs(text)
        self._position = 0

    def expression(self) -> Expression:
        pools: list[Pool] = []
        constant = 0
        while self._position < len(self._text):
            first = self._position == 0
            sign = match[1] if (match := self._take(_SIGN)) else ""
            if not sign and not first:
                raise self._expected(msg("+ or −"))
            if pool := self._take(_POOL):
                pools.append(Pool(self._die(int(pool[2])), int(pool[1] or 1), negative=sign == "-"))
            elif self._take(_NO_SIDES):
                raise self._expected(msg("the number of sides, as in 2D6"))
            elif number := self._take(_NUMBER):
                constant += int(sign + number[1])
            else:
                raise self._expected(msg("a number, or dice such as 2D6"))
        if any(pool.count < 1 for pool in pools) or sum(pool.count for pool in pools) > MAX_DICE:
            raise UserError(msg("A roll takes from 1 to {limit} dice.", limit=MAX_DICE))
        if abs(constant) > MAX_CONSTANT:
            raise UserError(msg("The numbers in a roll can add up to at most {limit}.", limit=MAX_CONSTANT))
        return Expression(tuple(pools), constant)

    def _die(self, sides: int) -> Die:
        if not 1 <= sides <= MAX_SIDES:
            raise UserError(msg("A die has from 1 to {limit} sides.", limit=MAX_SIDES))
        if not self._take(_OPEN_ENDED):
            return Die(sides)
        limits = self._take(_LIMITS)
        if not limits:
            raise self._expected(msg("limits such as 19+ or 2-19+"))
        lower, upper = int(limits[1] or 1), int(limits[2])
        if upper < 2:
            raise UserError(msg("An upper limit under 2 would make the die roll again for ever."))
        if upper > sides:
            raise UserError(
                msg("A D{sides} can never reach an upper limit of {upper}.", sides=sides, upper=upper)
            )
        if lower >= upper:
            raise UserError(
                msg(
                    "The lower limit ({lower}) must be under the upper limit ({upper}).",
                    lower=lower,
                    upper=upper,
                )
            )
        return Die(sides, upper, lower)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._position)
        if match:
            self._position = match.end()
        return match

    def _expected(self, what: Message) -> UserError:
        return UserError(
            msg(
                "In “{text}”, character {position} should be {what}.",
                text=shorten(self._text, MAX_LENGTH),
                position=self._position + 1,
                what=what,
            )
        )
