"""Messages at the foot of a window, which never interrupt the game."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.ui.widgets.basics import (
    GAP,
    Slot,
    announce,
    button,
    column,
    icon_button,
    icon_label,
    label,
    row,
)
from ls_sheet.ui.widgets.dialogs import showing_errors
from ls_sheet.wording.language import tr

_NOTICE_MS = 7000
_NOTICE = "notice"
Buttons = Sequence[tuple[str, Slot]]


class Banner(QFrame):
    """One message, with an icon and any buttons."""

    def __init__(self, text: str, buttons: Buttons = (), *, serious: bool = True) -> None:
        super().__init__()
        self.text = text
        self.setProperty("role", "banner" if serious else "notice")
        sign = icon_label("triangle-alert", "bad") if serious else icon_label("info", "accent")
        words = label(text, wrap=True)
        self.buttons = [button(name, slot) for name, slot in buttons]
        self.line = row(sign, words, *self.buttons, grow=words, margin=GAP - 2)
        self.setLayout(self.line)


class Banners(QWidget):
    """A stack of banners, each under a key. One stays until it is replaced, withdrawn or closed by the user."""

    def __init__(self) -> None:
        super().__init__()
        self._banners: dict[object, Banner] = {}
        self._column = column()
        self.setLayout(self._column)
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(self._expire)
        self.hide()

    def texts(self) -> list[str]:
        return [banner.text for banner in self._banners.values()]

    def post(
        self, key: object, text: str, buttons: Buttons = (), *, serious: bool = True, closable: bool = False
    ) -> None:
        if key in self._banners and self._banners[key].text == text:
            return
        self.withdraw(key)
        guarded = [(name, partial(self._run, slot)) for name, slot in buttons]
        banner = self._banners[key] = Banner(text, guarded, serious=serious)
        if closable:
            banner.line.addWidget(icon_button("x", tr("Dismiss"), lambda: self.withdraw(key)))
        self._column.addWidget(banner)
        self.show()
        announce(self, text)

    def post_if(
        self, is_due: object, key: object, text: str, buttons: Buttons, *, serious: bool = True
    ) -> None:
        """Post a banner for as long as it `is_due`, and withdraw it otherwise."""
        self.post(key, text, buttons, serious=serious) if is_due else self.withdraw(key)

    def notify(self, text: str, *, serious: bool = False) -> None:
        """A passing message, which replaces the last one."""
        self.post(_NOTICE, text, serious=serious, closable=True)
        self._expiry.start()

    def withdraw(self, key: object) -> None:
        if banner := self._banners.pop(key, None):
            banner.hide()
            banner.deleteLater()
            self.setVisible(bool(self._banners))

    def _run(self, slot: Slot) -> None:
        with showing_errors(self):
            slot()

    def _expire(self) -> None:
        self.withdraw(_NOTICE)
