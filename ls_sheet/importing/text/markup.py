"""Plain text, Markdown or BBCode as lines. Markup is overwritten in place, so positions stay the source's."""

import re
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import NamedTuple

from ls_sheet.importing.grammar.lists import Line, line_of
from ls_sheet.importing.grammar.tokens import MASK, has, tokenise
from ls_sheet.importing.lexicon.headers import is_known, is_secret
from ls_sheet.importing.tables.delimited import has_bars, is_rule
from ls_sheet.importing.tables.grid import attended

# The level of a line that is all in bold, below Markdown's six.
BOLD = 7
HIDDEN, STRUCK = 1, 2
_TAGS = (
    "b|i|u|s|size|color|colour|font|center|centre|left|right|justify|align|quote|code|list|ul|ol|li|url|hr|h[1-6]"
    "|table|tr|td|th|spoiler|hide|img|indent"
)
_TAG = re.compile(rf"(?i)\[(/?)({_TAGS}|\*)(?:[= ][^\]\n]{{0,300}})?\](\s+(?=\[(?:t[dh]|/tr)[\] =]))?")
_FOLDED = re.compile(r"(?is)\[(spoiler|hide)(?:[= ]([^\]\n]{0,300}))?\](?P<text>(?:(?!\[/?\1).)*+)\[/\1\]")
_CALLOUT = re.compile(r"(?m)^> ?\[!(\w+)\][-+]?(?P<text>(.*)(?:\n>.*)*)")
_HIDING = (
    re.compile(r"(?s)<!--(?P<text>(?:(?!<!--).){1,2000}?)-->"),
    re.compile(r"%%(?P<text>[^%]{1,2000})%%"),
    # In a table, `|a||b||c|` has two empty cells and no spoiler.
    re.compile(r"(?<![^\s(*\0])\|\|(?P<text>[^|]{1,2000}+)\|\|"),
)
_STRIKING = (re.compile(r"~~(?P<text>[^~\n]{1,300})~~"), re.compile(r"(?i)\[s\](?P<text>.{1,300}?)\[/s\]"))
# Of each, only the group `text` is shown: quotes and headings, links, emphasis, then emoji beside a score.
_MARKDOWN = (
    re.compile(r"(?m)^(?: {0,3}>{1,3} ?)*+(?: {0,3}#{1,6}[ \xa0]+|```\w*$)?(?P<text>)"),
    re.compile(r"!?\[(?P<text>[^\[\]\n]{1,300})\]\([^()\s]{0,300}[/.#][^()\s]{0,300}\)"),
    re.compile(r"\[\[(?:[^\[\]|\n]{1,300}\|)?(?P<text>[^\[\]|\n]{1,300})\]\]"),
    *[re.compile(r"(\*{1,3}+|(?<!\w)_{1,3}+|`)(?=[^\s*])(?P<text>.{1,600}?)(?<=\S)\1")] * 2,
    re.compile(
        r"(?:(?<!\S):[a-z_]{2,30}:(?!\S)|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)(?=.{0,40}\d)(?P<text>)"
    ),
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{}~])")
# An escaped character waits in a private plane, out of the reach of the patterns above.
_PRIVATE = 0xF0000
_HEADING = re.compile(
    r"(?i)[> ]*(?:(?P<hashes>#{1,6})[ \xa0].*|(\*\*\*?|__)(?:(?!\2).)+\2\s?:?"
    r"|(?P<tags>(?:\[[^\]/]+\]\s*)++)[^\[]+(?:\[/\w+\]\s*)+:?)"
)


class TextLine(NamedTuple):
    """A line of the source, with its markup masked. `asides` tells each character that is `HIDDEN` or `STRUCK`."""

    start: int
    text: str
    level: int
    asides: bytes

    @property
    def shown(self) -> str:
        """For a table's row. A secret stays in its cell, as a spoiler whose bars cut nothing."""
        if HIDDEN not in self.asides:
            return self.text.replace(MASK, "")
        runs = groupby(zip(self.text, self.asides, strict=True), lambda each: each[1] == HIDDEN)
        texts = ((hidden, "".join(letter for letter, _ in run).replace(MASK, "")) for hidden, run in runs)
        return "".join(
            rf"\|\|{text.replace('|', '/').strip()}\|\|" if hidden else text for hidden, text in texts
        )

    def tokenised(self) -> Line:
        tokens = tokenise(self.text, self.start)
        if not any(self.asides):
            return line_of(tokens)._replace(level=self.level)
        kinds = [(each, self.asides[each.start - self.start]) for each in tokens]
        asides = [
            each._replace(kind="hidden" if kind == HIDDEN else "struck") for each, kind in kinds if kind
        ]
        return line_of([each for each, kind in kinds if not kind])._replace(level=self.level, asides=asides)


