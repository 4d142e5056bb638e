"""A character on A4, or a blank sheet to fill in by hand. Either shows one game, or both.

The first page always holds the name, the difficulty table of L&S and the formulas. Scores start in its left
column, the rest in its right, and what does not fit flows on.
"""

import re
from collections import deque
from itertools import accumulate

from msgspec.structs import replace

from ls_sheet.rules.games import GAMES, Game
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import IDENTITY, Character, new_character
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.text import shorten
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
from ls_sheet.ui.printing.gear import description_rows, gear_section, power_rows, weapons_section
from ls_sheet.ui.printing.ink import (
    ACCENT,
    MUTED,
    Box,
    Page,
    Style,
    fitted,
    moved,
    portrait,
)
from ls_sheet.ui.printing.tables import (
    BODY,
    RULED,
    difficulty_section,
    fact_rows,
    section,
    skills_section,
    tiles,
)
from ls_sheet.wording import sheet as words
from ls_sheet.wording.formulas import formulas
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.powers import shown_powers
from ls_sheet.wording.sheet import Fact

_GAP = 36
_PORTRAIT = 290
_MOST_STATS = 9
_FIGURE = re.compile(r"\s\([−+]?\d+\)")
_NAME = Style(76, bold=True, colour=ACCENT)
_SMALLEST_NAME = 40
_SUBTITLE = Style(30, colour=MUTED)
_LONGEST_SUBTITLE = 300


def sheet_pages(character: Character, rules: HouseRules) -> list[Page]:
    character = with_ids(character)
    header, summary = _header(character), _formulas(formulas(character, rules))
    return with_footers(
        _pages(header, _scores(character, rules), _others(character, rules), summary), character.name
    )


def blank_pages(game: Game, rules: HouseRules) -> list[Page]:
    sheet = replace(new_character(""), game=game)
    tallies = [tr("HP"), *(name for name, _ in words.tally_facts(sheet))]
    tallies += [say(sheet.rulebook.money), "XP"]
    names = [tr("Name"), *map(say, IDENTITY.values())]
    lines = fact_rows([(name, "") for name in names], 2, FULL_WIDTH, padding=18)
    header = stacked((*lines, Row(_GAP), tiles([(name, "") for name in tallies], FULL_WIDTH)))
    scores, others = [], [gear_section(sheet, 12), section(tr("Notes"), [RULED])]
    if sheet.rulebook.has_bonuses:
        skills = fact_rows([(name, "") for name, _ in words.action_facts(sheet)], 1)
        scores += [section(tr("Action skills"), skills + [RULED] * (2 if game == "both" else 14))]
        scores += [] if game == "both" else [section(tr("Armour"), [RULED])]
    if sheet.rulebook.has_skills:
        characteristics = fact_rows([(name, "") for name in sheet.characteristics], 2)
        scores += [section(tr("Characteristics"), characteristics), skills_section(sheet, rules)]
        others.insert(0, difficulty_section(sheet, rules, blank=True))
    # A formula gives each score's figure in brackets, and a blank sheet has none.
    summary = _formulas([(name, _FIGURE.sub("", text)) for name, text in formulas(sheet, rules)])
    return with_footers(_pages(header, scores, others, summary)[:1], say(GAMES[game]))


def _pages(header: Row, first: list[Section], second: list[Section], summary: Row) -> list[Page]:
    top, bottom = MARGIN + header.height + _GAP, BOTTOM - summary.height - _GAP
    page = moved(header.marks, MARGIN, MARGIN)
    scores, others = deque(first), deque(second)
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
    return pages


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
    if not character.rulebook.has_skills:
        return _action_sections(character)
    facts = words.characteristic_facts(character)
    return [*_filled((tr("Characteristics"), fact_rows(facts, 3))), skills_section(character, rules)]


def _action_sections(character: Character) -> list[Section]:
    return _filled(
        (tr("Action skills"), fact_rows(words.action_facts(character, own_skills(character)), 2)),
        (tr("Armour"), fact_rows(words.armour_facts(character), 2)),
    )


def _others(character: Character, rules: HouseRules) -> list[Section]:
    plain_rolls = [each for each in shown_powers(character) if not (each.is_power or each.description)]
    return [
        *([difficulty_section(character, rules)] if character.rulebook.has_difficulty else ()),
        *_filled(
            (tr("Counters"), fact_rows(words.tally_facts(character)[_MOST_STATS:], 2)),
            (tr("States"), paragraphs("\n".join(map(words.state_line, character.states)), BODY, COLUMN)),
        ),
        *(_action_sections(character) if character.game == "both" else ()),
        *weapons_section(character, rules),
        *_filled((tr("Powers"), power_rows(character))),
        gear_section(character, 2),
        *_filled(
            (tr("Saved rolls"), fact_rows(list(map(words.power_fact, plain_rolls)), 2)),
            (tr("Descriptions"), description_rows(character)),
            (tr("Identity"), fact_rows(words.identity_facts(character), 1)),
            (tr("Notes"), paragraphs(character.notes, BODY, COLUMN) or [RULED]),
            *((shorten(page.name), paragraphs(page.text, BODY, COLUMN)) for page in character.pages),
        ),
    ]


def _filled(*parts: tuple[str, list[Row]]) -> list[Section]:
    return [section(title, rows) for title, rows in parts if rows]


def _header(character: Character) -> Row:
    picture = portrait(character.portrait, _PORTRAIT)
    x = picture.width + _GAP if picture else 0
    width, name = FULL_WIDTH - x, one_line(character.name)
    style = _NAME._replace(size=max(_SMALLEST_NAME, fitted(name, _NAME, width - 10).size))
    subtitle = shorten(one_line(words.subtitle(character)), _LONGEST_SUBTITLE)
    names = stacked((*paragraphs(name, style, width), *paragraphs(subtitle, _SUBTITLE, width)))
    stats = tiles(words.tally_facts(character)[:_MOST_STATS], width)
    height = max(names.height + 24 + stats.height, picture.height if picture else 0)
    marks = moved(names.marks, x, 0) + moved(stats.marks, x, height - stats.height)
    if picture:
        marks += (picture, Box(0, 0, picture.width, picture.height))
    return Row(height, marks)


def _formulas(facts: list[Fact]) -> Row:
    """Two columns as even as whole entries allow."""
    entries = [stacked((*labelled(label, text, Style(25), COLUMN), Row(5))) for label, text in facts]
    heights = list(accumulate(entry.height for entry in entries))
    split = 1 + min(range(len(entries)), key=lambda index: max(heights[index], heights[-1] - heights[index]))
    left, right = stacked(entries[:split]), stacked(entries[split:])
    heading = section(tr("Rolls in brief"), (), width=FULL_WIDTH).heading
    body = Row(
        max(left.height, right.height), [*left.marks, *moved(right.marks, COLUMN_LEFTS[1] - MARGIN, 0)]
    )
    return stacked((heading, Row(6), body))
