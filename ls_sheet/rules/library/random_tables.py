"""Random tables: how their typed lines are read, and a draw.

2D6                                   the dice, which may be left out
2-6 Drops his weapon                  a range of totals,
7 Cuts himself [hp -1d4]              with a list of moves in square brackets
8+ 1d4 wolves hear him                and dice in the text

3x Wolves                             or else weights. A line without one has 1.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.die import Die
from ls_sheet.dice.expression import Expression
from ls_sheet.dice.notation import parse_dice
from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import Message, UserError, located, msg, problems_in
from ls_sheet.rules.move_text import read_moves
from ls_sheet.text import plain_signs, tidy_name

MAX_LINES = 5000
MAX_LINE_LENGTH = 1000
# Far beyond any total, for a range such as `19+`.
_ENDLESS = 10**12

_DICE = re.compile(r"(?<![\w'’])\d*d(?:\d+|%)(?:\s*[-+×x*]\s*\d+(?:d\d+)?)*(?![\w'’])", re.IGNORECASE)
_AFTER_NUMBER = r"(?:\s*[:.)|;,=-](?!\d)\s*|\s+|$)"
_RANGE = re.compile(
    r"(?P<low>\d{1,6})(?:\s*(?:-|à|to|\.\.)\s*(?P<high>\d{1,6})(?![d\d])"
    rf"|(?P<up>\s*\+| (?:et|ou) plus| or more)|(?P<down> (?:et|ou) moins| or less))?{_AFTER_NUMBER}"
)
_WEIGHT = re.compile(rf"(?:(\d{{1,6}})\s*[x×%]|[x×]\s*(\d{{1,6}})){_AFTER_NUMBER}", re.IGNORECASE)
_MOVES = re.compile(r"\[([^\[\]]*)\]\W*$")
# A list's bullet, and the bars and rules of a Markdown table.
_DECORATION = re.compile(r"^[-|:\s]*$|^[-*•|]\s+|^\||\|$")


class TableLine(Struct, frozen=True):
    """One result of a table. `number` is its place in the typed text. The totals from `low` to `high` draw it."""

    number: int
    low: int
    high: int
    text: str
    moves: str = ""


class RandomTable(Struct, frozen=True):
    """A table in which every total of `dice` draws exactly one line."""

    dice: Expression
    lines: tuple[TableLine, ...]
    # With weights, the die has as many sides as they add up to, and nobody owns one.
    has_ranges: bool

    @property
    def has_moves(self) -> bool:
        return any(line.moves for line in self.lines)

    def line_for(self, total: int) -> TableLine:
        return next(line for line in self.lines if total <= line.high)


@lru_cache(maxsize=16)
def read_table(text: str) -> RandomTable:
    """Raises `UserError`, with every gap and overlap."""
    rows = [
        (number, row)
        for number, line in enumerate(text.splitlines(), 1)
        if (row := _DECORATION.sub("", tidy_name(line)).strip())
    ]
    if not rows:
        raise UserError(msg("The table has no lines."))
    if len(rows) > MAX_LINES:
        raise UserError(msg("A table has at most {limit} lines.", limit=MAX_LINES))
    weights = [_WEIGHT.match(plain_signs(row)) for _, row in rows]
    ranges = [_RANGE.match(plain_signs(row)) for _, row in rows]
    if any(weights) or not any(ranges):
        return _weighted(rows, weights)
    heading = None if ranges[0] else _DICE.match(plain_signs(rows[0][1]))
    lines = [_ranged(*row, found) for row, found in list(zip(rows, ranges, strict=True))[bool(heading) :]]
    top = max(line.low if line.high == _ENDLESS else line.high for line in lines)
    if not heading and lines[-1].high == _ENDLESS:
        problem = msg("This range has no end, so write the table's dice on a first line, such as 1D20.")
        raise UserError(_on_line(lines[-1].number, problem))
    with problems_in(_line_name(rows[0][0])):
        dice = parse_dice(heading[0]) if heading else Expression.of(Die(max(top, 1)))
    if problems := list(_misfits(lines, dice, is_named=bool(heading))):
        raise UserError(*problems)
    return RandomTable(dice, tuple(lines), True)


def rolled_text(line: TableLine, source: FaceSource, *, bare: bool = False) -> str:
    """The line with its dice rolled. They stay beside their total, since they may be a sword's damage."""

    def rolled(dice: re.Match[str]) -> str:
        total = parse_dice(dice[0]).roll(source).total
        return str(total) if bare else f"{dice[0]} ({total})"

    return _DICE.sub(rolled, line.text)


