"""A post that is too long for its chat or forum, cut into numbered parts."""

import re
from collections.abc import Iterator, Sequence

from ls_sheet.wording.markup import Markup

# The longest message of Discord, and of a phpBB forum as it is installed. Plain text is pasted in Discord too.
LIMITS: dict[Markup, int] = {"text": 2000, "markdown": 2000, "bbcode": 60_000}
_ROOM_FOR_NUMBER = len("(9999/9999)\n")
# A roll has no blank line in it, so the first of these cuts between rolls.
_SEPARATORS = ("\n\n", "\n", " ")
# Users' own `#` is escaped in Markdown. Plain text underlines its headings.
_HEADING = re.compile(r"#|.+\n[-=]+\n*$")


def post_parts(post: str, markup: Markup) -> list[str]:
    """Cut between paragraphs. Only one that is too long by itself is cut between lines, then words."""
    if _length(post, markup) <= LIMITS[markup]:
        return [post]
    parts = [part.strip() for part in _packed(post, LIMITS[markup] - _ROOM_FOR_NUMBER, markup)]
    return [f"({index}/{len(parts)})\n{part}" for index, part in enumerate(parts, 1)]


def _length(text: str, markup: Markup) -> int:
    """As the site counts it. An emoji is two, and phpBB counts once it has escaped the text for HTML."""
    if markup == "bbcode":
        text = text.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;").replace(">", "&gt;")
    return len(text.encode("utf-16-le", "replace")) // 2


def _packed(post: str, room: int, markup: Markup) -> Iterator[str]:
    part, heading = "", ""
    for piece in _pieces(post, room, markup, _SEPARATORS):
        # A heading goes with what follows it.
        if _HEADING.match(piece) and _length(heading + piece, markup) < room // 4:
            heading += piece
            continue
        for whole in (heading + piece,) if _length(heading + piece, markup) <= room else (heading, piece):
            if part.strip() and _length(part + whole, markup) > room:
                yield part
                part = ""
            part += whole
        heading = ""
    yield from filter(
        str.strip, (part + heading,) if _length(part + heading, markup) <= room else (part, heading)
    )


def _pieces(text: str, room: int, markup: Markup, separators: Sequence[str]) -> Iterator[str]:
    """Each piece fits, and keeps the separator that follows it."""
    if _length(text, markup) <= room:
        yield text
    elif separators:
        *pieces, last = text.split(separators[0])
        for piece in (*(piece + separators[0] for piece in pieces), last):
            yield from _pieces(piece, room, markup, separators[1:])
    else:
        while text:
            # A backslash stays with the sign that it escapes.
            piece = text[: room // (len("&quot;") if markup == "bbcode" else 2)]
            piece = piece[:-1] if (len(piece) - len(piece.rstrip("\\"))) % 2 and piece[1:] else piece
            yield piece
            text = text[len(piece) :]
