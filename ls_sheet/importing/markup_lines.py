"""Plain text, Markdown or BBCode as lines without their markup."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ls_sheet.importing.cells import kind_in
from ls_sheet.importing.delimited import has_bars, is_rule
from ls_sheet.importing.headers import is_known, is_secret
from ls_sheet.importing.phrases import LONGEST_PHRASE, SPOILER
from ls_sheet.importing.stat_lines import is_score, labelled, pairs_in
from ls_sheet.importing.tables import attended
from ls_sheet.wording.language import tr

BOLD = 7
_LONGEST_MARKED = 5000
_TAGS = (
    "b|i|u|s|size|color|colour|font|center|centre|left|right|justify|align|quote|code|list|ul|ol|li|url|hr|h[1-6]"
    "|table|tr|td|th|spoiler|hide|img|indent"
)
_TAG = re.compile(rf"\[(/?)({_TAGS}|\*)(?:[= ]([^\]\n]{{0,300}}))?\]", re.IGNORECASE)
_BBCODE = re.compile(rf"\[/(?:{_TAGS})\]", re.IGNORECASE)
_FOLDED = re.compile(r"(?is)\[(spoiler|hide)(?:[= ]([^\]\n]{0,300}))?\]((?:(?!\[/?\1).)*+)\[/\1\]")
_MARKDOWN = re.compile(
    r"^(?:> ?)?#{1,6} |\*\*|__|\|\||\[\[\w|~~\w|<!--|%%|\[!\w|\\[*_#|\[]|^```|^\*\w.*\*\s*$", re.MULTILINE
)
_EMPHASIS = re.compile(r"(\*{1,3}|(?<!\w)_{1,3}|~~|`)(?=[^\s*_])(.{1,600}?)(?<=\S)\1")
# One that runs over several lines, or has spaces inside its bars.
_LOOSE_SPOILER = re.compile(r"^([^|\n]*+)\|\|([^|]{1,2000}+)\|\|(?=[^|\n]*+$)", re.MULTILINE)
# In a table, `|a||b||c|` has two empty cells and no spoiler.
_SPOILER_IN_CELL = re.compile(rf"(?<=\s){SPOILER.pattern}")
_ESCAPED_SPOILER = re.compile(r"\\\|\\\|([^|]+)\\\|\\\|")
_COMMENT = re.compile(r"<!--((?:(?!<!--).){1,2000}?)-->|%%([^%]{1,2000})%%", re.DOTALL)
_CALLOUT = re.compile(r"^> ?\[!(\w+\])[-+]?(.*)((?:\n>.*)*)", re.MULTILINE)
_STRUCK_MARKDOWN = re.compile(r"~~([^~]{1,300})~~ ?")
_STRUCK_BBCODE = re.compile(r"\[s\](.{1,300}?)\[/s\] ?", re.IGNORECASE)
# An escaped character waits in a private plane, out of the reach of the patterns above.
_HIDDEN = 0xF0000
_SHOWN = {_HIDDEN + code: code for code in range(128)}
_SECRET = "Secret : "


class Line(NamedTuple):
    """`level` is a heading's, from 1, or `BOLD` for a line all in bold. A blank line has no text."""

    number: int
    text: str
    level: int = 0
    is_italic: bool = False
    # The line of dashes under a heading.
    is_underline: bool = False
    # A spoiler or a struck-out score, taken out of the line above. It interrupts no list.
    is_aside: bool = False


def is_kind_line(text: str) -> bool:
    """The line under the name in our own posts: `PNJ · garde`."""
    first = text.strip().partition(" · ")[0]
    return first.istitle() | first.isupper() and kind_in(first) is not None


