"""How the roster's cells are drawn and edited."""

from functools import cache

from PySide6.QtCore import QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QStyle, QStyleOptionViewItem, QTableView, QWidget

from ls_sheet.records import MAX_NUMBER, MAX_TEXT
from ls_sheet.rules.character import KINDS
from ls_sheet.rules.states import STATES
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.storage.campaign.folder import is_shared
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.text import plain_signs, whole_number
from ls_sheet.ui.campaign.columns import COLUMNS, Column
from ls_sheet.ui.campaign.roster_model import RosterModel
from ls_sheet.ui.sheet.editing import DRAFT_ROLE, VALUE_ROLE, Index, LiveDelegate
from ls_sheet.ui.widgets.fields import ComboBox, NumberField, TextField
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.language import say
from ls_sheet.wording.states import state_label

_PAD = 4
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_FIGURE = _CENTRE | Qt.TextFlag.TextDontClip
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value


class _CriterionField(TextField):
    """`7` sets the value, and `+7` or `-7` moves it: wounds are called out as changes."""

    def __init__(self, name: str, start: int) -> None:
        super().__init__(name, limit=8)
        self._start = start
        self.setText(str(start))
        self.setAlignment(_CENTRE)

    def number(self) -> int:
        text = plain_signs(self.text()).strip()
        typed = whole_number(text)
        if typed is None:
            return self._start
        return max(0, min(typed + (self._start if text[0] in "+-" else 0), MAX_NUMBER))


class RosterDelegate(LiveDelegate):
    """Draws straight from the row, in one call a cell."""

    def __init__(self, model: RosterModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self._plain, self._bold, self._small = scaled_font(), scaled_font(bold=True), scaled_font(SMALL)
        self._line = em()
        self._colour = cache(colour)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column, cell, value = COLUMNS[index.column()], QPersistentModelIndex(index), index.data(VALUE_ROLE)
        # Made in every case, since it also notes the value that Escape goes back to.
        editor = super().createEditor(parent, option, index)
        if column.look == "kind":
            editor.deleteLater()
            editor = box = ComboBox(say(column.title), 4)
            box.set_choices([(key, say(text)) for key, text in KINDS.items()])
            box.set_key(value)
            box.activated.connect(lambda: self._model.setData(cell, box.key()))
        elif column.look == "criterion":
            editor.deleteLater()
            editor = field = _CriterionField(say(column.title), value)
            field.textEdited.connect(lambda: self._model.setData(cell, field.number(), DRAFT_ROLE))
        elif isinstance(editor, QLineEdit) and column.look == "tags":
            editor.setMaxLength(MAX_TEXT)
            editor.setText(value)
        elif isinstance(editor, NumberField) and column.key == "moral":
            editor.kind = NumberKind(0, 100)
        editor.setParent(parent)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRect(option.rect)
        if COLUMNS[index.column()].look in ("kind", "tags"):
            box.setWidth(max(box.width(), editor.sizeHint().width()))
        editor.setGeometry(box)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.shown[index.row()], COLUMNS[index.column()]
        state, cell = option.state.value, option.rect
        painter.save()
        if state & _SELECTED:
            painter.fillRect(cell, self._colour("selection"))
        if row.problems and index.column():
            self._paint_problem(painter, cell, row)
        elif column.look == "states":
            self._paint_states(painter, cell.adjusted(_PAD, 0, 0, 0), row)
        else:
            self._paint_value(painter, cell.adjusted(_PAD, 0, -_PAD, 0), row, column)
        if state & _FOCUSED:
            painter.setPen(QPen(self._colour("accent"), 1, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(cell.adjusted(1, 1, -2, -2))
        painter.restore()

    def _paint_value(self, painter: QPainter, box: QRect, row: Row, column: Column) -> None:
        text, look = self._model.text(row, column), column.look
        font, ink = self._plain, "text"
        if look == "name":
            font = self._bold if row.kind == "player" else font
            if row.problems or is_shared(row.link):
                sign = (
                    picture("triangle-alert", "awful", 0.9)
                    if row.problems
                    else picture("users-round", "muted", 0.9)
                )
                painter.drawPixmap(box.right() - self._line + 2, box.center().y() - self._line * 2 // 5, sign)
                box.setWidth(box.width() - self._line)
        elif look in ("kind", "tags", "die"):
            font, ink = self._small, "text" if look == "die" and self._model.is_hampered(row) else "muted"
        elif self._model.is_worst(row, column):
            font, ink = self._bold, "on_fill"
            self._fill(painter, box, "bad")
        elif not column.value(row):
            text, ink = "0", "muted"
        painter.setFont(font)
        painter.setPen(self._colour(ink))
        if column.is_numeric:
            painter.drawText(box, _FIGURE, text)
        else:
            painter.drawText(
                box, _LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            )

    def _paint_problem(self, painter: QPainter, cell: QRect, row: Row) -> None:
        """One text across every column after the name, of which each cell draws its part."""
        left = self._view.columnViewportPosition(1) + _PAD
        box = QRect(left, cell.top(), self._view.viewport().width() - left, cell.height())
        painter.setClipRect(cell)
        painter.setFont(self._small)
        painter.setPen(self._colour("awful"))
        text = painter.fontMetrics().elidedText(
            say(row.problems[0]), Qt.TextElideMode.ElideRight, box.width()
        )
        painter.drawText(box, _LEFT, text)

    def _paint_states(self, painter: QPainter, box: QRect, row: Row) -> None:
        metrics, left = QFontMetrics(self._small), box.left()
        painter.setFont(self._small)
        for position, state in enumerate(row.states):
            others = len(row.states) - position - 1
            room = box.right() - left - 2 * _PAD - (metrics.horizontalAdvance(f" +{others}") if others else 0)
            text = state_label(state)
            if position and metrics.horizontalAdvance(text) > room:
                painter.setPen(self._colour("muted"))
                painter.drawText(
                    QRect(left, box.top(), box.right() - left, box.height()), _LEFT, f"+{others + 1}"
                )
                return
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            chip = QRect(left, box.top(), metrics.horizontalAdvance(text) + 2 * _PAD, box.height())
            self._fill(painter, chip, "tint" if STATES[state.kind].helpful else "warning")
            painter.setPen(self._colour("text"))
            painter.drawText(chip, _CENTRE, text)
            left = chip.right() + 3

    def _fill(self, painter: QPainter, box: QRect, ink: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colour(ink))
        painter.drawRoundedRect(QRectF(box).adjusted(0, 2.5, 0, -2.5), 4, 4)
