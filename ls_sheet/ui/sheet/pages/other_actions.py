"""The page of Autres actions: bonuses, weapons, action skills, the body and its armour, and saved rolls."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import ACTION_SKILLS
from ls_sheet.rules.sheet.skill_names import ACTION_SKILL_NAMES
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.pages.game import GamePage
from ls_sheet.ui.sheet.sections.other_actions import ActionSkills, Body, Bonuses
from ls_sheet.wording.language import tr


class ActionsPage(GamePage):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace, tr("Pistol 3 2D6"), tr("Grenade: 3D6"))
        self.bonuses = self.tiles(Bonuses())
        self.skills = self.block(
            self.rows(ActionSkills()),
            tr("Add a skill with its score, or paste a list"),
            tr("Esquive 3, or paste a list"),
            adding.with_action_skills,
        )
        self.body = self.block(
            self.rows(Body()),
            tr("Add a body part with its armour class"),
            tr("Head 2"),
            adding.with_armour_classes,
        )
        self.skills.ready.suggest = self._suggestions
        self.stack(self.bonuses, self.weapons, self.skills, self.body, self.saved_rolls)
        self.skills.list.button_pressed.connect(self._offer_bonuses)
        self.skills.list.menu_filling.connect(self._fill_skill_menu)
        self.body.list.button_pressed.connect(self._toggle_water_breathing)

    def _suggestions(self) -> list[str]:
        return [name for name in ACTION_SKILL_NAMES if name not in self.document.value.action_skills]

    def _offer_bonuses(self, key: str) -> None:
        if key in ACTION_SKILLS:
            self.skills.list.preview()
        else:
            self.skills.list.offer(partial(self.fill_bonuses, self.skills.list, [key], [key]))

    def _fill_skill_menu(self, menu: QMenu, keys: list[str]) -> None:
        if own := [key for key in keys if key not in ACTION_SKILLS]:
            self.fill_bonuses(self.skills.list, own, own, menu.addMenu(tr("Bonus")))

    def _toggle_water_breathing(self) -> None:
        if self.body.list.rows.can_rearrange:
            self.document.edit(
                tr("Water breathing"), lambda sheet: replace(sheet, water_breathing=not sheet.water_breathing)
            )