def drawn_names(table: RandomTable, count: int, taken: set[str], source: FaceSource) -> list[str]:
    """Up to `count` names that differ from one another and from those `taken`."""
    names: dict[str, None] = {}
    for _ in range(20 * (count + len(table.lines))):
        name = rolled_text(table.line_for(table.dice.roll(source).total), source, bare=True)
        if name and name not in taken:
            names[name] = None
        if len(names) == count:
            break
    return list(names)


def _weighted(rows: Sequence[tuple[int, str]], weights: Sequence[re.Match[str] | None]) -> RandomTable:
    sizes = [int(found[1] or found[2]) if found else 1 for found in weights]
    lines = []
    for (number, row), found, size, high in zip(rows, weights, sizes, accumulate(sizes), strict=True):
        if not found and _RANGE.match(plain_signs(row)):
            problem = msg(
                "Ranges and weights don't mix. If this number is part of the text, put 1x before it."
            )
            raise UserError(_on_line(number, problem))
        lines.append(_line(number, high - size + 1, high, row[found.end() :] if found else row))
    if not sum(sizes):
        raise UserError(msg("The table has no lines."))
    return RandomTable(Expression.of(Die(sum(sizes))), tuple(lines), False)


def _ranged(number: int, row: str, found: re.Match[str] | None) -> TableLine:
    if not found:
        problem = msg("It has no range, unlike others. For weights, write 3x before a line instead of 3.")
        raise UserError(_on_line(number, problem))
    # On a D100, 00 is 100.
    low, high = (100 if each == "00" else int(each) for each in (found["low"], found["high"] or found["low"]))
    if low > high:
        raise UserError(_on_line(number, msg("A range goes from its lower number to its higher.")))
    return _line(
        number, -_ENDLESS if found["down"] else low, _ENDLESS if found["up"] else high, row[found.end() :]
    )


def _line(number: int, low: int, high: int, text: str) -> TableLine:
    """Its dice and its moves are read now, so that a mistake shows while typing and not at the table."""
    with problems_in(_line_name(number)):
        if len(text) > MAX_LINE_LENGTH:
            raise UserError(msg("A line can have at most {limit} characters.", limit=MAX_LINE_LENGTH))
        moves = _MOVES.search(text)
        line = TableLine(number, low, high, text)
        if moves:
            line = replace(line, text=text[: moves.start()].strip(), moves=moves[1].strip())
        if not (line.text or line.moves):
            raise UserError(msg("It has no text."))
        listed = (move.dice for move in read_moves(line.moves))
        for dice in (*_DICE.findall(line.text), *filter(_DICE.fullmatch, listed)):
            parse_dice(dice)
    return line


def _misfits(lines: Sequence[TableLine], dice: Expression, *, is_named: bool) -> Iterator[Message]:
    """The gaps, the overlaps, and the lines that the dice cannot reach."""
    lowest, highest = dice.bounds()
    reached: TableLine | None = None
    for line in sorted(lines, key=lambda line: line.low):
        start = max(lowest, reached.high + 1) if reached else lowest
        if line.high < lowest or line.low > highest:
            problem = msg("{dice} never gives {totals}.", dice=str(dice), totals=_span(line.low, line.high))
            yield _on_line(line.number, problem)
            continue
        if reached and line.low < start:
            yield msg(
                "Lines {first} and {second} both have {totals}.",
                first=min(reached.number, line.number),
                second=max(reached.number, line.number),
                totals=_span(max(line.low, lowest), min(line.high, reached.high, highest)),
            )
        elif line.low > start:
            yield msg("No line has {totals}.", totals=_span(start, line.low - 1))
            if not (reached or is_named):
                yield msg("If the table uses several dice, write them on a first line, such as 2D6.")
        reached = reached if reached and reached.high > line.high else line
    if reached and reached.high < highest:
        yield msg("No line has {totals}.", totals=_span(reached.high + 1, highest))
    elif [line.low for line in lines] != sorted(line.low for line in lines):
        # "2 wolves", then "1 bear", is no table of a D2.
        yield msg("Ranges go in rising order. If these numbers are part of the text, put 1x before them.")


def _span(low: int, high: int) -> str:
    return (
        str(high if low == -_ENDLESS else low) if low == high or _ENDLESS in (-low, high) else f"{low}–{high}"
    )


def _line_name(number: int) -> Message:
    return msg("Line {number}", number=number)


def _on_line(number: int, problem: Message) -> Message:
    return located(_line_name(number), problem)
