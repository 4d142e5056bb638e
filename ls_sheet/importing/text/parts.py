"""The lines of a text read section by section, and cut at each line that may be a character's name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Literal

from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import LINKS, SEPARATORS, Line, ends_value, unwrapped
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Gear, Piece, Score
from ls_sheet.importing.grammar.secrets import sort_secrets
from ls_sheet.importing.grammar.tokens import Tokens, grouped, has, text_of, trimmed
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import is_known, is_usual_skill, meaning_of, says_only_secret
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text.headings import (
    APART,
    DECORATION,
    MOST_WORDS,
    awaits_text,
    heading_column,
    is_inline_name,
    is_name,
    is_prose,
)
from ls_sheet.importing.text.rows import with_tables_unfolded
from ls_sheet.importing.text.statements import (
    GEAR_LISTS,
    TEXTS,
    StatementReader,
    is_core,
    is_score_list,
    label_of,
    labelled,
    prose,
    starts_with_core,
)
from ls_sheet.messages import msg
from ls_sheet.text import shorten
from ls_sheet.wording.language import tr

Form = Literal["line", "label", "inline"]


@dataclass
class Part:
    """A name, and the pieces up to the next one. It may turn out to be a title or a section.

    `form` is how the name is given: alone on a `line`, after a `label`, or `inline` before its scores.
    `otherwise` is what its line says if it is no name. `sections` has the `style` of each heading within.
    """

    name: str = ""
    tokens: Tokens = ()
    form: Form = "line"
    level: int = 0
    opens: bool = True
    otherwise: list[Piece] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    style: str = "plain"
    sections: set[str] = field(default_factory=set)
    # The scores that a character has once, and whether it has any score or weapon at all.
    core: set[Column] = field(default_factory=set)
    is_scored: bool = False
    # How many of the pieces stand on the name's own line.
    line_pieces: int = 0

    def add(self, pieces: Sequence[Piece]) -> None:
        self.pieces += pieces
        for tokens, value, _ in pieces:
            if isinstance(value, Score) and value.number:
                meaning, self.is_scored = meaning_of(value.path[0]), True
                self.core |= {meaning.column} if meaning and is_core(meaning.column) else set()
            elif isinstance(value, Gear) and "damage" in value.details:
                self.is_scored = True
            elif value is None and (column := starts_with_core(tokens)):
                self.core.add(column)


def read_parts(lines: Sequence[Line], waiting: Callable[[], None]) -> list[Part]:
    """The first part has no name: it holds what comes before any."""
    return _PartReader(unwrapped(list(with_tables_unfolded(lines)), awaits_text)).read(waiting)


class _PartReader:
    """Goes down the lines, and knows the section that it is in."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._sorted = [sort_secrets(line.tokens) for line in lines]
        self._lines = [
            line._replace(tokens=grouped(each.public)) for line, each in zip(lines, self._sorted, strict=True)
        ]
        self._parts = [Part()]
        self._open(None)

    def _open(self, column: Column | None, heading: Line | None = None) -> None:
        self._section, self._heading, self._is_empty = column, heading, True
        self._statements = StatementReader(column if is_score_list(column) else None)

    def read(self, waiting: Callable[[], None]) -> list[Part]:
        opens = True
        for at, line in enumerate(attended(self._lines, waiting)):
            _, secrets, runs_on = self._sorted[at]
            if line.tokens:
                # A list ends at a blank line, where a text under a heading runs on.
                is_text = self._heading and self._section in (fields.NOTES, fields.SECRET, APART)
                if opens and not (self._is_empty or is_text or (line.bullet and self._heading)):
                    self._open(None)
                self._read_line(at, line, opens or bool(line.level))
            self._parts[-1].add([Piece(line.bullet, NOTHING), *secrets, *_asides(line.asides)])
            if runs_on and self._section != fields.SECRET:
                self._open(fields.SECRET)
                self._is_empty = False
            opens = not (line.tokens or line.bullet or line.asides or secrets) or (opens and not line.tokens)
        return self._parts

    def _read_line(self, at: int, line: Line, opens: bool) -> None:
        column = heading_column(line.tokens)
        if self._is_under_secrets(at, line, opens):
            self._parts[-1].add(self._in_section(line))
        elif column and not self._is_entry(line, column, opens):
            self._open(column if column != fields.NOTE else None, line)
            self._parts[-1].sections.add(_style(line))
            self._parts[-1].add([self._heading_piece(at, column)])
        elif part := self._named(at, line, opens):
            self._parts.append(part)
        else:
            self._parts[-1].add(self._in_section(line))

    def _heading_piece(self, at: int, column: Column) -> Piece:
        """One that only announces a list or scores says nothing. Any other is kept with its text."""
        tokens = self._lines[at].tokens
        text = text_of(trimmed(tokens, DECORATION))
        if column == fields.SECRET and not says_only_secret(text):
            doubt = msg("All that stands under “{name}” is read as a secret.", name=shorten(text))
            return Piece(tokens, Fact(column, text), doubt)
        # Above the first scores, it may have been meant as a name, such as `Son Altesse`.
        is_spent = self._scores_follow(at, 1) and len(self._parts) > 1
        is_kept = column == APART or (column == fields.NOTE and not is_spent)
        return Piece(tokens, Fact(fields.NOTES, text) if is_kept else NOTHING)

    def _is_under_secrets(self, at: int, line: Line, opens: bool) -> bool:
        """Only a heading as prominent, or a new paragraph of scores, ends a section of secrets."""
        level = self._heading.level if self._heading and self._section == fields.SECRET else 0
        return (
            0 < level < line.level if line.level else bool(level) and not (opens and self._scores_follow(at))
        )

    def _is_entry(self, line: Line, column: Column, opens: bool) -> bool:
        """In a list, `Sac` or `Notes de voyage` is an entry, though it could head a section."""
        if (
            line.level
            or line.tokens[-1].key == ":"
            or self._section not in (*GEAR_LISTS, *TEXTS, fields.SKILLS)
        ):
            return False
        return bool(line.bullet) or (
            not opens and (column in (fields.NOTE, APART) or column == self._section)
        )

    def _in_section(self, line: Line) -> list[Piece]:
        tokens, self._is_empty = line.tokens, False
        if self._section and self._ends_section(line):
            self._open(None)
        section = self._section
        if section == APART:
            return [Piece(tokens)]
        if section in (fields.NOTES, fields.SECRET):
            is_read = section == fields.SECRET or prose(tokens).value
            return [Piece(tokens, Fact(section, text_of((*line.bullet, *tokens))) if is_read else None)]
        if section in TEXTS:
            return [Piece(tokens, Fact(section, text_of(tokens)))]
        if section in GEAR_LISTS and label_of(tokens) not in (fields.DAMAGE, fields.SCORE):
            return GearReader(section).lines([line])
        pieces, found = self._statements.line(line), Part()
        found.add(pieces)
        # Under `Son cheval`, a second Force shows that none of these scores is the character's.
        if self._heading and section is None and found.core & self._parts[-1].core:
            self._section = APART
            return [Piece(tokens)]
        return pieces

    def _ends_section(self, line: Line) -> bool:
        """A line leaves its section by naming a field, and a list by being a sentence."""
        section, label = self._section, label_of(line.tokens)
        is_stated = starts_with_core(line.tokens) or label not in (
            None,
            fields.NOTE,
            fields.DAMAGE,
            fields.SCORE,
        )
        if section in (fields.SECRET, APART):
            # After `Secret : …`, the sentences of the paragraph go on with it.
            is_score = is_known(line.tokens[0].text) and has(line.tokens[1:3], "number")
            return not self._heading and bool(is_stated or label or is_score)
        if section != fields.NOTES and not line.bullet and is_prose(line.tokens) and not label:
            return True
        if is_score_list(section):
            is_other = label in (*GEAR_LISTS, *TEXTS) or (
                label and label.kind == "counter" and not line.depth
            )
            return section == fields.SKILLS and bool(starts_with_core(line.tokens) or is_other)
        return bool(is_stated) or (label == fields.NOTE and not line.bullet and section != fields.NOTES)

    def _scores_follow(self, at: int, within: int = 3) -> bool:
        below = [line.tokens for line in self._lines[at + 1 : at + 2 + within] if line.tokens][:within]
        return any(starts_with_core(each) or label_of(each) == fields.STAT_LINE for each in below)

    def _named(self, at: int, line: Line, opens: bool) -> Part | None:
        """The part that starts at this line, if it may give a name."""
        column, start = labelled(line.tokens) or (None, 0)
        if column in (fields.NAME, fields.FIRST_NAME) and (name := line.tokens[start:]):
            # Within a block, `Ennemi : le duc` names someone else.
            if key_of(text_of(line.tokens[:start])) in words.OWN_NAME or (opens and self._scores_follow(at)):
                return self._with_scores(line, start, "label", opens) or self._part(
                    line, name, "label", opens
                )
            return None
        is_listed = self._section in (*GEAR_LISTS, fields.EQUIPMENT) and (line.bullet or not opens)
        if column is None and not is_listed and (inline := self._with_scores(line, 0, "inline", opens)):
            return inline
        name = trimmed(line.tokens, DECORATION)
        is_named = (
            is_name(name) and not starts_with_core(name) and (line.level or self._stands_out(at, name, opens))
        )
        return self._part(line, name, "line", opens) if is_named else None

    def _stands_out(self, at: int, name: Tokens, opens: bool) -> bool:
        """With no markup, a name shows by opening a paragraph, or by standing just above scores."""
        follows = self._scores_follow(at, 1)
        if name[0].text[0].islower() and not (opens and follows):
            return False
        if self._section and not self._scores_follow(at, 3 if opens else 1):
            return False
        if has(name, "number", "dice"):
            # `Garde 2` reads like a skill.
            label = trimmed(list(takewhile(lambda each: not ends_value(each), name)), LINKS)
            is_first = len(self._parts) == 1 and not self._parts[0].is_scored
            return opens and (follows or is_first) and not is_known(text_of(label)) and not has(name, "dice")
        is_label = self._lines[at].tokens[-1].key == ":" or is_usual_skill(text_of(name))
        return follows or (opens and not is_label)

    def _part(self, line: Line, name: Tokens, form: Form, opens: bool) -> Part:
        otherwise = [prose(line.tokens)] if opens or form != "line" else self._in_section(line)
        self._open(None)
        return Part(text_of(name), line.tokens, form, line.level, opens, otherwise, style=_style(line))

    def _with_scores(self, line: Line, start: int, form: Form, opens: bool) -> Part | None:
        """`Gobelin : FOR 8, PV 7`, all on one line."""
        tokens = line.tokens
        for at in range(start + 1, min(len(tokens), start + 2 * MOST_WORDS)):
            rest = [*tokens[at].inner, *tokens[at + 1 :]] if tokens[at].inner else tokens[at:]
            if starts_with_core(rest) or (
                form == "label" and tokens[at - 1].kind == "mark" and label_of(rest)
            ):
                break
        else:
            return None
        name = trimmed(tokens[start:at], DECORATION | SEPARATORS | {"."})
        if not name or (form == "inline" and (starts_with_core(tokens) or not is_inline_name(name))):
            return None
        part = self._part(line, name, form, opens)
        part.add(self._statements.line(Line(rest)))
        part.tokens, part.otherwise, part.line_pieces = tokens[:at], [Piece(tokens)], len(part.pieces)
        return part


def _style(heading: Line) -> str:
    """What sets a heading apart. Those of one sheet's sections look alike."""
    if heading.level:
        return str(heading.level)
    return (
        "numbered"
        if has(heading.bullet, "number")
        else "capitals"
        if text_of(heading.tokens).isupper()
        else "plain"
    )


def _asides(tokens: Tokens) -> list[Piece]:
    """What markup hides is for the MJ. In `PV : ~~14~~ 9`, the old number goes to the notes."""
    runs = [(kind, list(run)) for kind, run in groupby(tokens, lambda each: each.kind)]
    return [
        Piece(run, Fact(fields.SECRET, text_of(run)))
        if kind == "hidden"
        else Piece(run, Fact(fields.NOTES, tr("struck out: {text}", text=text_of(run))))
        for kind, run in runs
    ]
