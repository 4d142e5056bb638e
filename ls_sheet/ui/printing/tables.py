"""The printed sheet's tables, each one column wide."""

from collections.abc import Sequence

from ls_sheet.rules.actions.lights_and_shadows import usual_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import outcome_bands
from ls_sheet.rules.sheet.abilities import Ability
from ls_sheet.rules.sheet.character import CRITERIA, Character
from ls_sheet.rules.sheet.difficulty import cell_range, die_of_row, is_extrapolated, standing
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.text import shorten
from ls_sheet.ui.printing.flow import COLUMN, Row, Section, paragraphs, stacked
from ls_sheet.ui.printing.ink import (
    ACCENT,
    INK,
    MUTED,
    PAPER,
    TINT,
    Box,
    Mark,
    Style,
    Text,
    fitted,
    text_width,
    wrap,
)
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.numbers import number, value_range
from ls_sheet.wording.sheet import Fact, limit_text, row_name, skill_name, skill_working, skills_of

BODY, STRONG, SMALL = Style(30), Style(30, bold=True), Style(24, colour=MUTED)
PADDING = 4
RULED = Row(BODY.line + 2 * PADDING, [Box(0, BODY.line + 2 * PADDING, COLUMN)])
_TITLE = Style(32, bold=True, colour=ACCENT)
_THRESHOLD = Style(26, colour=MUTED)
# The right edges of a skill's score, critical, special and fumble.
_SKILL_COLUMNS = (COLUMN - 290, COLUMN - 200, COLUMN - 110, COLUMN)
_INDENT = 32
_TICK = 26


def section(title: str, rows: Sequence[Row], captions: Sequence[Mark] = (), width: float = COLUMN) -> Section:
    def heading(text: str) -> Row:
        return Row(52, [Text(0, 0, text, _TITLE), *captions, Box(0, 46, width, border=ACCENT, weight=3)])

    return Section(heading(title), heading(tr("{title} (continued)", title=title)), rows)


def _cell(x: float, width: float, label: str, value: str) -> Row:
    """A label with its value on the right, each on as many lines as it needs."""
    values = wrap(one_line(value), STRONG, width * 0.6)
    labels = wrap(one_line(label), BODY, width - max(text_width(line, STRONG) for line in values) - 16)
    marks = [
        *(Text(x, PADDING + index * BODY.line, line, BODY) for index, line in enumerate(labels)),
        *(
            Text(x + width, PADDING + index * BODY.line, line, STRONG, "right")
            for index, line in enumerate(values)
        ),
    ]
    return Row(max(len(labels), len(values)) * BODY.line + 2 * PADDING, marks)


