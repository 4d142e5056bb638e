"""One line of the game's everyday actions, under the sheet. A menu at its end has them all."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.rolls.action_menu import fill_action_menu
from ls_sheet.ui.widgets.basics import button, menu_button
from ls_sheet.ui.widgets.flow import OneLine
from ls_sheet.wording.games import declared_title, shared_names
from ls_sheet.wording.language import tr


class ActionChips(OneLine):
    chosen = Signal(str)

    def __init__(self, sheet: Character) -> None:
        super().__init__(menu_button(tr("All"), self._fill_menu, "chip"), gap=4)
        self._basis: object = None
        self._titles: dict[str, str] = {}
        self.chips: dict[str, QPushButton] = {}
        self.more.setAccessibleName(tr("All actions"))
        self.follow(sheet)

    def follow(self, sheet: Character) -> None:
        self._sheet = sheet
        # A title names its game when a score of the other game has the same name.
        basis = (sheet.game, sheet.skills, sheet.characteristics, sheet.action_skills)
        if basis == self._basis:
            return
        self._basis, shared = basis, shared_names(sheet)
        titles = {key: declared_title(ACTIONS[key], shared) for key in sheet.rulebook.everyday}
        if titles != self._titles:
            self._titles = titles
            self.chips = {key: button(titles[key], partial(self.chosen.emit, key), "chip") for key in titles}
            self.show_line(self.chips.values(), always_more=sheet.rulebook.has_more_actions)

    def _fill_menu(self, menu: QMenu) -> None:
        fill_action_menu(menu, self.chosen.emit, self._sheet)
