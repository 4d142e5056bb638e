"""What is typed or pasted on a sheet's ready rows. Each line is added whole, or not at all.

One entry alone follows the rules of a number field: `Natation 9+2` is worked out, and `Discrétion +2` or
`Ration -1` moves what is there.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import attack_score
from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.entries import Entries, column_of_score
from ls_sheet.importing.building.values import spelled
from ls_sheet.importing.grammar.gear import GearReader, score_keys
from ls_sheet.importing.grammar.lists import Line, list_lines
from ls_sheet.importing.grammar.numbers import SIGNS, Number
from ls_sheet.importing.grammar.pieces import NOTHING, Piece, Score, not_understood
from ls_sheet.importing.grammar.scores import ScoreReader, take_name
from ls_sheet.importing.grammar.tokens import Cursor, text_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import column_label
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import not_on_sheet
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.typed_numbers import NumberKind, is_move, read_number
from ls_sheet.text import fold
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.numbers import number as number_text
from ls_sheet.wording.sheet import item_line

ACTION_SKILLS, ARMOUR_CLASSES = Column("action", ()), Column("armour", ())

_ReadLine = tuple[Line, list[Piece]]


class Typed(NamedTuple):
    """The sheet with the lines that were understood, and their `readings` in words.

    `unread` has the other lines as they were typed, and `problems` says why.
    """

    sheet: Character
    readings: Sequence[str] = ()
    doubts: Sequence[Message] = ()
    unread: Sequence[str] = ()
    problems: Sequence[Message] = ()


def _draft_of(sheet: Character, listed_in: Column) -> Draft:
    """On a sheet of both games, the row says which one a name belongs to."""
    is_other = listed_in in (ACTION_SKILLS, ARMOUR_CLASSES)
    return Draft(None, sheet.game, {"other_actions" if is_other else "lights_and_shadows"}, sheet)


def _whole_lines(
    sheet: Character,
    listed_in: Column,
    lines: Sequence[_ReadLine],
    check: Callable[[Draft], None] = lambda draft: None,
) -> tuple[Draft, Typed]:
    """Where a piece is refused, the sheet is made again without its line. `check` may refuse the last piece."""
    refused: dict[int, Message] = {}
    while True:
        kept = {at: pieces for at, (_, pieces) in enumerate(lines) if at not in refused}
        draft, doubts = _draft_of(sheet, listed_in), list[Message]()
        entries = Entries(draft, [piece for pieces in kept.values() for piece in pieces], takes_names=True)
        for at, pieces in kept.items():
            try:
                for piece in (each for each in pieces if each.value is not NOTHING):
                    doubts += filter(None, (*entries.put(piece), piece.doubt))
                    check(draft)
            except UserError as error:
                refused[at] = error.problems[0]
        if refused.keys().isdisjoint(kept):
            break
    unread = [text_of(lines[at][0].tokens) for at in sorted(refused)]
    doubts = [each for at, each in enumerate(doubts) if each.values or each not in doubts[:at]]
    return draft, Typed(draft.so_far(), (), doubts, unread, [refused[at] for at in sorted(refused)])


def _one_entry(text: str) -> tuple[Score, str] | None:
    """A name, and the number or the sum after it. Neither `FOR 8 -1` nor the range `12-14` is a sum."""
    lines = list_lines(text)
    cursor = Cursor(lines[0].tokens if len(lines) == 1 else ())
    named, rest = ScoreReader().entry(take_name(cursor)), cursor.rest()
    is_sum = rest and all(each.kind == "number" or each.key in SIGNS for each in rest)
    if len(rest) == 3 and is_sum:
        first, sign, last = rest
        is_range = sign.key == "-" and last.text.zfill(9) > first.text.zfill(9)
        is_sum = bool(sign.gap) == bool(last.gap) and not is_range
    score = named[0].value if named else None
    return (score, text_of(rest)) if is_sum and isinstance(score, Score) and not score.number else None


def with_scores(sheet: Character, text: str, listed_in: Column = fields.SKILLS) -> Typed:
    """For the row of skills, of `ACTION_SKILLS` or of `ARMOUR_CLASSES`. A name alone leaves its score as it is."""
    own = set(map(fold, sheet.characteristics if listed_in == fields.SKILLS else ()))

    def listed(score: Score) -> Score:
        """The row of skills also sets the sheet's own characteristics."""
        return score._replace(listed_in=fields.STAT_LINE if fold("/".join(score.path)) in own else listed_in)

    reader = ScoreReader(listed_in)
    lines = [(line, reader.line(line)) for line in list_lines(text)]
    if entry := _one_entry(text):
        line, score = lines[0][0], listed(entry[0])
        lines = [(line, [Piece(line.tokens, score._replace(number=_worked_out(sheet, score, entry[1])))])]
    bare = []
    for _, pieces in lines:
        for at, piece in enumerate(pieces):
            if isinstance(piece.value, Score):
                pieces[at] = piece._replace(value=listed(piece.value))
                bare += [] if piece.value.number else [piece.value.path[-1]]
    draft, typed = _whole_lines(sheet, listed_in, lines)
    bare = [name for name in bare if not any(name in line for line in typed.unread)]
    unscored = [msg("No score was given for: {names}.", names=tuple(bare))] if bare else []
    values = ((column, value) for column, value in draft.values.items() if isinstance(value, int))
    readings = [f"{column_label(column)} → {number_text(value)}" for column, value in values]
    return typed._replace(readings=readings, doubts=[*typed.doubts, *unscored])