def text_lines(source: str, waiting: Callable[[], None]) -> list[TextLine]:
    """A line that holds nothing but markup is dropped, and so is the line of dashes under a heading."""
    asides = bytearray(len(source))
    text, lines, start = _masked(source, asides, waiting), [], 0
    for line in attended(text.split("\n"), waiting):
        end = start + len(line)
        if MASK not in line or line.replace(MASK, "").strip() or source[start:end].strip() == ">":
            lines.append(TextLine(start, line, _level(source[start:end]), bytes(asides[start:end])))
        start = end + 1
    for at, (above, below) in enumerate(pairwise(lines)):
        is_alone = at == 0 or not lines[at - 1].text.strip()
        if is_alone and set(below.text.strip()) in ({"="}, {"-"}) and any(map(str.isalpha, above.text)):
            lines[at] = above._replace(level=above.level or (1 if "=" in below.text else 2))
            lines[at + 1] = below._replace(level=-1)
    return [line for line in lines if line.level >= 0]


def is_drawn(line: TextLine) -> bool:
    """Whether it only parts the lines around it."""
    text = line.shown.strip()
    return is_rule(text) or (len(text) > 2 and not text.strip("*_~ "))


def _masked(text: str, asides: bytearray, waiting: Callable[[], None]) -> str:
    def shown(match: re.Match[str], aside: int = 0) -> str:
        start, end = match.span("text")
        if aside:
            asides[start:end] = bytes([aside]) * (end - start)
        return MASK * (start - match.start()) + match["text"] + MASK * (match.end() - end)

    def folded(match: re.Match[str]) -> str:
        """Forums also fold whole sheets away in a spoiler, and those are no secret. Its title heads them."""
        title = (match[2] or "").replace('"', MASK)
        if match[1].lower() == "hide" or is_secret(title) or not _is_a_sheet(title, match["text"]):
            return shown(match, HIDDEN)
        heading = title + (MASK if match["text"].startswith("\n") or not title else "\n")
        return heading.rjust(size := match.start("text") - match.start(), MASK) + shown(match)[size:]

    text = _ESCAPED.sub(lambda match: MASK + chr(_PRIVATE + ord(match[1])), text)
    text = _FOLDED.sub(folded, text)
    text = _CALLOUT.sub(
        lambda match: shown(match, HIDDEN if is_secret(f"{match[1]} {match[3]}") else 0), text
    )
    for patterns, aside in ((_HIDING, HIDDEN), (_STRIKING, STRUCK), (_MARKDOWN, 0)):
        for pattern in patterns:
            waiting()
            text = pattern.sub(lambda match: shown(match, aside), text)  # noqa: B023 - it is called at once
    return _without_tags(text).translate({_PRIVATE + code: code for code in range(128)})


def _without_tags(text: str) -> str:
    depth = 0

    def replacement(tag: re.Match[str]) -> str:
        nonlocal depth
        closes, name, put = bool(tag[1]), tag[2].lower(), ""
        new_line = "" if tag.string[tag.start() - 1 : tag.start()] == "\n" else "\n"
        if name in ("list", "ul", "ol"):
            depth = max(0, depth + (-1 if closes else 1))
        elif name in ("*", "li") and not closes:
            put = new_line + ("", "", " ", "\t")[min(depth, 3)] + "•"
        elif name in ("tr", "td", "th") and closes == (name != "tr"):
            put = " |" if closes else new_line + "|"
        return put.ljust(len(tag[0]), MASK)

    return _TAG.sub(replacement, text)


def _is_a_sheet(title: str, body: str) -> bool:
    """It holds scores, a table or a known list. A number in a sentence is not enough."""
    tokens = [each for each in tokenise(_TAG.sub(" ", body[:2000])) if each.key not in (":", "=")]
    numbered = [label for label, value in pairwise(tokens) if value.kind == "number"]
    is_listed = is_known(title.replace(MASK, "")) or "[td" in body.lower() or has_bars(body)
    return has(tokens, "number", "dice") and (is_listed or any(is_known(label.text) for label in numbered))


def _level(line: str) -> int:
    match = _HEADING.fullmatch(line.strip()) if len(line) < 600 else None
    if match is None or not match["tags"]:
        return 0 if match is None else len(match["hashes"] or "") or BOLD
    tags = match["tags"].lower()
    if "[h" in tags and (digit := tags.partition("[h")[2][0]).isdigit():
        return int(digit)
    if "[size" in tags or ("[b]" in tags and "[u]" in tags):
        return 1
    return BOLD if "[b]" in tags or "[u]" in tags else 0
