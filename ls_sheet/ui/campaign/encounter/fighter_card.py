"""The character in view, who is usually the one acting: weapons and best skills, each one click from a roll."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.fight.aiming import BestSkill, best_skills, weapons_at_hand
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.stage_box import StageBox
from ls_sheet.ui.widgets.basics import GAP, button, column, label, literal, row, show_text
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.wording.fight import best_skill_text, weapon_text
from ls_sheet.wording.language import tr

_WEAPONS_SHOWN = 8
_SKILLS_SHOWN = 6


class _Buttons(Flow):
    """Its buttons are kept from one fighter to the next, since making them anew would slow each turn."""

    pressed = Signal(int)

    def __init__(self, role: str) -> None:
        super().__init__(gap=4)
        self._role = role
        self.buttons: list[QPushButton] = []

    def show_texts(self, texts: Sequence[str]) -> None:
        for position in range(len(self.buttons), len(texts)):
            self.buttons.append(button("", partial(self.pressed.emit, position), self._role))
        self.set_widgets(self.buttons)
        for position, each in enumerate(self.buttons):
            each.setVisible(position < len(texts))
            if position < len(texts):
                each.setText(literal(texts[position]))
                each.setAccessibleName(texts[position])
        self.setVisible(bool(texts))
        self.arrange()


class FighterCard(QFrame):
    # The position of a weapon in `weapons`.
    weapon_chosen = Signal(int)
    # An action and its inputs, to roll now.
    rolled = Signal(str, object)
    # The link of whoever is acting, to bring back into view.
    acting_wanted = Signal(str)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.document: SheetDocument | None = None
        self.weapons: list[Item] = []
        self._workspace = workspace
        self._skills: list[BestSkill] = []
        self._shown: Character | None = None
        self.name = label(role="heading")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.back_button = button(tr("Whose turn it is"), self._go_back, "flat", "undo-2")
        self.outnumbered = button(tr("Outnumbered: test the moral first"), self._test_moral, "warning-chip")
        self.weapon_buttons, self.skill_buttons = _Buttons(""), _Buttons("chip")
        self.weapon_buttons.pressed.connect(self.weapon_chosen)
        self.skill_buttons.pressed.connect(self._roll_skill)
        self.prompt = label(role="strong", wrap=True)
        self.prompt.hide()
        self.setProperty("role", "card")
        self.stage = StageBox(workspace)
        top = row(self.name, self.stage, self.back_button, grow=self.name)
        parts = (top, self.outnumbered, self.weapon_buttons, self.skill_buttons, self.prompt)
        self.setLayout(column(*parts, gap=4, margin=GAP + 2))
        workspace.fight.changed.connect(self._refresh)
        workspace.house_rules.changed.connect(self._refresh)

    def set_document(self, document: SheetDocument | None) -> None:
        self.document = document
        self.stage.set_document(document)
        self._refresh()

    def first_control(self) -> QPushButton | None:
        """Where a turn starts for the keyboard."""
        if not self.outnumbered.isHidden():
            return self.outnumbered
        return self.weapon_buttons.buttons[0] if self.weapons else None

    def show_aim(self, position: int | None, prompt: str = "") -> None:
        """Mark the weapon that is being aimed, if any."""
        for place, each in enumerate(self.weapon_buttons.buttons):
            each.setCheckable(place == position)
            each.setChecked(place == position)
        show_text(self.prompt, prompt)
        self.skill_buttons.setVisible(position is None and bool(self._skills))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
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
        self.outnumbered.setVisible(workspace.fight.prepare() and workspace.fight.is_outnumbered(link))
        self.back_button.setVisible(acting not in ("", link))
        if acting:
            name = workspace.roster.rows[acting].name
            self.back_button.setText(literal(shorten(name, 16)))
            self.back_button.setAccessibleName(tr("Back to {name}, whose turn it is", name=name))

    def _acting(self) -> str:
        encounter = self._workspace.fight.encounter
        return encounter.acting if encounter and encounter.acting in self._workspace.roster.rows else ""

    def _go_back(self) -> None:
        self.acting_wanted.emit(self._acting())

    def _roll_skill(self, position: int) -> None:
        self.rolled.emit(*self._skills[position].roll)

    def _test_moral(self) -> None:
        if self.document:
            link = self._workspace.characters.link(self.document)
            self.rolled.emit("outnumbered", self._workspace.fight.head_counts(link))
