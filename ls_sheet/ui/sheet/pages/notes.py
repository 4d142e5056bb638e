"""The page of prose: who the character is, and the notebook."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.notebook.notebook import SheetNotebook, roll_meant
from ls_sheet.app.notebook.targets import Target
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules.sheet.character import KINDS, Character
from ls_sheet.ui.notebook.editor import NotebookEditor
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.binding import TextBinding
from ls_sheet.ui.sheet.pages.page import Page
from ls_sheet.ui.sheet.sections.personal import TEXT, Identity
from ls_sheet.ui.widgets.basics import frame, row
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, say_error, tr


def _with_tags(sheet: Character, text: str) -> Character:
    return replace(sheet, tags=tuple(dict.fromkeys(filter(None, (tag.strip() for tag in text.split(","))))))


class NotesPage(Page):
    # A link was followed: to an action and its inputs, or to another character.
    rolled = Signal(str, object)
    character_wanted = Signal(str)

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace)
        self.identity = self.block(
            self.rows(Identity()), tr("Add a line"), tr("Homeland: the marshes"), adding.with_identity_lines
        )
        self.identity.list.opened.connect(self._edit_line)
        notebook = SheetNotebook(document, workspace, self)
        notebook.followed.connect(self._follow_link)
        hint = tr("Story, friends, debts, clues… A page's title becomes a link wherever you write it.")
        self.editor = NotebookEditor(notebook, hint)
        self.notebook, self.notes = notebook, self.editor.text
        keep_size(self.editor.setMinimumHeight, 9)
        self.editor.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.kind = ComboBox(tr("Kind"), 6)
        self.kind.set_choices([(key, say(text)) for key, text in KINDS.items()])
        self.kind.activated.connect(self._set_kind)
        self.tags = TextField(tr("Tags"), tr("Tags"), MAX_TEXT)
        self.tags.setToolTip(tr("Tags, apart by commas"))
        self._binding = TextBinding(document, self.tags, lambda sheet: ", ".join(sheet.tags), _with_tags)
        filing = frame(row(self.kind, self.tags, grow=self.tags))
        self.stack(self.identity, self.editor, filing, grow=self.editor)
        # Only the MJ sorts characters by kind and by tag.
        filing.setVisible(workspace.is_campaign)

    def set_document(self, document: SheetDocument) -> None:
        self.notebook.set_document(document)
        self.editor.start_over()
        self._binding.set_document(document)
        super().set_document(document)

    def _follow_link(self, target: Target) -> None:
        if target.kind == "character":
            self.character_wanted.emit(target.key)
        elif target.kind == "dice":
            self.rolled.emit("dice", {"expr": target.key, "name": ""})
        else:
            try:
                meant = roll_meant(target, [self.document.value])
                self.rolled.emit(meant.action, meant.given)
            except UserError as error:
                self.workspace.refused.emit(say_error(error))

    def _edit_line(self, key: str) -> None:
        self.identity.list.edit_cell(key, TEXT)

    def follow(self) -> None:
        super().follow()
        self.kind.set_key(self.document.value.kind)

    def _set_kind(self) -> None:
        self.document.edit(tr("Kind"), lambda sheet: replace(sheet, kind=self.kind.key()))
