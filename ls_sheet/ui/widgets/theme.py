"""The two themes, and sizes that follow the font. Windows are rebuilt when either changes."""

from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication

from ls_sheet.resources import resource
from ls_sheet.rules.outcomes import Tone

# For `QApplication`. The look is the same on every system, and `setStyle` would load QStyle, which takes 8 ms.
STYLE_ARGUMENTS = ("-style", "fusion")
SMALL, HEADING, TITLE = 0.88, 1.18, 1.6


class Theme(Struct, frozen=True):
    """Text, muted, the accent and each tone read on every background. `on_fill` reads on those colours."""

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

_theme = LIGHT
_system_font: QFont | None = None


def colour(name: str) -> QColor:
    """One of the current theme's colours, by its field's name."""
    return QColor(getattr(_theme, name))


def tone_colour(tone: Tone) -> QColor:
    return colour(tone)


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


@cache
def _line_height() -> int:
    return QFontMetrics(QApplication.font()).height()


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
    font = QFont(_system_font)
    points = max(font.pointSizeF(), 9) * zoom / 100
    font.setPointSizeF(points)
    application.setFont(font)
    _line_height.cache_clear()
    application.setPalette(_palette())


def apply_style_sheet(application: QApplication) -> None:
    """Best called once a window is built: under a style sheet, Qt restyles a widget each time it is re-parented."""
    points = application.font().pointSizeF()
    sizes = {
        name: f"{points * scale:.1f}pt"
        for name, scale in (("small", SMALL), ("heading", HEADING), ("title", TITLE))
    }
    images = {
        name: resource("icons", f"{name}-{_theme.name}.svg").as_posix() for name in ("tick", "drop", "close")
    }
    template = Template(resource("style.qss").read_text(encoding="utf-8"))
    style_sheet = template.safe_substitute(asdict(_theme) | sizes | images)
    if style_sheet != application.styleSheet():
        application.setStyleSheet(style_sheet)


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
