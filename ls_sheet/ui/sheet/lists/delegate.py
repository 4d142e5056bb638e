"""How the cells of the sheet's lists are drawn."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem

from ls_sheet.ui.item_views.delegate import CellDelegate
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.sheet.lists.arrangement import PAD, Arrangement, indent
from ls_sheet.ui.sheet.lists.model import EntryModel
from ls_sheet.ui.sheet.lists.section import NAME, Entry, Field
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.theme import colour, em


class EntryDelegate(CellDelegate):
    """Draws a cell's icon and text. A name that is too long wraps, and any other text is shortened."""

    def __init__(self, view: QAbstractItemView, model: EntryModel, arrangement: Arrangement) -> None:
        super().__init__(view, model)
        self._rows, self._arrangement = model, arrangement

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows = self._rows
        self.paint_cell(painter, option.rect, rows.shown[index.row()], rows.section.fields[index.column()])

    def paint_cell(self, painter: QPainter, box: QRect, entry: Entry, field: Field) -> None:
        cell, face = entry.cell(field.key), self._arrangement.typeface(field)
        ink, text, is_name = cell.ink or field.ink, cell.text, field.key == NAME
        box = box.adjusted(PAD + (indent(entry) if is_name else 0), 0, -PAD, 0)
        if cell.icon:
            painter.drawPixmap(box.left(), box.center().y() - em(0.45) + 1, picture(cell.icon, ink, 0.9))
            box.adjust(em() + 2, 0, 0, 0)
        if not text:
            return
        flags = self._arrangement.text_flags(field)
        if face.width(text) > box.width():
            if is_name:
                flags |= face.flags(text, box.width())
            else:
                text = face.metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setFont(face.font)
        painter.setPen(colour(ink))
        painter.drawText(box, flags, text)
