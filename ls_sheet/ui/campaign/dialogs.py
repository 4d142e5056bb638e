"""The campaign's small dialogs: a rest and the trash."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.storage.campaign.folder import relative_path
from ls_sheet.storage.campaign.trash import Discarded, discarded
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.item_views.selection import selected_positions
from ls_sheet.ui.widgets.basics import label
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.wording.language import tr


def offer_rest(parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    from ls_sheet.ui.rolls.rest_dialog import RestDialog

    if len(links) > MAX_SHEETS:
        workspace.refused.emit(tr("A rest takes at most {limit} characters at a time.", limit=MAX_SHEETS))
    elif documents := workspace.characters.get_all(links):
        RestDialog(parent, workspace, documents).open()


class TrashDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: CampaignWorkspace) -> None:
        super().__init__(parent, tr("Deleted characters"), tr("Recover"))
        self._items = discarded(workspace.folder)
        self.list = PlainList(
            tr("Deleted characters"), (tr("File"), tr("Deleted on")), tr("The trash is empty.")
        )
        self.list.show_lines(
            [
                (
                    Cell(relative_path(item.link)),
                    Cell(f"{item.time:%Y-%m-%d %H:%M}" if item.time else "", "muted"),
                )
                for item in self._items
            ]
        )
        self.list.selectionModel().selectionChanged.connect(lambda: self.go.setEnabled(bool(self.chosen())))
        self.list.doubleClicked.connect(self.accept)
        self.go.setEnabled(False)
        self.list.setCurrentIndex(self.list.lines.index(0, 0))
        hint = tr("They stay in the campaign's “trash” folder until you remove them from there.")
        self.lay_out(self.list, label(hint, "muted", wrap=True))
        fit_screen(self, 32, 24)

    def chosen(self) -> Sequence[Discarded]:
        return [self._items[position] for position in selected_positions(self.list)]
