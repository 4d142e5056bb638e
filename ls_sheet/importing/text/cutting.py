"""The lines of a text, cut into parts at every heading and at every line that may be a name."""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile

from ls_sheet.importing.grammar.lists import LINKS, SEPARATORS, Line, colon_in, ends_value, unwrapped
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Piece
from ls_sheet.importing.grammar.secrets import sort_secrets
from ls_sheet.importing.grammar.tokens import Tokens, grouped, has, text_of, trimmed
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import is_known, is_usual_skill, meaning_of, says_only_secret
from ls_sheet.importing.lexicon.heading_words import OWN_NAME, SECTIONS
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import SCORE_FAMILIES
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text import headings
from ls_sheet.importing.text.headings import APART, DECORATION, PERSON, announced, is_name, is_section
from ls_sheet.importing.text.parts import Form, Part
from ls_sheet.importing.text.rows import with_tables_unfolded
from ls_sheet.importing.text.sections import Section
from ls_sheet.importing.text.statements import (
    GEAR_LISTS,
    column_of,
    is_list,
    label_of,
    labelled,
    prose,
    starts_with_core,
)
from ls_sheet.messages import msg
from ls_sheet.text import shorten
from ls_sheet.wording.language import tr


def read_parts(lines: Sequence[Line], waiting: Callable[[], None]) -> list[Part]:
    """The first part has no heading: it holds what comes before any."""
    padded = [Line(()), *with_tables_unfolded(lines), Line(())]
    # A page may be copied with a blank line between a label and its number.
    kept = [
        line
        for above, line, below in zip(padded, padded[1:], padded[2:], strict=False)
        if any(line) or not (has(below.tokens[:1], "number") and above.tokens and _awaits_text(above.tokens))
    ]
    return _PartReader(unwrapped(kept, _awaits_text)).read(waiting)


