"""The players' screen: a window for a television, with the order of play and public rolls in large type."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.rules.campaign.public_gaps import PublicGap
from ls_sheet.rules.campaign.public_view import ROLLS_SHOWN, PublicView
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.players_screen.gaps_view import GapsView
from ls_sheet.ui.players_screen.order_view import OrderView
from ls_sheet.ui.widgets.basics import MARGIN, column, row
from ls_sheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text, fill_rounded
from ls_sheet.ui.widgets.theme import apply_style_sheet, colour, em, keep_size, scaled_font
from ls_sheet.wording.entries import entry_words, headline
from ls_sheet.wording.language import in_language, tr
from ls_sheet.wording.throws import summary

# The shares of the height that go to the newest roll, and to each earlier one.
_NEWEST = 0.7
_EARLIER = (1 - _NEWEST) / (ROLLS_SHOWN - 1)


class RollsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rolls: tuple[Roll, ...] = ()
        # A passage or a narration, which takes the place of the rolls until the next one.
        self.told = ""
        self.setAccessibleName(tr("Public rolls"))

    def show_latest(self, rolls: tuple[Roll, ...], told: str) -> None:
        if (rolls, told) != (self.rolls, self.told):
            self.rolls, self.told = rolls, told
            self.setAccessibleDescription(told or "\n".join(self.texts()))
            self.update()

    def texts(self) -> list[str]:
        return [headline(roll.who, entry_words(roll)) for roll in self.rolls]

    def paintEvent(self, event: QPaintEvent) -> None:
        card = QRectF(0, 0, self.width(), self.height() * _NEWEST)
        with QPainter(self) as painter:
            if self.told:
                _paint_passage(painter, QRectF(self.rect()), self.told)
                return
            fill_rounded(painter, card, "card", em(0.8))
            if self.rolls:
                _paint_newest(painter, card.adjusted(em(), em(), -em(), -em()), self.rolls[0])
            else:
                hint = tr("Public rolls show here. F11 fills the screen.")
                draw_text(painter, card, hint, _fitted(hint, card, 0.07), "muted", CENTRE)
            line = QRectF(em(), card.bottom(), card.width() - em(2), self.height() * _EARLIER)
            for roll in self.rolls[1:]:
                _paint_earlier(painter, line, roll)
                line.translate(0, line.height())


def _fitted(text: str, box: QRectF, share: float, *, bold: bool = False) -> QFont:
    """A font whose lines take that share of the box's height, or down to half of it if `text` is long."""
    scale = max(box.height() * share / em(), 0.5)
    width = QFontMetricsF(scaled_font(scale, bold=bold)).horizontalAdvance(text)
    return scaled_font(scale * max(0.5, min(1, 0.94 * box.width() / max(width, 1))), bold=bold)


def _paint_passage(painter: QPainter, card: QRectF, text: str) -> None:
    """In the largest type that lets it all fit."""
    fill_rounded(painter, card, "card", em(0.8))
    box, scale = card.adjusted(em(2), em(), -em(2), -em()), card.height() / em(12)
    flags = LEFT | Qt.TextFlag.TextWordWrap
    while scale > 0.5 and not box.contains(QFontMetricsF(scaled_font(scale)).boundingRect(box, flags, text)):
        scale *= 0.9
    painter.setFont(scaled_font(scale))
    painter.setPen(colour("text"))
    painter.drawText(box, flags, text)


def _paint_newest(painter: QPainter, card: QRectF, roll: Roll) -> None:
    words = entry_words(roll)
    who, title, verdict, detail = (
        QRectF(card.left(), card.top() + card.height() * top, card.width(), card.height() * height)
        for top, height in ((0, 0.22), (0.22, 0.18), (0.44, 0.3), (0.76, 0.24))
    )
    draw_text(painter, who, roll.who, _fitted(roll.who, who, 0.8, bold=True), "text", CENTRE)
    draw_text(painter, title, words.title, _fitted(words.title, title, 0.7), "muted", CENTRE)
    fill_rounded(painter, verdict, words.tone, em(0.8))
    font = _fitted(words.verdict, verdict, 0.75, bold=True)
    draw_text(painter, verdict, words.verdict, font, "on_fill", CENTRE)
    if roll.finding:
        painter.setFont(_fitted("", detail, 0.3))
        painter.setPen(colour("text"))
        painter.drawText(detail, CENTRE | Qt.TextFlag.TextWordWrap, in_language(roll.finding))
    elif not roll.about_npc:
        # An attack's damage is in the verdict already.
        figures = summary(replace(roll, throws=roll.throws[:1]))
        draw_text(painter, detail, figures, _fitted(figures, detail, 0.6), "text", CENTRE)


def _paint_earlier(painter: QPainter, line: QRectF, roll: Roll) -> None:
    words, scale = entry_words(roll), max(min(line.height() * 0.5, line.width() / 22) / em(), 0.5)
    bold = scaled_font(scale, bold=True)
    draw_text(painter, line, words.verdict, bold, words.tone, RIGHT)
    rest = line.adjusted(0, 0, -QFontMetricsF(bold).horizontalAdvance(words.verdict) - em(), 0)
    draw_text(painter, rest, " – ".join(filter(None, (roll.who, words.title))), scaled_font(scale), "muted")


class PlayersScreen(QWidget):
    """The players' window. F11 or a double click fills the screen that it is on."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(tr("Players' screen"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.order, self.rolls = OrderView(large=True), RollsView()
        self.gaps = GapsView()
        self.gaps.hide()
        right = column(self.gaps, self.rolls, gap=2 * MARGIN)
        right.setStretch(0, 1)
        right.setStretch(1, 2)
        parts = row(self.order, right, gap=2 * MARGIN, margin=2 * MARGIN)
        parts.setStretch(0, 1)
        parts.setStretch(1, 1)
        self.setLayout(parts)
        keep_size(self.setMinimumSize, 30, 18)
        self.resize(em(60), em(34))
        apply_style_sheet(self)

    def show_view(self, view: PublicView, gaps: Sequence[PublicGap], told: Public[Narration] | None) -> None:
        self.order.show_view(view)
        self.order.setHidden(not view.fighters)
        self.gaps.show_gaps(gaps)
        self.rolls.show_latest(tuple(each.line for each in view.rolls), told.line.text if told else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
