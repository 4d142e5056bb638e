"""A heading with the lines under it, before anyone knows whether it is a character."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ls_sheet.importing.grammar.pieces import Fact, Gear, Piece, Score
from ls_sheet.importing.grammar.tokens import Tokens
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import column_named
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.text.markup import BOLD
from ls_sheet.importing.text.statements import is_core, starts_with_core

Form = Literal["line", "label", "inline"]
_TEXT = (fields.NOTES, fields.SECRET, fields.IGNORED)


@dataclass
class Part:
    """A heading, and the lines up to the next one. It may turn out to be a character, a section or a title.

    `form` is how the heading is given: alone on a `line`, after the `label` of a name, or `inline` before scores.
    `says` is what its words announce. Headings that look alike have one `level` and one `style`:
    `plain`, `capitals`, `numbered` or `inline`.
    """

    name: str = ""
    tokens: Tokens = ()
    form: Form = "line"
    says: Column | None = None
    level: int = 0
    style: str = "plain"
    opens_paragraph: bool = True
    # What the heading's line says if it is no name.
    as_text: list[Piece] = field(default_factory=list)
    # What the lines say, and what is left of that if nobody knows whose they are.
    pieces: list[Piece] = field(default_factory=list)
    unread: list[Piece] = field(default_factory=list)
    # The scores and facts that a character has once, then its skills, their lists and its weapons.
    core: set[Column] = field(default_factory=set)
    others: set[object] = field(default_factory=set)
    is_scored: bool = False

    @property
    def look(self) -> tuple[int, str]:
        return self.level, self.style

    @property
    def rank(self) -> int:
        """The lower, the more prominent its heading."""
        return self.level or BOLD + 1

    @property
    def is_someone(self) -> bool:
        """Even with no score, it is a character after `Nom :`, or with an age or a people."""
        return self.form == "label" or (
            bool(self.name) and any(each.kind == "identity" for each in self.core)
        )

    def count(self, other: "Part") -> None:
        self.core |= other.core
        self.others |= other.others
        self.is_scored |= other.is_scored

    def absorb(self, section: "Part", heading: list[Piece]) -> None:
        self.add((), heading)
        self.pieces += section.pieces
        self.count(section)

    def add(self, tokens: Tokens, pieces: Sequence[Piece]) -> None:
        """One line, and what it says."""
        self.pieces += pieces
        is_text = all(isinstance(each.value, Fact) and each.value.column in _TEXT for each in pieces)
        self.unread += pieces if is_text else [Piece(tokens)]
        for own, value, _ in pieces:
            if isinstance(value, Score) and value.number:
                column, self.is_scored = column_named(value.path[0]), True
                if not is_core(column):
                    self.others |= {key_of(value.path[0]), value.listed_in} - {None}
                elif column.kind != "characteristic" or not value.number.signed:
                    self.core.add(column)
            elif isinstance(value, Gear):
                self.is_scored |= "damage" in value.details
                self.others.add(key_of(value.name))
            elif isinstance(value, Fact) and value.column.kind == "identity":
                self.core.add(value.column)
            elif value is None and starts_with_core(own):
                self.core.update(filter(None, (starts_with_core(own, at) for at in range(len(own)))))
