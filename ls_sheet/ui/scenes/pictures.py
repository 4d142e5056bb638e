"""A picture of where each kind of scene stands."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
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
    draw_text(
        painter,
        box,
        token.name[:1].upper(),
        scaled_font(SMALL, bold=True),
        "on_fill" if solid else ink,
        CENTRE,
    )


class LanePicture(QWidget):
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
            draw_text(
                painter,
                QRectF(end, level - line, box.width() - end, line),
                lane.goal,
                scaled_font(SMALL),
                "muted",
                RIGHT,
            )
        painter.setFont(scaled_font(bold=True))
        middle = max(painter.fontMetrics().horizontalAdvance(lane.figure) / 2, (start + reached) / 2)
        draw_text(
            painter,
            QRectF(middle - line * 9, box.top(), line * 18, line),
            lane.figure,
            scaled_font(bold=True),
            "text",
            CENTRE,
        )
        for token, place in ((lane.behind, start), (lane.ahead, reached)):
            if token:
                _draw_token(
                    painter,
                    QPointF(place, level + (line * 0.4 if token.sunk else 0)),
                    token,
                    solid=token is lane.ahead,
                )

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
            draw_text(
                painter,
                cell.translated(0, line),
                token.status,
                scaled_font(SMALL),
                "bad" if token.troubled else "muted",
                side,
            )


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
        line = em()
        wall = QRectF(line * 2.4, line, self.width() - line * 2.4, self.height() - line * 3.2)

        def level(altitude: int) -> float:
            return wall.bottom() - wall.height() * altitude / self._height

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(wall, colour("window"))
            for altitude in range(self._height, -1, -max(1, -(-self._height // 10))):
                painter.setPen(QPen(colour("edge" if altitude in (0, self._height) else "line"), 1))
                painter.drawLine(
                    QPointF(wall.left(), level(altitude)), QPointF(wall.right(), level(altitude))
                )
                draw_text(
                    painter,
                    QRectF(0, level(altitude) - line / 2, line * 2.1, line),
                    str(altitude),
                    scaled_font(SMALL),
                    "muted",
                    RIGHT,
                )
            if self._safe < self._height:
                painter.setPen(QPen(colour("bad"), 1, Qt.PenStyle.DashLine))
                painter.drawLine(
                    QPointF(wall.left(), level(self._safe)), QPointF(wall.right(), level(self._safe))
                )
                note = QRectF(wall.left(), level(self._safe), wall.width() - 4, line)
                draw_text(
                    painter,
                    note,
                    tr("from here down, a fall ends on the ground"),
                    scaled_font(SMALL),
                    "bad",
                    RIGHT,
                )
            stride = (wall.width() - line * 2) / max(8, len(self._path) - 1)
            points = [
                QPointF(wall.left() + line + index * stride, level(each))
                for index, each in enumerate(self._path)
            ]
            for before, after in pairwise(points):
                fell = after.y() > before.y()
                painter.setPen(
                    QPen(
                        colour("awful" if fell else "accent"),
                        2.5,
                        Qt.PenStyle.DotLine if fell else Qt.PenStyle.SolidLine,
                    )
                )
                painter.drawLine(before, after)
            _draw_token(painter, points[-1], self._climber)
            caption = QRectF(0, self.height() - line * 1.2, self.width(), line * 1.2)
            ink = "bad" if self._climber.troubled else "text"
            draw_text(
                painter,
                caption,
                f"{self._climber.name} · {self._climber.status}",
                scaled_font(bold=True),
                ink,
                LEFT,
            )


def picture_for(run: SceneRun) -> LanePicture | WallPicture:
    picture = LanePicture() if run.scene in LANES else WallPicture()
    picture.setAccessibleName(say(run.declaration.title))
    return picture
