"""Dice text such as `(2D6 + 6) × 5`, `4d6kh3` or `1D20 sf.19+Bagi`, read into an expression."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ls_sheet.dice.die import Die
from ls_sheet.dice.expression import Expression, Node, Number, Part, Pool, Product
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.text import plain_signs, shorten, tidy_name

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 1000
MAX_CONSTANT = 1_000_000
MAX_PRODUCT = 1_000_000_000

# Gives the score of that name, or `None`. It raises `UserError` when several scores share the name.
ScoreFinder = Callable[[str], Number | None]

_LETTER = r"[^\W\d]"
_START = re.compile(rf"\s*(?:/[rR](?!{_LETTER}{{2}}))?\s*")
_SIGN = re.compile(r"(\+\s*-|[+-])\s*")
_OPERATOR = re.compile(r"([*×xX/])\s*")
_OPENING = re.compile(r"\(\s*")
_CLOSING = re.compile(r"\)\s*")
_POOL = re.compile(r"([0-9]*)\s*[dD]\s*([0-9]+|%)\s*")
_NO_SIDES = re.compile(rf"[0-9]*\s*[dD](?!{_LETTER})\s*")
_NUMBER = re.compile(r"([0-9]+)\s*")
_KEEP = re.compile(rf"[kK]([hHlL])(?!(?![xX]){_LETTER})\s*([0-9]*)\s*")
_OPEN_ENDED = re.compile(r"[sS][fF]\s*\.?\s*")
_LIMITS = re.compile(r"(?:([0-9]+)\s*-\s*)?([0-9]+)\s*")
# Before a number, a die, a score or a bracket, the plus that closes the limits is left to add as well.
_CLOSING_PLUS = re.compile(rf"\+\s*(?=$|[-+*×/)#]|(?:[xX]|[kK][hHlL])(?!{_LETTER}))")
# A score's name may stop at the end of any word, or before the x of `Forcex2`.
_NAME_END = re.compile(r"(?<=\S)(?:(?![\w\u0300-\u036f])|(?=[xX]\s*[0-9(]))")
_WORDS = re.compile(rf"{_LETTER}(?:[^-+*×/()#]|[-/](?={_LETTER}))*")
_SPACES = re.compile(r"\s*")
_ROLL_NAME = re.compile(r"#(.*)", re.DOTALL)


class UnknownScore(UserError):
    """A word stands where a score could, and no score has that `name`."""

    def __init__(self, problem: Message, name: str) -> None:
        super().__init__(problem)
        self.name = name


def parse_dice(
    text: str, find_score: ScoreFinder | None = None, *, low_chain: int | None = None
) -> Expression:
    """Raises `UserError`. `low_chain` is the limit of the subtracting chain of every D20."""
    if len(text) > MAX_LENGTH:
        raise UserError(msg("Dice text can have at most {limit} characters.", limit=MAX_LENGTH))
    if not text.strip():
        raise UserError(msg("Type some dice, such as 2D6+3 or 1D20 sf.19+."))
    return _Parser(text, find_score, low_chain).whole()


class _Parser:
    """A recursive descent parser. Each method reads one rule of the grammar, and the spaces after it."""

    def __init__(self, text: str, find_score: ScoreFinder | None, low_chain: int | None) -> None:
        self._typed = text
        self._text = plain_signs(text)
        self._find_score = find_score
        self._low_chain = low_chain
        self._position = 0
        self._dice = 0

    def whole(self) -> Expression:
        self._take(_START)
        expression = self._sum()
        if name := self._take(_ROLL_NAME):
            return replace(expression, name=tidy_name(self._typed[name.start(1) :]))
        if self._position < len(self._text):
            raise self._expected(msg("+, −, × or /"))
        return expression

    def _sum(self) -> Expression:
        parts: list[Part] = []
        start, constant = self._position, 0
        while (sign := self._take(_SIGN)) or self._position == start:
            node, negative = self._product(), bool(sign and "-" in sign[1])
            if isinstance(node, Number) and not node.name:
                constant += -node.value if negative else node.value
            else:
                parts.append(Part(node, negative))
        if abs(constant) > MAX_CONSTANT:
            raise self._at(
                start, msg("The numbers in a roll can add up to at most {limit}.", limit=MAX_CONSTANT)
            )
        return Expression(tuple(parts), constant)

    def _product(self) -> Node:
        node = self._operand()
        while operator := self._take(_OPERATOR):
            right = self._operand()
            lowest, highest = right.bounds()
            if operator[1] == "/" and lowest <= 0 <= highest:
                raise self._at(operator.end(), msg("A divisor must not be able to reach or cross 0."))
            product = Product(node, "/" if operator[1] == "/" else "*", right)
            if max(map(abs, (*node.bounds(), lowest, highest, *product.bounds()))) > MAX_PRODUCT:
                problem = msg("A multiplication or a division must stay within {limit}.", limit=MAX_PRODUCT)
                raise self._at(operator.start(), problem)
            node = product
        return node

    def _operand(self) -> Node:
        if self._take(_OPENING):
            inside = self._sum()
            if not self._take(_CLOSING):
                raise self._expected(msg("a closing bracket"))
            return inside
        if pool := self._take(_POOL):
            return self._pool(pool)
        if score := self._score():
            return score
        if self._take(_NO_SIDES):
            raise self._expected(msg("the number of sides, as in 2D6"))
        if number := self._take(_NUMBER):
            return Number(int(number[1]))
        if words := _WORDS.match(self._text, self._position):
            name = shorten(words[0].strip())
            problem = (
                msg("The sheet has no score “{name}”.", name=name)
                if self._find_score
                else msg("“{name}” is neither dice nor a number, and a score needs a sheet.", name=name)
            )
            raise UnknownScore(self._at(self._position, problem).problems[0], name)
        raise self._expected(msg("a number, or dice such as 2D6"))

    def _score(self) -> Number | None:
        """The longest name wins, since names may hold spaces, hyphens and slashes."""
        start = self._position
        if not self._find_score or not self._text[start : start + 1].isalpha():
            return None
        for end in reversed([match.start() for match in _NAME_END.finditer(self._text, start + 1)]):
            if score := self._find_score(self._text[start:end]):
                self._position = end
                self._take(_SPACES)
                return score
        return None

    def _pool(self, match: re.Match[str]) -> Pool:
        count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
        self._dice += count
        if count < 1 or self._dice > MAX_DICE:
            raise self._at(match.start(), msg("A roll takes from 1 to {limit} dice.", limit=MAX_DICE))
        if not 1 <= sides <= MAX_SIDES:
            raise self._at(match.start(2), msg("A die has from 1 to {limit} sides.", limit=MAX_SIDES))
        keep = self._take(_KEEP)
        die = self._open_ended(sides) if self._take(_OPEN_ENDED) else Die(sides)
        keep = keep or self._take(_KEEP)
        if not keep:
            return Pool(die, count)
        if not 1 <= (kept := int(keep[2] or 1)) <= count:
            raise self._at(
                keep.start(), msg("The number of dice kept must be from 1 to {count}.", count=count)
            )
        return Pool(die, count, kept, lowest=keep[1] in "lL")

    def _open_ended(self, sides: int) -> Die:
        limits = self._take(_LIMITS)
        if not limits:
            raise self._expected(msg("limits such as 19+ or 2-19+"))
        lower, upper = int(limits[1] or 1), int(limits[2])
        if problem := _limits_problem(sides, lower, upper):
            raise self._at(limits.start(), problem)
        self._take(_CLOSING_PLUS)
        return Die(sides, upper, lower, self._low_chain if sides == 20 else None)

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

    def _at(self, position: int, problem: Message) -> UserError:
        return UserError(
            msg(
                "In “{text}”, at character {position}: {problem}",
                text=shorten(self._text, MAX_LENGTH),
                position=position + 1,
                problem=problem,
            )
        )


def _limits_problem(sides: int, lower: int, upper: int) -> Message | None:
    if upper < 2:
        return msg("An upper limit under 2 would make the die roll again for ever.")
    if upper > sides:
        return msg("A D{sides} can never reach an upper limit of {upper}.", sides=sides, upper=upper)
    if lower >= upper:
        return msg(
            "The lower limit ({lower}) must be under the upper limit ({upper}).", lower=lower, upper=upper
        )
    return None
