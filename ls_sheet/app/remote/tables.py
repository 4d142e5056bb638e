"""Which table each of a player's sheets sits at. It loads the rest only when there is a table."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.storage.remote.folder import table_in

if TYPE_CHECKING:
    from ls_sheet.app.remote.player import PlayerSeat


class Tables(QObject):
    # A sheet sat down or left, or something changed at one of the tables.
    changed = Signal()
    # Some sheet has other house rules than before.
    rules_changed = Signal()
    view_changed = Signal()
    # The keys of the tables whose entries the journal does not show now.
    elsewhere: frozenset[str] = frozenset()
    # As the signals of a seat.
    told = Signal(object, object)
    turn_came = Signal(object)

    def __init__(self, roller: Roller, watched: WatchedFiles) -> None:
        super().__init__(roller)
        self._roller, self._watched, self._characters = roller, watched, roller.characters
        self._seats: dict[Path, PlayerSeat] = {}

    @property
    def seats(self) -> list["PlayerSeat"]:
        return list(self._seats.values())

    def start(self) -> None:
        self._roller.aim_at_table = self._aim
        self._characters.changed.connect(self._seat_everyone)
        self._watched.polling.connect(self._seat_everyone)

    def seat_of(self, document: SheetDocument | None) -> "PlayerSeat | None":
        return next((seat for seat in self._seats.values() if document in seat.documents), None)

    def look_at(self, document: SheetDocument | None) -> None:
        """Make the journal leave out the tables at which this sheet does not sit."""
        elsewhere = frozenset(seat.key for seat in self.seats if document not in seat.documents)
        if elsewhere != self.elsewhere:
            self.elsewhere = elsewhere
            self.view_changed.emit()

    def stop(self) -> None:
        while self._seats:
            self._seats.popitem()[1].leave()

    def _aim(self, document: SheetDocument) -> tuple[str, str] | None:
        seat = self.seat_of(document)
        return seat.aimed(document) if seat else None

    def _seat_everyone(self) -> None:
        wanted: dict[Path, list[SheetDocument]] = {}
        for document in self._characters.documents:
            if table := table_in(document.path.parent):
                wanted.setdefault(table.resolve(), []).append(document)
        if wanted == {table: seat.documents for table, seat in self._seats.items()}:
            return
        for table in self._seats.keys() - wanted.keys():
            self._seats.pop(table).leave()
        for table, documents in wanted.items():
            seat = self._seats.get(table) or self._sit(table)
            seat.documents = documents
            seat.send_soon()
        self._characters.tables = {each: seat.key for seat in self.seats for each in seat.documents}
        for document in self._characters.documents:
            if document not in self._characters.tables:
                document.file.author = ""
        self._follow_rules()
        self.changed.emit()

    def _sit(self, table: Path) -> "PlayerSeat":
        from ls_sheet.app.remote.player import PlayerSeat

        seat = self._seats[table] = PlayerSeat(table, self._roller, self._watched, self)
        seat.changed.connect(self.changed)
        seat.told.connect(self.told)
        seat.turn_came.connect(self.turn_came)
        seat.rules_changed.connect(self._follow_rules)
        return seat

    def _follow_rules(self) -> None:
        rules = {each: seat.notice.rules for seat in self.seats if seat.notice for each in seat.documents}
        if rules != self._roller.table_rules:
            self._roller.table_rules = rules
            self.rules_changed.emit()
