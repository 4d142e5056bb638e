"""A newcomer picks a sheet that waits at a table, or brings her own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.newcomers import bring, places
from ls_sheet.rules.sheet.character import new_character
from ls_sheet.storage.remote.folder import shared_folder
from ls_sheet.text import shorten
from ls_sheet.ui.dialogs.files.opening import open_file
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, button, column, label, row, scrolled, show_text
from ls_sheet.ui.widgets.dialogs import (
    choose_file,
    choose_folder,
    fit_screen,
    json_filter,
    run_dialog,
    showing_errors,
)
from ls_sheet.ui.widgets.form_dialog import FittedForm
from ls_sheet.wording.language import tr


class JoinDialog(QDialog):
    """The choice of a sheet to play at a table. `chosen` does what was picked, once the dialog is closed."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Join a table"))
        self._window, self._folder, workspace = window, folder, window.workspace
        self.chosen: Callable[[], object] = lambda: None
        found = places(folder)
        free = [
            self._choice(shorten(each.name), "user-round", partial(window.open_paths, [each.path]))
            for each in found
            if not each.player
        ]
        taken = [
            self._choice(
                f"{shorten(each.name)} ({shorten(each.player)})",
                "users-round",
                partial(window.open_paths, [each.path]),
            )
            for each in found
            if each.player
        ]
        own = [
            self._choice(shorten(each.name), "backpack", partial(self._bring, each))
            for each in workspace.characters.documents
            if not workspace.tables.seat_of(each)
        ]
        own.append(self._choice(tr("From a file…"), "folder-open", self._bring_file))
        own.append(self._choice(tr("Create my character"), "file-plus", self._bring_new))
        parts: list[QWidget] = []
        for heading, choices in (
            (tr("Pick a sheet that nobody plays"), free),
            (tr("Bring your own sheet: everyone at the table can read it"), own),
            (tr("Already played, if one is yours"), taken),
        ):
            parts += [label(heading, "strong", wrap=True), *choices] if choices else []
        page = scrolled(column(*parts, STRETCH))
        self.setLayout(column(page, row(STRETCH, button(tr("Cancel"), self.reject)), margin=MARGIN))
        fit_screen(self, 28, 4 + 1.8 * len(parts) + 1.7 * len((*free, *own, *taken)))

    def _choice(self, text: str, icon: str, act: Callable[[], object]) -> QWidget:
        def choose() -> None:
            self.chosen = act
            self.accept()

        return button(text, choose, "choice", icon)

    def _bring(self, document: SheetDocument) -> None:
        bring(self._window.workspace.characters, document, self._folder)
        self._window.open_paths([document.path])

    def _bring_file(self) -> None:
        path = choose_file(self._window, tr("Open a sheet…"), json_filter())
        if path and path.parent == self._folder:
            self._window.open_paths([path])
        elif path and (document := open_file(self._window, self._window.workspace, path)):
            self._window.open_paths([path])
            self._bring(document)

    def _bring_new(self) -> None:
        characters = self._window.workspace.characters
        document = characters.add_draft(new_character(tr("New character")))
        self._window.show_character(characters.link(document))
        self._bring(document)


class FolderDialog(FittedForm):
    """Says what a table is and how to get to one, until a table's `folder` has been chosen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Join a table"), tr("Choose the folder…"))
        self.folder: Path | None = None
        what = tr(
            "A table is a folder that your MJ shares with the players. Through it, you all see one another's "
            "rolls and the order of play. There is no account to make."
        )
        steps = (
            tr("The MJ chooses “Share with the players”, and shares the folder that it names."),
            tr("Accept that folder in the tool that the MJ uses: Syncthing, Dropbox, Nextcloud…"),
            tr("Once it is on this computer, choose it here. You then pick your sheet."),
        )
        lines = []
        for count, step in enumerate(steps, 1):
            mark, text = label(f"{count}.", "strong"), label(step, wrap=True)
            mark.setAlignment(Qt.AlignmentFlag.AlignTop)
            lines.append(row(mark, text, grow=text))
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.lay_out(label(what, wrap=True), *lines, self.problem)
        fit_screen(self, 34, 16)
        self.go.setFocus()

    def accept(self) -> None:
        if chosen := choose_folder(self, tr("Choose the folder that the MJ shares")):
            self.folder = shared_folder(chosen.absolute())
            if self.folder:
                super().accept()
            else:
                problem = tr(
                    "There is no table in “{name}”. It may still be on its way, or the MJ has not shared yet.",
                    name=shorten(chosen.name),
                )
                show_text(self.problem, problem)


def join_table(window: MainWindow, chosen: Path | None = None) -> None:
    folder = shared_folder(chosen.absolute()) if chosen else None
    if not folder and run_dialog(asking := FolderDialog(window)):
        folder = asking.folder
    with showing_errors(window):
        if folder and run_dialog(dialog := JoinDialog(window, folder)):
            dialog.chosen()
