"""Labels, buttons and boxes, made the same way everywhere. A `role` is a look from `style.qss`."""

from collections.abc import Callable
from textwrap import fill

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ls_sheet.ui.widgets.icons import icon, picture, spaced_icon
from ls_sheet.ui.widgets.theme import HEADING, SMALL, TITLE, em, follow_look, keep_font
from ls_sheet.wording.language import tr

GAP = 6
MARGIN = 10
# As a maximum height, it sets no limit.
ANY_HEIGHT = 2**24 - 1
_TIP_WIDTH = 80
# The roles whose text is not of the ordinary size.
_SCALES = {
    "title": TITLE,
    **dict.fromkeys(("heading", "badge", "choice", "figure"), HEADING),
    **dict.fromkeys(("caption", "section", "small", "ready"), SMALL),
}
# In `row` and `column`, a part that takes the spare room.
STRETCH = None
Part = QWidget | QLayout | None
Slot = Callable[[], object]


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is. It holds no markup, which a screen reader would read out."""
    if len(text) > _TIP_WIDTH:
        text = "\n".join(fill(line, _TIP_WIDTH) for line in text.split("\n"))
    # Qt obeys whatever looks like HTML. A space of no width stops it from looking so.
    return text.replace("<", "<\u200b").replace("&lt;", "&\u200blt;")


def literal(text: str) -> str:
    """Text for a button, tab or menu, where `&` would otherwise mark a shortcut letter."""
    return " ".join(text.replace("&", "&&").split("\t"))


def set_title(window: QWidget, text: str) -> None:
    """Qt takes "[*]" in a title for the place of its "modified" mark."""
    window.setWindowTitle(text.replace("[*]", "[*][*]"))


def set_look(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        # Qt reads it anyway when it first styles the widget.
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def set_role(widget: QWidget, role: str) -> None:
    """Give text a look from `style.qss`, and the size that goes with it."""
    set_look(widget, "role", role)
    if role in _SCALES:
        keep_font(widget, _SCALES[role])


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # One long word must not widen the window.
    if role:
        set_role(widget, role)
    return widget


def show_text(widget: QLabel, text: str) -> None:
    """An empty label takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def set_icon(widget: QAbstractButton, name: str, ink: str = "muted") -> None:
    has_text = isinstance(widget, QPushButton)

    def draw() -> None:
        widget.setIcon(spaced_icon(name, ink) if has_text else icon(name, ink))
        widget.setIconSize(QSize(em(1.4 if has_text else 1.1), em(1.1)))

    follow_look(widget, draw)


def icon_label(name: str, ink: str = "text", lines: float = 1.1) -> QLabel:
    widget = label()
    follow_look(widget, lambda: widget.setPixmap(picture(name, ink, lines)))
    return widget


def add_leading_icon(field: QLineEdit, name: str, ink: str) -> None:
    action = field.addAction(icon(name, ink), QLineEdit.ActionPosition.LeadingPosition)
    action.setText(field.accessibleName())
    follow_look(field, lambda: action.setIcon(icon(name, ink)), now=False)


class Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, as Space does."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str, slot: Slot | None = None, role: str = "", icon_name: str = "", kind: type[Button] = Button
) -> QPushButton:
    widget = kind(literal(text))
    widget.setAccessibleName(text)
    widget.setAutoDefault(False)
    if role:
        set_role(widget, role)
    if icon_name:
        set_icon(widget, icon_name, "on_fill" if role == "primary" else "text")
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def check_box(text: str, tip: str = "", *, ticked: bool = False) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setAccessibleName(text)
    box.setToolTip(tip)
    box.setChecked(ticked)
    return box


def menu_button(
    text: str,
    fill: Callable[[QMenu], object],
    role: str = "",
    icon_name: str = "",
    kind: type[Button] = Button,
) -> QPushButton:
    widget = button(text, role=role, icon_name=icon_name, kind=kind)
    widget.setProperty("menu", True)
    widget.setMenu(lazy_menu(QMenu(widget), fill))
    return widget


def lazy_menu(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    """Fill a menu each time that it opens."""

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def icon_button(icon_name: str, name: str, slot: Slot | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setProperty("role", "flat")
    set_icon(widget, icon_name)
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(name))
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def icon_menu_button(icon_name: str, name: str, fill: Callable[[QMenu], object]) -> QToolButton:
    widget = icon_button(icon_name, name)
    widget.setMenu(lazy_menu(QMenu(widget), fill))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


def popup_menu(parent: QWidget, fill: Callable[[QMenu], object], point: QPoint) -> None:
    """Show a menu at a point of `parent`, with no nested event loop."""
    menu = QMenu(parent, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(parent.mapToGlobal(point))


def help_toggle(text: QLabel) -> QToolButton:
    """A question mark that shows or hides `text`."""
    toggle = icon_button("circle-help", tr("Explain this rule"))
    toggle.setCheckable(True)
    toggle.toggled.connect(text.setVisible)
    text.hide()
    return toggle


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, gap: int, margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: Part, grow: Part = None, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, parts, grow, gap, margin)
    return layout


def column(*parts: Part, grow: Part = None, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, parts, grow, gap, margin)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles: `card`, `inset`, `banner` and `notice`, or none for a bare holder."""
    widget = QFrame()
    if role:
        widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def captioned(caption: str, widget: QWidget) -> QFrame:
    """A control under its name."""
    if not widget.accessibleName():
        widget.setAccessibleName(caption)
    return frame(column(label(caption, "caption"), widget, gap=1))


def scrolled(layout: QLayout) -> QScrollArea:
    page = QWidget()
    page.setProperty("role", "page")
    page.setLayout(layout)
    area = QScrollArea()
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(page)
    return area


def steady_scrolled(layout: QLayout) -> QScrollArea:
    """A scroll area that always keeps its bar's room, so that nothing shifts when the bar comes."""
    area = scrolled(layout)
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.hide()
    bar.rangeChanged.connect(lambda _, most: bar.setVisible(most > 0))
    return area


def clear_layout(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    from PySide6.QtGui import (  # Slow to load, and not needed at start.
        QAccessible,
        QAccessibleAnnouncementEvent,
    )

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def announce_line(widget: QWidget | None) -> None:
    """Have a list's current line said. When the focus enters a list, Qt gives only the list's name."""
    if isinstance(widget, QAbstractItemView) and (index := widget.currentIndex()).isValid():
        announce(widget, str(index.data(Qt.ItemDataRole.AccessibleTextRole) or index.data() or ""))
