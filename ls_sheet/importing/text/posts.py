"""The exact reader of our own posts, in any language and markup. It is the inverse of `sheet_post`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ls_sheet.importing.grammar.cells import kind_in
from ls_sheet.importing.grammar.numbers import Number
from ls_sheet.importing.grammar.own_lines import own_item
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Gear, Path, Piece, Score
from ls_sheet.importing.grammar.tokens import Token
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.headers import meaning_of, named_column
from ls_sheet.importing.lexicon.phrases import key_of, tags_text
from ls_sheet.importing.lexicon.vocabulary import CRAFTS
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text.blocks import Block
from ls_sheet.messages import msg
from ls_sheet.text import plain_signs
from ls_sheet.wording.language import in_every_language
from ls_sheet.wording.sheet import POST_SECTIONS, page_heading

# A title, a heading and the line under the title, by markup. A post copied from the screen has none.
_FORMS = {
    "markdown": re.compile(r"# (?P<title>.+)|## (?P<heading>.+)|\*(?P<italic>[^*].*)\*"),
    "bbcode": re.compile(
        r"\[b\]\[u\](?P<title>.+)\[/u\]\[/b\]|\[b\](?P<heading>.+)\[/b\]|\[i\](?P<italic>.+)\[/i\]"
    ),
}
_PART_NUMBER = re.compile(r"\(\d{1,4}/\d{1,4}\)")
_FACT = re.compile(r"(.+?)\s([+−-]?\d+(?:/\d+)?(?: \([^()]+\))?|oui|yes)")
_SKILL = re.compile(r"(.+?)(?: \((\w+)\))?\s?: ([+−-]?\d{1,4})(?:(?:/2)? = [−-]?\d+)?")
_LONGEST_LINE = 600
_BONUSES = " · Bendurance "
_TEXTS = {"equipment": fields.EQUIPMENT, "notes": fields.NOTES}
_LISTS = {"states": fields.STATES, "saved_rolls": fields.SAVED_ROLLS}
_KINDS: dict[str, fields.Kind] = {"counters": "counter", "characteristics": "characteristic"}
_KINDS |= {"action_skills": "action", "armour": "armour"}


class _Line(NamedTuple):
    """A line of a post. `token` covers it in the source, without its markup. `form` is a group of `_FORMS`."""

    token: Token
    form: str = ""


@cache
def _sections() -> dict[str, str]:
    # Posts of release 2.0.0 have the last heading.
    headings = (*POST_SECTIONS.items(), ("saved_rolls", msg("Saved rolls")))
    return {text: key for key, label in headings for text in in_every_language(label)}


@cache
def _page_headings() -> re.Pattern[str]:
    labels = (re.escape(each.partition(":")[0].strip()) for each in in_every_language(page_heading("")))
    return re.compile(rf"(?:{'|'.join(labels)})\s?: (.+)")


def find_posts(text: str, waiting: Callable[[], None]) -> list[Block]:
    """Each post runs to the next, or to the end. It must have a line that only we write."""
    if not any(each in text for each in (*_derived(), _BONUSES)):
        return []
    raw = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in raw), initial=0))
    found = [(at, markup) for at in attended(range(len(raw)), waiting) if (markup := _opens(raw, at))]
    blocks = []
    for (at, markup), (end, _) in zip(found, [*found[1:], (len(raw), "")], strict=False):
        lines = [_line(raw[each], starts[each], markup) for each in attended(range(at, end), waiting)]
        # In Markdown, any other title ends it.
        last = next((at for at, line in enumerate(lines) if at and line.form == "title"), len(lines))
        if any(_is_signature(line.token.text) for line in lines[:last]):
            above = [each for each in range(max(0, at - 1), at) if _PART_NUMBER.fullmatch(raw[each])]
            numbers = [Piece([_line(raw[each], starts[each], "").token], NOTHING) for each in above]
            blocks.append(Block([*numbers, *_pieces(lines[:last], markup)], is_ours=True))
    return blocks


def opens_with_post(text: str) -> bool:
    raw = text[:2000].lstrip().split("\n")
    return bool(_opens(raw, bool(_PART_NUMBER.fullmatch(raw[0])) * (len(raw) > 1)))


def _opens(raw: Sequence[str], at: int) -> str:
    """The markup of a post whose title is this line."""
    title = raw[at].strip()
    if not title.strip("=") or _PART_NUMBER.fullmatch(title):
        return ""
    markup = next((key for key in _FORMS if _line(title, 0, key).form == "title"), "text")
    below = [line for line in raw[at + 1 : at + 4] if line.strip("= ")]
    kind = _line(below[0], 0, markup).token.text.partition(" · ")[0] if below else ""
    is_apart = markup != "text" or not at or not raw[at - 1].strip() or _PART_NUMBER.fullmatch(raw[at - 1])
    return markup if is_apart and len(kind) < 12 and kind[:1].isupper() and kind_in(kind) else ""


def _line(raw: str, start: int, markup: str) -> _Line:
    text = raw.rstrip()
    match = _FORMS[markup].fullmatch(text) if markup in _FORMS else None
    form = match.lastgroup or "" if match else ""
    text = match[form] if match else text
    text = (re.sub(r"\\(.)", r"\1", text) if markup == "markdown" else text).replace("\u200b", "")
    words = text.lstrip(" \xa0")
    return _Line(Token("word", words, "", start, start + len(raw), " " * (len(text) - len(words))), form)


def _is_signature(text: str) -> bool:
    """Every post has the difficulty table's die, or the five bonuses on one line."""
    return _is_derived(text) or (text.startswith("Bvit ") and _BONUSES in text)


