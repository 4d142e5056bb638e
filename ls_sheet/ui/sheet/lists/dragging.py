"""Dragging entries to another place in their list.

It uses plain mouse events. Qt's own drag runs a nested event loop, inside which the list could be deleted.
"""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.ui.sheet.lists.view import EntryView


class Drag:
    """A press on a list that may become a drag of its selection, which stays on its entries whatever arrives."""

    def __init__(self, view: EntryView, start: QPoint) -> None:
        self.started = False
        self._view, self._start = view, start

    def go_to(self, point: QPoint) -> tuple[Where, str] | None:
        """Mark where the selection would land from `point`, and give that place."""
        view, index = self._view, self._view.indexAt(point)
        self.started |= (point - self._start).manhattanLength() >= QApplication.startDragDistance()
        if not self.started or not index.isValid() or view.selectionModel().isSelected(index):
            self.mark(QRect())
            return None
        box, across = view.box(index.row()), view.arrangement.is_tiled
        share = (point.x() - box.left()) / box.width() if across else (point.y() - box.top()) / box.height()
        where: Where = (
            "into" if view.section.nesting and 0.3 < share < 0.7 else "before" if share < 0.5 else "after"
        )
        if where != "into":
            edge = (box.topLeft(), box.topRight() if across else box.bottomLeft())[where == "after"]
            box = QRect(edge.x(), edge.y(), 1 if across else box.width(), box.height() if across else 1)
        self.mark(box)
        view.scrollTo(index)
        return where, view.rows.keys[index.row()]

    def mark(self, box: QRect) -> None:
        if box != self._view.landing:
            self._view.landing = box
            self._view.viewport().update()
