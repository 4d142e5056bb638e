"""The window's one switch for secret rolls."""

from PySide6.QtWidgets import QPushButton

from ls_sheet.app.secrecy import Secrecy
from ls_sheet.ui.widgets.basics import set_look
from ls_sheet.wording.language import tr


class SecretSwitch(QPushButton):
    def __init__(self, secrecy: Secrecy) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setAccessibleName(tr("Secret rolls"))
        self.setToolTip(
            tr("While this is on, every roll is left out of copies, exports and players' sheets (F7).")
        )
        self.clicked.connect(secrecy.set_rolling)
        secrecy.rolling_changed.connect(self._show)
        self._show(secrecy.rolling)

    def _show(self, secret: bool) -> None:
        self.setChecked(secret)
        self.setText(tr("Secret rolls") if secret else tr("Public rolls"))
        set_look(self, "role", "primary" if secret else "")
