"""The character in view, who is usually the one acting: its usual attack, its weapons and its best skills."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.rules.actions.attack import WEAPON
from ls_sheet.rules.fight.aiming import BestSkill, attack_chances, best_skills, weapons_at_hand
from ls_sheet.rules.fight.tactics import ChosenAttack
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import weapons_by_key
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.stage_box import StageBox
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.widgets.basics import GAP, button, column, frame, label, literal, row, show_text
from ls_sheet.ui.widgets.buttons import Buttons
from ls_sheet.wording.fight import aim_text, best_skill_text, chances_in_full, weapon_text
from ls_sheet.wording.language import tr

_WEAPONS_SHOWN = 8
_SKILLS_SHOWN = 6


class FighterCard(QFrame):
    # The position of a weapon in `weapons`.
    weapon_chosen = Signal(int)
    # An action and its inputs, to roll now.
    rolled = Signal(str, object)
    # The link of whoever is acting, to bring back into view.
    acting_wanted = Signal(str)
    # The rolls of an attack that was made here.
    attacked = Signal(list)
    refreshed = Signal()

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.document: SheetDocument | None = None
        self.weapons: list[Item] = []
        self._workspace = workspace
        self._skills: list[BestSkill] = []
        self._shown: Character | None = None
        self._basis: object = None
        self.name = label(role="heading")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.back_button = button(tr("Whose turn it is"), self._go_back, "flat", "undo-2")
        # The target's link and the inputs of the usual attack, then of the one being rolled.
        self._usual: tuple[str, Given] | None = None
        self._made: tuple[str, Given] = "", {}
        self.attack_button = button(tr("Attack"), self.attack_as_usual, "primary", "dices")
        self.chances = label(role="muted", wrap=True)
        self._usual_line = frame(row(self.attack_button, self.chances, grow=self.chances))
        self.dice_bar = DiceBar(workspace, "", self._perform, bare=True)
        self.outnumbered = label(
            tr("Outnumbered: a moral test comes with each attack."), "caption", wrap=True
        )
        self.weapon_buttons, self.skill_buttons = Buttons(), Buttons("chip")
        self._usual_line.hide()
        self.weapon_buttons.pressed.connect(self.weapon_chosen)
        self.skill_buttons.pressed.connect(self._roll_skill)
        self.prompt = label(role="strong", wrap=True)
        self.prompt.hide()
        self.setProperty("role", "card")
        self.stage = StageBox(workspace)
        top = row(self.name, self.stage, self.back_button, grow=self.name)
        parts = (
            top,
            self._usual_line,
            self.outnumbered,
            self.dice_bar,
            self.weapon_buttons,
            self.skill_buttons,
            self.prompt,
        )
        self.setLayout(column(*parts, gap=4, margin=GAP + 2))
        workspace.fight.changed.connect(self._refresh)
        workspace.house_rules.changed.connect(self._refresh)
        workspace.blows.changed.connect(self._refresh)

    def set_document(self, document: SheetDocument | None) -> None:
        self.document = document
        self.dice_bar.cancel()
        self.stage.set_document(document)
        self._refresh()

    def first_control(self) -> QPushButton | None:
        """Where a turn starts for the keyboard. A player at a shared table makes her own attack."""
        if not self.document or self._workspace.blows.is_remote(self.document):
            return None
        if self._usual:
            return self.attack_button
        has_someone_to_hit = self.weapons and not self._workspace.fight.is_decided
        return self.weapon_buttons.buttons[0] if has_someone_to_hit else None

    def attack_as_usual(self) -> None:
        if self._usual:
            self.attack(*self._usual)

    def attack(self, target: str, given: Given) -> None:
        self._made = target, given
        self.dice_bar.cancel()
        self.dice_bar.start()

    def show_aim(self, position: int | None, prompt: str = "") -> None:
        """Mark the weapon that is being aimed, if any."""
        for place, each in enumerate(self.weapon_buttons.buttons):
            each.setCheckable(place == position)
            each.setChecked(place == position)
        show_text(self.prompt, prompt)
        self._usual_line.setEnabled(position is None)
        self.skill_buttons.setVisible(position is None and bool(self._skills))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible() or self._workspace.undo_stack.gesture.puts_off(self._refresh):
            return
        workspace, document = self._workspace, self.document
        sheet = workspace.secrecy.shown_sheet(document.value) if document else None
        self.name.setText(sheet.name if sheet else tr("Nobody is selected."))
        if sheet is not self._shown or not sheet:
            self._shown = sheet
            self.weapons = weapons_at_hand(sheet)[:_WEAPONS_SHOWN] if sheet else []
            self._skills = best_skills(sheet, _SKILLS_SHOWN) if sheet else []
            self.weapon_buttons.show_texts([weapon_text(sheet, each) for each in self.weapons if sheet])
            self.skill_buttons.show_texts(list(map(best_skill_text, self._skills)))
        link, acting = workspace.characters.link(document) if document else "", self._acting()
        is_ready = bool(link) and workspace.fight.prepare()
        self.outnumbered.setVisible(is_ready and workspace.fight.is_outnumbered(link))
        fighters = workspace.fight.shown_fighters() if is_ready else []
        last = workspace.blows.last_of(document) if document and fighters else None
        # The chances take a while, and most changes leave them as they are.
        basis = (
            link,
            workspace.rules,
            last and last.aim,
            [(each.sheet, each.absence, each.participant.side) for each in fighters],
        )
        if basis != self._basis:
            self._basis = basis
            self._show_usual(sheet, workspace.attacks.usual(link) if fighters else None)
        self.back_button.setVisible(acting not in ("", link))
        if acting:
            name = workspace.roster.rows[acting].name
            self.back_button.setText(literal(shorten(name, 16)))
            self.back_button.setAccessibleName(tr("Back to {name}, whose turn it is", name=name))
        self.refreshed.emit()

    def _show_usual(self, sheet: Character | None, usual: ChosenAttack | None) -> None:
        self._usual = (usual.target.link, usual.given) if usual else None
        self._usual_line.setVisible(bool(usual))
        if not usual or not sheet:
            return
        weapon, target = weapons_by_key(sheet)[str(usual.given[WEAPON.key])], usual.target.sheet
        text = aim_text(weapon.name, target.name)
        self.attack_button.setText(literal(text))
        self.attack_button.setAccessibleName(text)
        self.chances.setText(
            chances_in_full(attack_chances(sheet, weapon, target, self._workspace.rules, {}))
        )

    def _perform(self, faces: Faces) -> None:
        if self.document:
            link = self._workspace.characters.link(self.document)
            with self._workspace.undo_stack.gesture:
                rolls = self._workspace.attacks.take_turn(link, *self._made, faces)
            self.attacked.emit(rolls)

    def _acting(self) -> str:
        encounter = self._workspace.fight.encounter
        return encounter.acting if encounter and encounter.acting in self._workspace.roster.rows else ""

    def _go_back(self) -> None:
        self.acting_wanted.emit(self._acting())

    def _roll_skill(self, position: int) -> None:
        self.rolled.emit(*self._skills[position].roll)
