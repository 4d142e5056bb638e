"""What players know of one NPC: whether it is on stage, and the name that they read."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.records import MAX_NAME
from ls_sheet.ui.widgets.basics import check_box, row
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.wording.language import tr


class StageBox(QWidget):
    """A tick that shows an NPC to the players or hides it. With `named`, its public name is beside it."""

    def __init__(self, workspace: CampaignWorkspace, *, named: bool = False) -> None:
        super().__init__()
        self._workspace = workspace
        self._document: SheetDocument | None = None
        self.on_stage = check_box(tr("On stage"), tr("Players learn nothing of an NPC who is off stage."))
        self.on_stage.clicked.connect(self._set_shown)
        self.public_name = TextField(tr("Name for the players"), tr("Name for the players"), MAX_NAME)
        self.public_name.setToolTip(tr("Players read it in place of the true name, until you clear it."))
        # Not at each key, or players would read half a name, and the true one while this is being replaced.
        self.public_name.editingFinished.connect(self._rename)
        self.setLayout(row(self.on_stage, self.public_name, grow=self.public_name))
        self.public_name.setVisible(named)
        for signal in (workspace.fight.changed, workspace.journal.added):
            signal.connect(self._show)
        self.hide()

    def set_document(self, document: SheetDocument | None) -> None:
        if document is not self._document:
            self._rename()
            self._document = document
        self._show()

    def _show(self) -> None:
        workspace, document = self._workspace, self._document
        self.setVisible(bool(document and document.value.kind == "npc") and workspace.secrecy.may_reveal)
        self.on_stage.setChecked(
            bool(document and workspace.characters.link(document) in workspace.stage.links)
        )
        if not self.public_name.isModified():
            self.public_name.show_text(document.value.public_name if document else "")

    def _set_shown(self, shown: bool) -> None:
        self._rename()
        if self._document:
            self._workspace.stage.set_shown([self._workspace.characters.link(self._document)], shown)
        self._show()

    def _rename(self) -> None:
        if self._document and self.public_name.isModified():
            self.public_name.setModified(False)
            change = partial(replace, public_name=self.public_name.text().strip())
            self._document.edit(tr("Name for the players"), change)
