"""Widgets in a row that wraps like text."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ls_sheet.ui.widgets.basics import GAP


class Flow(QWidget):
    """A wrapping row. It places its children itself, with far fewer calls into Python than a `QLayout`."""

    def __init__(self, widgets: Iterable[QWidget] = (), gap: int = GAP, *, centred: bool = False) -> None:
        """The widgets of a line stand on its bottom, unless they are `centred`."""
        super().__init__()
        self._gap, self._centred = gap, centred
        self._widgets: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)
        self.set_widgets(widgets)

    @property
    def widgets(self) -> list[QWidget]:
        return list(self._widgets)

    def set_widgets(self, widgets: Iterable[QWidget]) -> None:
        """Any earlier child that is not among them is deleted."""
        before, self._widgets = self._widgets, list(widgets)
        if before == self._widgets:
            return
        for widget in before:
            if widget not in self._widgets:
                widget.hide()
                widget.deleteLater()
        for widget in self._widgets:
            if widget.parent() is not self:
                widget.setParent(self)
                widget.show()
        if before or self.isVisible():
            self.arrange()

    def arrange(self) -> None:
        lines: list[list[tuple[QWidget, int, QSize]]] = []
        left = self.width()
        for widget in self._widgets:
            if not widget.isHidden():
                size = (
                    widget.sizeHint().expandedTo(widget.minimumSize()).boundedTo(QSize(self.width(), 10_000))
                )
                if not lines or left + size.width() > self.width():
                    lines.append([])
                    left = 0
                lines[-1].append((widget, left, size))
                left += size.width() + self._gap
        top = 0
        for line in lines:
            height = max(size.height() for _, _, size in line)
            for widget, left, size in line:
                spare = (height - size.height()) // (2 if self._centred else 1)
                widget.setGeometry(left, top + spare, size.width(), size.height())
            top += height + self._gap
        self.setFixedHeight(max(0, top - self._gap))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        if self.height() != event.size().height():
            # The layout that is resizing us misses a change made meanwhile.
            QTimer.singleShot(0, self, self.updateGeometry)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.arrange()
        return super().event(event)


class OneLine(Flow):
    """A row that never wraps. What doesn't fit is hidden, and the button `more` then stands for it."""

    def __init__(self, more: QWidget, gap: int) -> None:
        super().__init__([more], gap, centred=True)
        self.more, self._always_more = more, False
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        more.hide()

    def show_line(self, widgets: Iterable[QWidget], *, always_more: bool = False) -> None:
        self._always_more = always_more
        self.set_widgets([*widgets, self.more])
        self.updateGeometry()
        self.arrange()

    def sizeHint(self) -> QSize:
        shown = self._widgets if self._always_more else self._widgets[:-1]
        return QSize(sum(each.sizeHint().width() + self._gap for each in shown), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.more.sizeHint().width() if self._widgets[1:] else 0, self.height())

    def arrange(self) -> None:
        self.more.setVisible(self._always_more or self.sizeHint().width() > self.width())
        room = self.width() - (0 if self.more.isHidden() else self.more.sizeHint().width())
        for widget in self._widgets[:-1]:
            room -= widget.sizeHint().width() + self._gap
            widget.setVisible(room >= 0)
        super().arrange()