def plain_lines(text: str, waiting: Callable[[], None] = lambda: None) -> list[Line]:
    first = text.lstrip()[:2000].split("\n")
    # Our plain-text posts escape nothing, so the user's own brackets and stars are not markup there.
    is_plain = len(first) > 3 and set(first[1]) == {"="} and is_kind_line(first[3])
    if not is_plain and _BBCODE.search(text):
        lines = _from_bbcode(text, waiting)
    elif not is_plain and _MARKDOWN.search(text):
        text = _LOOSE_SPOILER.sub(lambda match: match[1] + _as_spoilers(match[2]), text)
        text = _CALLOUT.sub(
            _hidden_callout, _COMMENT.sub(lambda match: _as_spoilers(match[1] or match[2]), text)
        )
        lines = [
            each
            for number, line in enumerate(attended(text.split("\n"), waiting), 1)
            for each in _from_markdown(number, line)
        ]
    else:
        lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    lines = [line._replace(text=_tidied(line.text)) for line in attended(lines, waiting)]
    for at, line in enumerate(attended(lines[1:], waiting)):
        above, signs = lines[at], set(line.text)
        if (
            signs in ({"="}, {"-"})
            and above.text
            and not (above.level or above.is_underline or is_rule(above.text))
        ):
            is_alone = at == 0 or not lines[at - 1].text
            if is_alone and len(line.text) >= min(3, len(above.text)):
                lines[at] = above._replace(level=1 if signs == {"="} else 2)
                lines[at + 1] = line._replace(is_underline=True)
    return lines


def _tidied(text: str) -> str:
    text = text.replace("\u200b", "").rstrip()
    words = text.lstrip(" \xa0")
    return " " * (len(text) - len(words)) + words


def _from_markdown(number: int, text: str) -> list[Line]:
    if len(text) > _LONGEST_MARKED:
        return [Line(number, re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text))]
    text = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: chr(_HIDDEN + ord(match[1])), text.rstrip())
    text = re.sub(r"^(?: {0,3}>{1,3} ?)*(?:(?:```\w*|(?:\* ?){3,}|_{3,})$)?", "", text)
    if has_bars(text):
        text = text.replace(chr(_HIDDEN + ord("|")), "\\|")
    text = re.sub(r"!?\[([^\[\]]+)\]\([^()\s]+\)", r"\1", text)
    # A wiki's link, as Obsidian writes it: `[[page]]` or `[[page|text]]`.
    text = re.sub(r"\[\[(?:[^\[\]|]+\|)?([^\[\]|]+)\]\]", r"\1", text)
    text, secrets = _without_spoilers(text)
    text, struck = _without_struck(text, _STRUCK_MARKDOWN)
    level = 0
    if heading := re.match(r" {0,3}(#{1,6}) +", text):
        level, text = len(heading[1]), text[heading.end() :].rstrip("# ")
    elif re.fullmatch(r"(\*\*\*?|__)(?:(?!\1).)+\1", text):
        level = BOLD
    is_italic = bool(re.fullmatch(r"([*_])[^*_]+\1", text))
    if not level and not has_bars(text):
        text = re.sub(r"^([-*+] )?\*\*([^*:.\d]+)\*\* +(?=[^\s:–—(-])", r"\1\2 : ", text)
    for _ in range(2):
        text = _EMPHASIS.sub(r"\2", text)
    shown = (
        [Line(number, text.translate(_SHOWN), level, is_italic)]
        if text.strip() or not secrets + struck
        else []
    )
    return shown + [
        Line(number, _EMPHASIS.sub(r"\2", secret).translate(_SHOWN), is_aside=True)
        for secret in struck + secrets
    ]


def _without_spoilers(text: str) -> tuple[str, list[str]]:
    """Each becomes a line of its own, except in a table's row, where it stays in its cell."""
    if re.match(r"\s*\|[^|]", text):
        return _SPOILER_IN_CELL.sub(lambda match: _in_cell(match[1]), text), []
    return SPOILER.sub("", text), [_SECRET + hidden for hidden in SPOILER.findall(text)]


def _in_cell(secret: str) -> str:
    """A spoiler whose bars are escaped, so that they cut no cell."""
    return rf"\|\|{' '.join(secret.replace('|', '/').split())}\|\|"


def with_spoilers_out_of_cells(lines: Iterable[Line]) -> Iterator[Line]:
    """For rows that turned out to hold no character: each of their spoilers becomes a line of its own."""
    for line in lines:
        secrets = _ESCAPED_SPOILER.findall(line.text) if has_bars(line.text) else []
        yield line._replace(text=_ESCAPED_SPOILER.sub("", line.text)) if secrets else line
        yield from (Line(line.number, _SECRET + secret, is_aside=True) for secret in secrets)


