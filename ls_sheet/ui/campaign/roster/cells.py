"""How the roster's cells are drawn."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QTableView

from ls_sheet.app.campaign.columns import Column
from ls_sheet.rules.sheet.difficulty import Standing
from ls_sheet.rules.sheet.states import state_rule
from ls_sheet.storage.campaign.folder import is_shared
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.ui.campaign.roster.model import RosterModel
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.painting import CENTRE, LEFT, draw_text, fill_rounded, fitted
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.language import say
from ls_sheet.wording.states import state_label

_PAD = 4
_FIGURE = CENTRE.value | Qt.TextFlag.TextDontClip.value
# Hit points that are written longer than this take the small font.
_LONG_FIGURE = 7


class RowPainter:
    """The painter of the roster's rows, made for one repaint. A delegate would cost five calls from Qt a cell."""

    def __init__(self, view: QTableView, model: RosterModel) -> None:
        self._view, self._model = view, model
        self._plain, self._bold = scaled_font(), scaled_font(bold=True)
        self._small, self._small_bold = scaled_font(SMALL), scaled_font(SMALL, bold=True)
        self._line, self._colour = em(), cache(colour)

    def paint(self, painter: QPainter, area: QRect) -> None:
        view, model = self._view, self._model
        spans = (
            (column, view.columnViewportPosition(place), view.columnWidth(place))
            for place, column in enumerate(model.columns)
        )
        columns = [
            (column, x, width) for column, x, width in spans if area.left() - width < x <= area.right()
        ]
        # Qt repaints nothing past the last column when the selection changes.
        end = min(view.viewport().width(), view.horizontalHeader().length())
        for position in range(max(view.rowAt(area.top()), 0), len(model.shown)):
            line = QRect(0, view.rowViewportPosition(position), end, view.rowHeight(position))
            if line.top() > area.bottom():
                break
            if view.selectionModel().isSelected(model.index(position, 0)):
                painter.fillRect(line, self._colour("selection"))
            self._paint_row(painter, line, model.shown[position], columns)
        if view.hasFocus() and view.currentIndex().isValid():
            painter.setPen(QPen(self._colour("accent"), 1, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(view.visualRect(view.currentIndex()).adjusted(1, 1, -2, -2))

    def _paint_row(
        self, painter: QPainter, line: QRect, row: Row, columns: list[tuple[Column, int, int]]
    ) -> None:
        top, height, stands = line.top(), line.height(), self._model.standing(row)
        for column, left, width in columns:
            if row.problems and column.look != "name":
                continue
            if column.look == "states":
                self._paint_states(painter, QRect(left + _PAD, top, width - _PAD, height), row)
            else:
                self._paint_value(
                    painter, QRect(left + _PAD, top, width - 2 * _PAD, height), row, column, stands
                )
        if row.problems:
            # One text across every column after the name.
            box = line.adjusted(self._view.columnViewportPosition(1) + _PAD, 0, 0, 0)
            draw_text(painter, QRectF(box), say(row.problems[0]), self._small, "awful")

    def _paint_value(self, painter: QPainter, box: QRect, row: Row, column: Column, stands: Standing) -> None:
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
        elif look == "die":
            font, text = self._small, text if stands.row else ""
        elif look in ("kind", "tags"):
            font, ink = self._small, "muted"
        elif column.key in stands.worst:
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
                font = self._small if len(text) > _LONG_FIGURE else font
                self._paint_gauge(painter, box, row.hit_points_left / row.hit_points)
        elif not column.value(row):
            text, ink = text.lstrip("+"), "muted"
        painter.setFont(font)
        painter.setPen(self._colour(ink))
        if column.is_numeric:
            painter.drawText(box, _FIGURE, text)
        else:
            painter.drawText(box, LEFT, fitted(painter.fontMetrics(), text, box.width()))

    def _paint_gauge(self, painter: QPainter, box: QRect, share: float) -> None:
        track = QRect(box.left(), box.bottom() - em(0.2), box.width(), em(0.15))
        painter.fillRect(track, self._colour("line"))
        track.setWidth(max(1, round(box.width() * share)))
        painter.fillRect(track, self._colour("good" if share > 0.5 else "bad"))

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
                    QRect(left, box.top(), box.right() - left, box.height()), LEFT, f"+{others + 1}"
                )
                return
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            chip = QRect(left, box.top(), metrics.horizontalAdvance(text) + 2 * _PAD, box.height())
            self._fill(painter, chip, "tint" if state_rule(state).helpful else "warning")
            painter.setPen(self._colour("text"))
            painter.drawText(chip, CENTRE, text)
            left = chip.right() + 3

    def _fill(self, painter: QPainter, box: QRect, ink: str) -> None:
        fill_rounded(painter, QRectF(box).adjusted(0, 2.5, 0, -2.5), ink, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
