"""Strokes that hand-painted lines share."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter

from ls_sheet.text import serial_of
from ls_sheet.ui.widgets.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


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
        painter.drawText(box, align, fitted(QFontMetricsF(font), text, ceil(box.width())))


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
