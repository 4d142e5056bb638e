"""One line of a stat block, read into pieces.

line   = clause {separator clause}
clause = label ":" (list | text) | entry {separator entry} | prose
entry  = score | weapon | label text

Outside a list, only a name that we know makes a score or a weapon.
"""

from collections.abc import Iterator
from functools import cache

from ls_sheet.importing.grammar.details import LABELS
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import LINKS, SEPARATORS, Line, colon_in, ends_value, is_sentence
from ls_sheet.importing.grammar.numbers import SIGNS
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Gear, Piece, Score
from ls_sheet.importing.grammar.scores import ScoreReader, starts_score
from ls_sheet.importing.grammar.tokens import Cursor, Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import fields, headers, vocabulary
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import is_field_score, is_usual_skill, meaning_of
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of
from ls_sheet.importing.lexicon.vocabulary import ARMOUR_LABELS, ATTACK_SCORES, POINTS, SCORE_FAMILIES, UNITS
from ls_sheet.messages import msg

GEAR_LISTS = (fields.WEAPONS, fields.ITEMS, fields.PROTECTION)
TEXTS = (fields.NOTES, fields.EQUIPMENT, fields.SECRET, fields.STATES, fields.SAVED_ROLLS)
_SCORE_LISTS = {"skill": fields.SKILLS, "characteristic": fields.STAT_LINE}
# These need no colon before their number.
_UNMARKED_FACTS = (fields.NOTE, fields.DAMAGE, fields.PROTECTION)
_AROUND = SEPARATORS | {"-", "/"}
# Up to `_FEW`, the number after one of these is a level of terror. A higher one may be a skill.
_TERRORS, _FEW = ("terreur", "terror", "terrifiant", "terrifiante"), 5
_LONGEST_LABEL = 6
_LONGEST_LINE = 2000


def is_core(column: Column | None) -> bool:
    """Whether a character has this score once, and no item or skill has its name."""
    if column is None or column in (fields.ATHLETICS, *fields.VALUES):
        return False
    return column.kind == "characteristic" or (column.kind == "field" and fields.is_numeric(column))


@cache
def _labels() -> dict[str, Column]:
    found = {key: meaning.column for key, meaning in headers.meanings().items()}
    return found | dict.fromkeys(ARMOUR_LABELS, fields.PROTECTION)


def column_of(label: Tokens) -> Column | None:
    """What a label or a heading announces. A list of one kind of score has an empty path."""
    text = text_of(label) if len(label) <= _LONGEST_LABEL else ""
    if key_of(text) in ARMOUR_LABELS:
        return fields.PROTECTION
    meaning, kind = meaning_of(text), headers.group_kind(text)
    if kind and (meaning is None or meaning.column in _SCORE_LISTS.values()):
        return _SCORE_LISTS.get(kind, Column(kind, ()))
    return meaning.column if meaning else None


def is_score_list(column: Column | None) -> bool:
    return column is not None and (column in _SCORE_LISTS.values() or not column.path)


def is_list(column: Column | None) -> bool:
    """Whether several lines may stand under this label."""
    return column in (*GEAR_LISTS, *TEXTS) or is_score_list(column)


def starts_with_core(tokens: Tokens, at: int = 0) -> Column | None:
    """The score that is named here, if a number follows, whether or not all of it can be read."""
    cursor = Cursor(tokens, at)
    column = cursor.take_phrase(_labels())
    while cursor.take(LINKS) or (cursor.peek().key == "-" and cursor.peek(1).gap and cursor.take(SIGNS)):
        pass
    cursor.take(SIGNS)
    value = cursor.peek().inner[0] if cursor.peek().inner else cursor.peek()
    return column if is_core(column) and value.kind in ("number", "dice") else None


def labelled(tokens: Tokens, at: int = 0) -> tuple[Column, int] | None:
    """The column of a `label :` that starts here, and where its value starts."""
    ends = range(at + 1, min(len(tokens), at + _LONGEST_LABEL))
    colon = next((end for end in ends if tokens[end].key in (":", "=")), 0)
    column = column_of(tokens[at:colon]) if colon else None
    return (column, colon + 1) if column else None


def label_of(tokens: Tokens) -> Column | None:
    return found[0] if (found := labelled(tokens)) else None


