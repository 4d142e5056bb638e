"""Rows that flow down two columns and over pages, and are never cut."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ls_sheet.text import shorten
from ls_sheet.ui.printing.ink import (
    INK,
    MUTED,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    Mark,
    Page,
    Style,
    Text,
    fitted,
    moved,
    text_width,
    wrap,
)
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import lines_of, one_line

MARGIN = 120
GUTTER = 60
FULL_WIDTH = PAGE_WIDTH - 2 * MARGIN
COLUMN = (FULL_WIDTH - GUTTER) / 2
COLUMN_LEFTS = (MARGIN, MARGIN + COLUMN + GUTTER)
BOTTOM = PAGE_HEIGHT - MARGIN - 50


class Row(NamedTuple):
    """The least that is never split. Its marks are measured from its own top left."""

    height: float
    marks: Sequence[Mark] = ()


class Section(NamedTuple):
    """Rows under a heading. `resumed` stands for it when the rows go on in another column."""

    heading: Row
    resumed: Row
    rows: Sequence[Row]


def stacked(rows: Iterable[Row]) -> Row:
    height, marks = 0.0, []
    for row in rows:
        marks += moved(row.marks, 0, height)
        height += row.height
    return Row(height, marks)


def paragraphs(text: str, style: Style, width: float) -> list[Row]:
    return [
        Row(style.line, [Text(0, 0, line, style)]) if line else Row(style.line / 2)
        for paragraph in lines_of(text)
        for line in wrap(paragraph, style, width)
    ]


def labelled(label: str, text: str, style: Style, width: float, colour: str = INK) -> list[Row]:
    """A paragraph that opens with a short label in bold."""
    strong = style._replace(bold=True, colour=colour)
    indent = text_width(label, strong) + style.size / 2
    first, *others = wrap(one_line(text), style, width, indent)
    return [
        Row(style.line, [Text(0, 0, label, strong), Text(indent, 0, first, style)]),
        *(Row(style.line, [Text(0, 0, line, style)]) for line in others),
    ]


def take(sections: deque[Section], room: float) -> Row | None:
    """As much of the first section as fits, and never its heading alone. The rest stays in `sections`."""
    section = sections[0]
    used, count = section.heading.height, 0
    for row in section.rows:
        if used + row.height > room:
            break
        used, count = used + row.height, count + 1
    if count < min(2, len(section.rows)):
        return None
    sections.popleft()
    if count < len(section.rows):
        sections.appendleft(Section(section.resumed, section.resumed, section.rows[count:]))
    return stacked((section.heading, *section.rows[:count]))


def with_footers(pages: list[Page], name: str) -> list[Page]:
    style, y = Style(24, colour=MUTED), PAGE_HEIGHT - MARGIN - 20
    label = shorten(one_line(name), 80)
    for count, page in enumerate(pages, 1):
        place = tr("Page {page} of {pages}", page=count, pages=len(pages))
        page.append(Text(MARGIN, y, label, fitted(label, style, FULL_WIDTH * 0.8)))
        page.append(Text(MARGIN + FULL_WIDTH, y, place, style, "right"))
    return pages
