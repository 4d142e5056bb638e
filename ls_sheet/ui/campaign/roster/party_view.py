"""The players side by side, on the scores that the MJ chooses."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.ui.campaign.dialogs import offer_rest
from ls_sheet.ui.campaign.roster.view import RosterTable
from ls_sheet.ui.campaign.stage_row import StageRow
from ls_sheet.ui.widgets.basics import GAP, STRETCH, button, column, icon_button, label, row
from ls_sheet.wording.language import tr


class PartyView(QFrame):
    # The user has selected these links, and is on that one.
    chosen = Signal(list, str)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.table = RosterTable(workspace, "party_columns")
        self.table.setAccessibleName(tr("Party"))
        self.table.hint = tr("The players show here. Drop their sheets on this window.")
        self.give_button = button(tr("Give…"), self.give, "chip")
        self.give_button.setToolTip(tr("Loot, money and experience, for each or shared out"))
        self.rest_button = button(
            tr("Rest…"), lambda: offer_rest(self, workspace, workspace.characters.party()), "chip"
        )
        columns = icon_button("sliders-horizontal", tr("Columns…"), self.table.choose_columns)
        top = row(label(tr("Party"), "strong"), STRETCH, self.rest_button, self.give_button, columns)
        self.stage = StageRow(workspace)
        self.setProperty("role", "card")
        self.setLayout(column(top, self.table, self.stage, grow=self.table, gap=0, margin=GAP))
        self.table.selection_changed.connect(self._announce_choice)
        self.table.rows.arranged.connect(self._follow_players)
        self._follow_players()

    def give(self) -> None:
        """To the whole party: the dialog lets the MJ leave some out."""
        from ls_sheet.ui.campaign.gift_dialog import give

        give(self, self._workspace, [each.link for each in self.table.rows.shown])

    def _announce_choice(self) -> None:
        if self.table.hasFocus() and (links := self.table.selection):
            current = self.table.rows.shown[self.table.currentIndex().row()].link
            self.chosen.emit(links, current if current in links else links[0])

    def _follow_players(self) -> None:
        for each in (self.rest_button, self.give_button):
            each.setEnabled(bool(self.table.rows.shown))
