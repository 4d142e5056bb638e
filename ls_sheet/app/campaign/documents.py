"""The campaign's characters. Each is opened on first use, and its roster row follows its edits."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.campaign.roster import Roster
from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.sliced_work import Job, SlicedWork
from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.messages import UserError
from ls_sheet.rules.secrets import public_sheet
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.character_file import CharacterFile
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared, link_of, path_of, relative_path
from ls_sheet.storage.campaign.rows import damaged_row, row_of
from ls_sheet.storage.disk.folders import real_path
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.language import tr

# More saves than this, all due at once, are spread over slices of time.
_SAVES_AT_ONCE = 2
# During a long job, the roster shows the changes this often, or as soon as this many are waiting.
_SHOWING_PAUSE_MS = 300
_SHOWN_AT_ONCE = 200
_OPENED_AT_ONCE = 12
_HISTORY_PAUSE_MS = 50


class CampaignDocuments(OpenDocuments):
    """Links are paths inside the campaign. Opening a character sends no signal: callers see them all as open."""

    # The characters that `prepare` was asked for are open.
    prepared = Signal()

    def __init__(self, roster: Roster, undo_stack: UndoStack, watched: WatchedFiles, parent: QObject) -> None:
        super().__init__(undo_stack, watched, parent)
        self.roster = roster
        # A document outlives its file, since undo steps refer to it and the file may come back.
        self._known: dict[str, SheetDocument] = {}
        self._links: dict[SheetDocument, str] = {}
        self._present: set[str] = set()
        self._awaited: set[str] = set()
        self._choices: list[tuple[str, str]] | None = None
        self._unrecorded: list[CharacterFile] = []
        self._changed: dict[SheetDocument, None] = {}
        self._unsaved: dict[SheetDocument, None] = {}
        self._showing = QTimer(self, singleShot=True)
        self._showing.timeout.connect(self._show_changes)
        self.saving = SlicedWork(self)
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(self._open_some)
        self._recording = QTimer(self, singleShot=True, interval=_HISTORY_PAUSE_MS)
        self._recording.timeout.connect(self._record_one)
        undo_stack.changed.connect(self._show_changes)
        undo_stack.work.progressed.connect(self._show_finished_work)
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
        """It opens the character if need be."""
        rows = [row for row in self.roster.rows.values() if row.id == id]
        row = max(rows, key=lambda each: each.name == name, default=None)
        return self.get(row.link) if row else super().with_id(id, name)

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

    def edit_each(self, label: str, links: Iterable[str], change: Change, reason: str = "") -> None:
        """One undo step, for any number of characters. Each is opened when its turn comes."""

        def edit(link: str) -> None:
            if document := self.get(link):
                document.edit(label, change, reason=reason)

        self.undo_stack.do_each(label, list(links), edit)

    def open(self, path: Path) -> SheetDocument:
        link = link_of(path.relative_to(self.roster.folder).as_posix())
        document = self._open_link(link)
        self.roster.put([row_of(link, document.value)])
        return document

    def save_as(self, document: SheetDocument, path: Path) -> None:
        """A character belongs to its campaign, so this writes a copy."""
        is_read_by_players = Path(real_path(path)).is_relative_to(real_path(self.roster.folder / PLAYERS))
        CHARACTER.write(path, public_sheet(document.value) if is_read_by_players else document.value)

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
        row = self.roster.rows.get(link)
        if row is None or row.problems:
            return None
        try:
            return CHARACTER.read(path_of(self.roster.folder, link)).value
        except UserError as error:
            self.roster.put([damaged_row(link, error.problems)])
            return None

    def save(self, links: Iterable[str]) -> None:
        """Save before files are moved. Raises `UserError` rather than leave edits behind."""
        self.undo_stack.work.finish()
        for link in self._present.intersection(links):
            file = self._known[link].file
            if not file.flush() and file.problem:
                raise UserError(*file.problem.error.problems)

    def put_aside(self, links: Iterable[str]) -> None:
        """Stop saving the characters whose files are gone."""
        gone = self._present.intersection(links)
        self._present -= gone
        for link in gone:
            self._watched.remove(self._known[link])
        if gone:
            self.changed.emit()

    def stop(self) -> None:
        for timer in (self._showing, self._opening, self._recording):
            timer.stop()
        self.saving.stop()
        self.undo_stack.changed.disconnect(self._show_changes)

    def _open_link(self, link: str) -> SheetDocument:
        """Raises `UserError`."""
        if link not in self._known:
            file = self._file(link)
            loaded = file.load()
            document = self._known[link] = self._new_document(file, loaded.value, loaded.warnings)
            self._links[document] = link
            self._drop_shared_secrets(document)
            document.changed.connect(lambda: self._note_change(document))
        if link not in self._present:
            self._present.add(link)
            self._watched.add(self._known[link], polled=False)
        return self._known[link]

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
        """A scene that reopens at the start asks for its members before the roster is whole."""
        path = PurePath(relative_path(link))
        return not self.roster.is_loaded and not path.anchor and ".." not in path.parts

    def _drop_shared_secrets(self, document: SheetDocument) -> None:
        """A secret state may come with an earlier version, an imported copy or a file that was moved by hand."""
        if is_shared(self.link(document)):
            document.edit_without_undo(public_sheet)

    def _note_change(self, document: SheetDocument) -> None:
        self._drop_shared_secrets(document)
        self._changed[document] = None
        if len(self._changed) == _SHOWN_AT_ONCE:
            self._showing.start(0)
        elif not self._showing.isActive():
            self._showing.start(_SHOWING_PAUSE_MS if self.undo_stack.work.is_busy else 0)

    def _show_finished_work(self) -> None:
        if not self.undo_stack.work.is_busy:
            self._show_changes(ends_a_job=True)

    def _show_changes(self, *, ends_a_job: bool = False) -> None:
        """Update the roster once for a whole undo step, however many characters it changed."""
        changed, self._changed = self._changed, {}
        if len(changed) > (0 if ends_a_job or self.undo_stack.work.is_busy else _SAVES_AT_ONCE):
            for document in changed:
                document.file.stop()
            self._unsaved |= changed
            if not self.saving.is_busy:
                self.saving.add(tr("Saving"), self._saving_all(), later=True)
        listed = [link for link in map(self.link, changed) if link in self.roster.rows]
        # Undo may reach a document that was put aside with its file, and has not been asked for since.
        self.roster.put(row_of(link, self._open_link(link).value) for link in listed)

    def _saving_all(self) -> Job:
        done = 0
        while self._unsaved:
            document = self._unsaved.popitem()[0]
            # One that was put aside meanwhile has no file to be saved in.
            if self.link(document) in self._present:
                document.file.flush()
            done += 1
            yield done, done + len(self._unsaved)

    def _follow_files(self, links: list[str]) -> None:
        """An open character may have edits that its file lacks, so its row shows the document."""
        rows, gone, present = self.roster.rows, [], []
        for link in self._known.keys() & links:
            document = self._known[link]
            # Edits to a file that has vanished are written back rather than dropped.
            if link in rows or (link in self._present and document.file.dirty):
                # The roster reports conflict copies. Looking for them here would list the folder each time.
                self._open_link(link).file.poll(copies=False)
                present.append(row_of(link, document.value))
            else:
                gone.append(link)
        self.roster.put(present)
        self.put_aside(gone)
