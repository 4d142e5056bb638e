"""The campaign's characters. Each is opened on first use, and its roster row follows its edits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.campaign.restocking import restocked
from ls_sheet.app.campaign.roster import Roster
from ls_sheet.app.documents.autosave import loaded
from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.messages import UserError
from ls_sheet.rules.secrets import public_sheet, with_secrets_veiled
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.character_file import CharacterFile
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared, link_of, path_of, relative_path
from ls_sheet.storage.campaign.rows import damaged_row, row_of
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import real_path
from ls_sheet.storage.json.formats import CHARACTER, Loaded
from ls_sheet.wording.language import tr

# An edit of more characters than this is a long one: it shows its progress, and is saved at once.
_LONG_EDIT = 25
_OPENED_AT_ONCE = 12
_HISTORY_PAUSE_MS = 50

# Shows a long edit's name, the share that is done (1 ends it) and whether it can still be cancelled.
# It returns false if the user has cancelled.
ShowProgress = Callable[[str, float, bool], bool]


class CampaignDocuments(OpenDocuments):
    """A campaign's characters, named by their paths in its folder.

    Opening one sends no signal: to callers, they are all open.
    """

    # The characters that `prepare` was asked for are open.
    prepared = Signal()
    # Sheets have changed in a way that no row of the roster shows, such as their defence.
    changed_unlisted = Signal()
    # These secret states were taken off the sheet of this link, since players can read it.
    veiled = Signal(str, list)

    def __init__(self, roster: Roster, undo_stack: UndoStack, watched: WatchedFiles, parent: QObject) -> None:
        super().__init__(undo_stack, watched, parent)
        self.roster = roster
        self.show_progress: ShowProgress = lambda *_: True
        # A document outlives its file, since undo steps refer to it and the file may come back.
        self._known: dict[str, SheetDocument] = {}
        self._links: dict[SheetDocument, str] = {}
        self._present: set[str] = set()
        self._awaited: set[str] = set()
        self._choices: list[tuple[str, str]] | None = None
        self._unrecorded: list[CharacterFile] = []
        self._changed: dict[SheetDocument, None] = {}
        self._unsaved: dict[SheetDocument, None] = {}
        self._showing = QTimer(self, singleShot=True, interval=0)
        self._showing.timeout.connect(self._show_changes)
        self._saving = QTimer(self, singleShot=True, interval=0)
        self._saving.timeout.connect(self._save_long_edit)
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(self._open_some)
        self._recording = QTimer(self, singleShot=True, interval=_HISTORY_PAUSE_MS)
        self._recording.timeout.connect(self._record_one)
        undo_stack.changed.connect(self._show_changes)
        roster.seen.connect(self._follow_files)
        roster.changed.connect(self._forget_choices)
        roster.moved.connect(self._follow_moves)
        roster.copied.connect(self._merge_conflict_copies)

    @property
    def documents(self) -> Sequence[SheetDocument]:
        return [self._known[link] for link in self._present]

    def link(self, document: SheetDocument) -> str:
        return self._links.get(document, "")

    def is_open(self, link: str) -> bool:
        return link in self._present

    def get(self, link: str) -> SheetDocument | None:
        """`None` when the file is gone or damaged."""
        row = self.roster.rows.get(link)
        if (row and row.problems) or not (row or self._may_be_unlisted(link)):
            return None
        try:
            return self._open_link(link)
        except UserError as error:
            if row:
                self.roster.put([damaged_row(link, error.problems)])
            return None

    def with_id(self, id: str, name: str) -> SheetDocument | None:
        """The character of that id, which is opened if need be."""
        rows = [row for row in self.roster.rows.values() if row.id == id]
        row = max(rows, key=lambda each: each.name == name, default=None)
        return self.get(row.link) if row else super().with_id(id, name)

    def party(self) -> list[str]:
        return [row.link for row in self.roster.ordered_rows() if row.kind == "player" and not row.problems]

    def choices(self) -> list[tuple[str, str]]:
        if self._choices is None:
            rows = [row for row in self.roster.ordered_rows() if not row.problems]
            namesakes = Counter(row.name for row in rows)
            self._choices = [
                (
                    row.link,
                    row.name if namesakes[row.name] == 1 else f"{row.name} ({relative_path(row.link)})",
                )
                for row in rows
            ]
        return self._choices

    def is_players(self, document: SheetDocument) -> bool:
        return super().is_players(document) or is_shared(self.link(document))

    def for_each(self, label: str, links: Sequence[str], act: Callable[[SheetDocument], object]) -> None:
        """A long edit opens every character first. Until then it can be cancelled, since nothing has changed."""
        # Showing progress handles events, whose own edits must not join a step that is already open.
        if len(links) <= _LONG_EDIT or self.undo_stack.current:
            super().for_each(label, links, act)
            return
        try:
            for done, link in enumerate(links):
                if not self.show_progress(label, done / len(links) / 2, True):
                    return
                self.get(link)
            super().for_each(label, links, act)
        finally:
            self._save_long_edit()

    def edit_each(self, label: str, links: Iterable[str], change: Change) -> None:
        """Make one change to any number of characters, as one undo step."""
        self.for_each(label, list(links), lambda document: document.edit(label, change))

    def open(self, path: Path) -> SheetDocument:
        link = link_of(path.relative_to(self.roster.folder).as_posix())
        document = self._open_link(link)
        self.roster.put([row_of(link, document.value)])
        return document

    def save_as(self, document: SheetDocument, path: Path, *, is_move: bool = False) -> None:
        """Write a copy, since a character belongs to its campaign. A copy that players can read has no secret."""
        is_read_by_players = Path(real_path(path)).is_relative_to(real_path(self.roster.folder / PLAYERS))
        CHARACTER.write(path, public_sheet(document.value) if is_read_by_players else document.value)

    def veil(self, document: SheetDocument) -> None:
        """Make a sheet fit for players to read."""
        if secret := [each for each in document.value.states if each.secret]:
            document.edit_without_undo(with_secrets_veiled)
            self.veiled.emit(self.link(document), secret)

    def prepare(self, links: Iterable[str]) -> bool:
        """Open `links`, and say whether that is done. Many are opened in batches, after which comes `prepared`."""
        closed = [link for link in links if link not in self._present and not self.roster.rows[link].problems]
        if len(closed) > _OPENED_AT_ONCE:
            self._awaited.update(closed)
            self._opening.start()
            return False
        self.get_all(closed)
        return True

    def peek(self, link: str) -> Character | None:
        """Read a sheet without keeping it open. `None` when the file is gone or damaged."""
        if link in self._present:
            return self._known[link].value
        loaded = self._read_closed(link)
        return loaded.value if loaded else None

    def unspent(self, link: str) -> Character | None:
        """As `peek`, with the gear and coins that it has spent in play or lost as loot."""
        if link in self._present:
            document = self._known[link]
            return restocked(document.value, document.file.revision.lineage)
        loaded = self._read_closed(link)
        return restocked(loaded.value, loaded.lineage) if loaded else None

    def _read_closed(self, link: str) -> Loaded[Character] | None:
        row = self.roster.rows.get(link)
        if row is None or row.problems:
            return None
        try:
            return CHARACTER.read(path_of(self.roster.folder, link))
        except UserError as error:
            self.roster.put([damaged_row(link, error.problems)])
            return None

    def keep_missing(self, link: str) -> None:
        """Give a row to a shared sheet whose file went while the program was closed."""
        file = self._file(link)
        if link not in self._known and (sheet := file.recall_missing()) and not self._is_elsewhere(sheet):
            self._know(link, file, sheet)
            self._open_link(link).file.poll(copies=False)
            self._follow_files([link])

    def save(self, links: Iterable[str]) -> None:
        """Save, and make again any shared sheet that is gone. Raises `UserError` rather than leave edits behind."""
        for link in self._present.intersection(links):
            file = self._known[link].file
            if is_shared(link) and file.tracked.is_missing():
                with about_file(file.tracked.path):
                    file.tracked.path.parent.mkdir(exist_ok=True)
                file.write_back()
            if not file.flush() and file.problem:
                raise UserError(*file.problem.error.problems)

    def put_aside(self, links: Iterable[str]) -> None:
        """Stop saving the characters whose files are gone."""
        gone = self._present.intersection(links)
        self._present -= gone
        for link in gone:
            self._watched.remove(self._known[link])
            self._known[link].file.tracked.was_gone = True
        if gone:
            self.changed.emit()

    def stop(self) -> None:
        for timer in (self._showing, self._saving, self._opening, self._recording):
            timer.stop()
        self._unsaved.clear()
        self.undo_stack.changed.disconnect(self._show_changes)

    def _open_link(self, link: str) -> SheetDocument:
        """Raises `UserError`."""
        if link not in self._known:
            file = self._file(link)
            self._know(link, file, loaded(file).value)
        if link not in self._present:
            self._present.add(link)
            self._watched.add(self._known[link], polled=False)
        return self._known[link]

    def _know(self, link: str, file: CharacterFile, sheet: Character) -> None:
        document = self._known[link] = self._new_document(file, sheet, file.warnings)
        self._links[document] = link
        self._drop_shared_secrets(document)
        document.changed.connect(lambda: self._note_change(document))

    def _is_elsewhere(self, sheet: Character) -> bool:
        """Whether another file holds this character, as after a rename that a sync tool brought in two steps."""
        rows = (row for row in self.roster.rows.values() if row.id == sheet.id)
        alike = (row for row in rows if row.id or row.name == sheet.name)
        return any(path_of(self.roster.folder, row.link).exists() for row in alike)

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        for old, new in moves.items():
            if old in self._known and new not in self._present:
                document = self._known[new] = self._known.pop(old)
                self._links[document] = new
                if old in self._present:
                    self._present.remove(old)
                    self._present.add(new)
                document.file.follow(path_of(self.roster.folder, new))
                self._drop_shared_secrets(document)

    def _merge_conflict_copies(self, links: list[str]) -> None:
        for document in self.get_all(links):
            document.file.poll()

    def _forget_choices(self) -> None:
        self._choices = None

    def _file(self, link: str) -> CharacterFile:
        file = CharacterFile(self.roster.folder, link)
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
        """Whether this link may name a file that the roster has not read yet, as for a scene that reopens at start."""
        path = PurePath(relative_path(link))
        return not self.roster.is_loaded and not path.anchor and ".." not in path.parts

    def _drop_shared_secrets(self, document: SheetDocument) -> None:
        """Veil the secret states of a shared sheet. They may come with an old version, an import or a moved file."""
        if is_shared(self.link(document)):
            self.veil(document)

    def _note_change(self, document: SheetDocument) -> None:
        self._drop_shared_secrets(document)
        self._changed[document] = None
        self._showing.start()

    def _show_changes(self) -> None:
        """Update the roster once for a whole undo step, however many characters it changed."""
        changed, self._changed = self._changed, {}
        if len(changed) > _LONG_EDIT:
            # Their own timers would all fire together, and freeze the window with nothing to show for it.
            for document in changed:
                document.file.stop()
            self._unsaved |= changed
            self._saving.start()
        listed = [link for link in map(self.link, changed) if link in self.roster.rows]
        # Undo may reach a document that was put aside with its file, and has not been asked for since.
        if listed and not self.roster.put(row_of(link, self._open_link(link).value) for link in listed):
            self.changed_unlisted.emit()

    def _save_long_edit(self) -> None:
        self._saving.stop()
        total = len(self._unsaved)
        while self._unsaved:
            document = self._unsaved.popitem()[0]
            # One that was put aside meanwhile has no file to be saved in.
            if self.link(document) in self._present:
                document.file.flush()
            self.show_progress(tr("Saving"), 1 - (len(self._unsaved) + 1) / total / 2, False)
        self.show_progress("", 1, False)

    def _follow_files(self, links: list[str]) -> None:
        """Poll the open characters whose files changed, and put aside those whose files are gone.

        Their rows show the document, which may have edits that its file lacks.
        """
        rows, gone, present = self.roster.rows, [], []
        for link in self._known.keys() & links:
            document = self._known[link]
            # Edits to a file that has vanished are written back rather than dropped.
            # A player's sheet is kept too, since it may be anyone who has removed it.
            if link in rows or (
                link in self._present
                and (document.file.dirty or (is_shared(link) and not self._is_elsewhere(document.value)))
            ):
                # The roster reports conflict copies. Looking for them here would list the folder each time.
                self._open_link(link).file.poll(copies=False)
                present.append(row_of(link, document.value))
            else:
                gone.append(link)
        self.roster.put(present)
        self.put_aside(gone)
