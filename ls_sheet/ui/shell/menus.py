"""The menus that the player's window and the MJ's have in common."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from ls_sheet.rules.scenes import SCENES
from ls_sheet.storage.preferences import MAX_ZOOM, MIN_ZOOM
from ls_sheet.ui.journal.commands import NEXT_PART_KEY, ClipboardLink
from ls_sheet.ui.rolls.action_menu import GameCommands
from ls_sheet.ui.shell.commands import (
    UNLISTED,
    add_command,
    add_switch,
    enable_sheet_commands,
    from_any_window,
)
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.shell.undo_commands import UndoCommands
from ls_sheet.ui.widgets.basics import lazy_menu
from ls_sheet.wording.language import LANGUAGES, say, tr

Key = QKeySequence.StandardKey
_ZOOM_STEP = 10


def add_quit_command(window: MainWindow, menu: QMenu) -> None:
    menu.addSeparator()
    action = add_command(menu, tr("Quit"), window.close, Key.Quit, "Ctrl+Q")
    action.setMenuRole(QAction.MenuRole.QuitRole)
    from_any_window(action)


def fill_shared_menus(window: MainWindow) -> None:
    """All but the File menu, which each window fills in its own way."""
    _fill_edit_menu(window, window.edit_menu)
    _fill_roll_menu(window, window.roll_menu)
    _fill_scenes_menu(window, window.scenes_menu)
    _fill_view_menu(window, window.view_menu)
    _fill_help_menu(window, window.help_menu)
    for menu in (window.view_menu, window.help_menu):
        from_any_window(*menu.actions())
    enable_sheet_commands(window.menuBar(), window.document is not None)


def _fill_edit_menu(window: MainWindow, menu: QMenu) -> None:
    UndoCommands(menu, window.workspace, window.banners)
    menu.addSeparator()
    add_command(menu, tr("Find"), window.start_finding, Key.Find)
    from_any_window(add_command(menu, tr("Next turn"), window.workspace.next_turn, "F8"))
    rest = tr("Rest the party…") if window.workspace.is_campaign else tr("Take a rest…")
    add_command(menu, rest, partial(_offer_rest, window), needs_sheet=not window.workspace.is_campaign)
    menu.addSeparator()
    add_command(menu, tr("Library…"), window.show_library, "Ctrl+Shift+B")
    add_command(menu, tr("House rules…"), window.edit_house_rules)


def _offer_rest(window: MainWindow) -> None:
    from ls_sheet.ui.rolls.rest_dialog import RestDialog

    workspace, own = window.workspace, [window.document] if window.document else []
    characters = workspace.characters
    if documents := characters.get_all(characters.party()) if workspace.is_campaign else own:
        RestDialog(window, workspace, documents).open()
    else:
        window.banners.notify(tr("The campaign has no player character yet."))


def _fill_roll_menu(window: MainWindow, menu: QMenu) -> None:
    workspace = window.workspace
    add_command(menu, tr("Quick line"), window.start_quick_roll, "Ctrl+K")
    # Qt's French for the main Enter key is "Retour", so the keypad's comes first and names both.
    docked = add_command(menu, tr("Roll the open panel"), window.roll_open_panel, "Ctrl+Enter", "Ctrl+Return")
    add_command(menu, tr("Repeat the last roll"), window.roll_panels.repeat, "F5")
    roller, secrecy = workspace.roller, workspace.secrecy

    def toggle_dice() -> None:
        roller.set_real_dice(not roller.real_dice)

    add_switch(menu, tr("Real dice"), toggle_dice, roller.real_dice, roller.real_dice_changed, "Ctrl+D")
    if workspace.is_campaign:
        add_switch(
            menu, tr("Secret rolls"), secrecy.toggle_rolling, secrecy.rolling, secrecy.rolling_changed, "F7"
        )
    menu.addSeparator()
    actions = menu.addMenu(tr("All actions"))
    actions.setProperty(UNLISTED, True)
    lazy_menu(actions, window.roll_panels.fill_menu)
    menu.addSeparator()
    add_command(menu, tr("Odds explorer…"), window.explore_odds, "Ctrl+E")
    menu.addSeparator()
    _add_journal_commands(window, menu)
    from_any_window(*(action for action in menu.actions() if action is not docked))


def _add_journal_commands(window: MainWindow, menu: QMenu) -> None:
    def show_progress() -> None:
        """An MJ sees the whole party's, and a player her character's."""
        own = None if window.workspace.is_campaign else window.document
        window.side_dialogs.show_progress(own.name if own else "")

    posting = window.workspace.posting
    ClipboardLink(posting, window.banners)
    add_command(menu, tr("Whole journal…"), window.side_dialogs.browse_journal, "Ctrl+J")
    add_command(
        menu,
        tr("Recap of the evening…"),
        lambda: window.side_dialogs.browse_journal().show_recap(),
        "Ctrl+Shift+J",
    )
    add_command(menu, tr("Progress by evening…"), show_progress)
    add_command(menu, tr("Copy the last roll"), posting.copy_last_roll, "Ctrl+Shift+C")
    add_command(menu, tr("Copy the next part"), posting.copy_next_part, NEXT_PART_KEY)


def _fill_scenes_menu(window: MainWindow, menu: QMenu) -> None:
    games = {
        add_command(menu, f"{say(scene.title)}…", partial(window.start_scene, scene.id)): scene.game
        for scene in SCENES.values()
    }
    commands = GameCommands(menu, games)
    commands.show_for(window.roll_panels.game)
    window.roll_panels.game_changed.connect(commands.show_for)
    menu.addSeparator()
    add_command(menu, tr("Show the scenes in progress"), window.show_scenes)
    add_command(menu, tr("Earlier versions of the scenes…"), window.show_scene_history)


def _fill_view_menu(window: MainWindow, menu: QMenu) -> None:
    session = window.session

    def zoom(by: int) -> None:
        session.restyle(zoom=max(MIN_ZOOM, min(session.preferences.zoom + by, MAX_ZOOM)))

    def offer(preference: str, names: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for key, name in names.items():
            action = add_command(menu, name, partial(session.restyle, **{preference: key}))
            action.setCheckable(True)
            action.setChecked(key == getattr(session.preferences, preference))
            group.addAction(action)

    offer("theme", {"system": tr("The system's theme"), "light": tr("Light theme"), "dark": tr("Dark theme")})
    menu.addSeparator()
    # On AZERTY the plus is over the equals key, and the zero over the à.
    add_command(menu, tr("Larger text"), partial(zoom, _ZOOM_STEP), Key.ZoomIn, "Ctrl+=")
    add_command(menu, tr("Smaller text"), partial(zoom, -_ZOOM_STEP), Key.ZoomOut)
    add_command(menu, tr("Normal text size"), partial(session.restyle, zoom=100), "Ctrl+0", "Ctrl+À")
    menu.addSeparator()
    offer("language", {"system": tr("The system's language"), **LANGUAGES})


def _fill_help_menu(window: MainWindow, menu: QMenu) -> None:
    def show_manual() -> None:
        from ls_sheet.ui.dialogs.help.manual import ManualDialog
        from ls_sheet.ui.dialogs.help.pages import page_about

        page = page_about(QApplication.focusWidget() or QApplication.activeWindow())
        if modal := QApplication.activeModalWidget():
            # Only a child of a modal dialog can be used while it is open.
            manual = modal.findChild(ManualDialog) or ManualDialog(modal, page)
            manual.show()
        else:
            manual = window.side_dialogs.show(ManualDialog, partial(ManualDialog, page=page))
        manual.open_page(page)

    def show_about() -> None:
        from ls_sheet.ui.dialogs.help.about import show_about

        show_about(window)

    # As the window's own action, it also works in modal dialogs: see `run_dialog`.
    window.addAction(add_command(menu, tr("Manual"), show_manual, "F1", Key.HelpContents))
    add_command(menu, tr("About ls-sheet"), show_about).setMenuRole(QAction.MenuRole.AboutRole)
