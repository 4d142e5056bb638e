"""The button that gives the selection a total which was rolled with no target: a fall, a fireball, a potion."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.widgets.basics import STRETCH, menu_button, row
from ls_sheet.wording.language import tr


class LooseTotal(QFrame):
    """It shows until the total is given, or until the next roll or turn."""

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._key = ""
        self.button = menu_button("", self.fill_menu, "flat")
        self.setLayout(row(self.button, STRETCH))
        journal = workspace.journal
        journal.added.connect(self._follow_rolls)
        workspace.fight.turn_began.connect(self._forget)
        for signal in (journal.amended, journal.reloaded, workspace.secrecy.mask_changed):
            signal.connect(self._refresh)
        self.hide()

    def fill_menu(self, menu: QMenu) -> None:
        if not self._selection():
            menu.addAction(tr("Select who takes it")).setEnabled(False)
            return
        menu.addAction(tr("Wound, less the protection"), partial(self._deal, 1, through_armour=False))
        menu.addAction(tr("Wound in full"), partial(self._deal, 1, through_armour=True))
        menu.addAction(tr("Heal"), partial(self._deal, -1, through_armour=True))

    def _roll(self) -> Roll | None:
        roll = next((each for each in self._workspace.journal.rolls if each.id == self._key), None)
        return self._workspace.secrecy.shown_entry(roll) if roll and not roll.withdrawn else None

    def _follow_rolls(self, entries: list[Entry]) -> None:
        if rolls := [each for each in entries if isinstance(each, Roll)]:
            self._key = "" if rolls[1:] else rolls[0].id
            self._refresh()

    def _forget(self) -> None:
        self._key = ""
        self.hide()

    def _refresh(self) -> None:
        total = _total(roll) if (roll := self._roll()) else 0
        text = tr("Give {total} to the selection", total=total)
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.setVisible(total > 0)

    def _deal(self, sign: int, *, through_armour: bool) -> None:
        if roll := self._roll():
            total = sign * _total(roll)
            self._workspace.attacks.deal_total(roll, total, self._selection(), through_armour=through_armour)
            self._forget()


def _total(roll: Roll) -> int:
    if roll.damage and not (roll.aim and roll.aim.target_id):
        return roll.damage.total
    return roll.own.total if roll.action == "dice" and roll.own else 0
