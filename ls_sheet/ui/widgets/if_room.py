"""A place that takes whatever height is left over, and shows something only when that is enough."""

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ls_sheet.ui.widgets.theme import em


class IfRoom(QWidget):
    """The holder of an optional widget. It never asks for room, and nothing is built while it has too little."""

    def __init__(self, lines: float) -> None:
        super().__init__()
        self._lines = lines
        self.shown: QWidget | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def content(self) -> QWidget | None:
        """What to show now, brought up to date."""
        raise NotImplementedError

    def refresh(self) -> None:
        before = self.shown
        self.shown = self.content() if self.isVisible() and self.height() >= em(self._lines) else None
        if before and before is not self.shown:
            before.hide()
        if self.shown:
            if self.shown.parent() is not self:
                self.shown.setParent(self)
            self.shown.setGeometry(self.rect())
            self.shown.show()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
