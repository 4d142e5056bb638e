"""The order of play as players see it."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.rules.campaign.public_view import HEALTH_TONES, PublicFighter, PublicView
from ls_sheet.ui.widgets.basics import announce
from ls_sheet.ui.widgets.painting import RIGHT, draw_pointer, draw_text, fill_rounded
from ls_sheet.ui.widgets.theme import SMALL, em, scaled_font
from ls_sheet.wording.fight import public_health, public_line, states_text, turn_text
from ls_sheet.wording.language import tr, trn

# The height of a line, in lines of text.
_LINE = 1.5
_LINES_WISHED = 8
# How many a screen reader is given.
_LINES_READ = 20
# However few fight, a large view is cut into at least this many lines.
_LEAST_LARGE_LINES = 10
# The room for the pointer and the gaps of a line, in line heights.
_MARGINS = 1.45


class OrderView(QWidget):
    """The list of who plays. Those about to play show first if room is short, and `large` type fills the room."""

    def __init__(self, *, large: bool = False) -> None:
        super().__init__()
        self.view = PublicView()
        self._large = large
        self.setAccessibleName(tr("Order of play"))

    def show_view(self, view: PublicView) -> None:
        if view == self.view:
            return
        resized = len(view.fighters) != len(self.view.fighters)
        before, self.view = self._turn(), view
        self.setAccessibleDescription("\n".join(map(public_line, self._coming(_LINES_READ))))
        if resized:
            self.updateGeometry()
        self.update()
        # The large view is beside the MJ's window, which announces the turn itself.
        if self._turn() not in (before, "") and not self._large:
            announce(self, self._turn())

    def sizeHint(self) -> QSize:
        return QSize(em(16), em(_LINE) * (1 + min(len(self.view.fighters), _LINES_WISHED)))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(10), em(_LINE) * (1 + min(len(self.view.fighters), 3)))

    def line_height(self) -> float:
        """Large lines fill the height, as far as the longest name still fits beside its health."""
        fighters, least = self.view.fighters, em(_LINE)
        if not self._large or not fighters:
            return least
        longest = max((f"{each.name} {public_health(each)}" for each in fighters), key=len)
        width = QFontMetricsF(scaled_font(bold=True)).horizontalAdvance(longest) + least * _MARGINS
        filling = self.height() / max(len(fighters) + 1, _LEAST_LARGE_LINES)
        return max(least, min(filling, max(least * self.width() / width, filling / 2)))

    def paintEvent(self, event: QPaintEvent) -> None:
        fighters = self.view.fighters
        if not fighters:
            return
        height = self.line_height()
        scale, room = height / em(_LINE), max(2, int(self.height() / height + 0.01) - 1)
        shown = self._coming(room)
        with QPainter(self) as painter:
            box = QRectF(0, 0, self.width(), height)
            heading = box.adjusted(height * 0.3, 0, -height * 0.3, 0)
            title = tr("Round {round}", round=self.view.round)
            draw_text(painter, heading, title, scaled_font(scale, bold=True), "muted")
            if others := len(fighters) - len(shown):
                more = trn("and {count} more", "and {count} more", others)
                draw_text(painter, heading, more, scaled_font(scale * SMALL), "muted", RIGHT)
            for each in shown:
                box.translate(0, height)
                _paint_line(painter, box, each, scale)

    def _coming(self, count: int) -> tuple[PublicFighter, ...]:
        """Everyone, or if they are more than `count` the one who plays and those who follow."""
        fighters = self.view.fighters
        first = next((position for position, each in enumerate(fighters) if each.acting), 0)
        return fighters if len(fighters) <= count else (*fighters[first:], *fighters[:first])[:count]

    def _turn(self) -> str:
        acting = next((each for each in self.view.fighters if each.acting), None)
        return turn_text(self.view.round, acting.name) if acting else ""


def _paint_line(painter: QPainter, box: QRectF, fighter: PublicFighter, scale: float) -> None:
    unit, down = box.height(), fighter.health == "down"
    if fighter.acting:
        fill_rounded(painter, box, "selection", unit / 6)
        draw_pointer(painter, QPointF(box.left() + unit * 0.45, box.center().y()), unit * 0.4)
    font, small = scaled_font(scale, bold=fighter.acting), scaled_font(scale * SMALL)
    font.setStrikeOut(down)
    rest, health = box.adjusted(unit * 0.85, 0, -unit * 0.3, 0), public_health(fighter)
    draw_text(painter, rest, health, small, HEALTH_TONES[fighter.health], RIGHT)
    rest.setRight(rest.right() - QFontMetricsF(small).horizontalAdvance(health) - unit * 0.3)
    draw_text(painter, rest, fighter.name, font, "muted" if down else "accent" if fighter.ally else "text")
    rest.setLeft(rest.left() + QFontMetricsF(font).horizontalAdvance(fighter.name) + unit * 0.3)
    if rest.width() > unit and not down:
        draw_text(painter, rest, states_text(fighter.states), scaled_font(scale * 0.75), "muted")
