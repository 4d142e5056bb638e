"""Strokes that hand-painted lines share."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from ls_sheet.ui.widgets.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def draw_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: str = "text", align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short with an ellipsis if it does not fit. `ink` names a colour of the theme."""
    if text:
        painter.setFont(font)
        painter.setPen(colour(ink))
        fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align, fitted)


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
