"""A character on A4.

The first page always holds the identity, the difficulty table and the formulas. Scores start in its left
column, the rest in its right, and what does not fit flows on.
"""

from collections import deque
from itertools import accumulate

from ls_sheet.rules.character import Character
from ls_sheet.rules.house import HouseRules
from ls_sheet.ui.printing.flow import (
    BOTTOM,
    COLUMN,
    COLUMN_LEFTS,
    FULL_WIDTH,
    MARGIN,
    Row,
    Section,
    labelled,
    paragraphs,
    stacked,
    take,
    with_footers,
)
from ls_sheet.ui.printing.ink import (
    ACCENT,
    MUTED,
    TINT,
    Box,
    Mark,
    Page,
    Style,
    Text,
    fitted,
    moved,
    portrait,
    text_width,
)
from ls_sheet.ui.printing.tables import BODY, RULED, difficulty_section, fact_rows, section, skills_section
from ls_sheet.wording import sheet as words
from ls_sheet.wording.formulas import formulas
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

_GAP = 36
_PORTRAIT = 290
_STAT_HEIGHT = 116
_NAME = Style(76, bold=True, colour=ACCENT)
_SMALLEST_NAME = 40
_SUBTITLE = Style(30, colour=MUTED)


def sheet_pages(character: Character, rules: HouseRules) -> list[Page]:
    header, summary = _header(character), _formulas(character, rules)
    top, bottom = MARGIN + header.height + _GAP, BOTTOM - summary.height - _GAP
    page = moved(header.marks, MARGIN, MARGIN)
    scores, others = deque(_scores(character, rules)), deque(_others(character, rules))
    left, right = COLUMN_LEFTS
    _rule_lines(page, left, _pour(scores, page, left, top, bottom), bottom)
    reached = _pour(others, page, right, top, bottom)
    scores, others = _with_content(scores), _with_content(others)
    if not others and scores:
        reached = _pour(scores, page, right, reached + _GAP, bottom)
    if not others and not scores:
        _rule_lines(page, right, reached, bottom)
    pages = [page + moved(summary.marks, MARGIN, BOTTOM - summary.height)]
    rest = scores + others
    while rest:
        pages.append([])
        for x in COLUMN_LEFTS:
            _pour(rest, pages[-1], x, MARGIN, BOTTOM)
    return with_footers(pages, character.name)


def _pour(sections: deque[Section], page: Page, x: float, top: float, bottom: float) -> float:
    """Fill one column, and give the height reached."""
    reached = top - _GAP
    while sections and (part := take(sections, bottom - reached - _GAP)):
        page += moved(part.marks, x, reached + _GAP)
        reached += _GAP + part.height
    return reached


def _with_content(sections: deque[Section]) -> deque[Section]:
    """Empty lines are not worth another page."""
    return deque(each for each in sections if any(row is not RULED for row in each.rows))


def _rule_lines(page: Page, x: float, top: float, bottom: float) -> None:
    """Spare room becomes lines to write on."""
    page += moved(stacked([RULED] * int((bottom - top) // RULED.height)).marks, x, top)


def _scores(character: Character, rules: HouseRules) -> list[Section]:
    facts = words.characteristic_facts(character)
    characteristics = [section(tr("Characteristics"), fact_rows(facts, 3))] if facts else []
    return [*characteristics, skills_section(character, rules)]


def _others(character: Character, rules: HouseRules) -> list[Section]:
    tags = "" if _tags_fit(character) else ", ".join(character.tags)
    parts = (
        (tr("States"), paragraphs(words.states_text(character), BODY, COLUMN)),
        (tr("Action skills"), fact_rows(words.action_facts(character), 2)),
        (tr("Armour"), fact_rows(words.armour_facts(character), 2)),
        (tr("Saved rolls"), fact_rows(words.saved_roll_facts(character), 2)),
        (tr("Tags"), paragraphs(tags, BODY, COLUMN)),
        (tr("Equipment"), paragraphs(character.equipment, BODY, COLUMN) or [RULED] * 3),
        (tr("Notes"), paragraphs(character.notes, BODY, COLUMN) or [RULED]),
    )
    return [difficulty_section(character, rules), *(section(title, rows) for title, rows in parts if rows)]


def _tags_fit(character: Character) -> bool:
    return text_width(one_line(words.identity(character)), _SUBTITLE) <= FULL_WIDTH - _PORTRAIT - _GAP


def _header(character: Character) -> Row:
    picture = portrait(character.portrait, _PORTRAIT)
    x = picture.width + _GAP if picture else 0
    width, name = FULL_WIDTH - x, one_line(character.name)
    style = _NAME._replace(size=max(_SMALLEST_NAME, fitted(name, _NAME, width - 10).size))
    subtitle = one_line(words.identity(character, tags=_tags_fit(character)))
    names = stacked((*paragraphs(name, style, width), *paragraphs(subtitle, _SUBTITLE, width)))
    height = max(names.height + 24 + _STAT_HEIGHT, picture.height if picture else 0)
    marks = moved(names.marks, x, 0) + moved(_stats(character, width), x, height - _STAT_HEIGHT)
    if picture:
        marks += (picture, Box(0, 0, picture.width, picture.height))
    return Row(height, marks)


def _stats(character: Character, width: float) -> list[Mark]:
    facts, gap = words.bonus_facts(character), 20
    each = (width + gap) / len(facts) - gap
    marks: list[Mark] = []
    for index, (label, value) in enumerate(facts):
        x = index * (each + gap)
        marks += (
            Box(x, 0, each, _STAT_HEIGHT, None, TINT, radius=14),
            Text(x + each / 2, 10, label, Style(26, colour=MUTED), "centre"),
            Text(x + each / 2, 44, value, Style(50, bold=True), "centre"),
        )
    return marks


def _formulas(character: Character, rules: HouseRules) -> Row:
    """Two columns as even as whole entries allow."""
    entries = [
        stacked((*labelled(label, text, Style(25), COLUMN), Row(5)))
        for label, text in formulas(character, rules)
    ]
    heights = list(accumulate(entry.height for entry in entries))
    split = 1 + min(range(len(entries)), key=lambda index: max(heights[index], heights[-1] - heights[index]))
    left, right = stacked(entries[:split]), stacked(entries[split:])
    heading = section(tr("Rolls in brief"), (), width=FULL_WIDTH).heading
    body = Row(
        max(left.height, right.height), [*left.marks, *moved(right.marks, COLUMN_LEFTS[1] - MARGIN, 0)]
    )
    return stacked((heading, Row(6), body))
