"""What the pages of both games have beside their scores: the weapons at hand, and the powers and saved rolls."""

from functools import partial

from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import BONUSES, SavedRoll
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from ls_sheet.ui.sheet.pages.page import Page
from ls_sheet.ui.sheet.sections.gear import Weapons, own_skill
from ls_sheet.ui.sheet.sections.other_actions import BONUS, ActionSkills
from ls_sheet.ui.sheet.sections.powers import SavedRolls, power_with_id
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.wording.language import say, tr


class GamePage(Page):
    def __init__(self, document: SheetDocument, workspace: Workspace, weapon: str, roll: str) -> None:
        """`weapon` and `roll` are examples of what to type."""
        super().__init__(document, workspace)
        self.weapons = self.block(self.rows(Weapons()), tr("Add a weapon"), weapon, adding.with_weapons)
        self.saved_rolls = self.block(
            self.rows(SavedRolls()), tr("Add a power, or save a roll"), roll, adding.with_saved_rolls
        )
        self.weapons.list.opened.connect(self.open_item)
        self.weapons.list.menu_filling.connect(self._fill_weapon_menu)
        self.weapons.list.button_pressed.connect(self._offer_weapon_bonuses)
        self.weapons.ready.added.connect(self._ask_for_skill)
        self.saved_rolls.list.menu_filling.connect(self._fill_power_menu)
        self.saved_rolls.ready.added.connect(self._ask_about_power)

    def open_power(self, key: str) -> None:
        from ls_sheet.ui.sheet.power_dialog import PowerDialog

        PowerDialog(self, self.document, power_with_id(self.document.identified, key)).open()

    def _fill_power_menu(self, menu: QMenu, keys: list[str]) -> None:
        if len(keys) == 1:
            menu.addAction(tr("Test, cost, effect…"), partial(self.open_power, keys[0]))

    def _ask_about_power(self) -> None:
        """A name alone says nothing yet of what the power does."""
        for power in self.document.value.saved_rolls[-1:]:
            if power == SavedRoll(power.name, id=power.id):
                self.open_power(power.id)

    def _fill_weapon_menu(self, menu: QMenu, keys: list[str]) -> None:
        if len(keys) == 1:
            menu.addAction(tr("Skill, damage, ammunition…"), partial(self.open_item, keys[0]))
            if skill := own_skill(sheet := self.document.identified, keys[0]):
                score = ActionSkills.raised_as + skill if skill in sheet.action_skills else skill
                menu.addAction(
                    tr("Raise with experience…"), partial(self.weapons.list.raise_wanted.emit, score)
                )

    def _offer_weapon_bonuses(self, key: str) -> None:
        skills = [own_skill(self.document.identified, key)]
        self.weapons.list.offer(partial(self.fill_bonuses, self.weapons.list, [key], skills))

    def fill_bonuses(self, entries: EntryList, keys: list[str], skills: list[str], menu: QMenu) -> None:
        """The choice of a bonus for these action `skills`, which the rows `keys` stand for."""

        def choose(bonus: str) -> None:
            entries.rows.write_each(tr("Bonus"), keys, BONUS, bonus)
            entries.preview()

        chosen = {self.document.value.action_bonuses.get(skill, "") for skill in skills}
        for bonus in (*BONUSES, ""):
            name = say(BONUSES[bonus]) if bonus else tr("None")
            add_choice(menu, name, partial(choose, bonus), checked=chosen == {bonus}, one_of=True)

    def _ask_for_skill(self) -> None:
        """A new weapon takes the skill of its name. When there is none, the player chooses."""
        items = self.document.value.items
        if items and items[-1].is_weapon and not (items[-1].skill or items[-1].sure_hit):
            self.open_item(items[-1].id)