class _PartReader:
    """Goes down the lines. One `opens` a paragraph if it follows a blank line, or is marked up as a heading."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._sorted = [sort_secrets(line.tokens) for line in lines]
        self._lines = [
            line._replace(tokens=grouped(each.public)) for line, each in zip(lines, self._sorted, strict=True)
        ]
        self._is_scores = [
            bool(starts_with_core(each.tokens) or label_of(each.tokens) == fields.STAT_LINE)
            for each in self._lines
        ]
        self._parts, self._section = [Part()], Section()

    def read(self, waiting: Callable[[], None]) -> list[Part]:
        opens = True
        for at, line in enumerate(attended(self._lines, waiting)):
            _, secrets, runs_on = self._sorted[at]
            if line.tokens:
                if opens and not self._section.outlasts_gap(line):
                    self._section = Section()
                self._read_line(at, line, opens or bool(line.level))
            if is_marked := bool(line.bullet or secrets or line.asides):
                self._parts[-1].add((), [Piece(line.bullet, NOTHING), *secrets, *_asides(line.asides)])
            if runs_on and self._section.column != fields.SECRET:
                self._section = Section(fields.SECRET)
            opens = not line.tokens and (opens or not is_marked)
        return self._parts

    def _read_line(self, at: int, line: Line, opens: bool) -> None:
        is_stated = self._is_scores[at] and line.tokens[-1].key != ":"
        if not (is_stated or self._is_secret(at, line, opens)) and (part := self._headed(at, opens)):
            self._parts.append(part)
            return
        pieces, found = self._in_section(line), Part()
        # Scores that start over have lost their heading, or have one that does not look like a name.
        if self._is_scores[at] and self._parts[-1].core:
            found.add((), pieces)
            is_first = not self._is_scores[at - 1] and not all(
                each.tokens for each in self._lines[at - 2 : at]
            )
            if len(found.core & self._parts[-1].core) >= (1 if is_first else 2):
                self._parts.append(Part(says=APART))
        self._parts[-1].add(line.tokens, pieces)

    def _in_section(self, line: Line) -> list[Piece]:
        if self._section.is_left_by(line):
            self._section = Section()
        return self._section.read(line)

    def _is_secret(self, at: int, line: Line, opens: bool) -> bool:
        """Only a heading as prominent, or a new paragraph of scores, ends a section of secrets."""
        heading = self._section.heading
        level = heading.level if heading and self._section.column == fields.SECRET else 0
        return 0 < level < line.level if line.level else level > 0 and not (opens and self._scores_follow(at))

    def _scores_follow(self, at: int, within: int = 3) -> bool:
        below = zip(
            self._lines[at + 1 : at + 2 + within], self._is_scores[at + 1 : at + 2 + within], strict=True
        )
        return any([is_scores for line, is_scores in below if line.tokens][:within])

    def _headed(self, at: int, opens: bool) -> Part | None:
        """The part that starts at this line, if it is a heading or may give a name."""
        line = self._lines[at]
        column, start = labelled(line.tokens) or (None, 0)
        if column in (fields.NAME, fields.FIRST_NAME) and (name := trimmed(line.tokens[start:], DECORATION)):
            # Within a block, `Ennemi : le duc` names someone else.
            if key_of(text_of(line.tokens[:start])) in OWN_NAME or (opens and self._scores_follow(at)):
                return self._start(line, opens, "label", *(_before_scores(name, True) or (name, ())))
            return None
        is_listed = self._section.column in (*GEAR_LISTS, fields.EQUIPMENT) and (line.bullet or not opens)
        if column is None and not is_listed and (inline := self._inline(at)):
            return self._start(line, opens, "inline", *inline)
        name, says = trimmed(line.tokens, DECORATION), announced(line.tokens)
        if says and is_section(says):
            return None if self._section.holds(line, says, opens) else self._start_section(at, line, says)
        if is_name(name) and not starts_with_core(name) and (line.level or self._stands_out(at, name, opens)):
            return self._start(line, opens, "line", name)
        return None

    def _inline(self, at: int) -> tuple[Tokens, Tokens] | None:
        """`Gobelin : FOR 8, PV 7`. A single score, as in `Résistance : Con 12`, needs more to go by."""
        if not (found := _named_scores(self._lines[at].tokens)):
            return None
        name, rest = found
        below = next((each.tokens for each in self._lines[at + 1 : at + 3] if each.tokens), ())
        is_listed = self._parts[-1].form == "inline" or len(self._parts) == 1 or _named_scores(below)
        is_marked = rest[0] not in self._lines[at].tokens[: len(name) + 1]
        count = sum(bool(starts_with_core(rest, each)) for each in range(len(rest)))
        return found if count > 1 or (is_marked and is_listed) or announced(name) == PERSON else None

    def _stands_out(self, at: int, name: Tokens, opens: bool) -> bool:
        """With no markup, a name shows by opening a paragraph, or by standing just above scores."""
        follows = self._scores_follow(at, 1)
        is_field = column_of(name) in fields.SWITCHES if opens else column_of(name)
        if is_field or (name[0].text[0].islower() and not (opens and follows)):
            return False
        if self._section.column and not self._scores_follow(at, 3 if opens else 1):
            return False
        if has(name, "number", "dice"):
            # `Garde 2` reads like a skill.
            label = trimmed(list(takewhile(lambda each: not ends_value(each), name)), LINKS)
            is_first = len(self._parts) == 1 and not self._parts[0].is_scored
            return opens and (follows or is_first) and not is_known(text_of(label)) and not has(name, "dice")
        is_label = self._lines[at].tokens[-1].key == ":" or is_usual_skill(text_of(name))
        below = self._lines[at + 1].tokens if at + 1 < len(self._lines) else ()
        is_above = is_usual_skill(below[0].text) if has(below, "number") else self._scores_follow(at, 2)
        return follows or ((opens or is_above) and not is_label)

    def _start(self, line: Line, opens: bool, form: Form, name: Tokens, rest: Tokens = ()) -> Part:
        """`rest` are the scores that follow the name on its line."""
        own = [each for each in line.tokens if not rest or each.end <= rest[0].start]
        says, style = None if form == "label" else announced(name), form if form == "inline" else _style(line)
        as_text = [prose(own)] if opens or form != "line" else self._in_section(line)
        part, self._section = (
            Part(text_of(name), own, form, says, line.level, style, opens, as_text),
            Section(),
        )
        if rest:
            part.add(rest, self._section.read(Line(rest)))
        return part

    def _start_section(self, at: int, line: Line, column: Column) -> Part:
        """A heading that only announces a list or scores says nothing. Any other is kept with its text."""
        text, own = text_of(trimmed(line.tokens, DECORATION)), Piece(line.tokens, NOTHING)
        is_spent = self._scores_follow(at, 1) and any(each.key in SECTIONS for each in line.tokens)
        if column == fields.SECRET and not says_only_secret(text):
            doubt = msg("All that stands under “{name}” is read as a secret.", name=shorten(text))
            own = Piece(line.tokens, Fact(column, text), doubt)
        elif column == headings.SAVES or (column == fields.NOTE and not (is_spent and len(self._parts) > 1)):
            own = Piece(line.tokens, Fact(fields.NOTES, text))
        self._section = Section(None if column == fields.NOTE else column, line)
        return Part(text, line.tokens, "line", column, line.level, _style(line), as_text=[own])


def _before_scores(tokens: Tokens, is_labelled: bool = False) -> tuple[Tokens, Tokens] | None:
    """A name, and the scores that follow it on its line. After `Nom :`, any label ends the name too."""
    for at in range(1, min(len(tokens), 2 * headings.MOST_WORDS)):
        rest = [*tokens[at].inner, *tokens[at + 1 :]] if tokens[at].inner else tokens[at:]
        is_apart = tokens[at - 1].key in SEPARATORS or tokens[at].gap not in ("", " ", "\xa0")
        if starts_with_core(rest) or (is_labelled and (label_of(rest) or (is_apart and colon_in(rest[:4])))):
            name = trimmed(tokens[:at], DECORATION | SEPARATORS | {"."})
            return (name, rest) if name else None
    return None


def _named_scores(tokens: Tokens) -> tuple[Tokens, Tokens] | None:
    """As `_before_scores`, where the name is neither `Épée 13`, nor `Bonus de`, nor `Principales`."""
    if not has(tokens, "number", "dice") or starts_with_core(tokens) or not (found := _before_scores(tokens)):
        return None
    name, says = found[0], announced(found[0])
    text = text_of(list(takewhile(lambda each: each.kind != "number" or each is name[0], name)))
    is_label = meaning_of(text) or (is_known(text) and has(name, "number")) or key_of(text) in SCORE_FAMILIES
    is_cut = name[0].text[0].islower() or name[-1].is_small or has(name, "dice")
    return found if is_name(name) and not (is_label or is_cut or says == APART or is_section(says)) else None


def _awaits_text(tokens: Tokens) -> bool:
    """`Race :`, with its text on the next line."""
    column = column_of(tokens[:-1]) if tokens[-1].key == ":" else None
    return column is not None and not is_list(column)


def _style(heading: Line) -> str:
    if has(heading.bullet, "number") or headings.unnumbered(heading.tokens) is not heading.tokens:
        return "numbered"
    return "capitals" if text_of(heading.tokens).isupper() else "plain"


def _asides(tokens: Tokens) -> list[Piece]:
    """What markup hides is for the MJ. In `PV : ~~14~~ 9`, the old number goes to the notes."""
    runs = [(kind, list(run)) for kind, run in groupby(tokens, lambda each: each.kind)]
    return [
        Piece(run, Fact(fields.SECRET, text_of(run)))
        if kind == "hidden"
        else Piece(run, Fact(fields.NOTES, tr("struck out: {text}", text=text_of(run))))
        for kind, run in runs
    ]