def prose(tokens: Tokens) -> Piece:
    """Text for the notes. It counts as unread if it seems to hold a score."""
    flat = [token for each in tokens for token in each.inner or (each,) if token.key not in LINKS]
    cursor, listed = Cursor(flat), tokens[colon + 1 :] if (colon := colon_in(tokens)) else ()
    for cursor.at, token in enumerate(flat):
        before, after = cursor.peek(-1), cursor.peek(1)
        is_last = after.kind == "end" or after.key in SEPARATORS | {"%", "/"}
        # As in `Dans ses poches : une clef, 3 dés`.
        is_count = listed and (token is listed[0] or before.key in SEPARATORS) and after.key not in UNITS
        if token.kind == "dice" or (
            token.kind == "number"
            and (
                (before.key in SIGNS and not token.gap)
                or after.key in POINTS
                or is_core(_labels().get(before.key))
                or ((is_count or (is_last and not before.is_small)) and not is_sentence(tokens))
            )
        ):
            return Piece(tokens)
    return Piece(tokens, Fact(fields.NOTES, text_of(tokens)))


class StatementReader:
    """Reads the lines of one section in turn. `listed_in` is the list of scores that its heading announced."""

    def __init__(self, listed_in: Column | None = None) -> None:
        self._listed_in, self._scores = listed_in, ScoreReader(listed_in)

    def line(self, line: Line) -> list[Piece]:
        if len(line.tokens) > _LONGEST_LINE:
            return [Piece(line.tokens)]
        clauses = list(_clauses(line.tokens))
        # A full stop or a separator between two clauses belongs to neither.
        clauses = [trimmed(each, _AROUND) for each in clauses[:-1]] + clauses[-1:]
        return [piece for each in clauses if each for piece in self._clause(line._replace(tokens=each))]

    def _clause(self, line: Line) -> list[Piece]:
        tokens = line.tokens
        column, start = labelled(tokens) or _unmarked_list(tokens) or (None, 0)
        label, value = tokens[:start], tokens[start:]
        # `Armure : 3` gives a number, where `Inventaire : 3 torches` gives a list.
        after = value[1:] if column == fields.ITEMS else value[1:2]
        is_count = any(each.kind == "word" or each.key == "×" for each in after)
        if colon_in(tokens) == 1 and tokens[0].key in vocabulary.STOCKS:
            stock = GearReader().lines([Line(tokens[2:])])
            names = {key_of(each.value.name) if isinstance(each.value, Gear) else "" for each in stock}
            # `Or : 12 po` is a counter.
            if len(stock) > (tokens[0].key == "or") and names <= vocabulary.COINS | vocabulary.AMMUNITION:
                return [Piece(tokens[:2], NOTHING), *stock]
        is_number = bool(value) and value[0].kind == "number" and not is_count
        if is_score_list(column) and column and column.kind != "identity" and not is_number:
            return [Piece(label, NOTHING), *StatementReader(column)._entries(Line(value), is_labelled=True)]
        if column in GEAR_LISTS and column and not is_number:
            return [Piece(label, NOTHING), *GearReader(column).lines([Line(value)] if value else [])]
        if column in TEXTS and column:
            return [Piece(tokens, Fact(column, text_of(value), text_of(trimmed(label, LINKS))))]
        if column and not is_number and not fields.is_numeric(column):
            return [_fact(tokens, column if column.path else fields.NOTE, start)]
        if self._listed_in == Column("identity", ()) and ":" in (text := text_of(tokens))[:40]:
            name, _, words = text.partition(":")
            return [Piece(tokens, Fact(headers.named_column("identity", name), words, name.strip()))]
        return self._entries(line)

    def _entries(self, line: Line, *, is_labelled: bool = False) -> list[Piece]:
        """Without the label of a list before it, the line is prose unless it starts with a score."""
        tokens = line.tokens
        if not (has(tokens, "number", "dice") or self._listed_in or Cursor(tokens).take_phrase(_labels())):
            return [prose(tokens)]
        pieces = [each for part in self._parts(line) for each in part]
        has_skill = any(
            isinstance(each.value, Score) and is_usual_skill(each.value.path[0]) for each in pieces
        )
        pieces = [self._vetted(each, has_skill, is_labelled) for each in pieces]
        if is_labelled or all(each.value for each in pieces):
            return pieces
        has_read = any(each.value and each.value is not NOTHING for each in pieces)
        is_begun = pieces[0].value or self._listed_in or starts_with_core(tokens)
        return pieces if has_read and is_begun else [prose(tokens)]

    def _parts(self, line: Line) -> Iterator[list[Piece]]:
        """Weapons may stand among scores, with their details after a comma."""
        if not has(line.tokens, "dice") and all(LABELS.get(each.key) != "blocks" for each in line.tokens):
            yield self._scores.line(line)
            return
        weapons = GearReader(fields.NOTE)
        colon = colon_in(line.tokens)
        start = colon + 1 if key_of(text_of(line.tokens[:colon])) in SCORE_FAMILIES else 0
        yield [Piece(line.tokens[:start], NOTHING)] * bool(start)
        for entry in weapons.entries(line.tokens[start:], starts_score, starts_with_core):
            weapon = weapons.item(trimmed(entry, LINKS))
            is_weapon = isinstance(weapon.value, Gear) and weapon.value.details.keys() & {"damage", "blocks"}
            name = getattr(weapon.value, "name", "")
            is_named = column_of(entry[:1]) or meaning_of(name) or ":" in name
            yield [weapon] if is_weapon and not is_named else self._scores.line(line._replace(tokens=entry))

    def _vetted(self, piece: Piece, has_skill: bool, is_labelled: bool) -> Piece:
        """A label of ours is read as that. Any other name is a skill only in a list, or beside a usual skill."""
        score = piece.value
        if isinstance(score, Gear | Fact):
            return piece
        if score and score.number:
            # `Forme de loup : Vue 18` may hold only at times.
            if ":" in score.path[-1] and is_field_score(score.path[-1].partition(":")[2]):
                return Piece(piece.tokens)
            if is_core(own := headers.column_named(score.path[-1])):
                return piece._replace(value=score._replace(path=score.path[-1:]))
            if key_of(score.path[0]) in _TERRORS and not self._listed_in and 0 < score.number.value <= _FEW:
                doubt = msg("“{text}” is read as Terrifying, which has no level.", text=piece.text)
                return Piece(piece.tokens, Fact(fields.TERRIFYING, "oui"), doubt)
            is_field = len(score.path) == 1 and is_field_score(score.path[0])
            is_skill = is_usual_skill(score.path[0]) or score.craft or key_of(score.path[0]) in ATTACK_SCORES
            if key_of(score.path[0]) not in ARMOUR_LABELS and (is_field or is_skill):
                return piece
            # After `Compétences :`, even `Métier 9` is a skill.
            is_free = own == headers.UNKNOWN or (own == fields.NOTE and is_labelled)
            if is_free and (self._listed_in or (has_skill and ":" not in score.path[0])):
                return piece
        cursor = Cursor(piece.tokens)
        column = cursor.take_phrase(_labels())
        cursor.take(LINKS)
        rest = cursor.rest()
        if column and rest and is_nothing(text_of(rest)):
            return piece._replace(value=NOTHING)
        if column in fields.SWITCHES and not rest:
            return piece._replace(value=Fact(column, "oui"))
        is_valued = rest and (rest[0].kind in ("number", "dice") or rest[0].key in SIGNS)
        if is_valued and column and (column.kind == "identity" or column in _UNMARKED_FACTS):
            return _fact(piece.tokens, column, cursor.at)
        return piece if score and self._listed_in else Piece(piece.tokens)


