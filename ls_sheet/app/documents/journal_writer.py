"""Writes the journal, and holds its newest entries."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.undo import Part, Reversible
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import Amendment, E, Entry, npc_test
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.journal.lines import Line
from ls_sheet.storage.journal.sync import SyncedJournal
from ls_sheet.storage.versions.conflict_copies import conflict_copies

# Only these are held, so neither a long journal nor a long evening costs time or memory.
NEWEST = 60
# A sync tool may hold a conflict copy locked for a while. Trying at each poll would read it every second.
RETRY_POLLS = 10


class JournalWriter(QObject):
    """The one way into a workspace's journal. `entries` are its latest, newest first."""

    # New entries, oldest first.
    added = Signal(list)
    amended = Signal(list)
    # The file has lines that this program did not write.
    reloaded = Signal()
    # `problem` came or went, or the lines that wait for an answer did.
    problem_changed = Signal()

    def __init__(self, path: Path, secrecy: Secrecy, parent: QObject) -> None:
        super().__init__(parent)
        self._secrecy = secrecy
        self.file = SyncedJournal(path)
        self.problem: UserError | None = None
        self.entries: list[Entry] = []
        # In a campaign, it lists the name and kind of every character.
        self.cast: Callable[[], Iterable[tuple[str, str]]] | None = None
        # The conflict copies that could not be merged, each with the polls to let pass before trying again.
        self._refused_copies: dict[Path, int] = {}
        self._was_asking = self.file.has_later_lines
        self._read_newest()

    @property
    def rolls(self) -> list[Roll]:
        return [entry for entry in self.entries if isinstance(entry, Roll)]

    def add(self, entries: Iterable[E]) -> list[E]:
        """Gives the entries as they were written, with their audience and their place in the order."""
        addressed = map(self._secrecy.addressed, self._with_strangers(list(entries)))
        added = [self.file.stamped(entry) for entry in addressed]
        if added:
            self.entries = [*reversed(added[-NEWEST:]), *self.entries]
            del self.entries[NEWEST:]
            self._write(added)
            self.added.emit(added)
        return added

    def amend(self, amendments: Iterable[Amendment], *, all_ours: bool = False) -> None:
        """Withdraw, hide, reveal or comment on entries. Nothing is ever erased."""
        stamped = [self.file.stamped(each) for each in amendments]
        if stamped:
            newest = {entry.id: entry for entry in self.entries}
            for each in stamped:
                if each.amends in newest:
                    newest[each.amends] = each.applied(newest[each.amends])
            self.entries = [entry for entry in newest.values() if not entry.is_void]
            self._write(stamped)
            # Someone else's entry is no longer held once it is withdrawn.
            put_back = (each.amends for each in stamped if each.withdrawn is False)
            if not all_ours and any(key not in newest for key in put_back):
                self._read_newest()
            self.amended.emit(stamped)

    def receive(self, lines: Sequence[Line]) -> bool:
        """Take in lines from a shared table, and say whether the file took them."""
        if not lines:
            return True
        latest = self.entries[0].order if self.entries else 0
        new, taken = list(lines), False
        with self._reporting():
            new = self.file.insert(lines)
            taken = True
        if new:
            self._read_newest()
            entries = [each for each in new if isinstance(each, Entry) and not each.is_void]
            if taken and entries[::-1] == self.entries[: len(new)] and new[0].order > latest:
                self.added.emit(entries)
            else:
                self.reloaded.emit()
        return taken

    def set_withdrawn(self, ids: Iterable[str], withdrawn: bool) -> None:
        """This only marks the entries. `Chronicle.set_withdrawn` also takes them back on the sheets."""
        self.amend(Amendment(key, withdrawn=withdrawn) for key in ids)

    def withdrawal_on_undo(self, ids: Collection[str], *, withdrawn: bool = True) -> Part:
        """A part for an undo step: undoing it marks these entries `withdrawn`, and redoing it the reverse."""
        return Reversible(
            lambda: self.set_withdrawn(ids, withdrawn), lambda: self.set_withdrawn(ids, not withdrawn)
        )

    def recent(self) -> Iterator[Entry]:
        """Every entry, newest first. The file is read only past those that are held."""
        held = {entry.id for entry in self.entries}
        yield from self.entries
        with self._reporting():
            yield from (entry for entry in self.file.reader() if entry.id not in held)

    def back_to(self, ids: Collection[str]) -> list[Entry]:
        """The entries from the newest back to the oldest of these."""
        wanted, found = set(ids), []
        recent = self.recent()
        while wanted and (entry := next(recent, None)):
            wanted.discard(entry.id)
            found.append(entry)
        return found

    def find(self, ids: Collection[str]) -> dict[str, Roll]:
        """Those of these rolls that the journal still has."""
        wanted = set(ids)
        return {each.id: each for each in self.back_to(ids) if isinstance(each, Roll) and each.id in wanted}

    def with_npcs(self, entries: Sequence[E]) -> list[E]:
        """The entries with their NPCs named, as they must be before publishing. The first release named none."""
        if self.cast is None:
            return list(entries)
        is_npc = npc_test(self.cast() if any(each.npcs is None and each.names() for each in entries) else ())
        return [entry.with_npcs(is_npc) for entry in entries]

    def follow(self, path: Path) -> None:
        """The journal's folder was renamed."""
        self.file.follow(path)
        self.poll()

    def poll(self) -> None:
        """Write and sync what is waiting, and take in what a second program or a sync tool has brought."""
        changed = False
        with self._reporting():
            self.file.append()
            self._refused_copies = {copy: left - 1 for copy, left in self._refused_copies.items() if left}
            for copy in set(conflict_copies(self.file.path)) - self._refused_copies.keys():
                try:
                    self.file.absorb_copy(copy)
                except UserError:
                    self._refused_copies[copy] = RETRY_POLLS
            changed = self.file.poll()
            self._report(None)
        if changed:
            self._read_newest()
            self.reloaded.emit()

    def settle_later_lines(self, *, bring_back: bool) -> None:
        with self._reporting():
            self.file.settle_later_lines(bring_back=bring_back)
        self.poll()

    def flush(self) -> bool:
        with self._reporting():
            was_waiting = self.file.has_unwritten
            self.file.append()
            if was_waiting:
                self._report(None)
        return not self.file.has_unwritten

    def _with_strangers(self, entries: list[E]) -> list[E]:
        """In a campaign, whoever rolls without a sheet is an NPC: a bare opponent, or a scene's bare member."""

        def may_have_one(entry: Entry) -> bool:
            return isinstance(entry, Roll) and bool(
                entry.scene or set(entry.names()) - {entry.who, *entry.others}
            )

        if self.cast is None or not any(map(may_have_one, entries)):
            return entries
        is_npc = npc_test(self.cast())
        return [
            replace(each, npcs=None).with_npcs(is_npc) if may_have_one(each) else each for each in entries
        ]

    def _read_newest(self) -> None:
        with self._reporting():
            reader = self.file.reader()
            self.entries = reader.older(NEWEST)
            self.file.observe(reader.latest_order)

    def _write(self, lines: Sequence[Line]) -> None:
        """Append the lines. The next poll syncs them, so that showing a roll never waits for the disk."""
        with self._reporting():
            self.file.append(lines, synced=False)
            self._report(None)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._report(error)

    def _report(self, problem: UserError | None) -> None:
        is_same = (problem and problem.problems) == (self.problem and self.problem.problems)
        if not is_same or self._was_asking != self.file.has_later_lines:
            self.problem, self._was_asking = problem, self.file.has_later_lines
            self.problem_changed.emit()
