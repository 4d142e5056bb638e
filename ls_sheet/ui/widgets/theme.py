"""The two themes, and sizes that follow the font. Both change in place, in every open window.

What is read while painting or resizing needs nothing more. What is set once goes through `follow_look`.
"""

from collections.abc import Callable
from functools import cache, partial
from string import Template
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QFontMetricsF, QPalette, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.resources import resource

# For `QApplication`. The look is the same on every system, and `setStyle` would load QStyle, which takes 8 ms.
STYLE_ARGUMENTS = ("-style", "fusion")
SMALL, HEADING, TITLE = 0.88, 1.18, 1.6


class Theme(Struct, frozen=True):
    """A set of colours.

    Text, muted, the accent and each tone read on every background. `on_fill` reads on those colours.
    """

    name: str
    window: str
    card: str
    field: str
    tint: str
    selection: str
    warning: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    on_fill: str
    great: str
    good: str
    neutral: str
    bad: str
    awful: str


LIGHT = Theme(
    name="light",
    window="#f1ece2",
    card="#fffdf8",
    field="#ffffff",
    tint="#e9eaf8",
    selection="#dcdff6",
    warning="#fdeed6",
    line="#ddd5c6",
    edge="#b5ab99",
    text="#24211c",
    muted="#5f574b",
    accent="#3a47a3",
    on_fill="#fffdf8",
    great="#07645f",
    good="#2c6826",
    neutral="#555b69",
    bad="#934500",
    awful="#ad1d2c",
)
DARK = Theme(
    name="dark",
    window="#171821",
    card="#21232f",
    field="#191a24",
    tint="#2c3050",
    selection="#343a63",
    warning="#40301a",
    line="#343747",
    edge="#565a70",
    text="#ecebf2",
    muted="#aeb0bf",
    accent="#a5b1ff",
    on_fill="#171821",
    great="#5fd6c8",
    good="#8fd07f",
    neutral="#aab2c5",
    bad="#f2ae5e",
    awful="#ff8f98",
)

# Time for nested layouts to work out how little room they now need.
_LAYOUT_MS = 50
_FOLLOWERS = "_look_followers"
_theme = LIGHT
_system_font: QFont | None = None


def colour(name: str) -> QColor:
    """One of the current theme's colours, by its field's name. Each tone of an outcome is one."""
    return QColor(getattr(_theme, name))


def scaled_font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font


def em(count: float = 1.0) -> int:
    """That many lines of text, in pixels."""
    return round(_line_height() * count)


def digits(count: float) -> int:
    """The width of that many digits, in pixels. Some fonts are tall and narrow, so lines don't measure widths."""
    return round(QFontMetricsF(QApplication.font()).horizontalAdvance("0") * count)


def row_height() -> int:
    """Some fonts bring more space of their own between lines, and so need less added."""
    return max(em() + 2, round(QFontInfo(scaled_font()).pixelSize() * 1.65))


@cache
def _line_height() -> int:
    return QFontMetrics(QApplication.font()).height()


def follow_look(
    widget: QWidget, apply: Callable[[], object], *, now: bool = True, key: object = None
) -> None:
    """Call `apply` now, and after each change of theme or zoom for as long as `widget` lives.

    It replaces an earlier one of the same `key`, which by default is the same function.
    """
    vars(widget).setdefault(_FOLLOWERS, {})[key or getattr(apply, "__code__", apply)] = apply
    if now:
        apply()


def keep_size(setter: Any, *lines: float) -> None:
    """Keep a size in lines of text at any zoom, as in `keep_size(field.setFixedWidth, 6)`."""
    follow_look(setter.__self__, lambda: setter(*map(em, lines)), key=setter.__name__)


def keep_font(widget: QWidget, scale: float) -> None:
    """Keep a widget's text at `scale` times the ordinary size, at any zoom."""

    def apply() -> None:
        font = widget.font()
        font.setPointSizeF(round(QApplication.font().pointSizeF() * scale, 1))
        widget.setFont(font)

    follow_look(widget, apply)


def theme_named(choice: str) -> Theme:
    if choice == "system":
        return DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    return DARK if choice == "dark" else LIGHT


def current_theme() -> Theme:
    return _theme


def apply_theme(application: QApplication, theme: Theme, zoom: int = 100) -> None:
    global _theme, _system_font
    _theme = theme
    if _system_font is None:
        _system_font = application.font()
    # Without it, a styled widget would not follow the font of its parent.
    application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    font = QFont(_system_font)
    points = max(font.pointSizeF(), 9) * zoom / 100
    font.setPointSizeF(points)
    application.setFont(font)
    font.setPointSizeF(round(points * SMALL, 1))
    application.setFont(font, "QHeaderView")  # type: ignore[arg-type]
    _line_height.cache_clear()
    application.setPalette(_palette())


def apply_style_sheet(window: QWidget) -> None:
    """Style a window that has no parent, with all that it holds and its dialogs. Best called once it is built.

    The application has no style sheet. With one, Qt would restyle a widget each time that it joins a larger part.
    """
    images = {
        name: resource("icons", f"{name}-{_theme.name}.svg").as_posix() for name in ("tick", "drop", "close")
    }
    template = Template(resource("style.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(template.safe_substitute(asdict(_theme) | images))


def restyle_windows(application: QApplication, theme: Theme, zoom: int) -> None:
    """Give every open window another look."""
    line = em()
    windows = [each for each in application.topLevelWidgets() if each.isVisible()]
    for window in windows:
        window.setUpdatesEnabled(False)
    # Only a theme needs a new style sheet, which is slow. Replacing one in a single step is slower still.
    lone = [each for each in application.topLevelWidgets() if each.styleSheet() and not each.parent()]
    styled = lone if theme != _theme else []
    for window in styled:
        window.setStyleSheet("")
    apply_theme(application, theme, zoom)
    # Windows are told late, and some of their widgets would keep the old font under the new style sheet.
    for change in (QEvent.Type.ApplicationFontChange, QEvent.Type.ApplicationPaletteChange):
        application.sendPostedEvents(None, change)
    for window in styled:
        apply_style_sheet(window)
    widgets = application.allWidgets()
    for widget in widgets:
        for apply in list(vars(widget).get(_FOLLOWERS, {}).values()):
            apply()
    # The same room now holds another number of lines, so whatever arranges itself by its size does it again.
    for widget in widgets:
        if widget.isVisible():
            application.sendEvent(widget, QResizeEvent(widget.size(), QSize()))
        else:
            widget.setAttribute(Qt.WidgetAttribute.WA_PendingResizeEvent)
    for window in windows:
        # Once the layouts have answered one another, so that it is painted once.
        QTimer.singleShot(0, window, partial(window.setUpdatesEnabled, True))
    for window in application.topLevelWidgets() if em() < line else ():
        QTimer.singleShot(_LAYOUT_MS, window, partial(_shrink_to_screen, window))


def _shrink_to_screen(window: QWidget) -> None:
    """Large text may have pushed it past the screen's edge."""
    if not (window.isMaximized() or window.isFullScreen()):
        borders = window.frameSize() - window.size()
        if (size := window.size().boundedTo(window.screen().availableSize() - borders)) != window.size():
            window.resize(size)


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("card"), colour("window"))
    roles = {
        "text": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
        "card": (role.Base, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "selection": (role.Highlight,),
        "accent": (role.Accent, role.Link, role.LinkVisited),
        "muted": (role.PlaceholderText,),
        "line": (role.Mid,),
    }
    for name, wearers in roles.items():
        for wearer in wearers:
            palette.setColor(wearer, colour(name))
    for wearer in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, wearer, colour("edge"))
    return palette
