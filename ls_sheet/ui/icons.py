"""SVG icons, drawn in the theme's colours at the font's size."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ls_sheet.resources import resource
from ls_sheet.ui.theme import colour, em


def icon(name: str, ink: str = "text", lines: float = 1.1) -> QIcon:
    """`ink` names a colour of the theme, and `lines` the size in lines of text."""
    return QIcon(picture(name, ink, lines))


def spaced_icon(name: str, ink: str) -> QIcon:
    """With a gap on its right, which a styled button doesn't leave before its text."""
    spaced = QIcon(_with_gap(picture(name, ink)))
    if ink == "on_fill":
        # A disabled button loses its fill.
        spaced.addPixmap(_with_gap(picture(name, "muted")), QIcon.Mode.Disabled)
    return spaced


def _with_gap(source: QPixmap) -> QPixmap:
    ratio = source.devicePixelRatio()
    pixmap = QPixmap(round(em(1.4) * ratio), source.height())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.drawPixmap(0, 0, source)
    return pixmap


def picture(name: str, ink: str = "text", lines: float = 1.1) -> QPixmap:
    ratio = max((screen.devicePixelRatio() for screen in QGuiApplication.screens()), default=1.0)
    return _drawn(name, colour(ink).name(), em(lines), ratio)


def application_icon() -> QIcon:
    return QIcon(str(resource("icons", "ls-sheet.svg")))


@lru_cache(maxsize=256)
def _drawn(name: str, ink: str, side: int, ratio: float) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(round(side * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
