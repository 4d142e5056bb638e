"""What every chart has: a title, two axes, a wrapping legend, and a tooltip for the point under the mouse."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.numbers import number, percent

_UNCLIPPED = Qt.TextFlag.TextDontClip


class Key(NamedTuple):
    """An entry of the legend. `paint` draws its sample in a box."""

    text: str
    paint: Callable[[QPainter, QRectF], None]
    strong: bool = False


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20… (or 0.1, 0.2…) that reaches `least`."""
    unit = 10.0 ** math.floor(math.log10(least))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least * (1 - 1e-9))


class Chart(QWidget):
    """The base of the charts. The horizontal axis holds whole numbers, and the vertical one chances or `counts`."""

    def __init__(
        self, title: str, caption: str, *, counts: bool = False, x_text: Callable[[int], str] = number
    ) -> None:
        super().__init__()
        self._title, self._caption, self._counts, self._x_text = title, caption, counts, x_text
        self._span: tuple[int, int] | None = None
        self._tallest = self._top = 1.0
        self._keys: Sequence[Key] = ()
        self.plot = QRectF()
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    # For subclasses

    def paint_data(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip(self, value: int) -> str:
        raise NotImplementedError

    def set_scales(
        self, span: tuple[int, int], tallest: float, keys: Sequence[Key], description: str
    ) -> None:
        self._span, self._tallest, self._keys = span, max(tallest, 1 if self._counts else 1e-4), keys
        self.setAccessibleDescription(description)
        self.update()

    def x_of(self, value: float) -> float:
        lowest, highest = self._span or (0, 0)
        return self.plot.left() + (value - lowest + 0.5) / (highest - lowest + 1) * self.plot.width()

    def y_of(self, value: float) -> float:
        return self.plot.bottom() - value / self._top * self.plot.height()

    def value_at(self, x: float) -> int | None:
        if self._span is None or not self.plot.left() <= x < self.plot.right():
            return None
        lowest, highest = self._span
        return lowest + int((x - self.plot.left()) / self.plot.width() * (highest - lowest + 1))

    # Qt

    def minimumSizeHint(self) -> QSize:
        return QSize(em(13), em(11))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            value = self.value_at(event.x())
            QToolTip.showText(event.globalPos(), "" if value is None else plain_tip(self.tip(value)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._span is None:
            return
        with QPainter(self) as painter:
            painter.setFont(scaled_font(bold=True))
            painter.setPen(colour("text"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self._title)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_axes(painter, self._span, self.height() - self._paint_legend(painter))
            self.paint_data(painter)

    def _paint_legend(self, painter: QPainter) -> float:
        """Along the bottom. Gives the height that it took."""
        line, metrics = em(), QFontMetricsF(scaled_font(SMALL, bold=True))
        places, left, top = [], 0.0, 0.0
        for key in self._keys:
            width = line * 1.8 + metrics.horizontalAdvance(key.text)
            if left and left + width > self.width():
                left, top = 0.0, top + line * 1.1
            places.append(QPointF(left, top))
            left += width + line * 0.6
        height = top + line * 1.1 if places else 0.0
        for key, place in zip(self._keys, places, strict=True):
            box = QRectF(place.x(), self.height() - height + place.y(), line * 1.5, line)
            key.paint(painter, box)
            painter.setFont(scaled_font(SMALL, bold=key.strong))
            painter.setPen(colour("text"))
            painter.drawText(
                box.translated(line * 1.8, 0), Qt.AlignmentFlag.AlignVCenter | _UNCLIPPED, key.text
            )
        return height

    def _paint_axes(self, painter: QPainter, span: tuple[int, int], bottom: float) -> None:
        line, metrics = em(), QFontMetricsF(scaled_font(SMALL))
        top, floor = line * 1.8, max(bottom - line * 2.3, line * 3)
        step = round_step(self._tallest / min(5, max(1, (floor - top) // (line * 1.2))))
        step = max(step, 1) if self._counts else step
        levels = [step * index for index in range(math.ceil(self._tallest / step - 1e-9) + 1)]
        texts = [number(round(level)) if self._counts else percent(level, 3) for level in levels]
        left = max(map(metrics.horizontalAdvance, texts)) + line * 0.4
        self._top, self.plot = levels[-1], QRectF(left, top, self.width() - left - line * 0.6, floor - top)
        painter.setFont(scaled_font(SMALL))
        for level, text in zip(levels, texts, strict=True):
            y = round(self.y_of(level)) + 0.5
            painter.setPen(colour("line" if level else "edge"))
            painter.drawLine(QPointF(left, y), QPointF(self.plot.right(), y))
            painter.setPen(colour("muted"))
            beside = QRectF(0, y - line / 2, left - line * 0.3, line)
            painter.drawText(beside, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
        room = max(metrics.horizontalAdvance(self._x_text(end)) for end in span) + line * 0.6
        every = round(round_step(max(1, room / self.plot.width() * (span[1] - span[0] + 1))))
        centred = Qt.AlignmentFlag.AlignHCenter | _UNCLIPPED
        for value in range(-(-span[0] // every) * every, span[1] + 1, every):
            painter.drawText(QRectF(self.x_of(value) - 1, floor + 2, 2, line), centred, self._x_text(value))
        painter.drawText(QRectF(left, floor + line, self.plot.width(), line), centred, self._caption)
