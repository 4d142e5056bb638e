"""Ties a control to one value of a character, in both directions."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox

from ls_sheet.app.document import SheetDocument
from ls_sheet.rules.character import Character
from ls_sheet.ui.widgets.fields import ComboBox, NumberField, TextArea, TextField

Control = NumberField | TextField | TextArea | QCheckBox | ComboBox


class Binding(QObject):
    """Each keystroke is an edit, so that autosave covers the field being typed in."""

    def __init__(
        self,
        document: SheetDocument,
        control: Control,
        read: Callable[[Character], Any],
        write: Callable[[Character, Any], Character],
    ) -> None:
        super().__init__(control)
        self._document, self._control, self._read, self._write = document, control, read, write
        self._editing = False
        self._show()
        document.changed.connect(self._show)
        if isinstance(control, NumberField):
            control.valueChanged.connect(self._edit)
        elif isinstance(control, TextField):
            control.textEdited.connect(self._edit_line)
            control.editingFinished.connect(self._show)
        elif isinstance(control, TextArea):
            control.textChanged.connect(lambda: self._edit(control.text()))
        elif isinstance(control, ComboBox):
            control.activated.connect(lambda: self._edit(control.key()))
        else:
            control.clicked.connect(self._edit)

    def _edit_line(self, text: str) -> None:
        # A name that has been emptied on the way to a new one is no mistake.
        self._edit(text.strip(), quiet=not text.strip())

    def _edit(self, value: Any, *, quiet: bool = False) -> None:
        name = self._control.accessibleName()
        self._editing = True
        try:
            self._document.edit(name, lambda sheet: self._write(sheet, value), name, quiet=quiet)
        finally:
            self._editing = False

    def _show(self) -> None:
        if self._editing:
            return
        control, value = self._control, self._read(self._document.value)
        if isinstance(control, NumberField):
            control.show_number(value)
        elif isinstance(control, TextField | TextArea):
            control.show_text(value)
        elif isinstance(control, ComboBox):
            control.set_key(value)
        else:
            control.setChecked(value)


def bind_field(document: SheetDocument, control: Control, field: str) -> None:
    """Tie `control` to one of the character's own fields."""
    Binding(
        document,
        control,
        lambda sheet: getattr(sheet, field),
        lambda sheet, value: replace(sheet, **{field: value}),
    )
