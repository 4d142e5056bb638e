"""The MJ asks some players for a roll."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.remote.host import Host
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.player import sheet_id
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.groups import group_inputs
from ls_sheet.rules.remote.calls import Asked, is_rivals, rivals_check, takes_rival
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.request_form import RequestForm, action_choices
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    captioned,
    check_box,
    column,
    label,
    row,
    show_text,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.form_dialog import FittedDialog
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import tr


class AskDialog(FittedDialog):
    """The form of a request. It starts with the players that are selected, or else with them all."""

    def __init__(
        self, parent: QWidget, workspace: CampaignWorkspace, host: Host, selection: Sequence[str], action: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Ask for a roll"))
        self._workspace, self._requests = workspace, host.requests
        characters = workspace.characters
        chosen = [each for each in host.documents if characters.link(each) in selection] or host.documents
        self.players = {each: check_box(shorten(each.name), ticked=each in chosen) for each in host.documents}
        self.action_box = ComboBox(tr("Action"), 18)
        self.action_box.set_choices(action_choices(workspace.campaign.game))
        self.action_box.set_key(action)
        self.form = RequestForm(workspace)
        self.context = TextField(tr("A word of context"), tr("The guard turns round…"))
        self.note = label(role="muted", wrap=True)
        self.dice_bar = DiceBar(workspace, tr("Ask"), self._ask)
        self.dice_bar.button.setDefault(True)
        # A player's roll is public, even if it is asked for while preparing.
        self.dice_bar.secret_mark.setVisible(workspace.secrecy.rolling)
        self.dice_bar.line.addWidget(button(tr("Cancel"), self.reject))
        self.everyone = button(tr("Everyone"), self._choose_everyone, "chip")
        everyone = [self.everyone] if len(chosen) < len(self.players) else []
        parts = (
            captioned(tr("Who rolls?"), Flow([*self.players.values(), *everyone], gap=MARGIN, centred=True)),
            row(captioned(tr("Action"), self.action_box), STRETCH),
            self.form,
            captioned(tr("A word of context"), self.context),
        )
        self.setLayout(column(*parts, self.note, STRETCH, self.dice_bar, margin=MARGIN))
        self.action_box.currentIndexChanged.connect(self._follow_action)
        for signal in (self.form.changed, *(each.toggled for each in self.players.values())):
            signal.connect(self._refresh)
        self._follow_action()
        fit_screen(self, 32, 22)
        self.action_box.setFocus()

    @property
    def action(self) -> Action:
        return ACTIONS[self.action_box.key()]

    def start_from(self, action: Action, given: Given) -> None:
        """Take up a roll that was prepared elsewhere, if it can be asked for."""
        if self.action_box.set_key(action.id):
            self.form.fill({key: raw for key, raw in given.items() if key in self.form.controls})
            self._refresh()

    def _choose_everyone(self) -> None:
        for box in self.players.values():
            box.setChecked(True)

    def _chosen(self) -> list[SheetDocument]:
        return [
            document
            for document, box in self.players.items()
            if box.isChecked() and document is not self._rival()
        ]

    def _rival(self) -> SheetDocument | None:
        return next(iter(self.form.company.others), None)

    def _follow_action(self) -> None:
        action = self.action
        own = [each for each in group_inputs(action, with_opponent=False) if not is_rivals(each.key)]
        rivals = [each for each in action.inputs if is_rivals(each.key)]
        self.form.set_action(action, [*own, *rivals], takes_rival(action))
        self._refresh()

    def _draft(self) -> tuple[Asked, Plan]:
        return self._requests.draft(
            self.action,
            self._chosen(),
            self.form.given() if self._chosen() else {},
            context=self.context.text().strip(),
            rival=self._rival(),
            secret_target=self.form.secret_target.isChecked(),
        )

    def _refresh(self) -> None:
        self.form.company.follow(None)
        self.dice_bar.cancel()
        if sheets := tuple(each.value for each in self._chosen()):
            facing = (sheets[0], *(each.value for each in self.form.company.others))
            self.form.follow(
                Situation(sheets, self._workspace.rules), Situation(facing, self._workspace.rules)
            )
        self.form.setVisible(bool(sheets) or self._rival() is not None)
        try:
            asked, plan = self._draft()
        except UserError as error:
            is_ready = has_dice = False
            note = self.form.problem(error)
        else:
            is_ready, has_dice = True, rivals_check(asked, plan) is not None
            names = [each.name for each in self._chosen() if sheet_id(each) not in asked.names]
            note = (
                tr("Left out, since it is not on their sheet: {names}.", names=names_list(names))
                if names
                else ""
            )
        show_text(self.note, note if self.players else tr("No sheet is in the players' folder yet."))
        self.dice_bar.set_ready(is_ready)
        self.dice_bar.real.setVisible(has_dice)

    def _ask(self, faces: Faces) -> None:
        self._requests.ask(*self._draft(), faces)
        self.accept()
