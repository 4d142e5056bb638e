"""The button that gives the selection a total which was rolled with no target: a fall, a fireball, a potion."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import STRETCH, literal, menu_button, row
from ls_sheet.wording.language import tr

_TARGETS_LISTED = 20


class LooseTotal(QFrame):
    """The button for such a total. It shows until that is given, or until the next roll or turn."""

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._key = ""
        self.button = menu_button(tr("Select who takes it"), self.fill_menu, "warning-chip")
        self.setLayout(row(self.button, STRETCH))
        journal = workspace.journal
        journal.added.connect(self._follow_rolls)
        workspace.fight.turn_began.connect(self._forget)
        for signal in (journal.amended, journal.reloaded, workspace.secrecy.mask_changed):
            signal.connect(self._refresh)
        self.hide()

    def fill_menu(self, menu: QMenu) -> None:
        if (roll := self._roll()) and (targets := self._targets(roll)):
            for target in targets:
                text = tr("Make it an attack on {name}", name=shorten(target.name))
                menu.addAction(literal(text), partial(self._workspace.attacks.aim_roll, roll.id, target))
            # In a fight, whoever is selected is usually the attacker.
            if not _total(roll) or not self._workspace.stage.npcs(self._selection()):
                return
        if not self._selection():
            menu.addAction(tr("Select who takes it")).setEnabled(False)
            return
        menu.addAction(tr("Wound, less the protection"), partial(self._deal, 1, through_armour=False))
        menu.addAction(tr("Wound in full"), partial(self._deal, 1, through_armour=True))
        menu.addAction(tr("Heal"), partial(self._deal, -1, through_armour=True))

    def _targets(self, roll: Roll) -> list[SheetDocument]:
        """A player's attack on nobody can still go to the selected NPC, or else to a foe, who then defends."""
        fighters, selected = self._workspace.fight.shown_fighters(), self._selection()
        foes = [each.link for each in fighters if each.participant.side != "party" and not each.absence]
        npcs = self._workspace.stage.npcs(selected) or self._workspace.stage.npcs(foes)
        return self._workspace.characters.get_all(npcs[:_TARGETS_LISTED]) if _is_unaimed(roll) else []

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
        is_unjudged = bool(roll and roll.outcome == "rolled" and _is_unaimed(roll))
        text = tr("Give {total} to the selection", total=total)
        if roll and (is_unjudged or self._targets(roll)):
            text = tr("Choose this attack's target")
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.setVisible(total > 0 or is_unjudged)

    def _deal(self, sign: int, *, through_armour: bool) -> None:
        if roll := self._roll():
            total = sign * _total(roll)
            self._workspace.attacks.deal_total(roll, total, self._selection(), through_armour=through_armour)
            self._forget()


def _is_unaimed(roll: Roll) -> bool:
    return bool(roll.aim and not (roll.aim.target_id or roll.npcs or roll.waits))


def _total(roll: Roll) -> int:
    if roll.damage and not (roll.aim and roll.aim.target_id):
        return roll.damage.total
    return roll.own.total if roll.action == "dice" and roll.own else 0
