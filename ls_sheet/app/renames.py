"""Follows a player's sheet, or a campaign's folder, that is renamed while it is open."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.disk.whereabouts import Whereabouts
from ls_sheet.storage.json.formats import CHARACTER


class RenameFollower(QObject):
    """Finds renamed files by itself. One that was moved to another folder, the user must point to."""

    # The campaign's folder has this new path, and all is saved there. The campaign must now be opened again.
    folder_moved = Signal(object)
    # The old path and the new one, of a sheet or of the campaign's folder.
    renamed = Signal(object, object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._folder = Whereabouts(workspace.folder) if workspace.is_campaign else None
        self._sheets: dict[SheetDocument, Whereabouts] = {}
        self._looking = False
        workspace.watched.polling.connect(self.look)
        # After each save too, which puts a new file in the old one's place.
        if not self._folder:
            workspace.watched.problems_changed.connect(self.look)
            workspace.characters.changed.connect(self.look)
            self.look()

    def look(self) -> None:
        if not self._looking:
            self._looking = True
            try:
                if self._folder:
                    self._look_for_folder(self._folder)
                else:
                    self._look_for_sheets()
            finally:
                self._looking = False

    def follow_sheet(self, document: SheetDocument, path: Path) -> None:
        """Raises `UserError` if `path` is open already, or holds someone else."""
        found = CHARACTER.read(path).value
        self._workspace.characters.require_not_open(path, document)
        if with_ids(found).id != document.identified.id and found.name != document.file.saved.name:
            raise UserError(located(str(path), msg("This file holds another character.")))
        self._rename_sheet(document, path)

    def follow_folder(self, folder: Path) -> None:
        """Raises `UserError` if the folder has none of the files that are open."""
        workspace = self._workspace
        inside = [
            each for each in workspace.watched.documents() if each.path.is_relative_to(workspace.folder)
        ]
        paths = {each: folder / each.path.relative_to(workspace.folder) for each in inside}
        lost = [path for each, path in paths.items() if each.file.tracked.is_missing()]
        if lost and not any(path.exists() for path in lost):
            raise UserError(located(str(folder), msg("This folder holds none of the campaign's files.")))
        workspace.journal.follow(folder / workspace.journal.file.path.name)
        for document, path in paths.items():
            document.file.follow(path)
        self.renamed.emit(workspace.folder, folder)
        workspace.folder, self._folder = folder, Whereabouts(folder)
        workspace.flush()
        self.folder_moved.emit(folder)

    def _look_for_folder(self, whereabouts: Whereabouts) -> None:
        if folder := whereabouts.look():
            # The banner of the missing files then asks where they are.
            with suppress(UserError):
                self.follow_folder(folder)

    def _look_for_sheets(self) -> None:
        known, self._sheets = self._sheets, {}
        for document in self._workspace.characters.documents:
            whereabouts = known.get(document)
            if whereabouts and whereabouts.path == document.path and (path := whereabouts.look()):
                self._rename_sheet(document, path)
            is_current = whereabouts and whereabouts.path == document.path
            self._sheets[document] = whereabouts if whereabouts and is_current else Whereabouts(document.path)

    def _rename_sheet(self, document: SheetDocument, path: Path) -> None:
        characters = self._workspace.characters
        before = characters.link(document)
        self.renamed.emit(document.path, path)
        document.file.follow(path)
        document.file.flush()
        characters.moved.emit({before: characters.link(document)})
        characters.changed.emit()
