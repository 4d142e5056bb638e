"""Bars: the totals of a roll by outcome, and the faces of a die against what was expected."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from ls_sheet.dice.fairness import FaceGroup, Fairness
from ls_sheet.rules.actions.exploring import BandOdds, Bar, Spread
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.ui.charts.axes import Chart, Key
from ls_sheet.ui.charts.odds_bar import outcome_colours
from ls_sheet.ui.widgets.theme import colour, follow_look
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import decimal, percent, value_range

_HATCHES = {
    "legendary": Qt.BrushStyle.CrossPattern,
    "critical": Qt.BrushStyle.HorPattern,
    "special": Qt.BrushStyle.FDiagPattern,
    "failure": Qt.BrushStyle.BDiagPattern,
    "fumble": Qt.BrushStyle.DiagCrossPattern,
}


def _fill(ink: QColor, outcome: str, painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, ink)
    if outcome in _HATCHES:
        painter.fillRect(box, QBrush(colour("card"), _HATCHES[outcome]))


def _swatch(ink: QColor, outcome: str, painter: QPainter, box: QRectF) -> None:
    _fill(ink, outcome, painter, box.adjusted(0, 2, 0, -2))


def _bar_box(chart: Chart, lowest: int, highest: int, height: float) -> QRectF:
    left, right = chart.x_of(lowest - 0.5), chart.x_of(highest + 0.5)
    gap = min(1.5, (right - left) / 8)
    top = min(chart.y_of(height), chart.y_of(0) - (height > 0))
    return QRectF(QPointF(left + gap, top), QPointF(right - gap, chart.y_of(0)))


def _band_text(band: BandOdds) -> str:
    totals = value_range(band.lowest, band.highest)
    return f"{say(outcome_label(band.outcome))} ({totals})\u2002{percent(band.chance)}"


def _height(bar: Bar) -> float:
    """The chance of each of its totals, so that a narrow bar at the edge of a band doesn't dip."""
    return bar.chance / (bar.highest - bar.lowest + 1)


class SpreadChart(Chart):
    """The chance of each total, coloured and hatched by its outcome."""

    def __init__(self, *, legend: bool = True) -> None:
        super().__init__(tr("Odds of each total"), tr("Total"))
        self._has_legend = legend
        self.bars: tuple[Bar, ...] = ()
        self._inks: dict[str, QColor] = {}

    def show_spread(self, spread: Spread, bands: list[BandOdds]) -> None:
        self.bars = spread.bars
        follow_look(self, lambda: self.show_spread(spread, bands), now=False)
        self._inks = outcome_colours({band.outcome: band for band in bands}) | {"rolled": colour("accent")}
        keys = [
            Key(_band_text(band), partial(_swatch, self._inks[band.outcome], band.outcome))
            for band in bands
            if band.outcome != "rolled"
        ]
        span = (self.bars[0].lowest, self.bars[-1].highest)
        description = ", ".join((f"{self._caption} {value_range(*span)}", *(key.text for key in keys)))
        self.set_scales(span, max(map(_height, self.bars)), keys if self._has_legend else (), description)

    def tip(self, value: int) -> str:
        bar = next(bar for bar in self.bars if value <= bar.highest)
        outcome = "" if bar.outcome == "rolled" else say(outcome_label(bar.outcome))
        return f"{self._caption} {value_range(bar.lowest, bar.highest)}\n{percent(bar.chance, 2)} {outcome}"

    def paint_data(self, painter: QPainter) -> None:
        painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
        for index, (outcome, group) in enumerate(groupby(self.bars, lambda bar: bar.outcome)):
            bars = list(group)
            for bar in bars:
                box = _bar_box(self, bar.lowest, bar.highest, _height(bar))
                _fill(self._inks.get(outcome, colour("muted")), outcome, painter, box)
            if index:
                x = round(self.x_of(bars[0].lowest - 0.5)) + 0.5
                painter.drawLine(QPointF(x, self.plot.top()), QPointF(x, self.plot.bottom()))


class FacesChart(Chart):
    """How often each face was rolled, with a level for what a fair die would give."""

    def __init__(self) -> None:
        super().__init__(tr("Faces rolled, against those expected"), tr("Face"), counts=True)
        self.groups: tuple[FaceGroup, ...] = ()

    def show_faces(self, found: Fairness) -> None:
        self.groups = found.groups
        keys = (
            Key(tr("Times rolled"), lambda painter, box: _swatch(colour("accent"), "", painter, box)),
            Key(
                tr("Expected of a fair die"),
                lambda painter, box: self._paint_level(painter, box, box.center().y()),
            ),
        )
        tallest = max(max(group.seen, group.expected) for group in self.groups)
        description = ". ".join(self.tip(group.lowest) for group in self.groups)
        self.set_scales((1, found.sides), tallest, keys, description)

    def tip(self, value: int) -> str:
        group = next(group for group in self.groups if value <= group.highest)
        return tr(
            "Face {face}: {seen}, for {expected} expected",
            face=value_range(group.lowest, group.highest),
            seen=group.seen,
            expected=decimal(group.expected),
        )

    def paint_data(self, painter: QPainter) -> None:
        for group in self.groups:
            box = _bar_box(self, group.lowest, group.highest, group.seen)
            inset = box.width() / 8
            painter.fillRect(box.adjusted(inset, 0, -inset, 0), colour("accent"))
            self._paint_level(painter, box, self.y_of(group.expected))

    def _paint_level(self, painter: QPainter, box: QRectF, y: float) -> None:
        """Edged with the background, so that it shows over a bar."""
        for ink, weight in (("card", 4), ("text", 2)):
            painter.fillRect(QRectF(box.left(), y - weight / 2, box.width(), weight), colour(ink))
