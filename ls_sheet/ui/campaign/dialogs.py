"""The campaign's small dialogs: a name, a rest and the trash."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.storage.campaign.folder import relative_path
from ls_sheet.storage.campaign.trash import Discarded, discarded
from ls_sheet.text import tidy_name
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.item_views.selection import selected_positions
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, Part, button, captioned, column, label, row
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.text_fields import TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr


class FormDialog(QDialog):
    """Its parts, above Cancel and one default button."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.go = button(verb, self.accept, "primary")
        self.go.setDefault(True)
        # A click must not take the focus, or a field would give up refused text and the old value be used.
        self.go.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def accept(self) -> None:
        if enter_fields(self):
            super().accept()

    def lay_out(self, *parts: Part) -> None:
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), self.go)
        self.setLayout(column(*parts, buttons, gap=MARGIN, margin=MARGIN))
        keep_size(self.setMinimumWidth, 22)


def ask_name(parent: QWidget, title: str, caption: str, start: str = "") -> str | None:
    dialog, field = FormDialog(parent, title, tr("OK")), TextField(caption)
    field.textChanged.connect(lambda text: dialog.go.setEnabled(bool(tidy_name(text))))
    dialog.go.setEnabled(False)
    field.setText(start)
    field.selectAll()
    dialog.lay_out(captioned(caption, field))
    field.setFocus()
    return tidy_name(field.text()) if run_dialog(dialog) else None


def offer_rest(parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    from ls_sheet.ui.rolls.rest_dialog import RestDialog

    if documents := workspace.characters.get_all(links[:MAX_SHEETS]):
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