def _fact(tokens: Tokens, column: Column, start: int) -> Piece:
    label, value = text_of(trimmed(tokens[:start], LINKS)), text_of(tokens[start:])
    if column in (fields.NOTE, fields.NAME, fields.FIRST_NAME):
        # A fact such as `Niveau 3` is for the notes, but `Dés de vie : 3 (14 pv)` holds more.
        rest = tokens[start + has(tokens[start : start + 1], "number", "dice") :]
        return Piece(tokens, Fact(fields.NOTES, text_of(tokens)) if prose(rest).value else None)
    return Piece(tokens, Fact(column, value, label))


def _unmarked_list(tokens: Tokens) -> tuple[Column, int] | None:
    """`Compétences Épée 13`, whose label was in bold and has no colon."""
    cursor = Cursor(tokens)
    column = cursor.take_phrase(_labels())
    is_listed = column in (fields.SKILLS, fields.STAT_LINE, fields.WEAPONS, fields.ITEMS)
    if column and is_listed and cursor.peek().text[:1].isupper() and has(tokens, "number", "dice"):
        return column, cursor.at
    return None


def _clauses(tokens: Tokens) -> Iterator[Tokens]:
    """A label starts a clause after a separator, a number or a wide gap. Notes run to the end of the line."""
    start, current = 0, label_of(tokens)
    for at, token in enumerate(tokens):
        before = tokens[at - 1]
        is_apart = (
            before.key in _AROUND | {"."} or ends_value(before) or len(token.gap) > 1 or token.gap == "\t"
        )
        if at == start or token.kind != "word" or not is_apart or current in (fields.NOTES, fields.SECRET):
            continue
        column, _ = labelled(tokens, at) or (None, 0)
        in_scores = current is None or is_score_list(current) or fields.is_numeric(current)
        if column and (in_scores or current in GEAR_LISTS):
            is_detail = column in (fields.DAMAGE, fields.NOTE, fields.SCORE) or token.text.islower()
            column = None if is_detail or fields.is_numeric(column) else column
        if column or (not in_scores and starts_with_core(tokens, at)):
            yield tokens[start : at - (before.key == ".")]
            start, current = at, column
    yield tokens[start:]
