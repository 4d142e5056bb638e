"""The window's two switches for secrets: one makes rolls secret, and the other masks secrets on screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton

from ls_sheet.app.secrecy import Secrecy
from ls_sheet.ui.widgets.basics import set_icon, set_look
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr


class SecretSwitch(QPushButton):
    def __init__(self, secrecy: Secrecy) -> None:
        super().__init__()
        self._secrecy = secrecy
        self.setCheckable(True)
        self.setAccessibleName(tr("Secret rolls"))
        self.setToolTip(
            tr(
                "While this is on, players see nothing of what you do (F7). Nor do they see your rolls while preparing."
            )
        )
        self.clicked.connect(secrecy.set_rolling)
        secrecy.rolling_changed.connect(self._show)
        self._show(secrecy.rolling)

    def _show(self, secret: bool) -> None:
        self.setChecked(secret)
        usual = tr("Private rolls") if self._secrecy.preparing else tr("Public rolls")
        self.setText(tr("Secret rolls") if secret else usual)
        set_look(self, "role", "primary" if secret else "")


class MaskSwitch(QToolButton):
    def __init__(self, secrecy: Secrecy) -> None:
        super().__init__()
        self._secrecy = secrecy
        self.setCheckable(True)
        set_icon(self, "eye-off", "text")
        self.setText(tr("Secrets masked"))
        self.setAccessibleName(tr("Mask the secrets"))
        self.setToolTip(tr("Hides secret rolls, targets and notes from the screen (F9)."))
        self.clicked.connect(secrecy.set_masked)
        secrecy.mask_changed.connect(self._show)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Its words give way in a narrow window.
        keep_size(self.setMinimumWidth, 1.6)
        self._show()

    def _show(self) -> None:
        masked, style = self._secrecy.masked, Qt.ToolButtonStyle
        self.setChecked(masked)
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if masked else style.ToolButtonIconOnly)
