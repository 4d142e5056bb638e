"""The panels of the MJ's window, and the character that they show."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.storage.campaign.folder import path_of
from ls_sheet.ui.campaign.encounter.encounter_panel import EncounterPanel
from ls_sheet.ui.campaign.encounter.fighter_card import FighterCard
from ls_sheet.ui.campaign.encounter.loose_total import LooseTotal
from ls_sheet.ui.campaign.group_roll.results import GroupResults
from ls_sheet.ui.campaign.roster.panel import RosterPanel
from ls_sheet.ui.campaign.roster.party_view import PartyView
from ls_sheet.ui.dialogs.files.opening import open_file
from ls_sheet.ui.rolls.blow_card import BlowCard
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.widgets.lazy_page import LazyPage
from ls_sheet.ui.windows.mj.scenario_pane import ScenarioPane
from ls_sheet.ui.windows.mj.sheet_pane import SheetPane
from ls_sheet.wording.language import say

if TYPE_CHECKING:
    from ls_sheet.ui.campaign.group_roll.panel import GroupPanel
    from ls_sheet.ui.campaign.locks_panel import LocksPanel

_WARNINGS = "warnings"


class CampaignParts(MainWindow):
    """The base of the MJ's window. The roster's table holds the one selection, even while it is out of sight."""

    workspace: CampaignWorkspace
    # A lock that the current character is to try.
    lock_tried = Signal(object)

    def __init__(self, session: WindowSession, workspace: CampaignWorkspace) -> None:
        super().__init__(session, workspace)
        self._visited = ""
        self.roster = RosterPanel(workspace)
        self.encounter = EncounterPanel(workspace, self.selection, self.current_link)
        self.party = PartyView(workspace)
        self.fighter = FighterCard(workspace)
        self.blow = BlowCard(workspace)
        workspace.roster.loaded.connect(self.blow.refresh)
        self.loose_total = LooseTotal(workspace, self.selection)
        # What the group roll and the locks will show when they are built.
        self.first_group_action = self.first_lock = ""
        self.group_holder, self.locks_page = LazyPage(self._make_group), LazyPage(self._make_locks)
        self.results = GroupResults(workspace)
        self.sheet = SheetPane(workspace, self.make_sheet_view)
        self.scenario = ScenarioPane(workspace)

    def set_document(self, document: SheetDocument | None) -> None:
        super().set_document(document)
        if locks := self.locks_page.built:
            locks.set_document(document)

    @property
    def group(self) -> "GroupPanel":
        return self.group_holder.content()

    @property
    def locks(self) -> "LocksPanel":
        return self.locks_page.content()

    def _make_group(self) -> "GroupPanel":
        from ls_sheet.ui.campaign.group_roll.panel import GroupPanel

        group = GroupPanel(self.workspace, self.selection)
        group.action_box.set_key(self.first_group_action)
        group.rolled.connect(self.results.show_rolls)
        self.roster.table.selection_changed.connect(group.inputs_changed)
        return group

    def _make_locks(self) -> "LocksPanel":
        from ls_sheet.ui.campaign.locks_panel import LocksPanel

        locks = LocksPanel(self.workspace)
        locks.picker.set_key(self.first_lock)
        locks.set_document(self.document)
        locks.roll_wanted.connect(self.lock_tried)
        return locks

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
        self.fighter.set_document(document)
        self.encounter.follow_selection()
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
