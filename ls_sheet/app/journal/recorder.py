"""Turns the user's edits into entries of the journal, in the same undo step."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.undo import Part, Step
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import (
    ITEM,
    Deed,
    Event,
    Move,
    Narration,
    deed_of,
    moves_of,
)
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import sheet_events
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.versions.intent import Shift
from ls_sheet.wording.language import tr

# How far back to look for a character's last roll: many evenings of play.
_LOOKED_BACK = 1000


def _is_gear(event: Event) -> bool:
    return isinstance(event, Move) and event.tally == ITEM


class _StepEntries(Part):
    """Entries of one undo step. Undoing the step withdraws them."""

    def __init__(self, step: Step, journal: JournalWriter, twins: Mapping[str, str]) -> None:
        self.step, self._journal, self._twins = step, journal, twins
        # A tally has one move in a step, however many clicks or keys it took.
        self.entries: dict[object, Event] = {}

    def undo(self) -> None:
        self._journal.set_withdrawn(self._ids(), True)

    def redo(self) -> None:
        put_back = (Amendment(key, withdrawn=False) for key in self._ids())
        self._journal.amend(put_back, all_ours=not self._twins)

    def _ids(self) -> list[str]:
        return [self._twins.get(entry.id, entry.id) for entry in self.entries.values()]

    @property
    def is_void(self) -> bool:
        return not self.entries


class Recorder(QObject):
    """Writes an entry for each move, raise and tick. `Chronicle` adds the commands that change them afterwards."""

    def __init__(self, journal: JournalWriter, characters: OpenDocuments, secrecy: Secrecy) -> None:
        super().__init__(journal)
        self.journal, self._characters, self._secrecy = journal, characters, secrecy
        self._undo_stack = characters.undo_stack
        self._part: _StepEntries | None = None
        # What the open step has to write. It goes out in one piece, however many characters it is about.
        self._new: dict[str, Event] = {}
        self._amendments: list[Amendment] = []
        # The sheets that those lines are about.
        self._sheets: dict[SheetDocument, None] = {}
        # For an entry that gave way to another computer's entry for the same move, the id of that one.
        self._twins: dict[str, str] = {}
        self._cause = ""
        self._is_recording = True
        # Characters of whom the journal, as it stands, has no recent roll. Finding that out reads the file.
        self._yet_to_roll: set[str] = set()
        characters.edited.connect(self._record_edit)
        self._undo_stack.changed.connect(self.write)
        journal.added.connect(self._drop_twins)
        journal.reloaded.connect(self._drop_twins)
        journal.added.connect(self._forget_who_rolled)
        journal.reloaded.connect(self._forget_who_rolled)

    def record(self, label: str, event: Event) -> None:
        """Journal an event as part of the open undo step, or of a new one. It obeys the Secret switch."""
        with self._undo_stack.step(label):
            self._add(event.id, event)

    def record_moves(self, document: SheetDocument, moves: Sequence[Move], reason: str) -> None:
        """Journal moves that the open step has made on this sheet, and that an edit alone doesn't tell."""
        table = self._characters.tables.get(document, "")
        for move in moves:
            self._sheets[document] = None
            is_secret = bool(move.state and move.state.secret)
            self._add(
                move.id, replace(move, comment=reason, cause=self._cause, table_key=table, secret=is_secret)
            )

    @property
    def cause(self) -> str:
        """That of the moves being made: see `caused_by`."""
        return self._cause

    def narrate(self, text: str) -> None:
        if text.strip():
            self.record(tr("Narration"), Narration(text=text.strip()))

    @contextmanager
    def caused_by(self, cause: str, same_as: str = "") -> Iterator[None]:
        """The moves made inside have this cause, which moves a tally once, however many computers make it.

        A cause is any text that all of them would give, such as a roll's id, or a poison's id and the round.
        If it is an entry's id, withdrawing that entry withdraws the moves. `same_as` then says which
        moves are the same instead of that id: those of two rolls that answer one request, say.
        """
        outer = self._cause, self._undo_stack.cause
        self._cause, self._undo_stack.cause = cause, same_as or cause
        try:
            yield
        finally:
            self._cause, self._undo_stack.cause = outer

    @contextmanager
    def as_one(self, name: str, throws: Sequence[Thrown] = (), typed: Container[str] = ()) -> Iterator[None]:
        """The moves made inside, on any sheets, are one undo step and one line with this name.

        Moves that players may not see, and each NPC's, get a line of their own, withdrawn with the first.
        `typed` names those whose dice were real.
        """
        with self._undo_stack.step(name):
            self._undo_stack.mark_as_play()
            earlier = set(self._new)
            try:
                yield
            finally:
                self._gather(
                    name, [each for key, each in self._new.items() if key not in earlier], throws, typed
                )

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """The edits made inside get no line, since none could be withdrawn by itself."""
        self._is_recording = False
        try:
            yield
        finally:
            self._is_recording = True

    def _record_edit(self, document: SheetDocument, before: Character, after: Character, reason: str) -> None:
        if not self._is_recording:
            return
        events = sheet_events(before, after)
        if not reason and any(map(_is_gear, events)) and self._is_filling_in(before, after):
            events = [each for each in events if not _is_gear(each)]
        if table := self._characters.tables.get(document):
            events = [replace(event, table_key=table) for event in events]
        shifts = {shift.tally: shift for shift in document.shifts}
        for event in events:
            self._sheets[document] = None
            if isinstance(event, Move):
                move = replace(event, comment=reason, cause=event.cause or self._cause)
                self._add_move(document, move, shifts.get(event.key))
            else:
                self._add(event.id, event)

    def _is_filling_in(self, before: Character, after: Character) -> bool:
        """Whether this edit writes the list of gear of someone who has yet to make a roll, and so tells no story."""
        step = self._undo_stack.current
        if self._cause or (step and step.is_play) or after.locked or len(before.items) == len(after.items):
            return False
        if after.id not in self._yet_to_roll:
            recent = islice(self.journal.recent(), _LOOKED_BACK)
            if any(isinstance(each, Roll) and each.who_id == after.id for each in recent):
                return False
            self._yet_to_roll.add(after.id)
        return True

    def _forget_who_rolled(self) -> None:
        self._yet_to_roll.clear()

    def _entries_of_step(self) -> dict[object, Event]:
        step = self._undo_stack.current
        assert step
        if self._part is None or self._part.step is not step:
            self._part = _StepEntries(step, self.journal, self._twins)
            self._undo_stack.add(step.label, self._part)
        return self._part.entries

    def _add(self, key: object, event: Event) -> None:
        event = self._secrecy.addressed(event)
        self._entries_of_step()[key] = self._new[event.id] = event

    def _add_move(self, document: SheetDocument, move: Move, shift: Shift | None) -> None:
        is_secret = self._secrecy.hides(move)
        if shift:
            move = replace(move, move_id=shift.move, clock=document.file.revision.lineage.ends)
        if shift and not is_secret:
            document.file.give_reason(shift, move.comment)
        entries, key = self._entries_of_step(), (id(document), move.key, move.move_id, move.cause, is_secret)
        earlier = entries.get(key)
        if not isinstance(earlier, Move):
            self._add(key, move)
            return
        further = Amendment(
            earlier.id, comment=move.comment or None, after=earlier.after + move.amount, down=move.down
        )
        entries[key] = further.applied(earlier)
        if earlier.id in self._new:
            self._new[earlier.id] = entries[key]
        else:
            self._amendments.append(further)
        if entries[key].is_void:
            del entries[key]

    def _gather(
        self, name: str, events: Sequence[Event], throws: Sequence[Thrown], typed: Container[str]
    ) -> None:
        """Put deeds in the place of the moves among these events, which are not written yet."""
        audiences: dict[object, list[Move]] = {}
        for move in (each for each in events if isinstance(each, Move) and not each.is_void):
            del self._new[move.id]
            npc = move.about_npc and (move.secret or move.who_id)
            audiences.setdefault((move.secret, npc, move.table_key), []).append(move)
        entries, gathered = self._entries_of_step(), {each.id for each in events} - self._new.keys()
        for key in [key for key, each in entries.items() if each.id in gathered]:
            del entries[key]
        deeds = [deed_of(name, moves, throws) for moves in audiences.values()]
        for deed in deeds:
            self._add(
                deed.id,
                replace(
                    deed,
                    first_line=deeds[0].id if deeds[1:] else "",
                    typed=any(each.who in typed for each in deed.throws),
                ),
            )

    def write(self) -> None:
        """Lines are written as their step ends. A step that goes on to roll calls this, to keep them in order."""
        new, amendments = self._new, self._amendments
        self._new, self._amendments = {}, []
        self._commit_sheets()
        self.journal.amend(amendments)
        self.journal.add(entry for entry in new.values() if not entry.is_void)

    def _commit_sheets(self) -> None:
        """Before the journal is written, so that a kill leaves no line without its change on the sheet."""
        sheets, self._sheets = self._sheets, {}
        for document in sheets:
            document.file.commit()

    def _drop_twins(self) -> None:
        """Two computers that made one move each wrote a line. The later line is taken out by its writer."""
        first: dict[object, str] = {}
        emptied = []
        for line in reversed(self.journal.entries):
            moves = frozenset(
                (each.who_id, each.key, each.move_id) for each in moves_of(line) if each.move_id
            )
            if moves and isinstance(line, Move | Deed) and line.cause and not line.withdrawn:
                twin = first.setdefault(moves, line.id)
                if twin != line.id and not line.author:
                    self._twins[line.id] = twin
                    is_move = isinstance(line, Move)
                    emptied.append(
                        Amendment(line.id, after=moves_of(line)[0].before)
                        if is_move
                        else Amendment(line.id, True)
                    )
        self.journal.amend(emptied)
