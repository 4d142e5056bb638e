"""The printed blocks of weapons, powers, gear and descriptions."""

from collections.abc import Sequence

from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.descriptions import descriptions
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES, Item
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.ui.printing.flow import COLUMN, Row, Section, paragraphs, stacked
from ls_sheet.ui.printing.ink import MUTED, Box, Mark, Style, Text, fitted, wrap
from ls_sheet.ui.printing.tables import (
    BODY,
    PADDING,
    RULED,
    SMALL,
    STRONG,
    section,
    threshold_names,
    thresholds,
)
from ls_sheet.wording.gear import weight_text
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.powers import power_details, shown_powers
from ls_sheet.wording.sheet import facts_line, item_uses, subject_name
from ls_sheet.wording.weapons import weapon_lines

# The right edges of the quantity, the weight and the place.
_EDGES = (COLUMN - 290, COLUMN - 170, COLUMN)
# Those of a weapon's score, damage and defence.
_WEAPON_EDGES = (COLUMN - 400, COLUMN - 175, COLUMN)
_QUIET = BODY._replace(size=26, colour=MUTED)
_INDENT = 28


def weapons_section(character: Character, rules: HouseRules) -> list[Section]:
    """The block of weapons, or no block for a character who has neither a weapon nor a defence."""
    labels = (tr("Score"), tr("Damage"), tr("Defence"))
    captions = [Text(x, 8, label, SMALL, "right") for x, label in zip(_WEAPON_EDGES, labels, strict=True)]
    rows, own = [], own_skills(character)
    for line in weapon_lines(character, rules):
        cells = ((line.score, STRONG, 80), (line.damage, BODY, 205), (line.defence, _QUIET, 160))
        # A weapon's own skill has no row among the skills to give these.
        ends = thresholds(line.skill, rules) if line.skill and line.skill.id in own else ()
        note = " · ".join(
            filter(None, (facts_line(zip(threshold_names(), ends, strict=False)), line.ammunition))
        )
        rows.append(_row(line.name, note, 0, _WEAPON_EDGES, cells))
    return [section(tr("Weapons"), rows, captions)] if rows else []


def power_rows(character: Character) -> list[Row]:
    rows: list[Row] = []
    for power in (each for each in shown_powers(character) if each.is_power or each.description):
        rows += _described(power.name, " · ".join(power_details(power)), power.description)
    return rows


def description_rows(character: Character) -> list[Row]:
    """The descriptions of skills and items. Those of powers are in their own block."""
    found = (
        each for each in descriptions(character).items() if each[0][0] in ("skill", "action_skill", "item")
    )
    return [row for subject, text in found for row in _described(subject_name(subject), "", text)]


def _described(name: str, details: str, description: str) -> list[Row]:
    heading = stacked(
        (Row(PADDING), *paragraphs(one_line(name), STRONG, COLUMN), *paragraphs(details, BODY, COLUMN))
    )
    return [heading, *paragraphs(description, _QUIET, COLUMN), Row(PADDING, [Box(0, PADDING, COLUMN)])]


def gear_section(character: Character, spare_lines: int) -> Section:
    """The items, then a few empty lines for what is picked up at the table."""
    labels = (tr("Qty"), tr("Weight"), tr("Where"))
    captions = [Text(x, 8, label, SMALL, "right") for x, label in zip(_EDGES, labels, strict=True)]
    rows = [_item_row(character.items[at], depth) for at, depth in nested(character.items)]
    if rows:
        found = figures(character)
        total = (
            tr("Weight {weight}", weight=weight_text(found.weight)),
            tr("Protection {protection}", protection=found.protection),
        )
        rows += paragraphs(" · ".join(total), SMALL, COLUMN)
    rows += paragraphs(character.equipment, BODY, COLUMN)
    return section(tr("Equipment"), rows + [RULED] * spare_lines, captions)


def _item_row(item: Item, depth: int) -> Row:
    cells = (
        (str(item.quantity), STRONG, 90),
        (weight_text(item.weight) if item.weight else "–", BODY, 105),
        ("" if depth else say(PLACES[item.place]), _QUIET, 150),
    )
    uses = item_uses(replace(item, skill="") if item.skill == item.name else item)
    return _row(item.name, " · ".join(uses), depth * _INDENT, _EDGES, cells)


def _row(
    name: str, note: str, indent: int, edges: Sequence[float], cells: Sequence[tuple[str, Style, int]]
) -> Row:
    """A name over a note, and cells that each end at their edge and shrink to the room that they give."""
    marks: list[Mark] = []
    y: float = PADDING
    lines = [(line, BODY) for line in wrap(one_line(name), BODY, edges[0] - 100 - indent)]
    if note := one_line(note):
        lines += [(line, SMALL) for line in wrap(note, SMALL, COLUMN - indent)]
    for line, style in lines:
        marks.append(Text(indent, y, line, style))
        y += style.line
    for x, (text, style, room) in zip(edges, cells, strict=True):
        if text := one_line(text):
            marks.append(Text(x, PADDING, text, fitted(text, style, room), "right"))
    return Row(y + PADDING, [*marks, Box(0, y + PADDING, COLUMN)])
