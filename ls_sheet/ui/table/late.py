"""Nothing of a table is loaded or shown until there is one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, SignalInstance
from PySide6.QtWidgets import QWidget

from ls_sheet.ui.widgets.first_frame import after_first_frame


class _Waiter(QObject):
    def __init__(self, window: QWidget, is_needed: Callable[[], object], show: Callable[[], None]) -> None:
        super().__init__(window)
        self._is_needed, self._show, self._is_shown = is_needed, show, False

    def check(self) -> None:
        if not self._is_shown and self._is_needed():
            self._is_shown = True
            self._show()


def once_needed(
    window: QWidget, changed: SignalInstance, is_needed: Callable[[], object], show: Callable[[], None]
) -> None:
    """Call `show` once: after the window's first frame, or after a later `changed`."""
    waiter = _Waiter(window, is_needed, show)
    changed.connect(waiter.check)
    after_first_frame(window, waiter.check)
