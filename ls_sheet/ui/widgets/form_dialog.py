"""The bases of small dialogs, and the one that asks for a name."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet.text import tidy_name
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, Part, button, captioned, column, row
from ls_sheet.ui.widgets.dialogs import run_dialog
from ls_sheet.ui.widgets.tab_order import OrderedDialog
from ls_sheet.ui.widgets.text_fields import TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr


class FormDialog(QDialog):
    """A dialog of a few parts, above Cancel and one default button, `go`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.go = button(verb, self.accept, "primary")
        self.go.setDefault(True)
        # A click must not take the focus, or a field would give up refused text and the old value be used.
        self.go.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons = row(STRETCH, button(tr("Cancel"), self.reject), self.go)

    def accept(self) -> None:
        if enter_fields(self):
            super().accept()

    def lay_out(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.buttons, gap=MARGIN, margin=MARGIN))
        keep_size(self.setMinimumWidth, 22)


class FittedDialog(OrderedDialog):
    """A dialog that grows with its wrapped text, where Qt would squeeze its fields instead."""

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            needed = max(self.heightForWidth(self.width()), self.minimumSizeHint().height())
            height = min(needed, self.screen().availableGeometry().height())
            # Even to the same size, a resize sends X11 a position, which may not be the real one yet.
            if height != self.height():
                self.resize(self.width(), height)
        return is_handled


class FittedForm(FittedDialog, FormDialog):
    """A form that is mostly sentences."""


def ask_name(parent: QWidget, title: str, caption: str, start: str = "") -> str | None:
    dialog, field = FormDialog(parent, title, tr("OK")), TextField(caption)
    field.textChanged.connect(lambda text: dialog.go.setEnabled(bool(tidy_name(text))))
    dialog.go.setEnabled(False)
    field.setText(start)
    field.selectAll()
    dialog.lay_out(captioned(caption, field))
    field.setFocus()
    return tidy_name(field.text()) if run_dialog(dialog) else None
