"""A table's own state, typed once for several characters."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import Change
from ls_sheet.app.journal.states import telling_states
from ls_sheet.messages import UserError
from ls_sheet.storage.json.codec import validated
from ls_sheet.ui.sheet.dialogs import StateDialog
from ls_sheet.ui.widgets.basics import label, show_text
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import say_error, tr


class GroupStateDialog(StateDialog):
    """The dialog for a state on several characters. It offers the skills of the first."""

    def __init__(self, parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
        documents = workspace.characters.get_all(links)
        super().__init__(parent, documents[0], None, workspace.chronicle)
        self._characters, self._links = workspace.characters, links
        names = names_list([each.name for each in documents])
        self.form.insertRow(0, label(tr("For {name}", name=names), "strong", wrap=True))

    def finish(self, change: Change) -> None:
        try:
            validated(change(self.document.value))
        except UserError as error:
            show_text(self.problem, say_error(error))
        else:
            name = self.name.text().strip()
            with telling_states(self._chronicle, name, self._characters.get_all(self._links)):
                self._characters.edit_each(name, self._links, change)
            self.done(self.DialogCode.Accepted)
