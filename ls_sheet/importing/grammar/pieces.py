"""What the grammar gives: the pieces of a text, each with what it says or with nothing."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ls_sheet.importing.grammar.numbers import Number
from ls_sheet.importing.grammar.tokens import Tokens, text_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.messages import Message, msg
from ls_sheet.rules.sheet.character import Craft
from ls_sheet.text import shorten

Path = tuple[str, ...]
Role = Literal["read", "prose", "secret", "unread"]


class Score(NamedTuple):
    """A name and its number, if it has one. `listed_in` is the list that it stands in."""

    path: Path
    number: Number | None
    listed_in: Column | None = None
    craft: Craft | None = None


class Gear(NamedTuple):
    """An item. `details` are the fields of `Item` that were written, and `remarks` say what has no field.

    `score` is the one that it attacks with, and `shots` counts the ammunition that comes with it.
    """

    name: str
    details: Mapping[str, Any]
    remarks: tuple[str, ...] = ()
    score: Number | None = None
    shots: int | None = None
    listed_in: Column = fields.ITEMS
    # It is named for what it holds, and may be on the sheet already.
    is_holder: bool = False


class Fact(NamedTuple):
    """A text for a field, as a table's cell would hold it."""

    column: Column
    text: str = ""
    label: str = ""


# What a heading or a label says by itself.
NOTHING = Fact(fields.IGNORED)


class Piece(NamedTuple):
    """Tokens that are read as a whole. They are unread if `value` is None, and `doubt` may then say why."""

    tokens: Tokens
    value: Score | Gear | Fact | None = None
    doubt: Message | None = None

    @property
    def text(self) -> str:
        return text_of(self.tokens)


class Span(NamedTuple):
    """A stretch of the source text, and what became of it."""

    start: int
    end: int
    role: Role


def spans_of(pieces: Iterable[Piece]) -> Iterator[Span]:
    """A piece may have several: a table's header and its cell make one, though they stand apart."""
    roles: dict[Column, Role] = {fields.NOTES: "prose", fields.SECRET: "secret"}
    for tokens, value, _ in pieces:
        role: Role = roles.get(value.column, "read") if isinstance(value, Fact) else "read"
        spans: list[Span] = []
        for token in tokens:
            if spans and token.start == spans[-1].end + len(token.gap):
                spans[-1] = spans[-1]._replace(end=token.end)
            elif token.end:
                spans.append(Span(token.start, token.end, role if value else "unread"))
        yield from spans


def not_understood(text: str) -> Message:
    return msg("“{text}” was not understood.", text=shorten(text, 60))


def dash_or_minus(text: str) -> Message:
    return msg(
        "In “{text}”, the dash may be a minus. Write + or - just before the number.", text=shorten(text)
    )


def in_the_notes(problem: Message) -> Message:
    return msg("{problem} It goes to the notes.", problem=problem)
