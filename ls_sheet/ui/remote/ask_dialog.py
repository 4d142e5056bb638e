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
from ls_sheet.rules.games import plays
from ls_sheet.rules.remote.calls import Asked, is_rivals, rivals_check, takes_rival
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.text import shorten
from ls_sheet.ui.remote.fitted import FittedDialog
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.form import InputForm
from ls_sheet.ui.rolls.problems import captioned_problem
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    captioned,
    check_box,
    clear_layout,
    column,
    label,
    row,
    show_text,
)
from ls_sheet.ui.widgets.choices import ComboBox, MultiPicker
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import say, tr


class AskDialog(FittedDialog):
    """It starts with the players that are selected, or else with them all."""

    def __init__(
        self, parent: QWidget, workspace: CampaignWorkspace, host: Host, selection: Sequence[str], action: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Ask for a roll"))
        self._workspace, self._requests = workspace, host.requests
        characters, game = workspace.characters, workspace.campaign.game or "both"
        chosen = [each for each in host.documents if characters.link(each) in selection] or host.documents
        self.players = {each: check_box(shorten(each.name), ticked=each in chosen) for each in host.documents}
        self.action_box = ComboBox(tr("Action"), 18)
        self.action_box.set_choices(
            [(key, say(each.title)) for key, each in ACTIONS.items() if plays(game, each.game)]
        )
        self.action_box.set_key(action)
        self.rival = MultiPicker(tr("Against"), tr("Another sheet…"), characters.choices, 1)
        self._rival_holder = captioned(tr("Against"), self.rival)
        self.form, self.rival_form = InputForm(()), InputForm(())
        self._own_inputs, self._rivals_inputs = column(), column()
        tip = tr("It stays on this computer, which judges their totals.")
        self.secret_target = check_box(tr("Secret target"), tip, ticked=True)
        self.context = TextField(tr("A word of context"), tr("The guard turns round…"))
        self.note = label(role="muted", wrap=True)
        self.dice_bar = DiceBar(workspace, tr("Ask"), self._ask)
        self.dice_bar.button.setDefault(True)
        self.dice_bar.line.addWidget(button(tr("Cancel"), self.reject))
        self.everyone = button(tr("Everyone"), self._choose_everyone, "chip")
        everyone = [self.everyone] if len(chosen) < len(self.players) else []
        parts = (
            captioned(tr("Who rolls?"), Flow([*self.players.values(), *everyone], gap=MARGIN, centred=True)),
            row(captioned(tr("Action"), self.action_box), STRETCH),
            self._own_inputs,
            self._rival_holder,
            self._rivals_inputs,
            self.secret_target,
            captioned(tr("A word of context"), self.context),
        )
        self.setLayout(column(*parts, self.note, STRETCH, self.dice_bar, margin=MARGIN))
        self.action_box.currentIndexChanged.connect(self._make_forms)
        for signal in (
            self.rival.changed,
            self.secret_target.toggled,
            *(each.toggled for each in self.players.values()),
        ):
            signal.connect(self._refresh)
        self._make_forms()
        fit_screen(self, 32, 22)
        self.action_box.setFocus()

    @property
    def action(self) -> Action:
        return ACTIONS[self.action_box.key()]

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
        return (
            next(iter(self._workspace.characters.get_all(self.rival.keys())), None)
            if takes_rival(self.action)
            else None
        )

    def _make_forms(self) -> None:
        action = self.action
        self.form = InputForm(
            each for each in group_inputs(action, with_opponent=False) if not is_rivals(each.key)
        )
        self.rival_form = InputForm(each for each in action.inputs if is_rivals(each.key))
        for holder, form in ((self._own_inputs, self.form), (self._rivals_inputs, self.rival_form)):
            clear_layout(holder)
            holder.addWidget(form)
            form.changed.connect(self._refresh)
        self._rival_holder.setVisible(takes_rival(action))
        self.secret_target.setVisible(bool(action.secret_keys))
        self._refresh()

    def _draft(self) -> tuple[Asked, Plan]:
        given = {**self.form.given(), **self.rival_form.given()} if self._chosen() else {}
        return self._requests.draft(
            self.action,
            self._chosen(),
            given,
            context=self.context.text().strip(),
            rival=self._rival(),
            secret_target=self.secret_target.isChecked(),
        )

    def _refresh(self) -> None:
        workspace, rival = self._workspace, self._rival()
        self.dice_bar.cancel()
        if sheets := tuple(each.value for each in self._chosen()):
            self.form.follow(Situation(sheets, workspace.rules))
            self.rival_form.follow(Situation((sheets[0], *([rival.value] if rival else [])), workspace.rules))
        self.form.setVisible(bool(sheets))
        self.rival_form.setVisible(bool(sheets and self.rival_form.controls))
        self.form.mask_secrets(workspace.secrecy.masked and self.secret_target.isChecked())
        try:
            asked, plan = self._draft()
        except UserError as error:
            is_ready = has_dice = False
            note = captioned_problem(error, self.form.captions() | self.rival_form.captions())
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
