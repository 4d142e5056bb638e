"""The gaps of a chase, in large type."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.rules.campaign.public_gaps import PublicGap
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.rules.scenes.scene import ONGOING
from ls_sheet.ui.widgets.painting import RIGHT, draw_text, fill_rounded
from ls_sheet.ui.widgets.theme import em, scaled_font
from ls_sheet.wording.language import say, tr

_GAPS_SHOWN = 4


def _pair_text(gap: PublicGap) -> str:
    return f"{gap.pursuer} → {gap.quarry}"


def _figure(gap: PublicGap) -> str:
    if gap.outcome != ONGOING:
        return say(outcome_label(gap.outcome))
    return f"{gap.gap}\u00a0m" if gap.in_metres else tr("lead of {count}", count=gap.gap)


def _ink(gap: PublicGap) -> str:
    """An ending is good or bad from the players' side."""
    if gap.outcome == ONGOING:
        return "accent"
    return "good" if (gap.outcome == "escaped") == gap.player_flees else "bad"


class GapsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.gaps: Sequence[PublicGap] = []
        self.setAccessibleName(tr("Chase"))

    def show_gaps(self, gaps: Sequence[PublicGap]) -> None:
        if gaps[:_GAPS_SHOWN] == self.gaps:
            return
        self.gaps = gaps[:_GAPS_SHOWN]
        self.setAccessibleDescription("\n".join(f"{_pair_text(each)}, {_figure(each)}" for each in self.gaps))
        self.setVisible(bool(gaps))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = QRectF(em(), 0, self.width() - em(2), self.height() / max(1, len(self.gaps)))
        scale = max(min(line.height() * 0.6, line.width() / 16) / em(), 0.5)
        bold = scaled_font(scale, bold=True)
        with QPainter(self) as painter:
            fill_rounded(painter, QRectF(self.rect()), "card", em(0.8))
            for gap in self.gaps:
                draw_text(painter, line, _figure(gap), bold, _ink(gap), RIGHT)
                rest = line.adjusted(0, 0, -QFontMetricsF(bold).horizontalAdvance(_figure(gap)) - em(), 0)
                draw_text(painter, rest, _pair_text(gap), scaled_font(scale * 0.8))
                line.translate(0, line.height())
