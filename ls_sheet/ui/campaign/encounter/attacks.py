"""Aiming another attack than the usual one: a weapon on the card, then a target in the order of play."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import RollResult
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.attack import DEFENCE
from ls_sheet.rules.actions.usual_rolls import weapon_roll
from ls_sheet.rules.fight.aiming import attack_chances
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.campaign.encounter.encounter_panel import EncounterPanel
from ls_sheet.ui.campaign.encounter.fighter_card import FighterCard
from ls_sheet.ui.rolls.blow_card import BlowCard
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.widgets.basics import announce
from ls_sheet.wording.fight import aim_text, chances_in_full, chances_text
from ls_sheet.wording.language import labelled, say_error, tr
from ls_sheet.wording.rolls import headline

if TYPE_CHECKING:
    from ls_sheet.ui.rolls.panel import RollPanel


class _Aim(Struct, frozen=True):
    """The attack that is being aimed. `position` is the weapon's on the card."""

    attacker: SheetDocument
    weapon: Item
    position: int
    panel: "RollPanel"


class Attacks(QObject):
    """The aiming of a weapon, during which the roll panel shows its odds and takes a modifier.

    The focus always goes to the next gesture, so Enter alone plays a turn.
    """

    def __init__(
        self,
        workspace: CampaignWorkspace,
        card: FighterCard,
        encounter: EncounterPanel,
        panels: RollPanels,
        blow_card: BlowCard,
    ) -> None:
        super().__init__(card)
        self._workspace, self._card, self._panels = workspace, card, panels
        self._table, self._next_button = encounter.table, encounter.next_button
        self._aim: _Aim | None = None
        self._chances: dict[object, str] = {}
        card.weapon_chosen.connect(self.take_weapon)
        card.attacked.connect(self._follow_attack)
        blow_card.played.connect(self._move_focus)
        self._table.aimed.connect(self._aim_at)
        self._table.fired.connect(self._fire)
        self._table.aim_given_up.connect(self._give_up)
        workspace.roller.rolled.connect(self._follow_rolls)
        panels.switched.connect(self._follow_panel)
        for signal in (encounter.refreshed, card.refreshed):
            signal.connect(self._follow_inputs)
        for signal in (workspace.fight.turn_began, workspace.secrecy.mask_changed):
            signal.connect(self.stop)

    def take_next_weapon(self) -> None:
        position = self._aim.position + 1 if self._aim else 0
        self.stop()
        if self._card.weapons:
            self.take_weapon(position % len(self._card.weapons))
        else:
            self._workspace.refused.emit(tr("Select a character who has a weapon."))

    def take_weapon(self, position: int) -> None:
        """Taking the same weapon again puts it away."""
        attacker, weapon, before = self._card.document, self._card.weapons[position], self._aim
        assert attacker
        self.stop()
        if before and before.position == position:
            return
        action, given = weapon_roll(attacker.value, weapon)
        self._panels.preview(action, given)
        self._panels.open(action, given, ())
        usual = self._workspace.attacks.usual(self._workspace.characters.link(attacker))
        self._start_aiming(position, usual.target.link if usual else "")

    def _start_aiming(self, position: int, first: str) -> None:
        """At `first`, if that is still a target."""
        attacker, panel = self._card.document, self._panels.panel
        if not attacker or position >= len(self._card.weapons) or not (targets := self._targets(attacker)):
            return  # With nobody to aim at, the panel is ready to roll as it is.
        self._aim = _Aim(attacker, self._card.weapons[position], position, panel)
        panel.form.changed.connect(self._follow_inputs)
        self._table.lines.chances = self._chances_against
        self._table.start_aiming(targets, first if first in targets else targets[0])

    def stop(self) -> None:
        if self._aim:
            self._aim.panel.form.changed.disconnect(self._follow_inputs)
            self._aim = self._table.lines.chances = None
            self._chances.clear()
            self._table.stop_aiming()
            self._card.show_aim(None)

    def _targets(self, attacker: SheetDocument) -> list[str]:
        """The enemies who still stand, or else anyone in sight."""
        link, fighters = self._workspace.characters.link(attacker), self._table.lines.fighters
        own = next((each for each in fighters if each.link == link), None)
        others = [each for each in fighters if each is not own and each.absence != "aside"]
        enemies = [each for each in others if own and own.is_enemy_of(each) and each.absence != "down"]
        return [each.link for each in enemies or others]

    def _chances_against(self, target: Fighter) -> str:
        aim = self._aim
        if (
            not aim
            or target.absence == "aside"
            or target.link == self._workspace.characters.link(aim.attacker)
        ):
            return ""
        key = target.link
        if key not in self._chances:
            self._chances[key] = self._worded(aim, target, in_full=False)
        return self._chances[key]

    def _worded(self, aim: _Aim, target: Fighter, *, in_full: bool) -> str:
        secrecy, panel = self._workspace.secrecy, aim.panel
        # The defence in the panel is that of the target in it, and not of every line.
        hidden = (*(panel.action.secret_keys if secrecy.masked else ()), *(() if in_full else (DEFENCE.key,)))
        given = {key: raw for key, raw in panel.form.given().items() if key not in hidden}
        sheet = secrecy.shown_sheet(aim.attacker.value)
        try:
            chances = attack_chances(sheet, aim.weapon, target.sheet, self._workspace.rules, given)
        except UserError as error:
            return say_error(error) if in_full else "–"
        if not in_full:
            return chances_text(chances)
        return labelled(aim_text(aim.weapon.name, target.sheet.name), chances_in_full(chances))

    def _aim_at(self, link: str) -> None:
        aim, lines = self._aim, self._table.lines
        if not aim:
            return
        panel = aim.panel
        if panel.company.keys() != (link,):
            panel.fill({}, self._workspace.characters.get_all([link]))
        chances = self._worded(aim, lines.fighters[lines.links.index(link)], in_full=True)
        self._card.show_aim(aim.position, tr("Click the target, or use the arrows and Enter."))
        announce(self._table, chances)

    def _follow_inputs(self) -> None:
        """A modifier was typed, or a sheet changed. The aim holds as long as it still makes sense."""
        aim = self._aim
        if not aim:
            return
        own, given = weapon_roll(aim.attacker.value, aim.weapon)[1], aim.panel.form.given()
        is_gone = not set(self._table.lines.links).issuperset((*self._table.targets, self._table.target))
        if is_gone or aim.weapon not in self._card.weapons or any(given.get(key) != own[key] for key in own):
            self.stop()
        else:
            self._chances.clear()
            self._table.viewport().update()
            self._aim_at(self._table.target)

    def _follow_panel(self) -> None:
        if self._aim and self._panels.panel is not self._aim.panel:
            self.stop()

    def _give_up(self) -> None:
        position = self._aim.position if self._aim else 0
        self.stop()
        self._card.weapon_buttons.buttons[position].setFocus()

    def _fire(self, link: str) -> None:
        if self._aim:
            form = self._aim.panel.form
            given = form.given()
            self.stop()
            form.reset_one_offs()
            self._card.attack(link, given)

    def _follow_rolls(self, results: Sequence[RollResult]) -> None:
        """The panel's own button may roll what was being aimed."""
        if self._aim and any(each.request.documents[:1] == (self._aim.attacker,) for each in results):
            self.stop()

    def _follow_attack(self, rolls: list[Roll]) -> None:
        if rolls and not rolls[-1].aim and (test := self._workspace.secrecy.shown_entry(rolls[-1])):
            self._workspace.refused.emit(headline(test))
        self._move_focus()

    def _move_focus(self) -> None:
        """To the acting fighter's attack, or once that is made to the button that passes the turn."""
        first = None if self._workspace.attacks.has_attacked else self._card.first_control()
        if (control := first or self._next_button).isVisible():
            control.setFocus()