def _is_derived(text: str) -> bool:
    return text.partition(":")[0].strip() in _derived()


@cache
def _derived() -> list[str]:
    return in_every_language(msg("Die in force"))


def _pieces(lines: Sequence[_Line], markup: str) -> Iterator[Piece]:
    yield Piece([lines[0].token], Fact(fields.NAME, lines[0].token.text))
    section, order, parents = "title", ["title", "", *POST_SECTIONS], list[tuple[int, Path]]()
    is_bare = markup == "text" and not lines[1].token.text.startswith("=")
    # The line that heads the notebook's page being read.
    page_at = -1
    for at, (token, form) in enumerate(lines[1:], 1):
        text, above = token.text, lines[at - 1].token.text
        is_underlined = any(
            each.token.text and not each.token.text.strip("-") for each in lines[at + 1 : at + 2]
        )
        is_heading = form == "heading" or is_underlined or is_bare
        opened = _sections().get(text) if is_heading else None
        is_underline = (
            text and not text.strip("=-") and (at in (1, page_at + 1) or _sections().get(above) == section)
        )
        # The sections come in order, so the notes may hold any heading.
        if opened and order.index(opened) > order.index(section):
            section = opened
            yield Piece([token], NOTHING)
        elif is_heading and not above and (titled := _page_headings().fullmatch(text)):
            section, page_at = "notes", at
            yield Piece([token], Fact(fields.PAGE, titled[1]))
        elif is_underline or _PART_NUMBER.fullmatch(text) or (section == "difficulty" and _is_derived(text)):
            yield Piece([token], NOTHING)
        elif section in _TEXTS:
            yield Piece([token], Fact(_TEXTS[section], token.gap + text))
        elif text and section == "title":
            kind, *tags = text.split(" · ")
            section = ""
            yield from (
                Piece([token], Fact(fields.KIND, kind)),
                Piece([], Fact(fields.TAGS, tags_text(tags))),
            )
        elif text:
            values = _values(section, token, parents) if len(text) < 200 * _LONGEST_LINE else []
            yield Piece([token], values[0] if values else None)
            yield from (Piece([], each) for each in values[1:])


def _values(section: str, token: Token, parents: list[tuple[int, Path]]) -> Sequence[Score | Fact | Gear]:
    """What one line says, or nothing unless all of it is read."""
    text = token.text[2:] if token.text[:2] in ("- ", "• ") else token.text
    label, colon, words = text.partition(": ")
    if section in _LISTS:
        return [Fact(_LISTS[section], text)]
    if section == "items":
        return [item] if (item := own_item(text)) else []
    if section == "descriptions":
        return [Fact(fields.DESCRIPTIONS, "  " * bool(token.gap) + ("" if text in ("-", "•") else text))]
    if section == "identity":
        return [Fact(named_column("identity", label), words)] if colon else []
    if section == "skills":
        return _skill(text, len(token.gap), parents)
    if not section and colon and (meaning := meaning_of(label)):
        return [Fact(meaning.column, words)]
    found = [_FACT.fullmatch(part[:_LONGEST_LINE]) for part in text.split(" · ")]
    facts = [_fact(section, *each.groups()) if each else None for each in found]
    return [each for each in facts if each] if all(facts) else []


def _fact(section: str, label: str, value: str) -> Fact | None:
    meaning, kind = meaning_of(label), _KINDS.get(section)
    if kind is None:
        # A criterion is followed by its row: `23 (x3)`.
        return Fact(meaning.column, value.split()[0], label) if meaning else None
    own = {"action": (fields.ATHLETICS, fields.WATER), "armour": (fields.RUN_MODIFIER,)}.get(kind, ())
    is_own = meaning and meaning.exact and meaning.column in own
    return Fact(meaning.column if meaning and is_own else named_column(kind, label), value, label)


def _skill(text: str, indent: int, parents: list[tuple[int, Path]]) -> list[Score]:
    if not (match := _SKILL.fullmatch(text[:_LONGEST_LINE])):
        return []
    while parents and parents[-1][0] >= indent:
        parents.pop()
    craft = CRAFTS.get(key_of(match[2] or ""))
    name = match[1] if craft or not match[2] else f"{match[1]} ({match[2]})"
    parents.append((indent, (*(parents[-1][1] if parents else ()), name)))
    return [Score(parents[-1][1], Number(int(plain_signs(match[3]))), craft=craft)]
