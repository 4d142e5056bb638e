"""The whole journal in a window of its own: filters, comments, copies, export, and the dice's fairness."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.outcomes import outcome_label
from ls_sheet.storage.journal_index import Filter
from ls_sheet.text import fold
from ls_sheet.ui.journal.exporting import export_rolls
from ls_sheet.ui.journal.faces_page import FacesPage
from ls_sheet.ui.journal.rolls_page import RollsPage
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import GAP, MARGIN, button, captioned, column, label, menu_button, row
from ls_sheet.ui.widgets.dialogs import (
    choose_destination,
    documents_folder,
    fit_screen,
    problem_text,
    show_error,
)
from ls_sheet.ui.widgets.fields import ComboBox
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.rolls import action_title

_REFRESH_MS = 250


def _choices(everything: str, keys: Iterable[str], name: Callable[[str], str]) -> list[tuple[str, str]]:
    """In alphabetical order, where "Garde 2" comes before "Garde 10"."""

    def order(choice: tuple[str, str]) -> tuple[str, int, str]:
        return fold(choice[1]).rstrip("0123456789"), len(choice[1]), choice[1]

    return [("", everything), *sorted(((key, name(key)) for key in set(keys) if key), key=order)]


class JournalBrowser(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.setWindowTitle(tr("Journal"))
        self.model = JournalTable(workspace.journal, Filter(secrets=not workspace.secrecy.masked), self)
        self.banners = Banners()
        self.who, self.action = ComboBox(tr("Character"), 8), ComboBox(tr("Action"), 8)
        self.outcome = ComboBox(tr("Outcome"), 8)
        self.rolls, self.faces = RollsPage(self.model, workspace.journal), FacesPage(self.model)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Journal"))
        for page, title in ((self.rolls, tr("Rolls")), (self.faces, tr("Are the dice fair?"))):
            page.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(page, title)
        self.count = label(role="muted", wrap=True)
        self.copy_button = menu_button(tr("Copy"), self.rolls.fill_copy_menu, icon_name="copy")
        self.export_button = button(tr("Export as {format}…", format="CSV"), self._export, icon_name="save")
        boxes = (self.who, self.action, self.outcome)
        filters = row(*(captioned(box.accessibleName(), box) for box in boxes), gap=MARGIN)
        footer = row(
            self.count, self.copy_button, self.export_button, button(tr("Close"), self.close), grow=self.count
        )
        self.setLayout(column(self.banners, filters, self.tabs, footer, grow=self.tabs, margin=MARGIN))
        fit_screen(self, 68, 46)
        self.rolls.table.setFocus()

        self._refresh_soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh_soon.timeout.connect(self._refresh)
        for box in boxes:
            box.currentIndexChanged.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        self.model.grown.connect(self._follow_growth)
        self.rolls.refused.connect(self.banners.notify)
        workspace.secrecy.mask_changed.connect(self._follow_mask)
        self._refresh()

    def _follow_growth(self) -> None:
        if self.model.whole.finished:
            self._refresh()
        elif not self._refresh_soon.isActive():
            self._refresh_soon.start()

    def _follow_mask(self) -> None:
        self.model.set_filter(replace(self.model.filter, secrets=not self._workspace.secrecy.masked))
        self._refresh()

    def _refresh(self) -> None:
        model, kinds = self.model, self.model.kinds()
        self.who.set_choices(_choices(tr("Everyone"), (kind.who for kind in kinds), one_line))
        self.action.set_choices(_choices(tr("All actions"), (kind.action for kind in kinds), action_title))
        self.outcome.set_choices(
            _choices(
                tr("All outcomes"), (kind.outcome for kind in kinds), lambda key: say(outcome_label(key))
            )
        )
        model.set_filter(Filter(self.who.key(), self.action.key(), self.outcome.key(), model.filter.secrets))
        listing = self.tabs.currentWidget() is self.rolls
        self.outcome.setEnabled(listing)
        self.copy_button.setEnabled(listing and bool(model.entries))
        self.export_button.setEnabled(listing and bool(model.entries) and model.whole.finished)
        count = trn("{count} roll", "{count} rolls", len(model.entries)) if listing else ""
        self.count.setText(
            " · ".join(filter(None, (count, "" if model.whole.finished else tr("Reading the journal…"))))
        )
        self.faces.refresh()
        if model.problem:
            self.banners.post("trouble", problem_text(model.problem))

    def _export(self) -> None:
        suggestion = documents_folder() / "journal.csv"
        path = choose_destination(self, tr("Export the journal"), "CSV (*.csv)", suggestion)
        try:
            if path and export_rolls(self, self.model, path):
                self.banners.notify(tr("Exported to {path}.", path=str(path)))
        except UserError as error:
            show_error(self, error)
