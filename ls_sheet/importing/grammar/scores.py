"""Scores, as people type them: `Épée 13, Musique 12 (Flûte 4)`, or one a line and indented.

line  = [score ":"] score {separator score}
score = name [link] number {"(" line ")"} [(">" | "+") score] ["(" remark ")"]  |  number name  |  names numbers

The last is for several scores at once, as in `FOR/CON 14/11`.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ls_sheet.importing.grammar import details, lists
from ls_sheet.importing.grammar.lists import LINKS, MOST_TOKENS, SEPARATORS, Line
from ls_sheet.importing.grammar.numbers import SIGNS, Number, take_number
from ls_sheet.importing.grammar.pieces import NOTHING, Path, Piece, Score
from ls_sheet.importing.grammar.tokens import Cursor, Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import headers
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import FAINT_THRESHOLD, SKILLS, Column
from ls_sheet.importing.lexicon.phrases import key_of, skill_path
from ls_sheet.messages import Message, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.character import MAX_SKILL_DEPTH

_MOST_WORDS = 8
_MEASURES = words.UNITS - words.POINTS
_TOTALS = ("total", "totaux", "soustotal", "subtotal")
_NAME_MARKS = frozenset("/>→›.&'’-:\\")


class ScoreReader:
    """Reads the lines of one list in turn. A line that is indented under a skill holds its specialisations."""

    def __init__(self, listed_in: Column | None = SKILLS) -> None:
        self._listed_in = listed_in
        # The depth and the path of each line that is still open. An unread line has no path.
        self._open: list[tuple[int, Path | None]] = []
        self._seen: set[Path] = set()

    def lines(self, lines: Iterable[Line]) -> list[Piece]:
        return [piece for line in lines for piece in self.line(line)]

    def line(self, line: Line) -> list[Piece]:
        if all(each.key in words.COLUMN_WORDS or each.kind == "mark" for each in line.tokens):
            return [Piece(line.tokens, NOTHING)]
        while self._open and self._open[-1][0] >= line.depth:
            self._open.pop()
        parent = self._open[-1][1] if self._open else ()
        pieces = [Piece(line.tokens)] if parent is None else list(self._list(line.tokens, parent))
        first = next((each.value for each in pieces if each.value is not NOTHING), None)
        path = first.path if isinstance(first, Score) else None
        # Outside a list of skills, an indented line is often just laid out so.
        if self._listed_in == SKILLS or (path and headers.is_usual_skill(path[0])):
            self._open.append((line.depth, path))
        return pieces

    def _list(self, tokens: Tokens, parent: Path) -> Iterator[Piece]:
        colon = lists.colon_in(tokens)
        head, rest = tokens[:colon], tokens[colon + 1 :]
        family: Tokens = ()
        if head and rest and rest[0].kind == "word" and SEPARATORS.isdisjoint(each.key for each in head):
            if key_of(text_of(head)) in words.COLUMN_WORDS | words.SCORE_FAMILIES:
                yield Piece(tokens[: colon + 1], NOTHING)
                tokens = rest
            elif not has(head, "number", "dice"):
                family = [each._replace(start=0, end=0) for each in tokens[: colon + 1]]
            elif lists.ends_value(head[-1]) and (above := self.entry(head, parent)):
                yield from above
                tokens, parent = rest, above[0].value.path if isinstance(above[0].value, Score) else ()
        for part in lists.entries(tokens, starts_score):
            if entry := trimmed(tokens[part], LINKS):
                # `Langues : nain 8, orque 4` names two languages.
                entry = [*family, *entry] if part.start and _is_in_family(entry, family, rest) else entry
                yield from self.entry(entry, parent) or [Piece(tokens[part])]

    def entry(self, tokens: Tokens, parent: Path = ()) -> list[Piece]:
        """A score and its specialisations, or nothing unless all the tokens are read."""
        if len(tokens) > MOST_TOKENS:
            return []
        if not parent and (several := slashed_scores(tokens, self._listed_in)):
            return several
        cursor = Cursor(tokens)
        if number := take_number(cursor):
            cursor.take(("en", "in", "de", "-", ":"))
            # In `12 PV`, the unit is the name.
            name, cursor.at = cursor.rest() or tokens[-1:], len(tokens)
            if name[0].text[0].islower() and not headers.is_known(text_of(name)):
                return []
        else:
            name = take_name(cursor)
            number = _take_value(cursor, name)
        score = self._score(name, number, parent)
        if score is None:
            return []
        own, under, remarks = list(tokens[: cursor.at]), list[Piece](), []
        self._seen.add(score.path)
        if number and (coin := cursor.take(words.COINS)):
            own.append(cursor.peek(-1))
            remarks += [coin] * ((name[0].key, coin) != ("or", "po"))
        while group := cursor.take_kind("group"):
            parent = () if headers.is_field_score(score.path[0]) else score.path
            inside = list(self._list(group.inner, parent))
            if inside and all(_is_scored(each, len(parent)) for each in inside):
                under += inside
            else:
                own.append(group)
                remarks.append(group.text)
        if number and cursor.peek().key in (">", "→", "›", "+", "-") and cursor.peek(1).kind != "end":
            arrow = cursor.take((">", "→", "›", "+")) or (cursor.take(SIGNS) and cursor.take((">",)))
            child = self.entry(cursor.rest(), score.path) if arrow and cursor.peek().kind == "word" else []
            if not child or not _is_scored(child[0], len(score.path)):
                return []
            under += child
        elif cursor.rest() or (remarks and not number):
            return []
        remarked = number and number._replace(remark=" ".join(remarks))
        return [Piece(own, score._replace(number=remarked)), *under]

    def _score(self, name: Tokens, number: Number | None, parent: Path) -> Score | None:
        name, craft = trimmed(name, LINKS | SEPARATORS | {"-"}), None
        if len(name) > 1 and name[-1].key in words.LEVELS:
            name = name[:-1]
        if len(name) > 1 and name[-1].inner and (craft := words.CRAFTS.get(key_of(name[-1].text))):
            name = name[:-1]
        text = text_of(name)
        # In `Bouclier 12, bloque 6`, the second number is an item's.
        if not _is_name(name) or (
            text.islower() and key_of(text) in details.LABELS and not headers.is_known(text)
        ):
            return None
        path = skill_path(text)
        # `FOR/CON 14` lacks a number, and `Total 40` is no skill.
        if key_of(text) in _TOTALS or (len(path) > 1 and all(map(headers.is_own_score, path))):
            return None
        if name[-1].inner and (*parent, outer := text_of(name[:-1])) in self._seen:
            path = (outer, text_of(name[-1].inner))
        if crafted := headers.crafting_column(text):
            path, craft = (crafted.path[-1:], None) if parent else (crafted.path, words.CRAFTS[crafted.kind])
        fits = path and len(parent) + len(path) <= MAX_SKILL_DEPTH
        return Score((*parent, *path), number, self._listed_in, craft) if fits else None


def slashed_scores(tokens: Tokens, listed_in: Column | None = None) -> list[Piece]:
    """The scores of `FOR/CON 14/11`, if each name is known and has its number. The last piece has the marks."""
    if sum(each.key == "/" for each in tokens) < 2:
        return []
    cursor = Cursor(tokens)
    label = trimmed(take_name(cursor), LINKS)
    names, figures = (
        [list(run) for is_slash, run in groupby(part, lambda each: each.key == "/") if not is_slash]
        for part in (label, cursor.rest())
    )
    texts, cursors = list(map(text_of, names)), list(map(Cursor, figures))
    numbers = [number for each in cursors if (number := take_number(each)) and not each.rest()]
    if not 1 < len(names) == len(figures) == len(numbers) or headers.meaning_of(text_of(label)):
        return []
    if key_of(texts[1]) in words.SPECIALITIES or not all(map(headers.names_a_score, texts)):
        return []
    # `Chant/Danse 14/20` may be a specialisation, with its score out of 20.
    if not headers.is_field_score(texts[0]) and [each.value for each in numbers[1:]] == [20]:
        return [Piece(tokens)]
    pieces = [
        Piece([*name, figure[0]._replace(gap=" "), *figure[1:]], Score((text,), number, listed_in))
        for name, figure, text, number in zip(names, figures, texts, numbers, strict=True)
    ]
    return [*pieces, Piece([each for each in tokens if each.key == "/" or each.key in LINKS], NOTHING)]


def _is_in_family(entry: Tokens, family: Tokens, first: Tokens) -> bool:
    """A name in lower case is. After a plural, so is any other, unless it is a usual skill and the `first` is not."""
    if not family or entry[0].text[0].islower():
        return bool(family) and first[0].text[0].islower()
    is_own = any(each.key == ":" for each in entry) or _is_known(entry) > _is_known(first)
    return family[0].key[-1:] == "s" and first[0].text[0].isupper() and not is_own


def _is_known(entry: Tokens) -> bool:
    return headers.is_known(text_of(take_name(Cursor(entry))))


def take_name(cursor: Cursor) -> Tokens:
    """All that comes before the score. A number may be part of it, as in `Épée à 2 mains`."""
    while cursor.peek().kind != "end":
        token, after = cursor.peek(), cursor.peek(1)
        if token.kind == "number" and not _is_in_name(cursor):
            break
        if token.key in SIGNS and after.kind == "number":
            is_link = token.text in "-–—" and after.gap
            if not is_link and not _is_in_name(Cursor(cursor.tokens, cursor.at + 1)):
                break
        if has(token.inner, "number", "dice"):
            break
        cursor.at += 1
    return cursor.tokens[: cursor.at]


def _is_in_name(cursor: Cursor) -> bool:
    before, after = cursor.peek(-1), cursor.peek(1)
    if before.key == "-" and not (before.gap or cursor.peek().gap):
        return after.kind == "number"
    # `Épée 2M 13` or `1er cercle`, but neither `Vitesse 12m` nor `FOR12CON 11`.
    if after.kind == "word" and not after.gap and cursor.peek(2).gap:
        is_unit = after.text in words.UNITS or after.key in words.COINS | words.POINTS
        return not (is_unit or headers.is_known(after.text))
    is_counted = after.kind in ("word", "number") and before.is_small
    return is_counted or after.key in ("main", "mains", "hand", "hands", "handed")


def _take_value(cursor: Cursor, name: Tokens) -> Number | None:
    inside = Cursor(cursor.peek().inner)
    if inside.take(words.LEVELS):
        inside.take(LINKS)
    if (number := take_number(inside)) and not inside.rest():
        cursor.at += 1
        return number
    number = take_number(cursor)
    # A specialisation may show its total after its own score: `+4 = 16`.
    if number and number.signed and cursor.peek().key == "=" and cursor.peek(1).kind == "number":
        cursor.at += 2
    return number and number._replace(dashed=bool(name) and name[-1].key == "-" and not number.signed)


def _is_name(name: Tokens) -> bool:
    if not name or name[0].kind != "word" or (len(name) > 1 and (name[-1].is_small or name[-1].text == "x")):
        return False
    for at, each in enumerate(name):
        is_stray = each.kind == "number" and not _is_in_name(Cursor([*name, each], at))
        if is_stray or (each.kind == "mark" and each.key not in _NAME_MARKS):
            return False
    is_long = sum(each.kind == "word" for each in name) > _MOST_WORDS or len(text_of(name)) > MAX_NAME
    return not (is_long or has(name, "dice") or lists.is_sentence(name))


def starts_score(cursor: Cursor) -> bool:
    """`Épée 13 Arc 9` is two scores, while `Épée à 2 mains 13` and `Baratin 12 sauf contre Aude 9` are not."""
    token = cursor.peek()
    # In `12 po 4 pa`, each coin is a unit.
    if token.kind != "word" or words.COINS.issuperset((token.key, cursor.peek(2).key)):
        return False
    before = cursor.peek(back := -2 if cursor.peek(-1).key in _MEASURES else -1)
    if not (before.kind in ("number", "dice") or has(before.inner, "number", "dice")):
        return False
    ahead = Cursor(cursor.tokens[cursor.at : cursor.at + MOST_TOKENS])
    name = take_name(ahead)
    return (
        cursor.at + back > 0
        and bool(ahead.rest())
        and SEPARATORS.isdisjoint(each.key for each in name)
        and not _is_in_name(Cursor(cursor.tokens, cursor.at + back))
        and (token.text[0].isupper() or headers.is_known(text_of(trimmed(name, LINKS))))
    )


def total_doubt(score: Score, values: Mapping[Path, int]) -> list[Message]:
    """A specialisation that is above its parent, among these `values`, may be written as the total of the two."""
    path, number, parent = score.path, score.number, values.get(score.path[:-1])
    if not (number and parent) or number.signed or number.value <= parent:
        return []
    return [
        msg("“{name}” is read as adding to “{parent}”, not as their total.", name=path[-1], parent=path[-2])
    ]


def _is_scored(piece: Piece, depth: int) -> bool:
    """Whether it is a specialisation, with its name first: `(18 la nuit)` and `(dégâts 3)` are remarks."""
    score, first = piece.value, piece.tokens[0]
    if not isinstance(score, Score) or not score.number or first.kind != "word" or first.is_small:
        return False
    column = headers.column_named(score.path[depth])
    # Any score but the threshold of `PV 9 (SE 3)` may hold only at times.
    is_name = (
        column == headers.UNKNOWN or column.kind in ("counter", "action")
        if depth
        else column == FAINT_THRESHOLD
    )
    return is_name and key_of(score.path[depth]) not in words.SCORE_REMARKS
