"""The fields that open over the roster's cells, and the one for a number of points."""

from PySide6.QtCore import Qt

from ls_sheet.app.campaign.columns import Column
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NAME, MAX_NUMBER, MAX_TEXT
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.storage.campaign.rows import row_of
from ls_sheet.text import plain_signs, tidy_name
from ls_sheet.ui.widgets.number_fields import NumberField, number_text, result_preview, typed_value
from ls_sheet.ui.widgets.text_fields import EntryField
from ls_sheet.wording.language import say


class CellField(EntryField):
    """Nothing is stored before Enter. A typed move applies to the value as it is then."""

    def __init__(self, document: SheetDocument, column: Column) -> None:
        super().__init__(say(column.title), limit=MAX_TEXT if column.look == "tags" else MAX_NAME)
        self._document, self._column = document, column
        if column.is_numeric:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setText(self.resting_text())

    def resting_text(self) -> str:
        value = self._column.value(row_of("", self._document.value))
        if not self._column.is_numeric or value is None:
            return value or ""
        return number_text(value, self._kind())

    def preview(self, text: str) -> str:
        return result_preview(text, self._kind(), self._number()) if self._column.is_numeric else ""

    def store(self, text: str) -> None:
        column = self._column
        if text == self.resting_text():
            return
        value = typed_value(text, self._kind(), self._number()) if column.is_numeric else tidy_name(text)
        if column.look == "name" and not value:
            raise UserError(msg("A name cannot be blank."))
        self._document.apply(say(column.title), lambda sheet: column.written(sheet, value))

    def _kind(self) -> NumberKind:
        return self._column.limits(self._document.value)

    def _number(self) -> int:
        return self._column.value(row_of("", self._document.value)) or 0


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
