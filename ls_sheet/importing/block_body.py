"""The lines under a character's name, read section by section."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ls_sheet.importing import fields
from ls_sheet.importing.asides import without_secrets
from ls_sheet.importing.delimited import is_rule
from ls_sheet.importing.fields import Column, Kind
from ls_sheet.importing.headers import group_kind, is_field_score, meaning_of, named_column
from ls_sheet.importing.markup_lines import Line, is_kind_line
from ls_sheet.importing.phrases import BULLET, key_of, keys, tags_text
from ls_sheet.importing.stat_lines import Pair, is_score, labelled, pairs_in, without_bullet, without_icons
from ls_sheet.importing.tables import Title, attended
from ls_sheet.importing.vocabulary import SUBHEADINGS

_LISTS = (fields.SKILLS, fields.WEAPONS, fields.ITEMS, fields.STATES, fields.SAVED_ROLLS, fields.PROTECTION)
_TEXTS = (fields.NOTES, fields.EQUIPMENT, fields.SECRET)
_ARMOUR = keys("armure, armour, armor")
_DIFFICULTY = keys("tableau des difficultés, difficulty table")
_DERIVED = keys("dé en vigueur, die in force")
# `Pour le MJ` or `Ses secrets`, but not a character called `Agent secret`.
_SECRETS = re.compile(r"\b(?:MJ|GM|DM|secrets|secrètes)\b|^secret\b", re.IGNORECASE)
_WORD = re.compile(r"\d+|[^\W\d_]+")
# These join scores or head them, and say nothing more.
_FILLERS = SUBHEADINGS | keys("et, and, de, en, d, primaires, principales, secondaires, dérivées, dérivés")
_SENTENCE_ENDS = (".", "!", "?", "»", "…", '"')
_SCORED_END = re.compile(r"[\d)%]\.$")
_FACT = re.compile(r"(.+?)\s([+−-]?\d+(?:/\d+)?(?: \([^()]+\))?|oui|yes)")


class Stated(NamedTuple):
    title: Title
    text: str


class _Section(NamedTuple):
    """Its lines all go to `column`, or else are scores of the kind `group`, or else speak for themselves."""

    heading: str = ""
    column: Column | None = None
    group: Kind | None = None


def is_section(text: str) -> bool:
    return _section(text) is not None


def _section(text: str) -> _Section | None:
    heading = text.strip(" \t:=-–—*#")
    if len(heading) > 40 or any(map(str.isdigit, heading)) or ":" in heading:
        return None
    meaning, key = meaning_of(heading), key_of(heading)
    if key in _ARMOUR:
        return _Section(heading, fields.PROTECTION)
    if meaning and meaning.column in (*_LISTS, *_TEXTS):
        return _Section(heading, meaning.column)
    if group := group_kind(heading):
        return _Section(heading, group=group)
    if len(heading.split()) <= 4 and _SECRETS.search(heading):
        return _Section(heading, fields.SECRET)
    return _Section(heading) if key in SUBHEADINGS or (meaning and meaning.column == fields.NOTE) else None


def read_body(lines: Sequence[Line], waiting: Callable[[], None], *, posted: bool) -> list[Stated]:
    """Neighbouring lines of one list or one text come as one cell."""
    found = _posted(lines) if posted else _written(lines)
    joined = []
    for (_, column), run in groupby(
        attended(found, waiting), lambda each: (each.title.text, each.title.column)
    ):
        cells = list(run)
        if column in (*_LISTS, *_TEXTS):
            cells = [Stated(cells[0].title, "\n".join(each.text for each in cells).strip("\n"))]
        joined += [each for each in cells if each.text.strip()]
    return joined


def _stated(line: Line, pair: Pair, group: Kind | None = None) -> Stated:
    return Stated(Title(pair.label, line.number, None if pair.column else group, pair.column), pair.value)


def _written(lines: Sequence[Line]) -> Iterator[Stated]:
    section, above = _Section(), ""
    parents: list[tuple[int, str]] = []
    for line in lines:
        text = line.text.strip()
        if line.is_aside:
            yield from (_stated(line, pair) for pair in pairs_in(text))
            continue
        if not text or line.is_underline or is_rule(text):
            # A list ends at a blank line, where a text under a heading runs on.
            if above and (section.column not in _TEXTS or not section.heading):
                section = _Section()
            continue
        if opened := _section(without_bullet(text) if text.endswith(":") else text):
            section, above = opened, ""
            if not (opened.column or opened.group):
                yield _stated(line, Pair("", text, fields.NOTES))
            continue
        public, secrets, runs_on = without_secrets(line.text)
        pairs = pairs_in(public.strip())
        if section.column == fields.SECRET and _is_still_secret(section, text, pairs):
            yield _stated(line, Pair(section.heading, line.text, fields.SECRET))
            above = text
            continue
        if section.column and not line.level and _belongs(section, public, pairs, above):
            yield _stated(line, Pair(section.heading, public, section.column))
        else:
            if _leaves_out(public, pairs):
                taken = (pair for pair in pairs if pair.column != fields.NOTES)
                pairs = [Pair("", public.strip(), fields.UNREAD), *taken]
            yield from (_stated(line, pair, section.group) for pair in _nested(line, pairs, parents))
            section = _Section(group=section.group)
        yield from (_stated(line, Pair(label, secret, fields.SECRET)) for label, secret in secrets)
        last = meaning_of(pairs[-1].label) if pairs else None
        if runs_on or (pairs and fields.SECRET in (pairs[-1].column, last and last.column)):
            section = _Section(column=fields.SECRET)
        above = text


def _leaves_out(text: str, pairs: Sequence[Pair]) -> bool:
    """Whether a line of scores has more to it, as `Forme de loup : FOR 18` and `PV 20 dont 6 perdus` have."""
    if any(map(is_score, pairs)) and any(
        pair.column == fields.NOTES and any(map(str.isdigit, pair.value)) for pair in pairs
    ):
        return True
    left = set(_WORD.findall(without_icons(without_bullet(text))))
    left.difference_update(*(_WORD.findall(f"{pair.label} {pair.value}") for pair in pairs))
    return any(key_of(word) not in _FILLERS and not is_field_score(word) for word in left)


def _nested(line: Line, pairs: Sequence[Pair], parents: list[tuple[int, str]]) -> Sequence[Pair]:
    """A skill that is indented under another is its specialisation. `parents` are those still open."""
    indent = len(line.text) - len(line.text.lstrip())
    while parents and parents[-1][0] >= indent:
        parents.pop()
    are_skills = all(not pair.column and not meaning_of(pair.label) for pair in pairs)
    if are_skills and parents:
        pairs = [pair._replace(label=f"{parents[-1][1]}/{pair.label}") for pair in pairs]
    if are_skills and len(pairs) == 1:
        parents.append((indent, pairs[0].label))
    return pairs


def _is_still_secret(section: _Section, text: str, pairs: Sequence[Pair]) -> bool:
    """Only a heading ends what a heading opened. After `Secret : …`, the paragraph's sentences go on with it."""
    return bool(section.heading) or not (labelled(without_bullet(text)) or any(map(is_score, pairs)))


