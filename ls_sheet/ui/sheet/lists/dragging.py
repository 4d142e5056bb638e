"""Dragging an entry to another place in its list.

It uses plain mouse events. Qt's own drag runs a nested event loop, inside which the list could be deleted.
"""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.ui.sheet.lists.canvas import EntryCanvas
from ls_sheet.ui.sheet.lists.tiles import Tiles


class Drag:
    """Holds its entry by key, so rows may come, go and move meanwhile."""

    def __init__(self, canvas: EntryCanvas, key: str, start: QPoint, *, nests: bool) -> None:
        self.key = key
        self.started = False
        self._canvas, self._start, self._nests = canvas, start, nests

    def go_to(self, point: QPoint) -> tuple[Where, str] | None:
        """Mark where the entry would land from `point`, and give that place."""
        self.started |= (point - self._start).manhattanLength() >= QApplication.startDragDistance()
        target, _ = self._canvas.field_at(point)
        if not self.started or not target or target.key == self.key:
            self.unmark()
            return None
        box = self._canvas.box(target.key)
        across = isinstance(self._canvas.arrangement, Tiles)
        share = (point.x() - box.left()) / box.width() if across else (point.y() - box.top()) / box.height()
        where: Where = "into" if self._nests and 0.3 < share < 0.7 else "before" if share < 0.5 else "after"
        if where != "into":
            edge = (box.topLeft(), box.topRight() if across else box.bottomLeft())[where == "after"]
            box = QRect(edge.x(), edge.y(), 1 if across else box.width(), box.height() if across else 1)
        self._mark(box)
        self._canvas.scrollTo(self._canvas.index_of(target.key))
        return where, target.key

    def unmark(self) -> None:
        self._mark(QRect())

    def _mark(self, box: QRect) -> None:
        if box != self._canvas.landing:
            self._canvas.landing = box
            self._canvas.viewport().update()