def fact_rows(facts: Sequence[Fact], most_across: int, room: float = COLUMN, padding: float = 0) -> list[Row]:
    """As many facts to a row as their labels allow."""
    gap = 36
    widest = max(
        (text_width(label, BODY) + text_width(value, STRONG) + 20 for label, value in facts), default=0
    )
    across = max(1, min(most_across, int((room + gap) // (widest + gap))))
    width = (room + gap) / across - gap
    rows = []
    for start in range(0, len(facts), across):
        cells = [
            _cell(index * (width + gap), width, *fact)
            for index, fact in enumerate(facts[start : start + across])
        ]
        height = max(cell.height for cell in cells)
        rules = [Box(index * (width + gap), height, width) for index in range(across)]
        rows.append(
            stacked((Row(padding), Row(height, [*(mark for cell in cells for mark in cell.marks), *rules])))
        )
    return rows


def tiles(facts: Sequence[Fact], width: float, scale: float = 1) -> Row:
    """Figures side by side, each under its name."""
    gap, height = 20 * scale**2, 116 * scale
    each = (width + gap) / max(len(facts), 4) - gap
    small, large = Style(round(26 * scale**0.5), colour=MUTED), Style(round(50 * scale), bold=True)
    marks: list[Mark] = []
    for index, (label, value) in enumerate(facts):
        x, name = index * (each + gap), shorten(one_line(label), 24)
        marks += (
            Box(x, 0, each, height, None, TINT, radius=14),
            Text(x + each / 2, 10 * scale, name, fitted(name, small, each - gap), "centre"),
            Text(x + each / 2, 46 * scale, value, fitted(value, large, each - gap), "centre"),
        )
    return Row(height if facts else 0, marks)


def skills_section(character: Character, rules: HouseRules) -> Section:
    labels = (tr("Score"), *threshold_names())
    captions = [Text(x, 8, label, SMALL, "right") for x, label in zip(_SKILL_COLUMNS, labels, strict=True)]
    rows = [_skill_row(skill, rules) for skill in skills_of(character, own_skills(character))]
    return section(tr("Skills"), rows or [RULED], captions)


def _skill_row(skill: Ability, rules: HouseRules) -> Row:
    indent, score = _INDENT * (len(skill.names) - 1), number(skill.score)
    working, edge = skill_working(skill), _SKILL_COLUMNS[0] - text_width(score, STRONG) - 10
    lines = wrap(one_line(skill_name(skill)), BODY, edge - text_width(working, _THRESHOLD) - indent - 12)
    height = len(lines) * BODY.line + 2 * PADDING
    return Row(
        height,
        [
            *(Text(indent, PADDING + index * BODY.line, line, BODY) for index, line in enumerate(lines)),
            *([Text(edge, PADDING + 4, working, _THRESHOLD, "right")] if working else []),
            Text(_SKILL_COLUMNS[0], PADDING, score, STRONG, "right"),
            *(
                Text(x, PADDING + 4, text, fitted(text, _THRESHOLD, 84), "right")
                for x, text in zip(_SKILL_COLUMNS[1:], thresholds(skill, rules), strict=True)
            ),
            Box(0, height, COLUMN),
        ],
    )


def threshold_names() -> tuple[str, str, str]:
    return tr("Crit."), tr("Spec."), tr("Fumble")


def thresholds(skill: Ability, rules: HouseRules) -> tuple[str, str, str]:
    """The totals of a critical, a special and a fumble. Unlike a chance, they hold for every difficulty row."""
    if usual_roll(skill)[0] == "craft":
        return "–", "–", "–"
    ends = {band.outcome: band.up_to or 0 for band in outcome_bands(skill.score, rules)}
    special = value_range(None, ends["special"]) if ends["special"] > ends["critical"] else "–"
    return value_range(None, ends["critical"]), special, value_range(ends["failure"] + 1, None)


def difficulty_section(character: Character, rules: HouseRules, *, blank: bool = False) -> Section:
    """Every cell has a box to tick. Today's cells are only tinted, since the pencil takes over."""
    difficulty = figures(character).difficulty
    place, criteria = standing(difficulty, rules), difficulty.criteria()
    first, height = 150, 54
    width = (COLUMN - first) / len(criteria)
    lefts = {key: first + index * width for index, key in enumerate(criteria)}
    label = Style(26, bold=True)
    rows = [Row(42, [Text(lefts[key] + 12, 4, say(CRITERIA[key]), label) for key in criteria])]
    for row in range(len(rules.difficulty_limits)):
        marks: list[Mark] = [Text(0, 8, row_name(row), BODY), Text(64, 8, limit_text(row, rules), STRONG)]
        for key, criterion in criteria.items():
            current, text = (
                place.rows[key] == row and not blank,
                value_range(*cell_range(criterion, row, rules)),
            )
            marks += (
                Box(lefts[key], 0, width, height, fill=TINT if current else None),
                Box(lefts[key] + 12, (height - _TICK) / 2, _TICK, _TICK, INK, PAPER, radius=4),
                Text(lefts[key] + 50, 10, text, fitted(text, Style(26, bold=current), width - 58)),
            )
        rows.append(Row(height, marks))
    now: list[Mark] = [Text(0, 12, tr("Value"), SMALL)]
    for key, criterion in criteria.items():
        now += (
            Box(lefts[key], 0, width, height),
            Text(lefts[key] + 12, 10, "" if blank else number(criterion.value), _THRESHOLD),
        )
    note = tr("The worst row sets the die. When printed: {die}.", die=str(die_of_row(place.row, rules)))
    if blank:
        note = tr("The worst row sets the die.")
    if any(is_extrapolated(row, rules) for row in range(len(rules.difficulty_limits))):
        note += " " + tr("*\u00a0Extrapolated.")
    table = stacked((*rows, Row(height + 10, now), *paragraphs(note, SMALL, COLUMN)))
    return section(tr("Difficulty table"), [table])
