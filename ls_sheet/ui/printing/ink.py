"""What goes on paper, as values: a page is laid out once, then painted on any device.

Lengths are in tenths of a millimetre. Paper is white whatever the screen's theme, so it has its own colours.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QTextLayout,
    QTextOption,
)

from ls_sheet.ui.widgets.pictures import portrait_image

PAGE_WIDTH, PAGE_HEIGHT = 2100, 2970
INK, MUTED, LINE, ACCENT, TINT, PAPER = "#1f1d1a", "#5c5750", "#c4beb4", "#7a2e2a", "#f3ece4", "#ffffff"
_FAMILIES = ["Segoe UI", "Noto Sans", "Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"]
_LEADING = 1.28


class Style(NamedTuple):
    size: int
    bold: bool = False
    colour: str = INK

    @property
    def line(self) -> float:
        return self.size * _LEADING


@cache
def _font(size: int, bold: bool) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(size)
    font.setBold(bold)
    # Widths must not depend on the device, and a ligature would hide its letters from a search.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag.fromString("liga"), 0)
    return font


@lru_cache(maxsize=2048)
def text_width(text: str, style: Style) -> float:
    return QFontMetricsF(_font(style.size, style.bold)).horizontalAdvance(text)


def wrap(text: str, style: Style, width: float, indent: float = 0) -> list[str]:
    """One paragraph as lines, the first shorter by `indent`. A word that is too long is split."""
    layout = QTextLayout(text, _font(style.size, style.bold))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units.
    units = text.encode("utf-16-le")
    lines: list[str] = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width if lines else width - indent)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace").rstrip())
    layout.endLayout()
    return lines or [""]


def fitted(text: str, style: Style, width: float) -> Style:
    """The style, made smaller if one line of `text` needs it."""
    needed = text_width(text, style)
    return style if needed <= width else style._replace(size=max(1, int(style.size * width / needed)))


class Text(NamedTuple):
    """One line, whose top is at `y`. `x` is its left, its middle or its right."""

    x: float
    y: float
    text: str
    style: Style
    align: Literal["left", "centre", "right"] = "left"

    def left(self) -> float:
        share = {"left": 0, "centre": 0.5, "right": 1}[self.align]
        return self.x - share * text_width(self.text, self.style) if share else self.x

    def paint(self, painter: QPainter) -> None:
        painter.setFont(_font(self.style.size, self.style.bold))
        painter.setPen(QColor(self.style.colour))
        painter.drawText(QPointF(self.left(), self.y + self.style.size), self.text)


class Box(NamedTuple):
    """A rectangle, or with no height a horizontal rule."""

    x: float
    y: float
    width: float
    height: float = 0
    border: str | None = LINE
    fill: str | None = None
    radius: float = 0
    weight: float = 1.5

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.border), self.weight) if self.border else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        if self.height:
            painter.drawRoundedRect(QRectF(self.x, self.y, self.width, self.height), self.radius, self.radius)
        else:
            painter.drawLine(QPointF(self.x, self.y), QPointF(self.x + self.width, self.y))


class Picture(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    image: QImage

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(QRectF(self.x, self.y, self.width, self.height), self.image)


Mark = Text | Box | Picture
Page = list[Mark]


def moved(marks: Iterable[Mark], x: float, y: float) -> list[Mark]:
    return [mark._replace(x=mark.x + x, y=mark.y + y) for mark in marks]


def portrait(encoded: str, side: float) -> Picture | None:
    """The whole portrait within a square, or `None` when it is missing or unreadable."""
    image = portrait_image(encoded)
    if image.isNull():
        return None
    scale = side / max(image.width(), image.height())
    return Picture(0, 0, image.width() * scale, image.height() * scale, image)
