"""The odds before a roll: a labelled bar of outcomes, or a histogram where only a total is rolled."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from operator import mul

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ls_sheet.dice.distribution import Distribution
from ls_sheet.rules.rolling.checks import Odds
from ls_sheet.rules.rolling.outcomes import outcome_label, outcome_tone
from ls_sheet.ui.widgets.theme import SMALL, colour, em, follow_look, scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import decimal, number, percent

_MAX_COLUMNS = 60
# The histogram leaves out this much probability at each end, or an endless tail would flatten it.
_CROPPED = 0.001


def outcome_colours(outcomes: Mapping[str, object]) -> dict[str, QColor]:
    """Neighbours of one tone are told apart by lightness."""
    colours, previous, repeats = {}, "", 0
    for outcome in outcomes:
        tone = outcome_tone(outcome)
        repeats = repeats + 1 if tone == previous else 0
        previous = tone
        colours[outcome] = colour(tone)
        colours[outcome].setAlphaF((1.0, 0.6, 0.8)[repeats % 3])
    return colours


class OddsBar(QWidget):
    """One bar, shared among the outcomes by their chances, over a legend that wraps."""

    def __init__(self) -> None:
        super().__init__()
        self.odds: Odds = {}
        self._legend: dict[str, tuple[str, str]] = {}
        self._places: list[QPointF] = []
        self.setAccessibleName(tr("Odds"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_odds(self, odds: Odds, *, legend: bool = True) -> None:
        if list(odds.items()) == list(self.odds.items()) and legend == bool(self._legend):
            return
        self.odds = odds
        entries = {
            outcome: (say(outcome_label(outcome)), percent(chance)) for outcome, chance in odds.items()
        }
        self._legend = entries if legend else {}
        self.setAccessibleDescription(", ".join(" ".join(entry) for entry in entries.values()))
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        plain, bold, line = self.fontMetrics(), QFontMetrics(scaled_font(bold=True)), em()
        left, top = 0.0, line * 1.25
        self._places = []
        for name, chance in self._legend.values():
            width = line * 0.9 + plain.horizontalAdvance(f"{name} ") + bold.horizontalAdvance(chance)
            if left and left + width > self.width():
                left, top = 0.0, top + line * 1.15
            self._places.append(QPointF(left, top))
            left += width + line * 0.8
        self.setFixedHeight(round(top + line * 1.1) if self._legend else line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, metrics = outcome_colours(self.odds), em(), self.fontMetrics()
        bold = scaled_font(bold=True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(0, 0, self.width(), line), 4, 4)
            painter.setClipPath(outline)
            left = 0.0
            for outcome, chance in self.odds.items():
                width = chance * self.width()
                painter.fillRect(QRectF(left, 0, max(1.0, width - 1.5), line), colours[outcome])
                left += width
            painter.setClipping(False)
            for (outcome, (name, chance_text)), place in zip(self._legend.items(), self._places, strict=True):
                painter.fillRect(
                    QRectF(place.x(), place.y() + line * 0.2, line * 0.6, line * 0.6), colours[outcome]
                )
                start = place + QPointF(line * 0.9, metrics.ascent())
                painter.setPen(colour("text"))
                painter.setFont(self.font())
                painter.drawText(start, name)
                painter.setFont(bold)
                painter.drawText(start + QPointF(metrics.horizontalAdvance(f"{name} "), 0), chance_text)


class TotalsChart(QWidget):
    """A histogram of the totals, over their range and average. A flat one would say nothing, and is left out."""

    def __init__(self) -> None:
        super().__init__()
        self._columns: list[float] = []
        self._captions = ("", "", "")
        self.setAccessibleName(tr("Odds of each total"))
        follow_look(self, self._fit)

    def show_totals(self, totals: Distribution) -> None:
        span = range(totals.lowest, totals.highest + 1)
        first = span[bisect_right(span, _CROPPED, key=totals.at_most)]
        last = span[bisect_left(span, 1 - _CROPPED, key=totals.at_most)]
        width = -(-(last - first + 1) // _MAX_COLUMNS)
        self._columns = [
            totals.at_most(start + width - 1) - totals.at_most(start - 1)
            for start in range(first, last + 1, width)
        ]
        mean, best = sum(map(mul, span, totals.chances)), max(totals.chances)
        likeliest = span[totals.chances.index(best)]
        if best - min(totals.chances) < 1e-12:
            self._columns = []
            middle = tr("average {mean}, each total {chance}", mean=decimal(mean), chance=percent(best))
        else:
            middle = tr(
                "average {mean}, likeliest {total} ({chance})",
                mean=decimal(mean),
                total=number(likeliest),
                chance=percent(best),
            )
        low, high = (
            "… " * (first > totals.lowest) + number(first),
            number(last) + " …" * (last < totals.highest),
        )
        self._captions = (low, middle, high)
        self.setAccessibleDescription(f"{low} – {high}, {middle}")
        self._fit()
        self.update()

    def _fit(self) -> None:
        self.setFixedHeight(em(3.6 if self._columns else 1.05))

    def paintEvent(self, event: QPaintEvent) -> None:
        floor, width = self.height() - em(1.05), self.width() / max(1, len(self._columns))
        with QPainter(self) as painter:
            tallest = max(self._columns, default=1)
            for index, chance in enumerate(self._columns):
                height = max(chance / tallest * floor, 1.0 if chance else 0.0)
                painter.fillRect(
                    QRectF(index * width, floor - height, max(1.0, width - 2), height), colour("accent")
                )
            painter.setFont(scaled_font(SMALL))
            painter.setPen(colour("muted"))
            sides = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
            for caption, side in zip(self._captions, sides, strict=True):
                painter.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, caption)
