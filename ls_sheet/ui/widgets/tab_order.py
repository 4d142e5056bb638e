"""A tab order that follows the layout. Qt's own follows creation, which puts every late widget last."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget


def _reading_order(first: QWidget, second: QWidget) -> int:
    """Top to bottom, and left to right where two are level."""
    one, other = first.geometry(), second.geometry()
    level = one.top() < other.bottom() and other.top() < one.bottom()
    return one.left() - other.left() if level else one.top() - other.top()


def _children(widget: QWidget) -> list[QWidget]:
    # By geometry, because PySide invalidates the widgets that it reaches through a layout's items.
    children = (child for child in widget.children() if isinstance(child, QWidget))
    shown = (child for child in children if not child.isWindow() and not child.isHidden())
    return sorted(shown, key=cmp_to_key(_reading_order))


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The visible controls that take the focus, in reading order."""
    for child in _children(widget):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        yield from tab_stops(child)


def move_focus(window: QWidget, *, forward: bool) -> bool:
    """Say whether the focus moved. It doesn't when it is on none of the stops, which Qt then handles."""
    stops, current = [stop for stop in tab_stops(window) if stop.isEnabled()], window.focusWidget()
    if current not in stops:
        return False
    following = stops[(stops.index(current) + (1 if forward else -1)) % len(stops)]
    following.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    # Qt draws focus frames only once it has seen the keyboard move the focus.
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    return True


class OrderedDialog(QDialog):
    """A dialog whose tab order follows its layout, for controls that come and go."""

    def focusNextPrevChild(self, next: bool) -> bool:
        return (self.isWindow() and move_focus(self, forward=next)) or super().focusNextPrevChild(next)
