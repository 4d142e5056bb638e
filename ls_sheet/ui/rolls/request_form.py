"""The one form of a request for a roll: the roll panel, group rolls and the MJ's "Ask for a roll" all show it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions import ACTIONS, COMMON_ACTIONS
from ls_sheet.rules.actions.targets import INVIOLABLE
from ls_sheet.rules.actions.usual_rolls import POWER, own_roll, powers_by_key
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.rolling.declaration import Action
from ls_sheet.rules.rolling.inputs import MODIFIER, AnyInput, Given
from ls_sheet.ui.rolls.company import CompanyPicker
from ls_sheet.ui.rolls.form import InputForm
from ls_sheet.ui.widgets.basics import check_box, literal, menu_button, row
from ls_sheet.ui.widgets.choices import Choices
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


def action_choices(game: Game | None) -> Choices:
    return [
        (key, say(action.title))
        for key, action in COMMON_ACTIONS.items()
        if plays(game or "both", action.game)
    ]


class RequestForm(InputForm):
    """An action's inputs, with the other sheets that take part, its usual pairs and the MJ's secret target."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(())
        self._workspace, self._action = workspace, ACTIONS["dice"]
        self.company = CompanyPicker(workspace)
        self.presets = menu_button(tr("Usual pairs"), self._fill_presets, "flat")
        tip = tr("Players are not told the target, and copies and exports leave it out.")
        self.secret_target = check_box(tr("Secret target"), tip, ticked=workspace.is_campaign)
        keep_size(self.secret_target.setMinimumHeight, 1.7)
        self.switches = [self.secret_target]
        line = row(self.company, self.presets, grow=self.company)
        line.setAlignment(self.presets, Qt.AlignmentFlag.AlignLeft)
        self.lines.insertLayout(0, line)
        self.company.changed.connect(self.changed)
        for signal in (workspace.secrecy.mask_changed, self.secret_target.toggled):
            signal.connect(self._follow_mask)
        self.secret_target.toggled.connect(self.changed)

    def set_action(self, action: Action, inputs: Iterable[AnyInput], others: int) -> None:
        """`others` is how many other sheets may be picked."""
        is_mj = self._workspace.is_campaign
        self._action = action
        self.set_inputs(each for each in inputs if is_mj or each is not INVIOLABLE)
        self.company.set_role(say(action.cast.others or action.title), others)
        self.company.offers_mates = action.id == POWER
        self.presets.setVisible(bool(action.presets))
        self.secret_target.setVisible(is_mj and bool(action.secret_keys))
        self._follow_mask()

    @property
    def hides_target(self) -> bool:
        return self.secret_target.isChecked() and self._action.holds_secret(self.given())

    @property
    def masks_target(self) -> bool:
        """Whether the odds must not be shown, since they would give the target away."""
        return self._workspace.secrecy.masked and self.hides_target

    @property
    def masks_fields(self) -> bool:
        """Whether secret fields are hidden. Empty ones are too, or one would vanish at its first digit."""
        is_secret = self.secret_target.isChecked() and bool(self._action.secret_keys)
        return self._workspace.secrecy.masked and is_secret

    def _is_idle(self, wanted: AnyInput) -> bool:
        if self.company.mate and wanted.placement.company == "alone":
            return True
        if (
            self._action.id != POWER
            or wanted is not MODIFIER
            or not (self._situation and self._situation.sheets)
        ):
            return False
        power = powers_by_key(self._situation.sheet).get(str(self.given().get(POWER)))
        return bool(power and own_roll(power) is None)

    def _follow_mask(self) -> None:
        self.mask_secrets(self.masks_fields)

    def _fill_presets(self, menu: QMenu) -> None:
        for name, given in self._action.presets.items():
            menu.addAction(literal(name), partial(self._take_preset, given))

    def _take_preset(self, given: Given) -> None:
        # A group that faces an announced margin has one skill to choose: that of the side that resists.
        self.fill(given if given.keys() <= self.controls.keys() else {"skill": given["against"]})
        self.changed.emit()
