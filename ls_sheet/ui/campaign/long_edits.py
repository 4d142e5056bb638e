"""The progress dialog of an edit that changes many characters."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QProgressDialog, QPushButton, QWidget

from ls_sheet.app.secrecy import Secrecy
from ls_sheet.ui.widgets.progress import progress_dialog
from ls_sheet.wording.language import tr

_BAR_STEPS = 200


class LongEdits(QObject):
    """Keeps one dialog up from the opening of an edit's characters to the saving of the last."""

    def __init__(self, window: QWidget, secrecy: Secrecy) -> None:
        super().__init__(window)
        self._window, self._secrecy = window, secrecy
        self._dialog: QProgressDialog | None = None

    def show_progress(self, name: str, share: float, may_cancel: bool) -> bool:
        """A `share` of 1 closes the dialog. Returns false once the user has cancelled."""
        if share >= 1:
            if self._dialog:
                self._dialog.reset()
                self._dialog.deleteLater()
            self._dialog = None
            return True
        # A step may bear the name of a secret state.
        name = self._secrecy.shown_text(name) or tr("Editing")
        if not self._dialog:
            self._dialog = progress_dialog(self._window, name, _BAR_STEPS)
            self._dialog.setValue(0)
        dialog = self._dialog
        dialog.setLabelText(f"{name}…")
        for cancel in dialog.findChildren(QPushButton):
            cancel.setEnabled(may_cancel)
        dialog.setValue(int(share * _BAR_STEPS))
        return not dialog.wasCanceled()
