"""SVG icons, drawn in the theme's colours at the font's size."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ls_sheet.resources import resource
from ls_sheet.ui.widgets.theme import colour, em


def icon(name: str, ink: str = "text", lines: float = 1.1) -> QIcon:
    """`ink` names a colour of the theme, and `lines` the size in lines of text."""
    return QIcon(picture(name, ink, lines))


def spaced_icon(name: str, ink: str) -> QIcon:
    """With a gap on its right, which a styled button doesn't leave before its text."""
    spaced = QIcon(picture(name, ink, gap=0.3))
    if ink == "on_fill":
        # A disabled button loses its fill.
        spaced.addPixmap(picture(name, "muted", gap=0.3), QIcon.Mode.Disabled)
    return spaced


def picture(name: str, ink: str = "text", lines: float = 1.1, gap: float = 0) -> QPixmap:
    ratio = max((screen.devicePixelRatio() for screen in QGuiApplication.screens()), default=1.0)
    return _drawn(name, colour(ink).name(), em(lines + gap), em(lines), ratio)


def application_icon() -> QIcon:
    return QIcon(str(resource("icons", "ls-sheet.svg")))


# Shared, because Qt's own cache keeps a copy of each distinct pixmap that it has painted.
@lru_cache(maxsize=256)
def _drawn(name: str, ink: str, width: int, side: int, ratio: float) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(round(width * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source).render(painter, QRectF(0, 0, pixmap.height(), pixmap.height()))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
