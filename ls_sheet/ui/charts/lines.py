"""Chances as curves. Each has a dash and a marker of its own, and the chosen one stands out."""

from collections.abc import Callable, Sequence
from functools import partial
from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from ls_sheet.ui.charts.axes import Chart, Key
from ls_sheet.ui.widgets.theme import colour, em
from ls_sheet.wording.numbers import number, percent

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
# Regular polygons, as corners and a first angle: disc, square, triangle, diamond, triangle on its point.
_MARKERS = ((16, 0.0), (4, pi / 4), (3, -pi / 2), (4, 0.0), (3, pi / 2))
_MARKERS_PER_CURVE = 4


class Curve(NamedTuple):
    name: str
    chances: Sequence[float]


class LineChart(Chart):
    """Curves of chances against a whole number, which a click or a drag chooses."""

    clicked = Signal(int)

    def __init__(self, title: str, caption: str, x_text: Callable[[int], str] = number) -> None:
        super().__init__(title, caption, x_text=x_text)
        self._values: Sequence[int] = ()
        self._curves: Sequence[Curve] = ()
        self._chosen = 0
        self._marked: int | None = None

    def show_curves(
        self, values: Sequence[int], curves: Sequence[Curve], chosen: int = 0, marked: int | None = None
    ) -> None:
        """The legend reads each curve at the `marked` value."""
        self._values, self._curves, self._chosen = values, curves, chosen
        self._marked = marked if marked in values else None
        readings = [] if self._marked is None else self._readings(self._marked)
        keys = [
            Key(text, partial(self._paint_sample, index), index == chosen)
            for index, text in enumerate(readings)
        ]
        told = dict.fromkeys(
            (values[0], values[len(values) // 2] if self._marked is None else self._marked, values[-1])
        )
        self.set_scales(
            (values[0], values[-1]),
            max(max(curve.chances) for curve in curves),
            keys,
            ". ".join(self.tip(value).replace("\n", ", ") for value in told),
        )

    def tip(self, value: int) -> str:
        nearest = min(self._values, key=lambda each: abs(each - value))
        return "\n".join((f"{self._caption} {self._x_text(nearest)}", *self._readings(nearest)))

    def _readings(self, value: int) -> list[str]:
        at = self._values.index(value)
        return [f"{curve.name}\u2002{percent(curve.chances[at])}".strip() for curve in self._curves]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (value := self.value_at(event.position().x())) is not None:
            self.clicked.emit(value)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paint_data(self, painter: QPainter) -> None:
        if self._marked is not None:
            x = self.x_of(self._marked)
            painter.setPen(QPen(colour("text"), 1))
            painter.drawLine(QPointF(x, self.plot.top()), QPointF(x, self.plot.bottom()))
        every = max(1, len(self._values) // _MARKERS_PER_CURVE)
        for index in sorted(range(len(self._curves)), key=lambda each: each == self._chosen):
            points = [
                QPointF(self.x_of(value), self.y_of(chance))
                for value, chance in zip(self._values, self._curves[index].chances, strict=True)
            ]
            # Staggered, so that curves that coincide still show each of their markers.
            self._paint_curve(
                index, painter, points, points[index % every :: every] if len(self._curves) > 1 else ()
            )

    def _paint_sample(self, index: int, painter: QPainter, box: QRectF) -> None:
        middle = box.center()
        self._paint_curve(
            index, painter, [QPointF(x, middle.y()) for x in (box.left(), box.right())], [middle]
        )

    def _paint_curve(
        self, index: int, painter: QPainter, points: Sequence[QPointF], markers: Sequence[QPointF]
    ) -> None:
        chosen = index == self._chosen
        ink, unit = colour("accent" if chosen else "muted"), em() / 16
        dash = Qt.PenStyle.SolidLine if chosen else _DASHES[index % len(_DASHES)]
        painter.setPen(QPen(ink, unit * (2.6 if chosen else 1.1), dash, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setPen(QPen(ink, unit * 1.2))
        painter.setBrush(ink if chosen else colour("card"))
        corners, start = _MARKERS[index % len(_MARKERS)]
        radius = unit * (3.4 if corners > 4 else 4.4)
        angles = [start + 2 * pi * corner / corners for corner in range(corners)]
        for centre in markers:
            painter.drawPolygon([centre + QPointF(cos(angle), sin(angle)) * radius for angle in angles])
