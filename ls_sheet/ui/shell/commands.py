"""Menu commands: made in one way, enabled by what is open, and listed for the quick-roll line."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from ls_sheet.ui.rolls.quick_line import Command
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.ui.widgets.keys import key_sequence

Keys = QKeySequence.StandardKey | str
_NEEDS_SHEET = "needs_sheet"
# Set on a menu whose entries the quick-roll line already finds in another way.
UNLISTED = "unlisted"


def add_command(menu: QMenu, text: str, slot: Slot, *keys: Keys, needs_sheet: bool = False) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: slot())
    set_keys(action, *keys)
    action.setProperty(_NEEDS_SHEET, needs_sheet)
    return action


def add_switch(
    menu: QMenu, text: str, toggle: Slot, on: bool, changed: SignalInstance, *keys: Keys
) -> QAction:
    """A command with a tick, which starts as `on` and then follows `changed`."""
    action = add_command(menu, text, toggle, *keys)
    action.setCheckable(True)
    action.setChecked(on)
    changed.connect(action.setChecked)
    return action


def from_any_window(*actions: QAction) -> None:
    """Let these commands' keys work in a scene or any other floating window too."""
    for action in actions:
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)


def set_keys(action: QAction, *keys: Keys) -> None:
    """Give a command its shortcuts, each only once: Qt would take a repeated one for a clash."""
    sequences: list[QKeySequence] = []
    for key in keys:
        for sequence in [key_sequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key):
            if sequence not in sequences:
                sequences.append(sequence)
    action.setShortcuts(sequences)


def enable_sheet_commands(bar: QMenuBar, enabled: bool) -> None:
    for action in bar.findChildren(QAction):
        if action.property(_NEEDS_SHEET):
            action.setEnabled(enabled)


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&")).rstrip("…")


def menu_commands(bar: QMenuBar) -> Iterator[Command]:
    for menu in bar.findChildren(QMenu):
        # The bar keeps an untitled menu of its own, for when it overflows.
        if menu.title() and not menu.property(UNLISTED):
            submenus = [child.menuAction() for child in menu.findChildren(QMenu)]
            for action in menu.actions():
                if action.text() and action.isEnabled() and action.isVisible() and action not in submenus:
                    yield Command(_plain(action.text()), _plain(menu.title()), action.trigger)