def _from_bbcode(text: str, waiting: Callable[[], None]) -> list[Line]:
    # A table's cells may each stand on a line of their own.
    text = re.sub(r"(?i)(\[tr\]|\[/t[dh]\])\s+(?=\[/?t[dhr][\] =])", r"\1", text)
    text = _FOLDED.sub(_hidden, text)
    lines, depth = [], 0
    for number, line in enumerate(attended(text.split("\n"), waiting), 1):
        line, struck = _without_struck(line, _STRUCK_BBCODE)
        pieces, start = [], 0
        for tag in _TAG.finditer(line):
            pieces.append(line[start : tag.start()])
            start, closes, name = tag.end(), bool(tag[1]), tag[2].lower()
            if name in ("list", "ul", "ol"):
                depth = min(max(0, depth + (-1 if closes else 1)), 10)
            elif name in ("*", "li") and not closes:
                pieces.append("\n" + "  " * (depth - 1) + "• ")
            elif name == "tr":
                pieces.append("" if closes else "\n|")
            elif name in ("td", "th") and closes:
                pieces.append(" |")
        plain = "".join(pieces) + line[start:]
        if plain.strip() or not pieces or not depth:
            parts = plain.split("\n")
            level, is_italic = _bbcode_level(line), bool(re.fullmatch(r"(?i)\[i\][^\[]*\[/i\]", line.strip()))
            lines += [
                Line(number, part, level, is_italic) for part in parts if part.strip() or len(parts) == 1
            ]
        lines += [Line(number, _TAG.sub("", note), is_aside=True) for note in struck]
    return lines


def _without_struck(text: str, struck: re.Pattern[str]) -> tuple[str, list[str]]:
    """`PV : ~~14~~ 9` is 9. The old number is kept in a line for the notes, which a table has no room for."""
    old = [match[1] for match in struck.finditer(text) if any(map(str.isdigit, match[1]))]
    if not old or has_bars(text) or text.startswith("#") or "[td" in text.lower():
        return text, []
    left = struck.sub("", text)
    note = "Notes : " + tr("struck out: {text}", text=", ".join(struck.findall(text)))
    return left if any(map(str.isalnum, _TAG.sub("", left))) else "", [note]


def _hidden_callout(match: re.Match[str]) -> str:
    """Obsidian's `> [!secret]`, with the quoted lines under it."""
    return (
        _as_spoilers(re.sub(r"(?m)^> ?", "", match[2] + match[3]))
        if is_secret(match[1] + match[2])
        else match[0]
    )


def _as_spoilers(text: str) -> str:
    """A comment is hidden from whoever reads the page, so it is for the MJ."""
    lines = text.replace("|", "/").split("\n")
    return "\n".join(f" ||{line.strip()}||" if line.strip() else "" for line in lines)


def _hidden(match: re.Match[str]) -> str:
    """Forums also fold whole sheets away in a spoiler, and those are no secret."""
    title, body = match[2] or "", match[3]
    if match[1].lower() == "hide" or is_secret(title) or not _is_part_of_a_sheet(title, body):
        before = match.string[max(0, match.start() - LONGEST_PHRASE) : match.start()].lower()
        if before.rfind("[td") > before.rfind("[/td"):
            return _in_cell(body) if body.strip() else ""
        return "\n" + "\n".join(_SECRET + line for line in body.split("\n") if line.strip()) + "\n"
    return title.strip('"') + "\n" + body.lstrip("\n") if title else body


def _is_part_of_a_sheet(title: str, body: str) -> bool:
    """It holds scores, a table or a known list. A number in a sentence is not enough."""
    lines = (_TAG.sub("", line).strip() for line in body.split("\n"))
    is_listed = is_known(title.strip('"')) or "[td" in body.lower()
    return any(
        is_listed
        or has_bars(line)
        or labelled(line)
        or any(map(is_score, pairs_in(line)))
        or not any(map(str.isalpha, line))
        for line in lines
        if any(map(str.isdigit, line))
    )


def _bbcode_level(line: str) -> int:
    match = re.fullmatch(
        r"(?i)((?:\[[^\]/]+\]\s*)+)(?:[^\[]|\[\u200b)+(?:\[/\w+\]\s*)+", line.strip()[: 2 * LONGEST_PHRASE]
    )
    opening = match[1].lower() if match else ""
    if heading := re.search(r"\[h([1-6])", opening):
        return int(heading[1])
    if "[size" in opening or ("[b]" in opening and "[u]" in opening):
        return 1
    return BOLD if "[b]" in opening or "[u]" in opening else 0
