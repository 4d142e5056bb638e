"""A dialog that is as tall as what it holds."""

from PySide6.QtCore import QEvent

from ls_sheet.ui.widgets.tab_order import OrderedDialog


class FittedDialog(OrderedDialog):
    """A dialog that grows with its wrapped text, where Qt would squeeze its fields instead."""

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            needed = max(self.heightForWidth(self.width()), self.minimumSizeHint().height())
            self.resize(self.width(), min(needed, self.screen().availableGeometry().height()))
        return is_handled
