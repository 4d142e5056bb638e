"""A menu of every action, group by group."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from ls_sheet.rules.actions import ACTION_GROUPS
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import say


def fill_action_menu(menu: QMenu, choose: Callable[[str], object]) -> None:
    for position, (_, actions) in enumerate(ACTION_GROUPS):
        if position:
            menu.addSeparator()
        for action in actions:
            menu.addAction(literal(say(action.title)), partial(choose, action.id))
