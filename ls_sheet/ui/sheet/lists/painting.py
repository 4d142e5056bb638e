"""How the cells of the sheet's lists are drawn."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ls_sheet.ui.sheet.lists.arrangement import PAD, Arrangement, indent
from ls_sheet.ui.sheet.lists.section import NAME, Entry, Field
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.theme import colour, em


def paint_column(
    painter: QPainter, arrangement: Arrangement, field: Field, cells: list[tuple[Entry, QRect]]
) -> None:
    """Draw one field of these entries. A name that is too long wraps, and any other text is shortened."""
    face, flags, is_name, pen = (
        arrangement.typeface(field),
        arrangement.text_flags(field),
        field.key == NAME,
        "",
    )
    painter.setFont(face.font)
    for entry, box in cells:
        cell = entry.cell(field.key)
        ink, text = cell.ink or field.ink, cell.text
        box.adjust(PAD + (indent(entry) if is_name else 0), 0, -PAD, 0)
        if cell.icon:
            painter.drawPixmap(box.left(), box.center().y() - em(0.45) + 1, picture(cell.icon, ink, 0.9))
            box.adjust(em() + 2, 0, 0, 0)
        if not text:
            continue
        if ink != pen:
            painter.setPen(colour(pen := ink))
        if face.width(text) <= (width := box.width()):
            painter.drawText(box, flags, text)
        elif is_name:
            painter.drawText(box, flags | face.flags(text, width), text)
        else:
            painter.drawText(box, flags, face.elided(text, width))
