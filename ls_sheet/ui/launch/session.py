"""One run of the program: the preferences, and the one window with the workspace behind it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, QTranslator
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.app.documents.rescue import put_back_where_possible
from ls_sheet.app.renames import RenameFollower
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.storage.disk.folders import data_folder, drafts_folder
from ls_sheet.storage.preferences import (
    MAX_RECENT,
    load_preferences,
    path_of_uri,
    save_preferences,
    with_rename,
)
from ls_sheet.ui.launch.languages import switch_language
from ls_sheet.ui.launch.remembering import restore_habits, with_state_of
from ls_sheet.ui.launch.single_instance import Launch
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import announce_line
from ls_sheet.ui.widgets.dialogs import once_no_dialog_is_open, show_error
from ls_sheet.ui.widgets.theme import (
    apply_style_sheet,
    apply_theme,
    current_theme,
    restyle_windows,
    theme_named,
)
from ls_sheet.ui.windows.player.window import PlayerWindow
from ls_sheet.wording.language import language, tr

_REMEMBER_MS = 500


def _opens(workspace: Workspace, path: Path) -> bool:
    try:
        workspace.characters.open(path)
    except UserError:
        # A draft that was never edited has no file, and there is nothing to miss.
        return path.parent == drafts_folder() and not path.exists()
    return True


class Session(QObject):
    """The owner of the window. It opens sheets or a campaign, and keeps the preferences."""

    renames: RenameFollower

    def __init__(
        self,
        application: QApplication,
        rules_file: Path | None = None,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        """`language` and `rules_file` hold for this run only."""
        super().__init__()
        self.preferences = load_preferences()
        self.window: MainWindow | None = None
        self._application = application
        self._rules_file, self._seed, self._language = rules_file, seed, language
        self._make_window: Callable[[], MainWindow] | None = None
        self._translator = QTranslator(self)
        # Keys that are pressed faster than the windows can follow make one change.
        self._restyling = QTimer(self, singleShot=True, interval=0)
        self._restyling.timeout.connect(self._apply_look)
        # So that even a power cut leaves the right sheets to reopen, and no gesture waits for the disk.
        self._remembering = QTimer(self, singleShot=True, interval=_REMEMBER_MS)
        self._remembering.timeout.connect(self.remember)
        self._apply_language()
        apply_theme(application, theme_named(self.preferences.theme), self.preferences.zoom)
        self._put_back, self._rescues = put_back_where_possible()
        application.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        application.focusChanged.connect(self._follow_focus)

    def start(self, paths: Sequence[Path] = ()) -> MainWindow:
        """Open `paths`, or else whatever was open last."""
        last = [path_of_uri(self.preferences.campaign)] if self.preferences.campaign and not paths else []
        folder = next((path for path in (*paths, *last) if path.is_dir()), None)
        window = (self.open_campaign(folder) if folder else None) or self.open_sheets(
            [each for each in paths if each != folder]
        )
        if last and not folder:
            from ls_sheet.ui.dialogs.files.problems import report_missing_campaign

            report_missing_campaign(window.banners, last[0], self.open_campaign)
        return window

    def open_sheets(self, paths: Sequence[Path] = ()) -> MainWindow:
        """Go to the player's window, with the sheets that it last had, any drafts, and `paths`."""
        if self.window and not self._leave():
            return self.window
        workspace = Workspace(data_folder(), self._rules_file, self._seed, self)
        remembered = (
            *map(path_of_uri, self.preferences.open_sheets),
            *sorted(drafts_folder().glob("*.json")),
        )
        # Before the window, which then builds no welcome screen for nothing. It explains any failure.
        troubled = [path for path in dict.fromkeys((*remembered, *paths)) if not _opens(workspace, path)]
        if paths and (wanted := workspace.characters.at(paths[-1])):
            self.preferences = replace(self.preferences, current_sheet=workspace.characters.link(wanted))
        window = self._enter(workspace, lambda: PlayerWindow(self, workspace))
        window.open_paths(list(dict.fromkeys((*troubled, *paths))))
        return window

    def open_campaign(self, folder: Path) -> MainWindow | None:
        from ls_sheet.app.campaign.workspace import CampaignWorkspace
        from ls_sheet.storage.campaign.folder import is_someone_elses_table
        from ls_sheet.ui.windows.mj.window import CampaignWindow

        if is_someone_elses_table(folder):
            return self._join_table(folder)
        if self.window and not self._leave():
            return None
        if self.window and self._rescues:
            # The folder may have come back since the start.
            self._put_back, self._rescues = put_back_where_possible()
        try:
            workspace = CampaignWorkspace(folder.absolute(), self._rules_file, self._seed, self)
        except UserError as error:
            show_error(self.window, error)
            return None
        self.note_recent(folder)
        return self._enter(workspace, lambda: CampaignWindow(self, workspace))

    def take_launch(self, launch: Launch) -> None:
        """Do what a later launch asks, or the system for a file that was opened from its file manager."""
        once_no_dialog_is_open(self, partial(self._obey, launch))

    def save_all(self) -> None:
        """For an end that nobody can be asked about. What cannot be saved is rescued for the next start."""
        if self.window:
            self.window.save_now()
            self.remember()

    def recent_paths(self) -> list[Path]:
        return [path_of_uri(uri) for uri in self.preferences.recent]

    def note_recent(self, path: Path) -> None:
        if path.parent != drafts_folder():
            recent = tuple(dict.fromkeys((path.absolute().as_uri(), *self.preferences.recent)))
            self.preferences = replace(self.preferences, recent=recent[:MAX_RECENT])
            self._remembering.start()

    def restyle(self, **changes: Any) -> None:
        """Change the language, theme or zoom. Only a language needs the window built anew."""
        self.preferences = replace(self.preferences, **changes)
        if "language" in changes:
            self._language = None
            once_no_dialog_is_open(self, self._rebuild)
        if changes.keys() - {"language"}:
            self._restyling.start()

    def remember(self) -> None:
        """Save the layout and what is open, for the next start."""
        if self.window:
            self.preferences = with_state_of(self.window, self.preferences)
            save_preferences(self.preferences)

    def end(self) -> None:
        """Let go of the window and its workspace, without saving."""
        if self.window:
            self.window.hide()
            self.window.deleteLater()
            self.window.workspace.close()
        self.window = self._make_window = None
        self._restyling.stop()
        self._application.removeTranslator(self._translator)

    def _obey(self, launch: Launch) -> None:
        from ls_sheet.ui.launch.outside_files import open_from_outside

        if self.window is None:
            return
        if launch.seed is not None:
            self._seed = launch.seed
            self.window.workspace.roller.reseed(launch.seed)
        if launch.rules_file and path_of_uri(launch.rules_file) != self._rules_file:
            self._rules_file = path_of_uri(launch.rules_file)
            self._reopen()
        if launch.language and launch.language != language():
            self._language = launch.language
            self._rebuild()
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.raise_()
        self.window.activateWindow()
        open_from_outside(self.window, [path_of_uri(uri) for uri in launch.paths])

    def _join_table(self, folder: Path) -> MainWindow:
        window = self.window if isinstance(self.window, PlayerWindow) else self.open_sheets()
        if isinstance(window, PlayerWindow):
            QTimer.singleShot(0, window, partial(window.join_table, folder))
        return window

    def _reopen(self) -> None:
        if self.window and self.window.workspace.is_campaign:
            self.open_campaign(self.window.workspace.folder)
        else:
            self.open_sheets()

    def _follow_moved_campaign(self, folder: Path) -> None:
        def reopen() -> None:
            if window := self.open_campaign(folder):
                window.banners.notify(tr("The campaign's folder is now {path}.", path=str(folder)))

        once_no_dialog_is_open(self, reopen)

    def _show_rescued(self, place: Path) -> None:
        if self.window:
            self.window.banners.notify(tr("The changes are back in {path}.", path=str(place)))
            if not self.window.workspace.is_campaign and place.suffix.lower() == ".json":
                self.window.open_paths([place])

    def _follow_rename(self, old: Path, new: Path) -> None:
        self.preferences = with_rename(self.preferences, old, new)

    def _leave(self) -> bool:
        leaving = self.window is not None and self.window.may_close()
        if leaving:
            self.remember()
        return leaving

    def _enter(self, workspace: Workspace, make_window: Callable[[], MainWindow]) -> MainWindow:
        left = self.window.workspace if self.window else None
        restore_habits(workspace, self.preferences)
        if not workspace.is_campaign:
            workspace.characters.changed.connect(self._remembering.start)
        self._make_window = make_window
        self.renames = RenameFollower(workspace)
        self.renames.renamed.connect(self._follow_rename)
        self.renames.folder_moved.connect(self._follow_moved_campaign)
        window = self._replace_window(make_window)
        # After its window, so that the window is destroyed first.
        if left:
            left.close()
        return window

    def _replace_window(self, make_window: Callable[[], MainWindow]) -> MainWindow:
        old, window = self.window, make_window()
        self.window = window
        apply_style_sheet(window)
        window.restore_layout(self.preferences.layout)
        window.show()
        if self._put_back or self._rescues:
            from ls_sheet.ui.dialogs.files.rescued import report_rescues

            report_rescues(window.banners, self._put_back, self._rescues, self._show_rescued)
            self._put_back = []
        if old:
            old.hide()
            old.deleteLater()
        return window

    def _rebuild(self) -> None:
        """Save, and open a new window on the same workspace, as the next start would."""
        if self._make_window:
            self.save_all()
            self._apply_language()
            self._replace_window(self._make_window)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if self.window:
            announce_line(focused)

    def _follow_system_theme(self) -> None:
        if theme_named(self.preferences.theme) != current_theme():
            self._restyling.start()

    def _apply_look(self) -> None:
        restyle_windows(self._application, theme_named(self.preferences.theme), self.preferences.zoom)
        self._remembering.start()

    def _apply_language(self) -> None:
        switch_language(self._language or self.preferences.language, self._translator)