def _belongs(section: _Section, text: str, pairs: Sequence[Pair], above: str) -> bool:
    """A line leaves its section by naming a field, and a list by not looking like the line `above`."""
    if section.column == fields.SECRET:
        return False
    pair = labelled(without_bullet(text))
    if pair and (pair.column or (meaning := meaning_of(pair.label)) is None or meaning.column != fields.NOTE):
        return False
    if section.column in _LISTS and (BULLET.match(text.strip()) or (above and text[:1].isspace())):
        return True
    if section.column in _LISTS and above and _is_unlike(text, above):
        return False
    if section.column == fields.SKILLS:
        first = meaning_of(pairs[0].label) if pairs else None
        is_field = first and first.column.kind == "field" and first.column != fields.ATHLETICS
        return not is_field and (any(map(str.isdigit, text)) or not text.endswith("."))
    return not (pairs and is_score(pairs[0]) and is_field_score(pairs[0].label))


def _is_unlike(text: str, above: str) -> bool:
    """A sentence under a list's entries, or `Signe particulier : borgne`."""
    if text.endswith(_SENTENCE_ENDS) and not above.endswith((*_SENTENCE_ENDS, ",", ";")):
        return not _SCORED_END.search(text[-20:])
    return ":" in text and not any(map(str.isdigit, text))


def _posted(lines: Sequence[Line]) -> Iterator[Stated]:
    """One of our own posts, where a name may hold anything and the notes may look like scores."""
    section, is_first = _Section(), True
    for at, line in enumerate(lines):
        text = line.text.strip()
        is_heading = line.level or not lines[at - 1].text or not any(each.level for each in lines[:20])
        opened = _section(text) if is_heading and section.column != fields.NOTES else None
        if opened and (section.column != fields.EQUIPMENT or opened.column == fields.NOTES):
            section = opened._replace(column=None, group="armour") if key_of(text) in _ARMOUR else opened
        elif line.is_underline and (at == 0 or lines[at - 1].text.strip() == section.heading):
            continue
        elif section.column:
            yield _stated(line, Pair(section.heading, line.text, section.column))
        elif text and is_first and is_kind_line(text):
            kind, *tags = text.split(" · ")
            yield _stated(line, Pair("", kind, fields.KIND))
            yield _stated(line, Pair("", tags_text(tags), fields.TAGS))
            is_first = False
        elif text and key_of(text.partition(":")[0]) not in _DERIVED:
            yield from (_stated(line, pair, section.group) for pair in _facts(text, section))


def _facts(text: str, section: _Section) -> Iterator[Pair]:
    if section.group == "identity" and ": " in text:
        label, _, value = without_bullet(text).partition(": ")
        yield Pair(label.strip(), value, named_column("identity", label))
        return
    facts = [match for part in text.split(" · ") if len(part) < 300 and (match := _FACT.fullmatch(part))]
    if len(facts) <= text.count(" · ") or (
        not section.group and not all(meaning_of(fact[1]) for fact in facts)
    ):
        yield from pairs_in(text)
        return
    for label, value in (fact.groups() for fact in facts):
        meaning = meaning_of(label)
        if meaning and meaning.column in fields.VALUES and key_of(section.heading) in _DIFFICULTY:
            yield Pair(label, value.split()[0], meaning.column)
        elif meaning and (not section.group or (meaning.exact and _is_beside(meaning.column, section.group))):
            yield Pair(label, value, meaning.column)
        else:
            yield Pair(label, value, named_column(section.group or "skill", label))


def _is_beside(column: Column, group: Kind) -> bool:
    """The fields that a post lists among the action skills, or with the armour classes."""
    return column in (fields.ATHLETICS, fields.WATER) if group == "action" else column.path[:1] == (group,)
