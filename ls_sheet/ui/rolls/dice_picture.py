"""Rolled dice, drawn as dice."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.ui.widgets.theme import colour, em, keep_size, scaled_font
from ls_sheet.wording.dice import faces_text
from ls_sheet.wording.language import tr

# Sides → the corners of the outline, and the turn that stands it up.
_OUTLINES = {4: (3, 0.0), 6: (4, 0.5), 8: (4, 0.0), 10: (5, 0.5), 12: (5, 0.0), 20: (6, 0.0)}
_ROUND = (10, 0.0)


def _polygon(centre: QPointF, radius: float, corners: int, turn: float) -> QPolygonF:
    angles = ((index + turn) * math.tau / corners for index in range(corners))
    return QPolygonF([centre + QPointF(math.sin(angle), -math.cos(angle)) * radius for angle in angles])


class _ShownDie(NamedTuple):
    """One die to draw. The `sign` before it is empty where the die is not simply added or subtracted."""

    sides: int
    face: int
    sign: str
    goes_on: bool
    dropped: bool


def _shown_dice(throws: Sequence[Thrown]) -> Iterator[_ShownDie]:
    for side, thrown in enumerate(throws):
        is_sum = not thrown.tokens and not any(chain.dropped for chain in thrown.chains)
        for order, chain in enumerate(thrown.chains):
            for index, face in enumerate(chain.signed_faces):
                sign = "−" if face < 0 else "+" if index or (order and is_sum) else ""
                divider = "|" if side and not order + index else ""
                yield _ShownDie(
                    chain.sides, abs(face), divider or sign, index < len(chain.faces) - 1, chain.dropped
                )


class DicePicture(QWidget):
    """A row of dice. One that is rolled again is filled in, a dropped one is struck out, and any excess is "…"."""

    def __init__(self) -> None:
        super().__init__()
        self._throws: Sequence[Thrown] = ()
        self.setAccessibleName(tr("Dice"))
        keep_size(self.setFixedHeight, 2.7)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_throws(self, throws: Sequence[Thrown]) -> None:
        self._throws = throws
        self.setAccessibleDescription(" ; ".join(map(faces_text, throws)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        dice = list(islice(_shown_dice(self._throws), self.width() // self.height() + 2))
        size, gap, left = self.height(), em(0.85), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for position, die in enumerate(dice):
                fits = left + size + gap * (1 + (position < len(dice) - 1)) <= self.width()
                if position or die.sign:
                    painter.setFont(self.font())
                    painter.setPen(colour("muted"))
                    sign = die.sign if fits else "…"
                    painter.drawText(QRectF(left, 0, gap, size), Qt.AlignmentFlag.AlignCenter, sign)
                    left += gap
                if position and not fits:
                    break
                _draw_die(painter, QRectF(left, 0, size, size), die)
                left += size


def _draw_die(painter: QPainter, box: QRectF, die: _ShownDie) -> None:
    sides, face, filled = die.sides, die.face, die.goes_on
    painter.setOpacity(0.45 if die.dropped else 1)
    corners, turn = _OUTLINES.get(sides, _ROUND)
    radius = box.height() / 2 * (1.1 if sides == 6 else 1.0) - 1.5
    pen = QPen(colour("accent"), 1.6)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(colour("accent" if filled else "tint"))
    painter.drawPolygon(_polygon(box.center(), radius, corners, turn))
    if sides == 20:
        facet = colour("on_fill" if filled else "accent")
        facet.setAlphaF(0.25)
        painter.setPen(QPen(facet, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(_polygon(box.center(), radius, 3, 0))
    painter.setFont(scaled_font(1.25 if face < 100 and sides != 4 else 0.95, bold=True))
    painter.setPen(colour("on_fill" if filled else "text"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(face))
    if die.dropped:
        stroke = QPointF(radius, -radius) * 0.7
        painter.drawLine(box.center() - stroke, box.center() + stroke)
    painter.setOpacity(1)
