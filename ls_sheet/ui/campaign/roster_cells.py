"""How the roster's cells are drawn and edited."""

from functools import cache

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QPersistentModelIndex,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from ls_sheet.app.campaign.columns import Column
from ls_sheet.rules.character import KINDS
from ls_sheet.rules.states import state_rule
from ls_sheet.storage.campaign.folder import is_shared
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.ui.campaign.roster_editors import CellField
from ls_sheet.ui.campaign.roster_model import Index, RosterModel
from ls_sheet.ui.widgets.fields import ComboBox
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, is_leaving
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.language import say
from ls_sheet.wording.states import state_label

_PAD = 4
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_FIGURE = _CENTRE.value | Qt.TextFlag.TextDontClip.value
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value
# The keys that store a cell, and by how many rows and columns each then moves on.
_STORING_KEYS = dict.fromkeys(ENTER_KEYS, (0, 0)) | {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Tab: (0, 1),
    Qt.Key.Key_Backtab: (0, -1),
}


class RosterDelegate(QStyledItemDelegate):
    """Draws straight from the row, in one call a cell."""

    # A cell's field is done with. The arguments say by how many rows and columns to move on.
    finished = Signal(QWidget, int, int)

    def __init__(self, model: RosterModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self.read_theme()

    def read_theme(self) -> None:
        """Called before each repaint, which then asks for the same few fonts and colours hundreds of times."""
        self._plain, self._bold = scaled_font(), scaled_font(bold=True)
        self._small, self._small_bold = scaled_font(SMALL), scaled_font(SMALL, bold=True)
        self._line, self._colour = em(), cache(colour)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        row, column = self._model.shown[index.row()], self._model.columns[index.column()]
        # The table only opens an editor on a character that it could read.
        document = self._model.workspace.characters.get(row.link)
        assert document
        editor: QWidget
        if column.look == "kind":
            editor, cell = (box := ComboBox(say(column.title), 4)), QPersistentModelIndex(index)
            box.set_choices([(key, say(text)) for key, text in KINDS.items()])
            box.set_key(row.kind)
            box.activated.connect(lambda: self._model.setData(cell, box.key()))
        else:
            editor = CellField(document, column)
        editor.setParent(parent)
        self._model.hold_order()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor fills itself, and a change that arrives must not disturb the typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """The cell is being left. What it refuses is given up, and the reason is shown."""
        if isinstance(editor, CellField) and not editor.enter():
            self._model.workspace.refused.emit(editor.hint.text())
            editor.give_up()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if (
            isinstance(editor, CellField)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            key = Qt.Key(event.key())
            if key == Qt.Key.Key_Escape:
                editor.give_up()
            elif key in _STORING_KEYS:
                if editor.enter():
                    self.finished.emit(editor, *_STORING_KEYS[key])
                return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and not is_leaving(event):
            return False
        return super().eventFilter(editor, event)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRect(option.rect)
        if self._model.columns[index.column()].look in ("kind", "tags"):
            box.setWidth(max(box.width(), editor.sizeHint().width()))
        editor.setGeometry(box)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.shown[index.row()], self._model.columns[index.column()]
        state, cell = option.state.value, option.rect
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

    def _paint_value(self, painter: QPainter, box: QRect, row: Row, column: Column) -> None:
        text, look = self._model.text(row, column), column.look
        font, ink = self._plain, "text"
        if look == "name":
            font = self._bold if row.kind == "player" else font
            if row.problems or (is_shared(row.link) and not self._model.is_party):
                sign = (
                    picture("triangle-alert", "awful", 0.9)
                    if row.problems
                    else picture("users-round", "muted", 0.9)
                )
                painter.drawPixmap(box.right() - self._line + 2, box.center().y() - self._line * 2 // 5, sign)
                box.setWidth(box.width() - self._line)
        elif look in ("kind", "tags", "die"):
            font, ink = (
                self._small,
                "text" if look == "die" and self._model.is_hampered(row) else "muted",
            )
        elif self._model.is_worst(row, column):
            font, ink = self._bold, "on_fill"
            self._fill(painter, box, "bad")
        elif self._model.is_best(row, column):
            font, ink = self._bold, "accent"
            self._fill(painter, box, "tint")
        elif look == "hit_points" and row.hit_points and row.hit_points_left is not None:
            if row.hit_points_left <= 0:
                font, ink = self._small_bold, "on_fill"
                self._fill(painter, box, "awful")
            else:
                self._paint_gauge(painter, box, row.hit_points_left / row.hit_points)
        elif not column.value(row):
            text, ink = text.lstrip("+"), "muted"
        painter.setFont(font)
        painter.setPen(self._colour(ink))
        if column.is_numeric:
            painter.drawText(box, _FIGURE, text)
        else:
            painter.drawText(
                box, _LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            )

    def _paint_gauge(self, painter: QPainter, box: QRect, share: float) -> None:
        track = QRect(box.left(), box.bottom() - em(0.2), box.width(), em(0.15))
        painter.fillRect(track, self._colour("line"))
        track.setWidth(max(1, round(box.width() * share)))
        painter.fillRect(track, self._colour("good" if share > 0.5 else "bad"))

    def _paint_problem(self, painter: QPainter, cell: QRect, row: Row) -> None:
        """One text across every column after the name, of which each cell draws its part."""
        left = self._view.columnViewportPosition(1) + _PAD
        box = QRect(left, cell.top(), self._view.viewport().width() - left, cell.height())
        painter.save()
        painter.setClipRect(cell)
        painter.setFont(self._small)
        painter.setPen(self._colour("awful"))
        text = painter.fontMetrics().elidedText(
            say(row.problems[0]), Qt.TextElideMode.ElideRight, box.width()
        )
        painter.drawText(box, _LEFT, text)
        painter.restore()

    def _paint_states(self, painter: QPainter, box: QRect, row: Row) -> None:
        if not row.states:
            return
        painter.setFont(self._small)
        metrics, left = painter.fontMetrics(), box.left()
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
            self._fill(painter, chip, "tint" if state_rule(state).helpful else "warning")
            painter.setPen(self._colour("text"))
            painter.drawText(chip, _CENTRE, text)
            left = chip.right() + 3

    def _fill(self, painter: QPainter, box: QRect, ink: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colour(ink))
        painter.drawRoundedRect(QRectF(box).adjusted(0, 2.5, 0, -2.5), 4, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
