"""The File menu of the player's window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.ui.widgets.basics import lazy_menu, literal, plain_tip
from ls_sheet.ui.windows.commands import add_command
from ls_sheet.ui.windows.menus import add_quit_command, add_sheet_commands, on_sheet
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.windows.player_window import PlayerWindow

Key = QKeySequence.StandardKey


def fill_file_menu(window: "PlayerWindow", menu: QMenu) -> None:
    tabs = window.tabs

    def step(by: int) -> None:
        tabs.setCurrentIndex((tabs.currentIndex() + by) % tabs.count())

    add_command(menu, tr("New character"), window.new_sheet, Key.New)
    add_command(menu, tr("Open a sheet…"), window.choose_sheets, Key.Open)
    lazy_menu(menu.addMenu(tr("Recent")), partial(_fill_recent, window))
    add_command(menu, tr("Open the example"), window.open_example)
    add_command(menu, tr("Run a campaign (MJ)…"), window.choose_campaign)
    menu.addSeparator()
    add_command(menu, tr("Save"), window.save, Key.Save, needs_sheet=True)
    add_command(
        menu, tr("Save As…"), on_sheet(window, window.save_as), Key.SaveAs, "Ctrl+Shift+S", needs_sheet=True
    )
    add_sheet_commands(window, menu)
    menu.addSeparator()
    add_command(menu, tr("Next sheet"), partial(step, 1), "Ctrl+PgDown", "Ctrl+Tab", needs_sheet=True)
    add_command(
        menu, tr("Previous sheet"), partial(step, -1), "Ctrl+PgUp", "Ctrl+Shift+Tab", needs_sheet=True
    )
    add_command(
        menu,
        tr("Close the sheet"),
        lambda: window.close_tab(tabs.currentIndex()),
        "Ctrl+W",
        Key.Close,
        needs_sheet=True,
    )
    add_quit_command(window, menu)


def _fill_recent(window: "PlayerWindow", menu: QMenu) -> None:
    for path in window.session.recent_paths():
        menu.addAction(literal(path.name), partial(window.open_paths, [path])).setToolTip(
            plain_tip(str(path))
        )
    if menu.isEmpty():
        menu.addAction(tr("Nothing yet")).setEnabled(False)
