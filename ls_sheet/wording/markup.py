"""Plain text, Markdown and BBCode. Every text that passes through here is shown, never obeyed."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from ls_sheet.messages import Message, UserError, located, msg

Markup = Literal["text", "markdown", "bbcode"]
MARKUPS: dict[Markup, Message] = {
    "text": msg("plain text"),
    "markdown": msg("Markdown (Discord)"),
    "bbcode": msg("BBCode (forums)"),
}
MARKUP_OF_SUFFIX: dict[str, Markup] = {".md": "markdown", ".txt": "text", ".bbcode": "bbcode"}

# BBCode has no escape that all forums share, and Discord pings through a backslash.
# A zero-width space breaks the syntax everywhere, and cannot be seen.
_BREAK = "\u200b"
_NO_BREAK_SPACE = "\u00a0"
# Terminal controls, halves of emoji, and the overrides that would turn the rest of a post round.
_CONTROLS = "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
# Plain text is pasted in Discord too. An e-mail address pings nobody, and stays whole.
_MENTION = r"(?<!\w)@(?=\S)|@(?=everyone|here)"
_LINK_OR_SMILEY = r":(?=\S)|(?<=\bwww)\."
_MARKDOWN_INLINE = rf"(?i)[\\`*_~|\[\]<>#$]|&(?=#?\w+;)|{_LINK_OR_SMILEY}"
_MARKDOWN_LINE_START = r"^(\s*(?:\d+(?=[.)](?:\s|$))|(?=[-+=])))(.)"
# phpBB has smileys that begin with 8 or a semicolon, and makes a link of "ftp.".
_FORUM_SMILEY_OR_LINK = r"8(?=-?\)|-?O\b)|;(?=-?\))|(?<=\bftp)\."
# Many forums also accept HTML.
_BBCODE_OPENERS = rf"(?i)[\[@]|<(?=\S)|&(?=#?\w+;)|{_LINK_OR_SMILEY}|{_FORUM_SMILEY_OR_LINK}"


def markup_of(path: Path) -> Markup:
    """The markup that the end of a file's name asks for. Raises `UserError`."""
    if path.suffix.lower() not in MARKUP_OF_SUFFIX:
        problem = msg("The name must end in one of: {choices}.", choices=tuple(MARKUP_OF_SUFFIX))
        raise UserError(located(str(path), problem))
    return MARKUP_OF_SUFFIX[path.suffix.lower()]


def one_line(text: str, separator: str = " ") -> str:
    """A name or a label, whatever line breaks a file put in it."""
    return separator.join(filter(None, (line.strip() for line in lines_of(text))))


def lines_of(text: str) -> list[str]:
    """A long text's lines, with no blank one at either end or next to another."""
    lines: list[str] = []
    for raw in text.expandtabs(4).splitlines():
        line = re.sub(_CONTROLS, "", raw).rstrip()
        if line or (lines and lines[-1]):
            lines.append(line)
    return lines[:-1] if lines and not lines[-1] else lines


def _escape_line(line: str, markup: Markup) -> str:
    if markup == "text":
        return re.sub(_MENTION, f"@{_BREAK}", line)
    words = line.lstrip(" ")
    # Indentation would start a code block in Markdown, and vanish on a forum.
    indent = _NO_BREAK_SPACE * (len(line) - len(words))
    if markup == "bbcode":
        return indent + re.sub(_BBCODE_OPENERS, rf"\g<0>{_BREAK}", words)
    words = re.sub(_MARKDOWN_INLINE, r"\\\g<0>", words).replace("@", f"@{_BREAK}")
    return indent + re.sub(_MARKDOWN_LINE_START, r"\1\\\2", words)


def escape(text: str, markup: Markup) -> str:
    """Text of any number of lines, safe anywhere in a post."""
    return join_lines((_escape_line(line, markup) for line in lines_of(text)), markup)


def join_lines(lines: Iterable[str], markup: Markup) -> str:
    """Lines that are already marked up. Markdown keeps a line break only after two spaces."""
    text = "\n".join(lines)
    return re.sub(r"(?<=[^\n ])\n(?=[^\n])", "  \n", text) if markup == "markdown" else text


def join_blocks(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _styled(text: str, markup: Markup, markdown: str, bbcode: str) -> str:
    words = _escape_line(one_line(text), markup)
    if not words or markup == "text":
        return words
    return f"{markdown}{words}{markdown}" if markup == "markdown" else f"[{bbcode}]{words}[/{bbcode}]"


def bold(text: str, markup: Markup) -> str:
    return _styled(text, markup, "**", "b")


def italic(text: str, markup: Markup) -> str:
    return _styled(text, markup, "*", "i")


def struck(text: str, markup: Markup) -> str:
    """Stock phpBB has no `[s]`, so the words around it must say that the text is struck out."""
    return _styled(text, markup, "~~", "i")


def title(text: str, markup: Markup, level: Literal[1, 2] = 1) -> str:
    """Forums disagree on what `[size]` means, so BBCode titles are bold, the first level underlined too."""
    words = _escape_line(one_line(text), markup)
    if not words:
        return ""
    if markup == "markdown":
        return f"{'#' * level} {words}"
    if markup == "bbcode":
        return f"[b][u]{words}[/u][/b]" if level == 1 else f"[b]{words}[/b]"
    return f"{words}\n{('=' if level == 1 else '-') * min(len(words), 72)}"


def bullets(items: Iterable[tuple[int, str]], markup: Markup) -> str:
    """A nested list, from each item's depth and text. Not every forum nests `[list]`."""
    marker = "•" if markup == "bbcode" else "-"
    indent = _NO_BREAK_SPACE * 4 if markup == "bbcode" else "  "
    return "\n".join(f"{indent * depth}{marker} {escape(one_line(text), markup)}" for depth, text in items)
