"""How a fighter's line is painted."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ls_sheet.rules.campaign.public_view import HEALTH_TONES, health_of
from ls_sheet.rules.fight.encounters import Side
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.ui.campaign.encounter.order_model import (
    CHANCES,
    DIE,
    FALLS,
    HEALTH,
    INITIATIVE,
    NAME,
    STATES,
    OrderModel,
)
from ls_sheet.ui.widgets.painting import RIGHT, draw_pointer, draw_text, fill_rounded
from ls_sheet.ui.widgets.theme import SMALL, colour, em, scaled_font

SIDE_INKS: dict[Side, str] = {"party": "accent", "foes": "awful", "third": "bad", "neutral": "muted"}
# The width of the health bar, in lines.
BAR_LINES = 2.2
# From this chance to fall, someone of the players' side stands out.
_RISKY = 0.5


def paint_line(
    painter: QPainter, model: OrderModel, row: int, cells: Sequence[QRectF], *, is_target: bool
) -> None:
    """`cells` has a box for each column. That of a hidden column has no width."""
    who, pad = model.fighters[row], em(0.25)
    acting, ink = who.link == model.acting, "muted" if who.absence else "text"
    font, small = scaled_font(bold=acting), scaled_font(SMALL)
    if acting:
        draw_pointer(painter, QPointF(cells[INITIATIVE].left() + em(0.5), cells[0].center().y()), em(0.6))
    draw_text(
        painter, cells[INITIATIVE].adjusted(0, 0, -pad, 0), model.text(row, INITIATIVE), font, ink, RIGHT
    )
    _paint_side(painter, cells[NAME], who.participant.side)
    font.setStrikeOut(who.absence == "down")
    font.setItalic(who.absence in ("aside", "fleeing"))
    draw_text(painter, cells[NAME].adjusted(em(1.05), 0, -pad, 0), who.sheet.name, font, ink)
    _paint_health(painter, cells[HEALTH].adjusted(pad, 0, -pad, 0), who, model.text(row, HEALTH))
    if cells[FALLS].width() and (chance := model.fall_chance(who)) is not None:
        at_risk = who.participant.side == "party" and chance >= _RISKY
        face, shade = scaled_font(SMALL, bold=at_risk), "awful" if at_risk else "muted"
        draw_text(
            painter, cells[FALLS].adjusted(0, 0, -2 * pad, 0), model.text(row, FALLS), face, shade, RIGHT
        )
    for column, face, shade in (
        (DIE, small, ink),
        (CHANCES, scaled_font(SMALL, bold=is_target), "accent" if is_target else "muted"),
        (STATES, scaled_font(SMALL, bold=bool(who.absence)), "muted" if who.absence else "bad"),
    ):
        if cells[column].width():
            draw_text(painter, cells[column].adjusted(pad, 0, 0, 0), model.text(row, column), face, shade)


def _paint_side(painter: QPainter, cell: QRectF, side: Side) -> None:
    """Each side has a shape as well as a colour: a disc, a square, a diamond or a dash."""
    size = em(0.5)
    height = size / 3 if side == "neutral" else size
    painter.save()
    painter.translate(cell.left() + em(0.5), cell.center().y())
    painter.rotate(45 if side == "third" else 0)
    mark = QRectF(-size / 2, -height / 2, size, height)
    fill_rounded(painter, mark, SIDE_INKS[side], size / 2 if side == "party" else 1)
    painter.restore()


def _paint_health(painter: QPainter, cell: QRectF, who: Fighter, text: str) -> None:
    left, most = who.figures.hit_points_left, who.sheet.hit_points
    if left is not None and most:
        bar = QRectF(cell.left(), cell.center().y() - em(0.2), em(BAR_LINES), em(0.4))
        fill_rounded(painter, bar, "line", em(0.2))
        if left > 0:
            bar.setWidth(max(bar.width() * left / most, em(0.2)))
            fill_rounded(painter, bar, HEALTH_TONES[health_of(who)], em(0.2))
    draw_text(painter, cell, text, scaled_font(SMALL), "muted" if who.absence else "text", RIGHT)


def paint_frame(painter: QPainter, box: QRectF, ink: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(colour(ink))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
