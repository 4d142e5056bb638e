"""The field for a number of points to wound, heal or tire by."""

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.text import plain_signs
from ls_sheet.ui.widgets.number_fields import NumberField


class PointsField(NumberField):
    """How many points. It takes no sign, and keeps refused text, so that no button acts on an earlier number."""

    def __init__(self, name: str) -> None:
        super().__init__(name, 1, MAX_NUMBER)

    def preview(self, text: str) -> str:
        return super().preview(self._unsigned(text))

    def store(self, text: str) -> None:
        super().store(self._unsigned(text))

    def leave(self) -> None:
        self.enter()

    def _unsigned(self, text: str) -> str:
        typed = plain_signs(text).strip()
        if typed.startswith("-"):
            raise UserError(msg("Type the points without a minus sign, then choose Wound or Heal."))
        return typed.removeprefix("+")
