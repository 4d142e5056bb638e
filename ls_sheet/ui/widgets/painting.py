"""Strokes that hand-painted lines share."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter, QStaticText

from ls_sheet.text import serial_of
from ls_sheet.ui.widgets.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
# For each alignment, the share of the spare width that is left before the text.
_SHARE_BEFORE = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}


def fitted(metrics: QFontMetrics | QFontMetricsF, text: str, width: int) -> str:
    """Cut short with an ellipsis if it does not fit. A numbered name keeps its number."""
    cut = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    if cut == text or not (serial := serial_of(text)):
        return cut
    room = int(width - metrics.horizontalAdvance(serial))
    return metrics.elidedText(text.removesuffix(serial), Qt.TextElideMode.ElideRight, room) + serial


def draw_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: str = "text", align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short with an ellipsis if it does not fit. `ink` names a colour of the theme."""
    if text:
        painter.setFont(font)
        painter.setPen(colour(ink))
        line, width, height = _laid_out(text, QFont(font), ceil(box.width()))
        left = box.left() + (box.width() - width) * _SHARE_BEFORE[align]
        painter.drawStaticText(QPointF(left, box.center().y() - height / 2), line)


@lru_cache(maxsize=1024)
def _laid_out(text: str, font: QFont, room: int) -> tuple[QStaticText, float, float]:
    """A line with its width and height. Laying it out takes longer than drawing it."""
    metrics = QFontMetricsF(font)
    line = QStaticText(fitted(metrics, text, room))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.horizontalAdvance(line.text()), metrics.height()


def fill_rounded(painter: QPainter, box: QRectF, ink: str, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(ink))
    painter.drawRoundedRect(box, radius, radius)


def draw_pointer(painter: QPainter, centre: QPointF, size: float) -> None:
    """The triangle that marks whose turn it is. Not every font has one."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("accent"))
    half = size / 2
    corners = (QPointF(-half * 0.8, -half), QPointF(half * 0.8, 0), QPointF(-half * 0.8, half))
    painter.drawPolygon([centre + corner for corner in corners])
