"""What is typed or pasted on a sheet's ready rows. Each line is added whole, or not at all.

One entry alone follows the rules of a number field: `Natation 9+2` is worked out, and `Discrétion +2` or
`Ration -1` moves what is there.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import attack_score
from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.entries import Entries, column_of_score
from ls_sheet.importing.building.values import spelled
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import Line, list_lines
from ls_sheet.importing.grammar.numbers import SIGNS, Number
from ls_sheet.importing.grammar.pieces import NOTHING, Piece, Score, not_understood
from ls_sheet.importing.grammar.scores import ScoreReader, take_name
from ls_sheet.importing.grammar.tokens import Cursor, text_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import column_label
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.typed_numbers import NumberKind, is_move, read_number
from ls_sheet.text import fold
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.numbers import number as number_text
from ls_sheet.wording.sheet import item_line

ACTION_SKILLS, ARMOUR_CLASSES = Column("action", ()), Column("armour", ())


class Typed(NamedTuple):
    """The sheet with the lines that were understood, and their `readings` in words.

    `unread` has the other lines as they were typed, and `problems` says why.
    """

    sheet: Character
    readings: Sequence[str] = ()
    doubts: Sequence[Message] = ()
    unread: Sequence[str] = ()
    problems: Sequence[Message] = ()


def _whole_lines(sheet: Character, listed_in: Column, lines: Sequence[tuple[Line, list[Piece]]]) -> Typed:
    """Where a piece is refused, the sheet is made again without its line. Only scores get their readings here."""
    # On a sheet of both games, the row says which one a name belongs to.
    game: Game = "other_actions" if listed_in in (ACTION_SKILLS, ARMOUR_CLASSES) else "lights_and_shadows"
    refused: dict[int, Message] = {}
    while True:
        kept = [(at, piece) for at, (_, pieces) in enumerate(lines) if at not in refused for piece in pieces]
        draft, doubts, count = Draft(None, sheet.game, {game}, sheet), list[Message](), len(refused)
        entries = Entries(draft, [piece for _, piece in kept], is_typed=True)
        for at, piece in kept:
            try:
                doubts += entries.put(piece) if piece.value is not NOTHING and at not in refused else []
            except UserError as error:
                refused[at] = error.problems[0]
        if len(refused) == count:
            break
    named = (each.value for _, each in kept if isinstance(each.value, Score))
    if bare := [each.path[-1] for each in named if not each.number]:
        doubts.append(msg("No score was given for: {names}.", names=tuple(bare)))
    scores = ((column, value) for column, value in draft.values.items() if isinstance(value, int))
    return Typed(
        draft.so_far(),
        [f"{column_label(column)} → {number_text(value)}" for column, value in scores],
        [each for at, each in enumerate(doubts) if each.values or each not in doubts[:at]],
        [text_of(lines[at][0].tokens) for at in sorted(refused)],
        [refused[at] for at in sorted(refused)],
    )


def _one_entry(text: str) -> tuple[Score, str] | None:
    """A name, and the number or the sum after it. Neither `FOR 8 -1` nor the range `12-14` is a sum."""
    lines = list_lines(text)
    cursor = Cursor(lines[0].tokens if len(lines) == 1 else ())
    named, rest = ScoreReader().entry(take_name(cursor)), cursor.rest()
    is_sum = (
        rest
        and cursor.peek(-1).key != "-"
        and all(each.kind == "number" or each.key in SIGNS for each in rest)
    )
    if len(rest) == 3 and is_sum:
        first, sign, last = rest
        is_range = sign.key == "-" and last.text.zfill(9) > first.text.zfill(9)
        is_sum = bool(sign.gap) == bool(last.gap) and not is_range
    score = named[0].value if named else None
    return (score, text_of(rest)) if is_sum and isinstance(score, Score) and not score.number else None


def with_scores(sheet: Character, text: str, listed_in: Column = fields.SKILLS) -> Typed:
    """For the row of skills, of `ACTION_SKILLS` or of `ARMOUR_CLASSES`. A name alone leaves its score as it is."""
    reader = ScoreReader(listed_in)
    lines = [(line, reader.line(line)) for line in list_lines(text)]
    if entry := _one_entry(text):
        line, score, amount = lines[0][0], entry[0]._replace(listed_in=listed_in), entry[1]
        # Only an L&S score that is there moves. Elsewhere the sign stays, for the grammar to judge.
        now = _score_now(sheet, score) if listed_in == fields.SKILLS else None
        value = read_number(amount, NumberKind(signed=now is None), now or 0)
        number = Number(value, now is None and is_move(amount, NumberKind()))
        lines = [(line, [Piece(line.tokens, score._replace(number=number))])]
    return _whole_lines(sheet, listed_in, lines)


def _score_now(sheet: Character, score: Score) -> int | None:
    """That of the characteristic or the skill of this name. A specialisation's own score is written with a sign."""
    column = spelled(sheet, column_of_score(Draft(None, sheet.game, {"lights_and_shadows"}, sheet), score))
    if column.kind == "characteristic":
        return sheet.characteristics.get(column.path[0])
    return next((each.score for each in sheet.skills if (each.name,) == column.path), None)


def with_quantity_moved(sheet: Character, text: str) -> Character | None:
    """None unless the text is a move of an item that is there. `Épée +1` is another sword."""
    entry, count = _one_entry(text), NumberKind(0)
    if entry and is_move(entry[1], count):
        for index, item in enumerate(sheet.items):
            if fold(item.name) == fold("/".join(entry[0].path)) and not (item.is_weapon or item.protection):
                return with_item_changed(sheet, index, quantity=read_number(entry[1], count, item.quantity))
    return None


def with_items(sheet: Character, text: str, listed_in: Column = fields.ITEMS) -> Typed:
    """A score beside a weapon, as in `Hache 14 1D8`, gives the sheet that skill if it lacks it."""
    reader = GearReader(listed_in, sheet)
    typed = _whole_lines(sheet, listed_in, [(line, reader.lines([line])) for line in list_lines(text)])
    added = typed.sheet.items[len(sheet.items) :]
    return typed._replace(readings=[_reading(typed.sheet, item) for item in added])


def _reading(sheet: Character, item: Item) -> str:
    if (score := attack_score(sheet, item)) is None:
        return item_line(item)
    shown = replace(item, skill="") if item.skill == item.name else item
    return f"{item_line(shown)} · {labelled(tr('Score'), number_text(score))}"


def read_items(text: str) -> tuple[Item, ...]:
    """Items for nobody in particular. Raises `UserError` unless all of the text is understood beyond doubt."""
    typed = with_items(Character(name="Nobody"), text)
    scores = [not_understood(f"{skill.name} {skill.score}") for skill in typed.sheet.skills]
    if problems := [*typed.problems, *typed.doubts, *scores]:
        raise UserError(*problems)
    return typed.sheet.items
