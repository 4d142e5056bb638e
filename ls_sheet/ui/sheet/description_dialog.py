"""The dialog in which the description of a skill or an item is written."""

from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.merge.sequences import merge_text
from ls_sheet.ui.sheet.dialogs import SheetDialog
from ls_sheet.ui.sheet.lists.section import DESCRIPTION, Entry, Section
from ls_sheet.ui.widgets.text_fields import TextArea
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr


class DescriptionDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, section: Section, entry: Entry) -> None:
        super().__init__(parent, document, entry.name)
        self._section, self._key = section, entry.key
        self._original = section.description(document.identified, entry.key) or ""
        self.text = TextArea(tr("Description"))
        self.text.setPlainText(self._original)
        keep_size(self.text.setMinimumHeight, 9)
        self.form.addRow(self.text)
        self.note.setText(tr("The description shows when you point at the line, and the search finds it."))
        self.text.setFocus()

    def change(self, sheet: Character) -> Character:
        """Lines that someone else has written meanwhile are kept."""
        now = self._section.description(sheet, self._key) or ""
        text = merge_text(self._original, self.text.toPlainText().strip(), now)[0]
        return self._section.written(sheet, self._key, DESCRIPTION, text)
