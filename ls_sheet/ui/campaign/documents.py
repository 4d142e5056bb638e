"""The campaign's characters that have been opened. Each is opened on first use, and shows in its roster row."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePath

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QUndoStack

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.character import Character
from ls_sheet.storage.campaign.character_file import CharacterFile
from ls_sheet.storage.campaign.folder import path_of, relative_path
from ls_sheet.storage.campaign.rows import damaged_row, row_of
from ls_sheet.storage.formats import CHARACTER
from ls_sheet.ui.campaign.roster import Roster
from ls_sheet.ui.document import Change, Document
from ls_sheet.ui.workspace import Workspace

# More saves than this, all due at once, are spread over slices of time.
_SAVES_AT_ONCE = 2
_SAVE_SLICE_SECONDS = 0.02
_OPENED_AT_ONCE = 12
_HISTORY_PAUSE_MS = 50


class CampaignDocument(Document):
    link = ""
    _edited = False

    def edit(self, label: str, change: Change, merge: str = "", *, quiet: bool = False) -> bool:
        self._edited = True
        return super().edit(label, change, merge, quiet=quiet)

    def _reload(self, character: Character) -> None:
        """Undo is for the MJ's own work: a player's change joins it only where the two could cross."""
        if self._edited:
            super()._reload(character)
        else:
            self._become(character)


class Documents(QObject):
    prepared = Signal()

    def __init__(self, workspace: Workspace, roster: Roster, undo_stack: QUndoStack) -> None:
        super().__init__(workspace)
        self._workspace, self._roster, self._undo_stack = workspace, roster, undo_stack
        # A document outlives its file, since undo steps refer to it and the file may come back.
        self._known: dict[str, CampaignDocument] = {}
        self._present: set[str] = set()
        self._awaited: set[str] = set()
        self._unrecorded: list[CharacterFile] = []
        self._changed: dict[CampaignDocument, None] = {}
        self._unsaved: dict[CampaignDocument, None] = {}
        self._showing = QTimer(self, singleShot=True, interval=0)
        self._showing.timeout.connect(self._show_changes)
        self._saving = QTimer(self, singleShot=True, interval=0)
        self._saving.timeout.connect(self._save_some)
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(self._open_some)
        self._recording = QTimer(self, singleShot=True, interval=_HISTORY_PAUSE_MS)
        self._recording.timeout.connect(self._record_one)
        undo_stack.indexChanged.connect(self._show_changes)
        roster.seen.connect(self._follow_files)

    def get(self, link: str) -> CampaignDocument | None:
        """`None` when the file is gone or damaged."""
        row = self._roster.rows.get(link)
        if row.problems if row else not self._may_be_unlisted(link):
            return None
        try:
            return self.open(link)
        except UserError as error:
            if row:
                self._roster.put([damaged_row(link, error.problems)])
            return None

    def open(self, link: str) -> CampaignDocument:
        """Raises `UserError`."""
        if link not in self._known:
            file = self._file(link)
            loaded = file.load()
            document = self._known[link] = CampaignDocument(
                file, loaded.value, self._undo_stack, loaded.warnings
            )
            document.link = link
            document.changed.connect(lambda: self._note_change(document))
        if link not in self._present:
            self._present.add(link)
            # Opening is not news: to the rest of the program, the whole roster is always open.
            with QSignalBlocker(self._workspace):
                self._workspace.add(self._known[link])
        return self._known[link]

    def prepare(self, links: Iterable[str]) -> bool:
        """Open `links`, and say whether that is done. Many are opened in batches, after which comes `prepared`."""
        closed = [
            link for link in links if link not in self._present and not self._roster.rows[link].problems
        ]
        if len(closed) > _OPENED_AT_ONCE:
            self._awaited.update(closed)
            self._opening.start()
            return False
        for link in closed:
            self.get(link)
        return True

    def peek(self, link: str) -> Character | None:
        """Reads a sheet without keeping it open. `None` when the file is gone or damaged."""
        if link in self._present:
            return self._known[link].character
        row = self._roster.rows.get(link)
        if row is None or row.problems:
            return None
        try:
            return CHARACTER.read(path_of(self._workspace.folder, link)).value
        except UserError as error:
            self._roster.put([damaged_row(link, error.problems)])
            return None

    def save(self, links: Iterable[str]) -> None:
        """Before files are moved. Raises `UserError` rather than leave edits behind."""
        for link in self._present.intersection(links):
            keeper = self._known[link].keeper
            if not keeper.flush() and keeper.trouble:
                raise UserError(*keeper.trouble.error.problems or (_unsettled(self._known[link]),))

    def put_aside(self, links: Iterable[str]) -> None:
        gone = self._present.intersection(links)
        self._present -= gone
        with QSignalBlocker(self._workspace):
            for link in gone:
                self._workspace.remove(self._known[link])
        if gone:
            self._workspace.documents_changed.emit()
            self._workspace.troubles_changed.emit()

    def follow_moves(self, moves: Mapping[str, str]) -> None:
        for old, new in moves.items():
            if old in self._known and new not in self._present:
                document = self._known[new] = self._known.pop(old)
                document.link = new
                document.keeper.file = self._file(new)
                with suppress(UserError):  # The next poll reports it.
                    document.keeper.file.load()
                if old in self._present:
                    self._present.remove(old)
                    self._present.add(new)

    def stop(self) -> None:
        for timer in (self._showing, self._saving, self._opening, self._recording):
            timer.stop()
        self._undo_stack.indexChanged.disconnect(self._show_changes)

    def _file(self, link: str) -> CharacterFile:
        file = CharacterFile(self._workspace.folder, link)
        self._unrecorded.append(file)
        self._recording.start()
        return file

    def _open_some(self) -> None:
        for _ in range(min(len(self._awaited), _OPENED_AT_ONCE)):
            self.get(self._awaited.pop())
        if self._awaited:
            self._opening.start()
        else:
            self.prepared.emit()

    def _record_one(self) -> None:
        self._unrecorded.pop().history.catch_up()
        if self._unrecorded:
            self._recording.start()

    def _may_be_unlisted(self, link: str) -> bool:
        """A scene that reopens at the start asks for its members before the roster is whole."""
        path = PurePath(relative_path(link))
        return not self._roster.is_loaded and not path.anchor and ".." not in path.parts

    def _note_change(self, document: CampaignDocument) -> None:
        self._changed[document] = None
        self._showing.start()

    def _show_changes(self) -> None:
        """Once for a whole undo step, however many characters it changed."""
        changed, self._changed = self._changed, {}
        if len(changed) > _SAVES_AT_ONCE:
            for document in changed:
                document.keeper.stop()
            self._unsaved |= changed
            self._saving.start()
        # Undo may reach a document that was put aside with its file, and has not been asked for since.
        listed = [self.open(each.link) for each in changed if each.link in self._roster.rows]
        self._roster.put(row_of(each.link, each.character) for each in listed)

    def _save_some(self) -> None:
        start = time.perf_counter()
        while self._unsaved and time.perf_counter() - start < _SAVE_SLICE_SECONDS:
            self._unsaved.popitem()[0].keeper.flush()
        if self._unsaved:
            self._saving.start()

    def _follow_files(self, links: list[str]) -> None:
        """An open character is ahead of its file, so its row shows the document."""
        rows, gone = self._roster.rows, []
        for link in self._known.keys() & links:
            document = self._known[link]
            # Edits to a file that has vanished are written back rather than dropped.
            if link in rows or (link in self._present and document.keeper.dirty):
                self.open(link).keeper.poll()
                rows[link] = row_of(link, document.character)
            else:
                gone.append(link)
        self.put_aside(gone)


def _unsettled(document: Document) -> Message:
    return msg(
        "“{name}” was changed elsewhere while you were changing it here.", name=document.character.name
    )
