"""Keeps the journal and the sheets in step when an entry is withdrawn, put back, hidden or revealed."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.journal.recorder import Recorder
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.rules.journal.entries import MJ, Amendment, Entry
from ls_sheet.rules.journal.events import (
    Deed,
    Move,
    SceneEnded,
    SkillTicked,
    moves_of,
)
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import newly_ticked, sheet_events, touches_sheet, with_entry
from ls_sheet.rules.secrets import with_secret_states
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import state_key
from ls_sheet.rules.sheet.stored_tallies import stored_tallies
from ls_sheet.storage.versions.intent import Intent, Shift
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.storage.versions.news import Double, News


def _comes_from(entry: Entry, ids: Collection[str]) -> bool:
    is_caused = isinstance(entry, Move | Deed | Roll) and entry.cause in ids
    return entry.id in ids or is_caused or (isinstance(entry, Deed) and entry.first_line in ids)


class Chronicle(Recorder):
    """The journal's entries for edits, with the commands that change an entry and all that it did to the sheets."""

    # An entry was withdrawn, but its sheet could not follow: the argument says why.
    refused = Signal(str)

    def __init__(self, journal: JournalWriter, characters: OpenDocuments, secrecy: Secrecy) -> None:
        super().__init__(journal, characters, secrecy)
        characters.edited.connect(self._forget_slip)

    def set_withdrawn(self, ids: Collection[str], withdrawn: bool, *, with_moves: bool = True) -> None:
        """Withdraw entries, or put them back, with all that they did to the sheets, as one undo step."""
        label = tr("Withdraw from the journal") if withdrawn else tr("Put back in the journal")
        deeds = (each for each in self.journal.back_to(ids) if isinstance(each, Deed) and each.id in ids)
        chosen = {*ids, *(each.first_line for each in deeds if each.first_line)}
        recent = self.journal.back_to(chosen)
        changing = [
            (position, entry)
            for position, entry in enumerate(recent)
            if entry.withdrawn != withdrawn
            and (_comes_from(entry, chosen) if with_moves else entry.id in chosen)
        ]
        keys = [entry.id for _, entry in changing]
        if not keys:
            return
        with self._undo_stack.step(label):
            for position, entry in changing if withdrawn else changing[::-1]:
                if touches_sheet(entry):
                    is_on_states = isinstance(entry, Roll) or (isinstance(entry, Move) and entry.state)
                    later = (
                        [each for each in recent[:position] if each.id not in chosen] if is_on_states else []
                    )
                    parts: Sequence[Entry] = moves_of(entry)
                    for part in (parts[::-1] if withdrawn else parts) or [entry]:
                        self._follow_on_sheet(label, part, not withdrawn, later)
            self._commit_sheets()
            self.journal.set_withdrawn(keys, withdrawn)
            self._undo_stack.add(label, self.journal.withdrawal_on_undo(keys, withdrawn=not withdrawn))

    def cancel_double(self, document: SheetDocument, double: "Double") -> None:
        """Withdraw the later of two like moves. Two people who both do so withdraw the same one."""
        label, move = tr("Withdraw from the journal"), double.later
        lines = self._recent_lines(document, {(double.tally, move.id)})
        with self._undo_stack.step(label):
            self.set_withdrawn([each.id for each in lines], True)
            document.shift(label, Shift(double.tally, move.id, move.amount, 0))

    def follow_news(self, document: SheetDocument, news: Sequence["News"]) -> None:
        """Our lines follow the moves that someone else has withdrawn or put back on the sheet."""
        amounts = {(each.shift.tally, each.shift.move): each.shift.after for each in news if each.shift}
        self.journal.amend(
            Amendment(line.id, withdrawn=not line.withdrawn)
            for line in self._recent_lines(document, amounts)
            if not line.author and line.withdrawn == bool(amounts[line.key, line.move_id])
        )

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
        if not secret:
            # Revealing a blow against "someone" must not name them by their wound.
            named = {entry.who for entry in entries if entry.id in chosen}
            entries = [each for each in entries if each.who in named or each.who not in (each.unseen or ())]
        keys = [entry.id for entry in entries]
        self._secrecy.changed_entries |= dict.fromkeys(keys, secret)
        self.journal.amend(Amendment(key, secret=secret) for key in keys)
        moves = (move for each in entries if secret for move in moves_of(each))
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
            # What the MJ's program did to a table-mate's sheet, it takes back itself.
            if not (entry.author == MJ and entry.table_key):
                self.refused.emit(
                    tr("The sheet of {who} is not open: only the journal changes.", who=entry.who)
                )
            return
        self._sheets[document] = None
        if isinstance(entry, Move) and entry.key in stored_tallies(document.identified):
            shift = Shift(entry.key, entry.move_id or entry.id, 0, entry.amount)
            if not stands and document.file.revision.lineage.awaits(entry.clock):
                # The line came before its sheet, so the move is entered first, rather than taken for an old one.
                document.file.set(document.identified, Intent(shifts=[shift]))
            document.shift(label, shift if stands else shift.undone())
            return
        if isinstance(entry, Roll) and not self._characters.is_players(document):
            # It may have been hidden or revealed since it gave them.
            entry = replace(entry, gained=tuple(replace(each, secret=entry.secret) for each in entry.gained))
        with self.unrecorded(), self._secrecy.switched_off():
            document.edit(label, partial(with_entry, entry=entry, stands=stands, later=later))

    def _forget_slip(self, _: SheetDocument, before: Character, after: Character) -> None:
        """A tick that is taken off before anything else happens was a slip of the hand."""
        last = self.journal.entries[0] if self._is_recording and self.journal.entries else None
        if not isinstance(last, SkillTicked) or last.withdrawn or sheet_events(before, after):
            return
        if any(last.score_key == each.score_key for each in newly_ticked(after, before)[:1]):
            self.set_withdrawn([last.id], True)

    def _recent_lines(self, document: SheetDocument, moves: Collection[tuple[str, str]]) -> list[Move]:
        """The lines of these moves, each given by its tally and its id."""
        lines = (each for each in self.journal.entries if isinstance(each, Move))
        return [
            each
            for each in lines
            if (each.key, each.move_id) in moves and each.who_id == document.identified.id
        ]
