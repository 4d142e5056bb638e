"""The page of prose: who the character is, and the notes."""

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules.sheet.character import KINDS, Character
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.binding import TextBinding, bind_text
from ls_sheet.ui.sheet.pages.page import Page
from ls_sheet.ui.sheet.sections.personal import TEXT, Identity
from ls_sheet.ui.widgets.basics import column, frame, label, row
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.text_fields import TextArea, TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


def _with_tags(sheet: Character, text: str) -> Character:
    return replace(sheet, tags=tuple(dict.fromkeys(filter(None, (tag.strip() for tag in text.split(","))))))


class NotesPage(Page):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace)
        self.identity = self.block(
            self.rows(Identity()), tr("Add a line"), tr("Homeland: the marshes"), adding.with_identity_lines
        )
        self.identity.list.opened.connect(self._edit_line)
        self.notes = TextArea(tr("Notes"), tr("Story, friends, debts, clues…"))
        keep_size(self.notes.setMinimumHeight, 6)
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        bind_text(document, self.notes, "notes")
        self.kind = ComboBox(tr("Kind"), 6)
        self.kind.set_choices([(key, say(text)) for key, text in KINDS.items()])
        self.kind.activated.connect(self._set_kind)
        self.tags = TextField(tr("Tags"), tr("Tags"), MAX_TEXT)
        self.tags.setToolTip(tr("Tags, apart by commas"))
        TextBinding(document, self.tags, lambda sheet: ", ".join(sheet.tags), _with_tags)
        notes = frame(column(label(tr("Notes").upper(), "section"), self.notes, grow=self.notes, gap=3))
        filing = frame(row(self.kind, self.tags, grow=self.tags))
        self.stack(self.identity, notes, filing, grow=notes)
        # Only the MJ sorts characters by kind and by tag.
        filing.setVisible(workspace.is_campaign)

    def _edit_line(self, key: str) -> None:
        self.identity.list.edit_cell(key, TEXT)

    def follow(self) -> None:
        super().follow()
        self.kind.set_key(self.document.value.kind)

    def _set_kind(self) -> None:
        self.document.edit(tr("Kind"), lambda sheet: replace(sheet, kind=self.kind.key()))
