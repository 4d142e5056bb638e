"""What the preferences keep of one run for the next: the layout, the open sheets, and the way of rolling."""

from msgspec.structs import replace

from ls_sheet.app.workspace import Workspace
from ls_sheet.storage.preferences import Preferences
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.windows.player.window import PlayerWindow


def with_state_of(window: MainWindow, preferences: Preferences) -> Preferences:
    workspace = window.workspace
    if isinstance(window, PlayerWindow):
        link = workspace.characters.link
        preferences = replace(
            preferences,
            open_sheets=tuple(link(view.document) for view in window.sheets()),
            current_sheet=link(window.document) if window.document else "",
        )
    return replace(
        preferences,
        campaign=workspace.folder.as_uri() if workspace.is_campaign else "",
        layout=preferences.layout | window.layout_state(),
        real_dice=workspace.roller.real_dice,
        copy_markup=workspace.posting.markup,
        copy_brief=workspace.posting.brief,
    )


def restore_habits(workspace: Workspace, preferences: Preferences) -> None:
    workspace.roller.set_real_dice(preferences.real_dice)
    workspace.posting.markup = preferences.copy_markup
    workspace.posting.brief = preferences.copy_brief
