"""A player's seat: her sheets at one table, and what its MJ asks of them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.remote.seat import Seat
from ls_sheet.app.rolling.roller import Faces, Request, Roller, RollResult
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.public_view import PublicView
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.remote.calls import MAX_PLAYERS, Call, own_side
from ls_sheet.rules.remote.outgoing import (
    PublicLine,
    bare_amendment,
    shared_amendment,
    shared_answer,
    shared_entry,
)
from ls_sheet.rules.remote.presence import Claim, Notice, Presence, player_name
from ls_sheet.rules.rolling.aims import AIMED
from ls_sheet.storage.journal.lines import Line
from ls_sheet.storage.remote.folder import table_key
from ls_sheet.storage.remote.pages import latest_notice
from ls_sheet.storage.remote.reading import Arrival

_ANSWERS_KEPT = 100


def sheet_id(document: SheetDocument) -> str:
    return document.value.id or document.identified.id


class PlayerSeat(Seat):
    # The MJ's house rules are other ones.
    rules_changed = Signal()
    # The MJ has given the turn to this document.
    turn_came = Signal(object)

    def __init__(self, table: Path, roller: Roller, watched: WatchedFiles, parent: QObject) -> None:
        super().__init__(table, roller, watched, parent)
        self.key = table_key(table)
        self.notice = latest_notice(table)
        # The name of the NPC that each sheet's attacks go to, by the sheet's id.
        self._aims: dict[str, str] = {}
        self._characters.editing.connect(self._sign)

    @property
    def view(self) -> PublicView:
        return self.notice.view if self.notice else PublicView()

    def calls(self) -> list[tuple[SheetDocument, Call]]:
        """The requests that wait for an answer from here."""
        answered = {f"{roll.answers} {roll.who_id}" for roll in self._journal.rolls if roll.answers}
        answered.update(self._memory.answered)
        return [
            (document, call)
            for call in (self.notice.calls if self.notice else ())
            for document in self.documents
            if (key := sheet_id(document)) in call.parts
            and call.action in ACTIONS
            and f"{call.id} {key}" not in answered
        ]

    def request(self, document: SheetDocument, call: Call) -> Request:
        inputs = call.parts[sheet_id(document)]
        return Request(own_side(ACTIONS[call.action]), (document,), inputs, answers=call.id)

    def answer(self, document: SheetDocument, call: Call, faces: Faces = None) -> RollResult:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        (result,) = self._roller.roll([self.request(document, call)], faces)
        self.decline(document, call)
        return result

    def decline(self, document: SheetDocument, call: Call) -> None:
        """The MJ goes on waiting, and may roll for her."""
        self._memory.answered = [*self._memory.answered[-_ANSWERS_KEPT:], f"{call.id} {sheet_id(document)}"]
        self._remember()
        self.changed.emit()

    def targets(self) -> list[str]:
        """The NPCs that an attack can be aimed at."""
        return [each.name for each in self.view.fighters if not each.ally and each.health != "down"]

    def company(self) -> list[str]:
        """Whom a power or an item can be used on: the other players' characters, then whoever is in the fight."""
        names = (
            *(each.character for each in self.people.values()),
            *(each.name for each in self.view.fighters),
        )
        own = {"", *(each.name for each in self.documents)}
        return [name for name in dict.fromkeys(names) if name not in own]

    def aim(self, document: SheetDocument) -> str:
        name = self._aims.get(sheet_id(document), "")
        return name if name in self.targets() else ""

    def aimed(self, document: SheetDocument) -> tuple[str, str] | None:
        """As `Roller.aim_at_table`."""
        return (AIMED, name) if (name := self.aim(document)) else None

    def set_aim(self, document: SheetDocument, name: str) -> None:
        self._aims[sheet_id(document)] = name
        self.changed.emit()

    def _presence(self) -> Presence:
        claims = (Claim(sheet_id(each), each.name, player_name(each.value)) for each in self.documents)
        return Presence(claims=tuple(claims)[:MAX_PLAYERS])

    def _outgoing(self, entry: Entry, amendment: Amendment | None) -> Sequence[PublicLine]:
        """Her own entries, and the withdrawal of what others noted about her sheet."""
        document = next((each for each in self.documents if sheet_id(each) == entry.who_id), None)
        if entry.table_key != self.key:
            return ()
        sheet = document or next(iter(self.documents), None)
        author = player_name(sheet.value) if sheet else entry.who
        if amendment and amendment.answer:
            return [shared_answer(amendment, author)]
        if entry.author:
            if document and amendment and amendment.withdrawn is not None:
                return [bare_amendment(amendment, author)]
            return ()
        # What the MJ has hidden of her own roll is no secret of hers.
        entry = Amendment(entry.id, secret=False, secret_target=False).applied(entry)
        shared = shared_entry(entry, author)
        return [shared_amendment(amendment, shared) if amendment else shared] if shared else ()

    def _incoming(self, arrivals: Sequence[Arrival]) -> list[Line]:
        for each in arrivals:
            notice = each.presence.notice
            if each.from_mj and notice and (not self.notice or notice.order > self.notice.order):
                self._take_notice(notice)
        lines = (line for each in arrivals for line in each.lines)
        return [replace(line, table_key=self.key) if isinstance(line, Entry) else line for line in lines]

    def _take_notice(self, notice: Notice) -> None:
        before, turn, self.notice = self.notice, self._turn(), notice
        if not before or before.rules != notice.rules:
            self.rules_changed.emit()
        for document in self.documents if self._turn() != turn else ():
            if document.name == self._turn()[1]:
                self.turn_came.emit(document)

    def _turn(self) -> tuple[int, str]:
        return self.view.round, next((each.name for each in self.view.fighters if each.acting), "")

    def _sign(self, document: SheetDocument) -> None:
        if document in self.documents:
            document.file.author = player_name(document.value)
