"""Menus of actions and scenes, which show a sheet's own game alone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ls_sheet.rules.actions import ACTION_GROUPS
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.games import declared_title, shared_names


def fill_action_menu(menu: QMenu, choose: Callable[[str], object], sheet: Character | None = None) -> None:
    shared = shared_names(sheet)
    for _, group in ACTION_GROUPS:
        actions = [action for action in group if not sheet or plays(sheet.game, action.game)]
        if actions and not menu.isEmpty():
            menu.addSeparator()
        for action in actions:
            menu.addAction(literal(declared_title(action, shared)), partial(choose, action.id))


class GameCommands(QObject):
    """Hides the commands of the game that the current sheet does not play, from the quick line too."""

    def __init__(self, menu: QMenu, games: dict[QAction, Game]) -> None:
        super().__init__(menu)
        self._games = games

    def show_for(self, chosen: Game) -> None:
        for command, game in self._games.items():
            command.setVisible(plays(chosen, game))
