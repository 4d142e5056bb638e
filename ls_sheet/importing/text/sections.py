"""The list or the text that a line of a stat block stands in, and where that ends."""

from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import Line, ends_value, is_sentence
from ls_sheet.importing.grammar.pieces import Fact, Piece
from ls_sheet.importing.grammar.tokens import Tokens, has, text_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import NOTE, NOTES, SECRET, Column
from ls_sheet.importing.lexicon.headers import is_known
from ls_sheet.importing.lexicon.heading_words import SECTIONS
from ls_sheet.importing.text.headings import DECORATION, SAVES
from ls_sheet.importing.text.statements import (
    GEAR_LISTS,
    TEXTS,
    StatementReader,
    is_score_list,
    label_of,
    prose,
    starts_with_core,
)

_DETAILS = (fields.DAMAGE, fields.SCORE)


class Section:
    """The reader of the lines under a `heading`, which announced `column`. With none, lines speak for themselves."""

    def __init__(self, column: Column | None = None, heading: Line | None = None) -> None:
        self.column, self.heading, self._is_empty = column, heading, heading is not None
        self._statements = StatementReader(column if is_score_list(column) else None)

    def read(self, line: Line) -> list[Piece]:
        tokens, column, self._is_empty = line.tokens, self.column, False
        if column == SAVES or (column == NOTES and not prose(tokens).value):
            return [Piece(tokens)]
        if column in TEXTS:
            shown = (*line.bullet, *tokens) if column in (NOTES, SECRET) else tokens
            return [Piece(tokens, Fact(column, text_of(shown)))]
        if column in GEAR_LISTS and label_of(tokens) not in _DETAILS:
            return GearReader(column).lines([line])
        return self._statements.line(line)

    def outlasts_gap(self, line: Line) -> bool:
        """A list ends at a blank line, where a text under a heading runs on."""
        return bool(self.heading and (self._is_empty or line.bullet or self.column in (NOTES, SECRET)))

    def is_left_by(self, line: Line) -> bool:
        """A line leaves its section by naming a field, and a list by being a sentence."""
        if not (column := self.column):
            return False
        label, is_core = label_of(line.tokens), bool(starts_with_core(line.tokens))
        if column in (SECRET, SAVES):
            # After `Secret : …`, the sentences of the paragraph go on with it.
            is_score = is_known(line.tokens[0].text) and has(line.tokens[1:3], "number")
            return not self.heading and bool(is_core or label or is_score)
        if column != NOTES and not line.bullet and (label == NOTE if label else _is_prose(line.tokens)):
            return not (label and is_score_list(column))
        if is_score_list(column):
            is_other = label in (*GEAR_LISTS, *TEXTS) or (
                label and label.kind == "counter" and not line.depth
            )
            return column == fields.SKILLS and bool(is_core or is_other)
        return is_core or label not in (None, NOTE, *_DETAILS)

    def holds(self, line: Line, announced: Column, opens: bool) -> bool:
        """In a list, `Sac` or `Notes de voyage` is an entry, though it could head a section."""
        is_marked = line.level or line.tokens[-1].key in DECORATION
        if is_marked or self.column not in (*GEAR_LISTS, *TEXTS, fields.SKILLS):
            return False
        if (self.column, announced) == (SECRET, NOTE) and SECTIONS.isdisjoint(
            each.key for each in line.tokens
        ):
            return True
        is_bulleted = bool(line.bullet) and not (opens and has(line.bullet, "number"))
        return is_bulleted or (not opens and announced in (NOTE, SAVES, self.column))


def _is_prose(tokens: Tokens) -> bool:
    """A sentence under a list's entries, or `Signe particulier : borgne`."""
    keys = [each.key for each in tokens]
    if len(keys) > 1 and keys[-1] in (".", "…", "»") and not ends_value(tokens[-2]) and keys.count(",") < 2:
        return not has(tokens, "dice")
    return is_sentence(tokens) or (":" in keys and not has(tokens, "number", "dice"))
