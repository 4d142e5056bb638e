"""The menus that the player's window and the MJ's have in common."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.games import GAMES
from ls_sheet.rules.scenes import SCENES
from ls_sheet.storage.preferences import MAX_ZOOM, MIN_ZOOM
from ls_sheet.ui.rolls.action_menu import GameCommands
from ls_sheet.ui.shell import sharing
from ls_sheet.ui.shell.commands import (
    UNLISTED,
    add_choices,
    add_command,
    enable_sheet_commands,
    from_any_window,
)
from ls_sheet.ui.shell.journal_commands import add_journal_commands
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.shell.undo_commands import UndoCommands
from ls_sheet.ui.widgets.basics import Slot, lazy_menu
from ls_sheet.wording.language import LANGUAGES, say, tr
from ls_sheet.wording.markup import MARKUPS

Key = QKeySequence.StandardKey
_ZOOM_STEP = 10


def on_sheet(window: MainWindow, act: Callable[[SheetDocument], object]) -> Slot:
    return lambda: window.document and act(window.document)


def add_sheet_commands(window: MainWindow, menu: QMenu) -> None:
    """For a File menu: the current sheet's history, printing and exports."""
    workspace = window.workspace

    def export(suffix: str, kind: str, document: SheetDocument) -> None:
        if path := sharing.export_sheet_as(window, workspace, document, suffix, kind):
            window.banners.notify(tr("Exported to {path}.", path=str(path)))

    add_command(menu, tr("Earlier versions…"), on_sheet(window, window.show_history), needs_sheet=True)
    menu.addSeparator()
    printing = on_sheet(window, partial(sharing.print_sheet, window, workspace))
    add_command(menu, tr("Print the sheet…"), printing, Key.Print, needs_sheet=True)
    blanks = menu.addMenu(tr("Print a blank sheet"))
    for game, name in GAMES.items():
        blank = partial(sharing.print_blank_sheet, window, workspace, game)
        add_command(blanks, tr("Blank sheet: {game}…", game=name), blank)
    exports = menu.addMenu(tr("Export the sheet"))
    kinds = {
        ".pdf": "PDF",
        ".html": tr("a page for a phone"),
        ".txt": say(MARKUPS["text"]),
        ".md": "Markdown",
        ".bbcode": "BBCode",
        ".json": "JSON",
    }
    for suffix, kind in kinds.items():
        slot = on_sheet(window, partial(export, suffix, kind))
        add_command(exports, tr("Export as {format}…", format=kind), slot, needs_sheet=True)
    copies = menu.addMenu(tr("Copy the sheet"))
    for markup, name in MARKUPS.items():
        slot = on_sheet(window, partial(sharing.copy_sheet, workspace, markup=markup))
        add_command(copies, tr("Copy as {format}", format=name), slot, needs_sheet=True)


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
    real = add_command(
        menu,
        tr("Real dice"),
        lambda: workspace.roller.set_real_dice(not workspace.roller.real_dice),
        "Ctrl+D",
    )
    real.setCheckable(True)
    real.setChecked(workspace.roller.real_dice)
    workspace.roller.real_dice_changed.connect(real.setChecked)
    if workspace.is_campaign:
        secret = add_command(menu, tr("Secret rolls"), workspace.secrecy.toggle_rolling, "F7")
        secret.setCheckable(True)
        secret.setChecked(workspace.secrecy.rolling)
        workspace.secrecy.rolling_changed.connect(secret.setChecked)
    menu.addSeparator()
    actions = menu.addMenu(tr("All actions"))
    actions.setProperty(UNLISTED, True)
    lazy_menu(actions, window.roll_panels.fill_menu)
    menu.addSeparator()
    add_command(menu, tr("Odds explorer…"), window.explore_odds, "Ctrl+E")
    menu.addSeparator()
    add_journal_commands(window, menu)
    from_any_window(*(action for action in menu.actions() if action is not docked))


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
    now = session.preferences

    def zoom(by: int) -> None:
        session.restyle(zoom=max(MIN_ZOOM, min(session.preferences.zoom + by, MAX_ZOOM)))

    themes = {"system": tr("The system's theme"), "light": tr("Light theme"), "dark": tr("Dark theme")}
    add_choices(
        menu, [(text, key == now.theme, partial(session.restyle, theme=key)) for key, text in themes.items()]
    )
    menu.addSeparator()
    # On AZERTY the plus is over the equals key, and the zero over the à.
    add_command(menu, tr("Larger text"), partial(zoom, _ZOOM_STEP), Key.ZoomIn, "Ctrl+=")
    add_command(menu, tr("Smaller text"), partial(zoom, -_ZOOM_STEP), Key.ZoomOut)
    add_command(menu, tr("Normal text size"), partial(session.restyle, zoom=100), "Ctrl+0", "Ctrl+À")
    menu.addSeparator()
    languages = {"system": tr("The system's language"), **LANGUAGES}
    choices = [
        (text, key == now.language, partial(session.restyle, language=key)) for key, text in languages.items()
    ]
    add_choices(menu, list(choices))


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
