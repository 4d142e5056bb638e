"""A wrapping row of buttons whose texts change often."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from ls_sheet.ui.widgets.basics import button, literal
from ls_sheet.ui.widgets.flow import Flow


class Buttons(Flow):
    """A button for each text.

    Its buttons are kept from one set of texts to the next, since making them anew would be slow.
    """

    # The position of the button.
    pressed = Signal(int)

    def __init__(self, role: str = "") -> None:
        super().__init__(gap=4, centred=True)
        self._role = role
        self.buttons: list[QPushButton] = []

    @property
    def texts(self) -> list[str]:
        return [each.accessibleName() for each in self.buttons if not each.isHidden()]

    def show_texts(self, texts: Sequence[str]) -> None:
        for position in range(len(self.buttons), len(texts)):
            self.buttons.append(button("", partial(self.pressed.emit, position), self._role))
        self.set_widgets(self.buttons)
        for position, each in enumerate(self.buttons):
            each.setVisible(position < len(texts))
            if position < len(texts):
                each.setText(literal(texts[position]))
                each.setAccessibleName(texts[position])
        self.setVisible(bool(texts))
        self.arrange()
