"""A page that is built when it is first needed, since a launch and a zoom step pay for every widget."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.ui.widgets.basics import column

W = TypeVar("W", bound=QWidget)


class LazyPage(QWidget, Generic[W]):
    """An empty holder until it is shown or asked for its `content`. Until then, `built` is `None`."""

    def __init__(self, make: Callable[[], W]) -> None:
        super().__init__()
        self.built: W | None = None
        self._make, self._column = make, column()
        self.setLayout(self._column)

    def content(self) -> W:
        if self.built is None:
            self.built = self._make()
            self._column.addWidget(self.built)
            self.built.show()
        return self.built

    def showEvent(self, event: QShowEvent) -> None:
        self.content()
