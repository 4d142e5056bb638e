"""The page of L&S: characteristics, weapons, skills and saved rolls."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet import edits, ordering
from ls_sheet.rules.sheet.character import MAX_SKILL_DEPTH, STARTING_SCORE, Craft
from ls_sheet.rules.sheet.skill_names import suggested_skills
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.lists.section import NAME
from ls_sheet.ui.sheet.pages.game import GamePage
from ls_sheet.ui.sheet.sections.abilities import Characteristics, Skills
from ls_sheet.ui.widgets.basics import icon_menu_button
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.wording.language import tr


class SkillsPage(GamePage):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace, tr("Sword 13 1D8+2"), tr("Healing, or Fireball: 3D6"))
        self.characteristics = self.tiles(Characteristics())
        self.skills = self.rows(Skills())
        self.menu_button = icon_menu_button("ellipsis", tr("Sort, or add a characteristic"), self._fill_menu)
        name = tr("Add a skill with its score, or paste a list")
        skills = self.block(
            self.skills, name, tr("Discrétion 12, or paste a list"), adding.with_skills, self.menu_button
        )
        self.ready = skills.ready
        self.ready.suggest = self._suggestions
        self.stack(self.characteristics, self.weapons, skills, self.saved_rolls)
        self.skills.menu_filling.connect(self._fill_skill_menu)

    def _suggestions(self) -> list[str]:
        others = (each.value for each in self.workspace.characters.documents)
        return suggested_skills(self.document.value, others)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Sort from A to Z"), partial(self._sort, "name"))
        menu.addAction(tr("Sort by score"), partial(self._sort, "score"))
        menu.addSeparator()
        menu.addAction(tr("Add a characteristic"), self._add_characteristic).setEnabled(
            self.skills.rows.can_rearrange
        )

    def _sort(self, order: ordering.SkillOrder) -> None:
        self.document.edit(tr("Sort the skills"), lambda sheet: ordering.with_skills_sorted(sheet, order))

    def _add_characteristic(self) -> None:
        name = edits.free_name(tr("New characteristic"), self.document.value.characteristics)
        added = {name: STARTING_SCORE}
        self.document.edit(name, lambda sheet: replace(sheet, characteristics=sheet.characteristics | added))
        self.characteristics.edit_cell(name, NAME)

    def _fill_skill_menu(self, menu: QMenu, keys: list[str]) -> None:
        skills = [ordering.skill_with_id(self.document.identified, key) for key in keys]
        if not self.skills.rows.can_rearrange:
            return
        if len(skills) == 1 and len(skills[0].names) < MAX_SKILL_DEPTH:
            start = "/".join(skills[0].names) + "/"
            menu.addAction(tr("Add a specialisation"), partial(self.ready.start_with, start))
        kinds: dict[Craft | None, str] = {
            None: tr("Ordinary skill"),
            "material": tr("Crafting: material"),
            "object": tr("Crafting: object"),
        }
        menu.addSeparator()
        for craft, text in kinds.items() if all(len(each.names) == 1 for each in skills) else ():
            choose = partial(self.skills.rows.write_each, tr("Skills"), keys, "craft", craft)
            add_choice(menu, text, choose, checked=all(each.craft == craft for each in skills), one_of=True)
