"""The one dialog for loot, money and experience. Nothing changes until it is accepted, and then in one undo step."""

from collections.abc import Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.text import shorten, tidy_name
from ls_sheet.ui.campaign.gift_table import LootTable
from ls_sheet.ui.widgets.basics import button, check_box, label, literal, row, set_look
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.gifts import consequences
from ls_sheet.wording.language import say_error, tr, trn


class LootDialog(FormDialog):
    """The dialog that hands out the pile of an `encounter`, or without one the party's own.

    `everyone` can be ticked to take a share, and the `party` are ticked at first.
    """

    def __init__(
        self,
        parent: QWidget,
        workspace: CampaignWorkspace,
        encounter: Encounter | None,
        everyone: Sequence[SheetDocument],
        party: Sequence[SheetDocument],
    ) -> None:
        super().__init__(parent, tr("Loot") if encounter else tr("Give"), tr("Give"))
        self._workspace, self._giving = workspace, Giving(workspace, encounter.id if encounter else "", party)
        self.typed = TextField(tr("Add to the loot"), tr("3 potions, 120 gp, 10 XP, then Enter"), MAX_TEXT)
        self.for_each = check_box(tr("for each"))
        self.search = button("", self._search, "chip", "hand")
        self.search.setAutoDefault(False)
        self.ticks = {each: check_box(literal(shorten(each.name)), ticked=each in party) for each in everyone}
        self.table = LootTable(self._giving)
        self.table.hint = (
            tr("The mask hides the pile.")
            if workspace.secrecy.masked
            else tr("Search the fallen, or type what there is to give.")
            if self._giving.fallen()
            else tr("Type what there is to give. What nobody gets stays here for later.")
        )
        self.reason = TextField(tr("Reason"), tr("A reason for the journal, if you like"))
        self.note = label(role="muted", wrap=True)
        keep_size(self.note.setMinimumHeight, 2.2)
        top = row(self.typed, self.for_each, self.search, grow=self.typed)
        self.lay_out(top, Flow(list(self.ticks.values())), self.table, self.note, self.reason)
        fit_screen(self, 56, 37)
        for tick in self.ticks.values():
            tick.toggled.connect(self._follow_ticks)
        self.typed.textChanged.connect(self._show)
        self.table.rows.planned.connect(self._show)
        self.table.delegate.refused.connect(self._refuse)
        workspace.campaign_changed.connect(self._follow_pile)
        self._show()
        self.typed.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter adds what is typed, and gives only when there is nothing more to add."""
        if event.key() in ENTER_KEYS and self.typed.text().strip():
            self._add()
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        """Text that was not yet added is added, and the MJ sees who gets it before anything is given."""
        if self.typed.text().strip():
            self._add()
        elif enter_fields(self):
            try:
                self._giving.carry_out(tidy_name(self.reason.text()))
            except UserError as error:
                self._show()
                self._refuse(say_error(error))
            else:
                super().accept()

    def _add(self) -> None:
        try:
            self._giving.add(self.typed.text(), for_each=self.for_each.isChecked())
        except UserError as error:
            self._refuse(say_error(error))
        else:
            self.typed.clear()
            self.table.scrollToBottom()

    def _search(self) -> None:
        self._giving.search_the_fallen()
        self._show()

    def _follow_ticks(self) -> None:
        self._giving.set_party([each for each, tick in self.ticks.items() if tick.isChecked()])
        self._show()

    def _follow_pile(self) -> None:
        if self.isVisible() and not self._workspace.undo_stack.current:
            self._giving.refresh()
            self._show()

    def _show(self) -> None:
        giving, is_typing = self._giving, bool(self.typed.text().strip())
        self.table.rows.follow()
        if fallen := len(giving.fallen()):
            self.search.setText(trn("Search the fallen foe", "Search the {count} fallen foes", fallen))
        self.search.setEnabled(bool(fallen))
        self.search.setVisible(bool(self.search.text()))
        keeps = giving.changes_something and not giving.gives_something
        self.go.setText(tr("Add") if is_typing else tr("Keep for later") if keeps else tr("Give"))
        self.go.setEnabled(is_typing or giving.changes_something)
        try:
            sheets = [(each.identified, giving.with_share(each, each.identified)) for each in giving.party]
        except UserError as error:
            self._refuse(say_error(error))
            self.go.setEnabled(is_typing)
            return
        advice = tr("Click under a name to give, or type how many. What nobody gets stays here for later.")
        self.note.setText(consequences(sheets, self._workspace.rules) or (advice if giving.lots else ""))
        set_look(self.note, "role", "muted")

    def _refuse(self, text: str) -> None:
        self.note.setText(text)
        set_look(self.note, "role", "error")


def give(parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    """To these characters, from the party's own pile."""
    if len(links) > MAX_SHEETS:
        workspace.refused.emit(tr("Give to {limit} characters at most at a time.", limit=MAX_SHEETS))
    elif party := workspace.characters.get_all(links):
        run_dialog(LootDialog(parent, workspace, None, party, party))


def loot(parent: QWidget, workspace: CampaignWorkspace, encounter: Encounter) -> None:
    """The players who were there are ticked. The others, and the NPCs on their side, can be."""
    players = [each.link for each in workspace.roster.ordered_rows() if each.kind == "player"]
    allies = [
        each.link for each in encounter.participants if each.side == "party" and each.link not in players
    ]
    present = [link for link in players if link in encounter.links] or players
    get_all = workspace.characters.get_all
    run_dialog(LootDialog(parent, workspace, encounter, get_all([*players, *allies]), get_all(present)))
