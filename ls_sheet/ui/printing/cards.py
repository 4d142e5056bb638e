"""Compact NPC cards, two abreast, each as tall as it needs."""

from collections import deque
from collections.abc import Sequence

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import CRITERIA, Character
from ls_sheet.rules.sheet.difficulty import standing
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import shorten
from ls_sheet.ui.printing.flow import (
    BOTTOM,
    COLUMN,
    COLUMN_LEFTS,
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
    INK,
    MUTED,
    PAPER,
    Box,
    Mark,
    Page,
    Style,
    Text,
    fitted,
    moved,
    portrait,
)
from ls_sheet.ui.printing.tables import tiles
from ls_sheet.wording import sheet as words
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.states import state_label

_PADDING = 24
_GAP = 30
_WIDTH = COLUMN - 2 * _PADDING
_PORTRAIT = 120
_MOST_STATS = 7
_BODY, _SMALL, _NAME = Style(26), Style(22, colour=MUTED), Style(38, bold=True, colour=ACCENT)
# A card is a reminder: the full sheet has the rest of a long text.
_LONGEST_TEXT = 300


def card_pages(characters: Sequence[Character], rules: HouseRules) -> list[Page]:
    cards = deque(_card(character, rules) for character in characters)
    pages: list[Page] = []
    while cards:
        pages.append([])
        for x in COLUMN_LEFTS:
            _fill_column(cards, pages[-1], x)
    return with_footers(pages, tr("NPC cards"))


def _fill_column(cards: deque[Section], page: Page, x: float) -> None:
    """Only a card that is taller than a whole column is split."""
    y: float = MARGIN
    while cards:
        room = BOTTOM - y - 2 * _PADDING
        if y > MARGIN and cards[0].heading.height + sum(row.height for row in cards[0].rows) > room:
            return
        card = take(cards, room)
        if card is None:
            return
        page.append(Box(x, y, COLUMN, card.height + 2 * _PADDING, MUTED, radius=18))
        page += moved(card.marks, x + _PADDING, y + _PADDING)
        y += card.height + 2 * _PADDING + _GAP


def _card(character: Character, rules: HouseRules) -> Section:
    gear = "\n".join((*(_item_text(item) for item in character.items), character.equipment)).strip()
    parts = (
        (tr("States"), ", ".join(map(state_label, character.states))),
        (tr("Counters"), words.facts_line(words.tally_facts(character)[_MOST_STATS:], "\u00a0")),
        *words.brief_lists(character, "\u00a0").items(),
        (tr("Equipment"), shorten(one_line(gear, "\u00a0· "), _LONGEST_TEXT)),
        (tr("Notes"), shorten(one_line(character.notes), _LONGEST_TEXT)),
    )
    stats = stacked((tiles(words.tally_facts(character)[:_MOST_STATS], _WIDTH, 0.7), Row(10)))
    rows = [stats, *([_difficulty(character, rules)] if character.rulebook.has_skills else ())]
    for label, text in parts:
        if text:
            first, *others = labelled(label, text, _BODY, _WIDTH, ACCENT)
            rows += (stacked((Row(6), first)), *others)
    resumed = tr("{title} (continued)", title=one_line(character.name))
    return Section(_heading(character, rules), stacked(paragraphs(resumed, _NAME, _WIDTH)), rows)


def _item_text(item: Item) -> str:
    name = item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}"
    uses = ", ".join(words.item_uses(item))
    return f"{name} ({uses})" if uses else name


def _heading(character: Character, rules: HouseRules) -> Row:
    picture = portrait(character.portrait, _PORTRAIT)
    x = picture.width + _PADDING if picture else 0
    die = [str(figures(character).standing(rules).die)] if character.rulebook.has_difficulty else []
    details = " · ".join((*die, *map(one_line, character.tags)))
    names = stacked(
        (
            *paragraphs(one_line(character.name), _NAME, _WIDTH - x),
            *paragraphs(shorten(details, _LONGEST_TEXT), _BODY._replace(colour=MUTED), _WIDTH - x),
        )
    )
    height = max(names.height, picture.height if picture else 0) + 12
    return Row(height, [*moved(names.marks, x, 0), *([picture] if picture else [])])


def _difficulty(character: Character, rules: HouseRules) -> Row:
    """A track for each criterion, a box a row, marked up to the row of the day."""
    difficulty = figures(character).difficulty
    place, criteria = standing(difficulty, rules), difficulty.criteria()
    each, count = _WIDTH / len(criteria), len(rules.difficulty_limits)
    pitch = min(36, (each - 16) / count)
    marks: list[Mark] = []
    for index, (key, criterion) in enumerate(criteria.items()):
        label = tr(
            "{label} {value} (by {step})", label=CRITERIA[key], value=criterion.value, step=criterion.step
        )
        marks.append(Text(index * each, 0, label, fitted(label, _SMALL, each - 12)))
        for row in range(count):
            fill = MUTED if row <= place.rows[key] else PAPER
            marks.append(Box(index * each + row * pitch, 34, pitch * 0.75, 26, INK, fill, radius=4))
    return Row(70, marks)
