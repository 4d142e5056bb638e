"""A box for the MJ's own notes, which the mask empties and puts away."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.ui.widgets.basics import column, label, show_text
from ls_sheet.ui.widgets.text_fields import TextArea
from ls_sheet.wording.language import tr


class SecretNotes(QFrame):
    """`subject` gives the key of what the notes are now about. `read` and `write` find them in the campaign."""

    def __init__(
        self,
        workspace: CampaignWorkspace,
        name: str,
        hint: str,
        subject: Callable[[], str],
        read: Callable[[Campaign, str], str],
        write: Callable[[Campaign, str, str], Campaign],
        *,
        captioned: bool = True,
    ) -> None:
        super().__init__()
        self._workspace, self._subject, self._read, self._write = workspace, subject, read, write
        self._name, self._heading = name, name if captioned else ""
        self.area, self._caption = TextArea(name, hint), label(role="caption")
        self.setLayout(column(self._caption, self.area, grow=self.area, gap=2))
        self.area.textChanged.connect(self._store)
        workspace.campaign_changed.connect(self.refresh)
        workspace.secrecy.mask_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        masked, subject = self._workspace.secrecy.masked, self._subject()
        show_text(self._caption, tr("The MJ's notes are masked.") if masked else self._heading)
        self.area.setVisible(not masked)
        self.area.show_text(self._read(self._workspace.campaign, subject) if subject and not masked else "")

    def _store(self) -> None:
        if (subject := self._subject()) and not self._workspace.secrecy.masked:
            text = self.area.text()
            self._workspace.campaign_document.edit(
                self._name, lambda campaign: self._write(campaign, subject, text), f"notes {subject}"
            )
