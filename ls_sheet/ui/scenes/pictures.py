"""A picture of where each kind of scene stands."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ls_sheet.rules.inputs import Situation
from ls_sheet.rules.scenes import ascent, chase, crossing, project, terror
from ls_sheet.rules.scenes.breath import Breath
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.ui.theme import SMALL, colour, em, scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.scene_status import breath_status, terror_status
from ls_sheet.wording.scenes import counters_text

Align = Qt.AlignmentFlag
_LANE_LINES = 5.7
_WALL_LINES = 13.0
_MAX_TICKS = 25


class Token(NamedTuple):
    name: str
    status: str = ""
    troubled: bool = False
    sunk: bool = False


class Lane(NamedTuple):
    """A track, filled to `share`. `ahead` stands at that point and `behind` at the start."""

    share: float
    figure: str
    ahead: Token
    behind: Token | None = None
    goal: str = ""
    water: bool = False


def _runner(run: SceneRun, situation: Situation, member: int, *, water: bool) -> Token:
    breath = Breath.read(run.moment.counters, member)
    status = breath_status(run, situation, member, water=water)
    return Token(
        situation.sheets[member].name, status, breath.winded or bool(breath.under), bool(breath.under)
    )


def _widest(run: SceneRun, key: str) -> float:
    """A scale for a gap with no end, which leaves it room to grow."""
    return max(1, *(step.moment.counters[key] for step in run.steps)) * 1.5


def _chase_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    escape, water = situation[chase.ESCAPE], situation[chase.WATER]
    lanes = []
    for pair in chase.pairs(situation):
        key = chase.gap_key(pair)
        gap = run.moment.counters[key]
        quarry, pursuer = (_runner(run, situation, member, water=water) for member in pair)
        goal = "" if escape is None else f"{escape} m"
        lanes.append(Lane(gap / (escape or _widest(run, key)), f"{gap} m", quarry, pursuer, goal, water))
    return lanes


def _crossing_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    distance, left = situation[crossing.DISTANCE], run.moment.counters["remaining"]
    swimmer = _runner(run, situation, 0, water=True)
    return [
        Lane(
            1 - left / distance, tr("{count} m to go", count=left), swimmer, goal=f"{distance} m", water=True
        )
    ]


def _pursuit_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    lead = run.moment.counters["lead"]
    quarry, pursuer = (Token(sheet.name) for sheet in situation.sheets)
    return [Lane(lead / _widest(run, "lead"), tr("lead of {count}", count=lead), quarry, pursuer)]


def _terror_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    counters, lanes = run.moment.counters, []
    for member, sheet in enumerate(situation.sheets):
        moral = terror.terror_check(situation, counters, member).throw.bonus
        token = Token(
            sheet.name, terror_status(run, situation, member), terror.is_terrified(counters, member)
        )
        lanes.append(Lane(moral / 100, tr("moral {value}", value=number(moral)), token, goal="100"))
    return lanes


def _project_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    counters, stages = run.moment.counters, situation[project.STAGES]
    totals = [step.moment.counters["margin"] for step in run.steps]
    margins = "  ".join(signed(after - before) for before, after in pairwise(totals))
    figure = tr("total margin {margin}", margin=signed(counters["margin"]))
    worker = Token(situation.who, margins, counters["margin"] < 0)
    return [Lane(1 - counters["left"] / stages, figure, worker, goal=f"{stages - counters['left']}/{stages}")]


_LANES: dict[str, Callable[[SceneRun, Situation], list[Lane]]] = {
    "chase": _chase_lanes,
    "swim": _crossing_lanes,
    "pursuit": _pursuit_lanes,
    "terror": _terror_lanes,
    "project": _project_lanes,
}


def _text(
    painter: QPainter,
    box: QRectF,
    text: str,
    ink: str,
    side: Align,
    scale: float = 1.0,
    *,
    bold: bool = False,
) -> None:
    painter.setFont(scaled_font(scale, bold=bold))
    painter.setPen(colour(ink))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, side | Align.AlignVCenter, shown)


def _draw_token(painter: QPainter, centre: QPointF, token: Token, *, solid: bool = True) -> None:
    radius, ink = em(0.72), "bad" if token.troubled else "accent"
    painter.setPen(QPen(colour(ink), 2, Qt.PenStyle.DotLine if token.sunk else Qt.PenStyle.SolidLine))
    painter.setBrush(colour(ink if solid else "card"))
    painter.drawEllipse(centre, radius, radius)
    box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    _text(
        painter,
        box,
        token.name[:1].upper(),
        "on_fill" if solid else ink,
        Align.AlignHCenter,
        SMALL,
        bold=True,
    )


class LanePicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lanes: list[Lane] = []

    def show_run(self, run: SceneRun, situation: Situation) -> None:
        self.lanes = _LANES[run.scene](run, situation)
        self.setFixedHeight(em(_LANE_LINES) * len(self.lanes))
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
            _text(
                painter,
                QRectF(end, level - line, box.width() - end, line),
                lane.goal,
                "muted",
                Align.AlignRight,
                SMALL,
            )
        painter.setFont(scaled_font(bold=True))
        middle = max(painter.fontMetrics().horizontalAdvance(lane.figure) / 2, (start + reached) / 2)
        _text(
            painter,
            QRectF(middle - line * 9, box.top(), line * 18, line),
            lane.figure,
            "text",
            Align.AlignHCenter,
            bold=True,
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
        sides = (
            [(lane.behind, Align.AlignLeft), (lane.ahead, Align.AlignRight)]
            if lane.behind
            else [(lane.ahead, Align.AlignLeft)]
        )
        lengths = [max(len(token.name), len(token.status)) + 2 for token, _ in sides]
        for index, (token, side) in enumerate(sides):
            left, width = (
                box.width() * share / sum(lengths) for share in (sum(lengths[:index]), lengths[index])
            )
            cell = QRectF(left, box.top() + line * 2.8, width, line)
            _text(painter, cell, token.name, "text", side, bold=True)
            _text(
                painter,
                cell.translated(0, line),
                token.status,
                "bad" if token.troubled else "muted",
                side,
                SMALL,
            )


class WallPicture(QWidget):
    """The wall with its heights, and the climber's path round by round."""

    def __init__(self) -> None:
        super().__init__()
        self._path: list[int] = [0]
        self._height = self._safe = 1
        self._climber = Token("")
        self.setFixedHeight(em(_WALL_LINES))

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
                _text(
                    painter,
                    QRectF(0, level(altitude) - line / 2, line * 2.1, line),
                    str(altitude),
                    "muted",
                    Align.AlignRight,
                    SMALL,
                )
            if self._safe < self._height:
                painter.setPen(QPen(colour("bad"), 1, Qt.PenStyle.DashLine))
                painter.drawLine(
                    QPointF(wall.left(), level(self._safe)), QPointF(wall.right(), level(self._safe))
                )
                note = QRectF(wall.left(), level(self._safe), wall.width() - 4, line)
                _text(
                    painter,
                    note,
                    tr("from here down, a fall ends on the ground"),
                    "bad",
                    Align.AlignRight,
                    SMALL,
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
            _text(
                painter,
                caption,
                f"{self._climber.name} · {self._climber.status}",
                ink,
                Align.AlignLeft,
                bold=True,
            )


def picture_for(run: SceneRun) -> LanePicture | WallPicture:
    picture = LanePicture() if run.scene in _LANES else WallPicture()
    picture.setAccessibleName(say(run.declaration.title))
    return picture
