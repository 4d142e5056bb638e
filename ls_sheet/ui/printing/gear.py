"""The printed table of gear, with a few empty lines for what is picked up at the table."""

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES, Item
from ls_sheet.ui.printing.flow import COLUMN, Row, Section, paragraphs
from ls_sheet.ui.printing.ink import MUTED, Box, Mark, Text, fitted, wrap
from ls_sheet.ui.printing.tables import BODY, PADDING, RULED, SMALL, STRONG, section
from ls_sheet.wording.gear import weight_text
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.sheet import item_uses

# The right edges of the quantity, the weight and the place.
_EDGES = (COLUMN - 290, COLUMN - 170, COLUMN)
_NAME_WIDTH = _EDGES[0] - 100


def gear_section(character: Character, spare_lines: int) -> Section:
    labels = (tr("Qty"), tr("Weight"), tr("Where"))
    captions = [Text(x, 8, label, SMALL, "right") for x, label in zip(_EDGES, labels, strict=True)]
    rows = [_item_row(item) for item in character.items]
    if rows:
        found = figures(character)
        total = (
            tr("Weight {weight}", weight=weight_text(found.weight)),
            tr("Protection {protection}", protection=found.protection),
        )
        rows += paragraphs(" · ".join(total), SMALL, COLUMN)
    rows += paragraphs(character.equipment, BODY, COLUMN)
    return section(tr("Equipment"), rows + [RULED] * spare_lines, captions)


def _item_row(item: Item) -> Row:
    marks: list[Mark] = []
    y: float = PADDING
    lines = [(line, BODY) for line in wrap(one_line(item.name), BODY, _NAME_WIDTH)]
    if uses := one_line(" · ".join(item_uses(item))):
        lines += [(line, SMALL) for line in wrap(uses, SMALL, COLUMN)]
    for line, style in lines:
        marks.append(Text(0, y, line, style))
        y += style.line
    cells = (
        (str(item.quantity), STRONG, 90),
        (weight_text(item.weight) if item.weight else "–", BODY, 105),
        (say(PLACES[item.place]), BODY._replace(size=26, colour=MUTED), 150),
    )
    for x, (text, style, room) in zip(_EDGES, cells, strict=True):
        marks.append(Text(x, PADDING, text, fitted(text, style, room), "right"))
    return Row(y + PADDING, [*marks, Box(0, y + PADDING, COLUMN)])
