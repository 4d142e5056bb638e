"""A picture of where each kind of scene stands."""

from itertools import pairwise
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes import ascent
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.ui.scenes.lanes import LANES, Lane, Token
from ls_sheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text
from ls_sheet.ui.widgets.theme import SMALL, colour, em, follow_look, keep_size, scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.scenes import counters_text

_LANE_LINES = 5.7
_WALL_LINES = 13.0
_MAX_TICKS = 25


def _draw_token(painter: QPainter, centre: QPointF, token: Token, *, solid: bool = True) -> None:
    radius, ink = em(0.72), "bad" if token.troubled else "accent"
    painter.setPen(QPen(colour(ink), 2, Qt.PenStyle.DotLine if token.sunk else Qt.PenStyle.SolidLine))
    painter.setBrush(colour(ink if solid else "card"))
    painter.drawEllipse(centre, radius, radius)
    box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    letter, font = token.name[:1].upper(), scaled_font(SMALL, bold=True)
    draw_text(painter, box, letter, font, "on_fill" if solid else ink, CENTRE)


class LanePicture(QWidget):
    """A track for each lane of the scene, with its figure above and its names below."""

    def __init__(self) -> None:
        super().__init__()
        self.lanes: list[Lane] = []

    def show_run(self, run: SceneRun, situation: Situation) -> None:
        self.lanes = LANES[run.scene](run, situation)
        follow_look(self, lambda: self.setFixedHeight(em(_LANE_LINES) * len(self.lanes)))
        tokens = dict.fromkeys(token for lane in self.lanes for token in (lane.ahead, lane.behind) if token)
        statuses = (f"{token.name}, {token.status}" for token in tokens)
        self.setAccessibleDescription(
            ". ".join((counters_text(run.declaration, situation, run.moment), *statuses))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, lane in enumerate(self.lanes):
                box = QRectF(0, index * em(_LANE_LINES), self.width(), em(_LANE_LINES))
                if box.intersects(event.rect()):
                    self._draw_track(painter, box, lane)
                    self._draw_names(painter, box, lane)

    def _draw_track(self, painter: QPainter, box: QRectF, lane: Lane) -> None:
        line = em()
        level, start, end = box.top() + line * 1.7, line * 1.0, box.width() - line * (3.6 if lane.goal else 1)
        # Two tokens with no gap between them touch, rather than hide one another.
        first = start + (line * 1.5 if lane.behind else 0)
        reached = first + (end - first) * max(0.0, min(lane.share, 1.0))
        if lane.water:
            painter.fillRect(QRectF(0, level, box.width(), line * 1.1), colour("selection"))
        for ink, stop in (("line", end), ("accent", reached)):
            painter.setPen(QPen(colour(ink), 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(start, level), QPointF(stop, level))
        if lane.goal:
            painter.setPen(QPen(colour("muted"), 2))
            painter.drawLine(QPointF(end, level - line * 0.6), QPointF(end, level + line * 0.6))
            beyond = QRectF(end, level - line, box.width() - end, line)
            draw_text(painter, beyond, lane.goal, scaled_font(SMALL), "muted", RIGHT)
        bold = scaled_font(bold=True)
        middle = max(QFontMetricsF(bold).horizontalAdvance(lane.figure) / 2, (start + reached) / 2)
        above = QRectF(middle - line * 9, box.top(), line * 18, line)
        draw_text(painter, above, lane.figure, bold, "text", CENTRE)
        for token, place in ((lane.behind, start), (lane.ahead, reached)):
            if token:
                centre = QPointF(place, level + (line * 0.4 if token.sunk else 0))
                _draw_token(painter, centre, token, solid=token is lane.ahead)

    def _draw_names(self, painter: QPainter, box: QRectF, lane: Lane) -> None:
        line = em()
        sides = [(lane.behind, LEFT), (lane.ahead, RIGHT)] if lane.behind else [(lane.ahead, LEFT)]
        lengths = [max(len(token.name), len(token.status)) + 2 for token, _ in sides]
        for index, (token, side) in enumerate(sides):
            left, width = (
                box.width() * share / sum(lengths) for share in (sum(lengths[:index]), lengths[index])
            )
            cell = QRectF(left, box.top() + line * 2.8, width, line)
            draw_text(painter, cell, token.name, scaled_font(bold=True), "text", side)
            ink = "bad" if token.troubled else "muted"
            draw_text(painter, cell.translated(0, line), token.status, scaled_font(SMALL), ink, side)


class WallPicture(QWidget):
    """The wall with its heights, and the climber's path round by round."""

    def __init__(self) -> None:
        super().__init__()
        self._path: list[int] = [0]
        self._height = self._safe = 1
        self._climber = Token("")
        keep_size(self.setFixedHeight, _WALL_LINES)

    def show_run(self, run: SceneRun, situation: Situation) -> None:
        counters = run.moment.counters
        self._path = [step.moment.counters["altitude"] for step in run.steps][-_MAX_TICKS:]
        self._height, self._safe = situation[ascent.HEIGHT], situation.rules.fall_heights
        status = counters_text(run.declaration, situation, run.moment)
        self._climber = Token(situation.who, status, bool(counters["falling"] or counters["fallen"]))
        self.setAccessibleDescription(status)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, climber = em(), self._climber
        wall = QRectF(line * 2.4, line, self.width() - line * 2.4, self.height() - line * 3.2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_wall(painter, wall)
            self._draw_path(painter, wall)
            caption = QRectF(0, self.height() - line * 1.2, self.width(), line * 1.2)
            ink = "bad" if climber.troubled else "text"
            draw_text(painter, caption, f"{climber.name} · {climber.status}", scaled_font(bold=True), ink)

    def _level(self, wall: QRectF, altitude: int) -> float:
        return wall.bottom() - wall.height() * altitude / self._height

    def _draw_wall(self, painter: QPainter, wall: QRectF) -> None:
        line, small = em(), scaled_font(SMALL)
        painter.fillRect(wall, colour("window"))
        for altitude in range(self._height, -1, -max(1, ceil(self._height / 10))):
            level = self._level(wall, altitude)
            painter.setPen(QPen(colour("edge" if altitude in (0, self._height) else "line"), 1))
            painter.drawLine(QPointF(wall.left(), level), QPointF(wall.right(), level))
            beside = QRectF(0, level - line / 2, line * 2.1, line)
            draw_text(painter, beside, str(altitude), small, "muted", RIGHT)
        if self._safe < self._height:
            level = self._level(wall, self._safe)
            painter.setPen(QPen(colour("bad"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(wall.left(), level), QPointF(wall.right(), level))
            under = QRectF(wall.left(), level, wall.width() - 4, line)
            draw_text(painter, under, tr("from here down, a fall ends on the ground"), small, "bad", RIGHT)

    def _draw_path(self, painter: QPainter, wall: QRectF) -> None:
        stride = (wall.width() - em(2)) / max(8, len(self._path) - 1)
        points = [
            QPointF(wall.left() + em() + index * stride, self._level(wall, each))
            for index, each in enumerate(self._path)
        ]
        for before, after in pairwise(points):
            fell = after.y() > before.y()
            stroke = Qt.PenStyle.DotLine if fell else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour("awful" if fell else "accent"), 2.5, stroke))
            painter.drawLine(before, after)
        _draw_token(painter, points[-1], self._climber)


def picture_for(run: SceneRun) -> LanePicture | WallPicture:
    picture = LanePicture() if run.scene in LANES else WallPicture()
    picture.setAccessibleName(say(run.declaration.title))
    return picture
