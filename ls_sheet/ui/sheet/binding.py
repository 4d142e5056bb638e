"""Ties a text field to one text of a character, in both directions."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.widgets.text_fields import TextArea, TextField
from ls_sheet.wording.language import say_error


class TextBinding(QObject):
    """A two-way tie between a field and a text. Each key is stored, so autosave covers what is being written."""

    def __init__(
        self,
        document: SheetDocument,
        field: TextField | TextArea,
        read: Callable[[Character], str],
        write: Callable[[Character, str], Character],
    ) -> None:
        super().__init__(field)
        self._document, self._field, self._read, self._write = document, field, read, write
        self._writing = False
        self._stored = read(document.value)
        self._show()
        document.changed.connect(self._follow)
        if isinstance(field, TextField):
            field.textEdited.connect(self._store)
            field.editingFinished.connect(self._show)
        else:
            field.textChanged.connect(self._store)

    def set_document(self, document: SheetDocument) -> None:
        self._document.changed.disconnect(self._follow)
        self._document, self._stored = document, self._read(document.value)
        document.changed.connect(self._follow)
        self._show()

    def _store(self) -> None:
        name, text = self._field.accessibleName(), self._field.text()
        if isinstance(self._field, TextField):
            text = text.strip()
        self._writing = True
        try:
            self._document.apply(name, lambda sheet: self._write(sheet, text), name)
        except UserError as error:
            # A name that has been emptied on the way to a new one is no mistake.
            if text:
                self._show()
                self._field.hint.say(say_error(error), refused=True)
                self._field.hint.linger()
        finally:
            self._writing = False

    def _follow(self) -> None:
        before, self._stored = self._stored, self._read(self._document.value)
        if self._stored != before and not self._writing:
            self._show()

    def _show(self) -> None:
        self._field.show_text(self._stored)


def bind_text(document: SheetDocument, field: TextField | TextArea, key: str) -> TextBinding:
    """Tie `field` to one of the character's own texts."""
    return TextBinding(
        document, field, lambda sheet: getattr(sheet, key), lambda sheet, text: replace(sheet, **{key: text})
    )
