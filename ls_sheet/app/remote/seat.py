"""What a player and the MJ both do at a table: send their lines, take in the others', and say they are there."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import MJ, Amendment, Entry
from ls_sheet.rules.remote.calls import MAX_PLAYERS
from ls_sheet.rules.remote.outgoing import PublicLine
from ls_sheet.rules.remote.presence import Person, Presence
from ls_sheet.storage.journal.lines import Line, entry_id
from ls_sheet.storage.remote.memory import load_memory, memory_path, save_memory
from ls_sheet.storage.remote.pages import new_writer, writer_of
from ls_sheet.storage.remote.reading import Arrival, PageReader
from ls_sheet.storage.remote.writing import PageWriter
from ls_sheet.storage.versions.news import News

LOOK_MS = 200
HEARTBEAT_SECONDS = 60
# Long enough for a roll to be painted first, and for its arrow to leave with it.
_SENDING_PAUSE_MS = 60
_RETRY_SECONDS = 5
_RUNS_KEPT = 1000


class Seat(QObject):
    """This program's place at a shared table. `documents` are the sheets that sit here."""

    # Who is there, the requests, the fight or the problem.
    changed = Signal()
    # What others changed on one of the sheets: the document, and a list of `News`.
    told = Signal(object, object)

    is_mj = False

    def __init__(self, table: Path, roller: Roller, watched: WatchedFiles, parent: QObject) -> None:
        super().__init__(parent)
        self.table = table
        self.documents: list[SheetDocument] = []
        self.problem: UserError | None = None
        self._roller, self._journal, self._characters = roller, roller.journal, roller.characters
        self._memory_path = memory_path(table, is_mj=self.is_mj)
        memory = self._memory = load_memory(self._memory_path, table)
        for order in (memory.published, *(each.order for each in memory.people.values())):
            self._journal.file.observe(order)
        start = self._journal.file.next_order()
        # What was journaled before the first sitting stays private.
        memory.published = self._sent = memory.published or start
        self._writer = PageWriter(table, new_writer(start, is_mj=self.is_mj))
        memory.writers = [*memory.writers[-_RUNS_KEPT:], self._writer.writer]
        lively = (each.page for each in memory.people.values())
        self._reader = PageReader(table, self._writer.writer, memory.stamps, lively)
        self._said: Presence | None = None
        self._news: list[tuple[SheetDocument, list[News]]] = []
        self._written_at = -float(HEARTBEAT_SECONDS)
        self._looking = QTimer(self, interval=LOOK_MS)
        self._looking.timeout.connect(self.poll)
        self._looking.start()
        self._sending = QTimer(self, singleShot=True, interval=_SENDING_PAUSE_MS)
        self._sending.timeout.connect(self.send)
        self._journal.added.connect(self.send_soon)
        self._journal.amended.connect(self.send_soon)
        watched.arrived.connect(self._keep_news)

    @property
    def people(self) -> dict[str, Person]:
        """The others, by the id of their sheet. The MJ is under `MJ`."""
        return self._memory.people

    @property
    def has_newer_pages(self) -> bool:
        return bool(self._reader.too_new)

    @property
    def damaged_pages(self) -> int:
        return len(self._reader.damaged)

    @property
    def is_catching_up(self) -> bool:
        return self._reader.is_behind and not self._journal.problem

    def poll(self) -> None:
        """Take in what has arrived, and send what is due."""
        for document in self.documents:
            if not document.file.problem:
                document.file.poll()
        self._tell_news()
        had_newer, arrivals = self.has_newer_pages, self._reader.look()
        if arrivals:
            self._take(arrivals)
        if arrivals or had_newer != self.has_newer_pages:
            self.changed.emit()
        self._looking.setInterval(0 if self.is_catching_up else LOOK_MS)
        pause = _RETRY_SECONDS if self.problem else HEARTBEAT_SECONDS
        if (self._said is None and not self.problem) or time.monotonic() - self._written_at >= pause:
            self.send(always=True)
            self._remember()
            self.changed.emit()

    def send_soon(self) -> None:
        if not self._sending.isActive():
            self._sending.start()

    def send(self, *, always: bool = False, left: bool = False) -> None:
        """Write what the table has not been told. It comes from the journal's file, so a kill loses none."""
        self._sending.stop()
        # A journal that cannot be read has its own banner, and its lines go once it can.
        with suppress(UserError):
            self._queue_own_lines()
        presence = replace(self._presence(), left=left)
        if always or self._writer.is_behind or presence != self._said:
            self._write(presence)

    def leave(self) -> None:
        self._looking.stop()
        self._sending.stop()
        self.blockSignals(True)
        # Someone who never wrote has nothing to take leave of.
        if self._said:
            self.send(left=True)
            self._remember()
        self.documents = []
        for signal in (self._journal.added, self._journal.amended):
            signal.disconnect(self.send_soon)
        self.deleteLater()

    # For each role to define

    def _presence(self) -> Presence:
        raise NotImplementedError

    def _outgoing(self, entry: Entry, amendment: Amendment | None) -> Sequence[PublicLine]:
        """What to send for a new entry, or for an amendment of it. `entry` is as it stands now."""
        raise NotImplementedError

    def _incoming(self, arrivals: Sequence[Arrival]) -> list[Line]:
        """The lines that enter the journal."""
        raise NotImplementedError

    def _follow(self, lines: Sequence[Line]) -> None:
        """Act on lines that are now in the journal. Some may have been there before."""

    # Inside

    def _queue_own_lines(self) -> None:
        file = self._journal.file
        lines = file.reader().lines_after(self._sent)
        own = [each for each in lines if not each.author and (each.order or isinstance(each, Entry))]
        entries = file.standing(map(entry_id, own))
        self._sent = file.latest_order
        for line in own:
            if entry := entries.get(entry_id(line)):
                for shared in self._outgoing(entry, line if isinstance(line, Amendment) else None):
                    self._writer.add(shared)

    def _take(self, arrivals: Sequence[Arrival]) -> None:
        for each in arrivals:
            self._journal.file.observe(each.presence.order)
            self._note_people(each)
        with suppress(UserError):
            lines = self._incoming(arrivals)
            if self._journal.receive(lines):
                self._follow(lines)
                return
        self._reader.forget(arrivals)

    def _note_people(self, arrival: Arrival) -> None:
        presence, people = arrival.presence, self.people
        named = {each.id: Person(each.player, each.name) for each in presence.claims if each.id != MJ}
        for key, person in ({MJ: Person(MJ)} if arrival.from_mj else named).items():
            is_own = writer_of(arrival.page) in self._memory.writers
            if not is_own and (key not in people or people[key].order < presence.order):
                people[key] = replace(
                    person, heard=arrival.heard, left=presence.left, order=presence.order, page=arrival.page
                )
        while len(people) > MAX_PLAYERS:
            del people[min(people, key=lambda key: (key == MJ, people[key].order))]

    def _write(self, presence: Presence) -> None:
        had, is_first, self._written_at = self.problem, self._said is None, time.monotonic()
        try:
            self._writer.write(replace(presence, order=self._journal.file.next_order()))
        except UserError as error:
            self.problem = error
        else:
            self.problem, self._said = None, presence
            self._memory.published, self._memory.page = self._sent, self._writer.last_page
            if is_first:
                self._remember()
        if bool(had) != bool(self.problem):
            self.changed.emit()

    def _remember(self) -> None:
        save_memory(self._memory_path, self._memory)

    def _keep_news(self, document: SheetDocument, news: list[News]) -> None:
        """Hold news until the next poll: at a launch, files are merged before their sheets are seated."""
        self._news.append((document, news))

    def _tell_news(self) -> None:
        missed = [(each, each.file.tracked.take_missed_news()) for each in self.documents]
        arrived, self._news = self._news, []
        for document, news in (*missed, *arrived):
            if news and document in self.documents:
                # At a launch, this makes the window build the place where news is shown.
                self.changed.emit()
                self.told.emit(document, news)
