"""Keeps the journal and the sheets in step: edits become entries, and a withdrawn entry leaves the sheet."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.undo import Part, Step
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.rules.journal.entries import MJ, Amendment, Entry
from ls_sheet.rules.journal.events import Event, Move, Narration, SceneEnded, SkillTicked
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import newly_ticked, sheet_events, touches_sheet, with_entry
from ls_sheet.rules.secrets import with_secret_states
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import state_key
from ls_sheet.wording.language import tr


def _comes_from(entry: Entry, ids: Collection[str]) -> bool:
    return entry.id in ids or (isinstance(entry, Move) and entry.cause in ids)


class _StepEntries(Part):
    """Entries of one undo step. Undoing the step withdraws them."""

    def __init__(self, step: Step, journal: JournalWriter) -> None:
        self.step, self._journal = step, journal
        # A tally has one move in a step, however many clicks or keys it took.
        self.entries: dict[object, Event] = {}

    def undo(self) -> None:
        self._journal.set_withdrawn((entry.id for entry in self.entries.values()), True)

    def redo(self) -> None:
        put_back = (Amendment(entry.id, withdrawn=False) for entry in self.entries.values())
        self._journal.amend(put_back, all_ours=True)

    @property
    def is_void(self) -> bool:
        return not self.entries


class Chronicle(QObject):
    # An entry was withdrawn, but its sheet could not follow: the argument says why.
    refused = Signal(str)

    def __init__(self, journal: JournalWriter, characters: OpenDocuments, secrecy: Secrecy) -> None:
        super().__init__(journal)
        self.journal, self._characters, self._secrecy = journal, characters, secrecy
        self._undo_stack = characters.undo_stack
        self._part: _StepEntries | None = None
        # What the open step has to write. It goes out in one piece, however many characters it is about.
        self._new: dict[str, Event] = {}
        self._amendments: list[Amendment] = []
        self._cause = ""
        self._taking_back = False
        characters.edited.connect(self._record_edit)
        self._undo_stack.changed.connect(self._write)

    def record(self, label: str, event: Event) -> None:
        """Journal an event as part of the open undo step, or of a new one. It obeys the Secret switch."""
        with self._undo_stack.step(label):
            self._add(event.id, event)

    def narrate(self, text: str) -> None:
        if text.strip():
            self.record(tr("Narration"), Narration(text=text.strip()))

    @contextmanager
    def caused_by(self, roll_id: str) -> Iterator[None]:
        """The moves made inside come from this roll, and are taken back if it is withdrawn."""
        outer, self._cause = self._cause, roll_id
        try:
            yield
        finally:
            self._cause = outer

    def set_withdrawn(self, ids: Collection[str], withdrawn: bool) -> None:
        """Withdraw entries, or put them back, with all that they did to the sheets, as one undo step."""
        label = tr("Withdraw from the journal") if withdrawn else tr("Put back in the journal")
        recent, chosen = self.journal.back_to(ids), set(ids)
        changing = [
            (position, entry)
            for position, entry in enumerate(recent)
            if entry.withdrawn != withdrawn and _comes_from(entry, chosen)
        ]
        keys = [entry.id for _, entry in changing]
        if not keys:
            return
        with self._undo_stack.step(label):
            self.journal.set_withdrawn(keys, withdrawn)
            self._undo_stack.add(label, self.journal.withdrawal_on_undo(keys, withdrawn=not withdrawn))
            for position, entry in changing if withdrawn else changing[::-1]:
                if touches_sheet(entry):
                    later = (
                        [each for each in recent[:position] if each.id not in chosen]
                        if isinstance(entry, Roll)
                        else []
                    )
                    self._follow_on_sheet(label, entry, not withdrawn, later)

    def withdraw_ending(self, run_id: str) -> None:
        """A scene that had ended goes on."""
        entries = (
            each for each in self.journal.recent() if isinstance(each, SceneEnded) and not each.withdrawn
        )
        if ending := next((each for each in entries if each.run == run_id), None):
            self.set_withdrawn([ending.id], True)

    def set_secret(self, ids: Collection[str], secret: bool) -> None:
        """Hide entries from the players, or reveal them, with the moves and NPCs' states that they caused."""
        chosen = set(ids)
        entries = [entry for entry in self.journal.back_to(ids) if _comes_from(entry, chosen)]
        keys = [entry.id for entry in entries]
        self._secrecy.changed_entries |= dict.fromkeys(keys, secret)
        self.journal.amend(Amendment(key, secret=secret) for key in keys)
        moves = (each for each in entries if secret and isinstance(each, Move))
        for who_id, who in {(each.who_id, each.who) for each in moves}:
            if document := self._characters.with_id(who_id, who):
                document.file.erase_reasons(MJ)
        for roll in (each for each in entries if isinstance(each, Roll) and each.gained):
            document = self._characters.with_id(roll.who_id, roll.who)
            if document and not self._characters.is_players(document):
                change = partial(with_secret_states, keys=set(map(state_key, roll.gained)), secret=secret)
                document.rewrite_steps(change)
                document.edit_without_undo(change)

    def _follow_on_sheet(self, label: str, entry: Entry, stands: bool, later: Sequence[Entry]) -> None:
        document = self._characters.with_id(entry.who_id, entry.who)
        if document is None:
            self.refused.emit(tr("The sheet of {who} is not open: only the journal changes.", who=entry.who))
            return
        if isinstance(entry, Roll) and not self._characters.is_players(document):
            # It may have been hidden or revealed since it gave them.
            entry = replace(entry, gained=tuple(replace(each, secret=entry.secret) for each in entry.gained))
        self._taking_back = True
        try:
            document.edit(label, partial(with_entry, entry=entry, stands=stands, later=later))
        finally:
            self._taking_back = False

    def _record_edit(self, document: SheetDocument, before: Character, after: Character, reason: str) -> None:
        if self._taking_back:
            return
        events = sheet_events(before, after)
        if table := self._characters.tables.get(document):
            events = [replace(event, table_key=table) for event in events]
        for event in events:
            if isinstance(event, Move):
                self._add_move(document, replace(event, comment=reason, cause=event.cause or self._cause))
            else:
                self._add(event.id, event)
        if not events:
            self._forget_slip(newly_ticked(after, before))

    def _forget_slip(self, unticked: Sequence[SkillTicked]) -> None:
        """A tick that is taken off before anything else happens was a slip of the hand."""
        last = self.journal.entries[0] if unticked and self.journal.entries else None
        if isinstance(last, SkillTicked) and not last.withdrawn and last.score_key == unticked[0].score_key:
            self.set_withdrawn([last.id], True)

    def _entries_of_step(self) -> dict[object, Event]:
        step = self._undo_stack.current
        assert step
        if self._part is None or self._part.step is not step:
            self._part = _StepEntries(step, self.journal)
            self._undo_stack.add(step.label, self._part)
        return self._part.entries

    def _add(self, key: object, event: Event) -> None:
        event = self._secrecy.addressed(event)
        self._entries_of_step()[key] = self._new[event.id] = event

    def _add_move(self, document: SheetDocument, move: Move) -> None:
        is_secret = self._secrecy.hides(move)
        if not is_secret:
            document.file.add_reason(move.comment)
        entries, key = (
            self._entries_of_step(),
            (id(document), move.tally, move.tally_id, move.cause, is_secret),
        )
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

    def _write(self) -> None:
        new, amendments = self._new, self._amendments
        self._new, self._amendments = {}, []
        self.journal.amend(amendments)
        self.journal.add(entry for entry in new.values() if not entry.is_void)
