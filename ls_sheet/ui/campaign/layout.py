"""The parts of the MJ's window, where they sit, and how each is brought into view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.storage.campaign.folder import path_of
from ls_sheet.ui.campaign.encounter_panel import EncounterPanel
from ls_sheet.ui.campaign.group_panel import GroupPanel
from ls_sheet.ui.campaign.group_results import GroupResults
from ls_sheet.ui.campaign.locks_panel import LocksPanel
from ls_sheet.ui.campaign.roster_panel import RosterPanel
from ls_sheet.ui.campaign.secret_switch import SecretSwitch
from ls_sheet.ui.campaign.sheet_pane import SheetPane
from ls_sheet.ui.files.opening import open_file
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.widgets.basics import GAP, column, frame, literal, scrolled
from ls_sheet.wording.language import say, tr

_WARNINGS = "warnings"


def _tabs(name: str, pages: Sequence[tuple[str, QWidget]]) -> QTabWidget:
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName(name)
    for title, page in pages:
        tabs.addTab(page, literal(title))
    return tabs


class CampaignLayout(MainWindow):
    workspace: CampaignWorkspace

    def __init__(self, session: WindowSession, workspace: CampaignWorkspace) -> None:
        super().__init__(session, workspace)
        self._visited = ""
        self.secret_switch = SecretSwitch(workspace.secrecy)
        self.quick_row.addWidget(self.secret_switch)
        self.roster = RosterPanel(workspace)
        self.group = GroupPanel(workspace, self.selection)
        self.locks = LocksPanel(workspace)
        self.encounter = EncounterPanel(workspace, self.selection)
        self.results = GroupResults(workspace)
        self.sheet = SheetPane(workspace, self.make_sheet_view)
        self._lay_out()

    def _lay_out(self) -> None:
        self.tools = _tabs(
            tr("Rolls"),
            (
                (tr("Roll panel"), self.roll_panels),
                (tr("Group roll"), self.group),
                (tr("Locks"), self.locks),
                (tr("Difficulty"), scrolled(column(self.difficulty))),
            ),
        )
        self.records = _tabs(
            tr("Encounter, results or journal"),
            (
                (tr("Encounter"), self.encounter),
                (tr("Results"), self.results),
                (tr("Journal"), self.journal_list),
            ),
        )
        panels = self._split("panels", Qt.Orientation.Horizontal, (self.tools, 5200), (self.records, 4800))
        rows = self._split("rows", Qt.Orientation.Vertical, (self.roster, 5000), (panels, 5000))
        table = frame(column(rows, self.quick_bar, grow=rows))
        content = self._split("columns", Qt.Orientation.Horizontal, (table, 6850), (self.sheet, 3150))
        # Messages go below: above, one that comes or expires would slide another row under the mouse.
        self.setCentralWidget(frame(column(content, self.banners, grow=content, margin=GAP)))

    def _split(self, name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QWidget:
        splitter = self.splitter(name, orientation)
        for widget, _ in parts:
            splitter.addWidget(widget)
        splitter.setSizes([share for _, share in parts])
        return splitter

    def selection(self) -> Sequence[str]:
        return [link for link in self.roster.table.selection if link in self.workspace.roster.rows]

    def current_link(self) -> str:
        return self.workspace.characters.link(self.document) if self.document else self._visited

    def visit(self, link: str) -> None:
        """Show a row's sheet, or the reason why it has none."""
        self._visited = link
        document, row = self.workspace.characters.get(link), self.workspace.roster.rows.get(link)
        if document and document is self.document:
            return
        self.set_document(document)
        self.banners.withdraw(_WARNINGS)
        if document:
            self.sheet.show_sheet(document)
        elif row:
            path = path_of(self.workspace.folder, link)
            self.sheet.show_damaged(row, partial(open_file, self, self.workspace, path))
        else:
            self.sheet.show_nobody()
        if document and document.warnings:
            self.banners.post(_WARNINGS, say(document.warnings[0]), serious=False, closable=True)

    def show_group_roll(self) -> None:
        self.tools.setCurrentWidget(self.group)
        self.group.action_box.setFocus()

    def show_encounter(self) -> EncounterPanel:
        self.records.setCurrentWidget(self.encounter)
        return self.encounter

    def show_locks(self) -> LocksPanel:
        self.tools.setCurrentWidget(self.locks)
        return self.locks

    def start_wounding(self) -> None:
        self.roster.amount.setFocus()
        self.roster.amount.selectAll()
