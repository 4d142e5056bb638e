"""Tabs for pages that change often."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabWidget


class Tabs(QTabWidget):
    """A tab widget that is laid out again only when its bar or its corner widget changes.

    Qt's own also does that, and repaints the whole page, whenever any label in the page changes its size.
    """

    _laid_out_for: object = None

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.LayoutRequest:
            edge = [
                (each.isHidden(), each.sizeHint()) for each in (self.tabBar(), self.cornerWidget()) if each
            ]
            if edge == self._laid_out_for:
                self.updateGeometry()
                return True
            self._laid_out_for = edge
        elif kind in (QEvent.Type.Show, QEvent.Type.Resize):
            self._laid_out_for = None
        return super().event(event)