def _worked_out(sheet: Character, score: Score, amount: str) -> Number:
    """Only a skill or a characteristic that is there moves. Elsewhere the sign stays, for the grammar to judge."""
    column = spelled(sheet, column_of_score(_draft_of(sheet, score.listed_in or fields.SKILLS), score))
    is_own = column.kind == "characteristic"
    now = [
        each.scores[0]
        for each in abilities(sheet)
        if (each.names, each.is_characteristic) == (column.path, is_own)
    ]
    moves = bool(now) and len(column.path) == 1 and (is_own or column.kind in fields.SKILL_KINDS)
    value = read_number(amount, NumberKind(signed=not moves), now[-1] if moves else 0)
    return Number(value, not moves and is_move(amount, NumberKind()))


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

    def check(draft: Draft) -> None:
        item, items = draft.gear.last, draft.gear.items
        if listed_in == fields.WEAPONS and not item.is_weapon:
            raise UserError(msg("Give the damage of “{name}” too, as in “{name} 1D8+2”.", name=item.name))
        if item.inside and fold(item.inside) not in (fold(each.name) for each in items if each is not item):
            raise UserError(not_on_sheet(item))

    reader = GearReader(listed_in, score_keys(each.name for each in abilities(sheet)))
    _, typed = _whole_lines(
        sheet, listed_in, [(line, list(reader.line(line))) for line in list_lines(text)], check
    )
    return typed._replace(
        readings=[_reading(typed.sheet, each) for each in typed.sheet.items[len(sheet.items) :]]
    )


def _reading(sheet: Character, item: Item) -> str:
    if (score := attack_score(sheet, item)) is None:
        return item_line(item)
    shown = replace(item, skill="") if item.skill == item.name else item
    return f"{item_line(shown)} · {labelled(tr('Score'), number_text(score))}"


def are_details(text: str) -> bool:
    return any(GearReader().is_details(line.tokens) for line in list_lines(text) if line.tokens)


def read_items(text: str) -> tuple[Item, ...]:
    """Items for nobody in particular. Raises `UserError` unless all of the text is understood beyond doubt."""
    typed = with_items(Character(name="Nobody"), text)
    scores = [not_understood(f"{skill.name} {skill.score}") for skill in typed.sheet.skills]
    if problems := [*typed.problems, *typed.doubts, *scores]:
        raise UserError(*problems)
    return typed.sheet.items
