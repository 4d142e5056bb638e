"""A whole journal in memory, read a slice at a time, and small enough to filter at every click."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import intern

import msgspec
from msgspec import Struct

from ls_sheet.rules.journal.blow_lines import is_part, may_have_parts, without_parts_of_blows
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.evenings import EveningCounter
from ls_sheet.rules.journal.events import Deed, Effect, Move, Progress, entry_kind
from ls_sheet.rules.journal.face_tally import FaceTally
from ls_sheet.rules.journal.progress import is_progress
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.journal.file import JournalReader
from ls_sheet.storage.journal.lines import parse_line

# A table asks for each row in view some ten times at every paint.
_unpacked = lru_cache(maxsize=256)(parse_line)


class Traits(Struct, frozen=True, gc=False):
    """All that a filter looks at. `who` is the character's latest name."""

    evening: int
    who: str
    action: str
    skills: tuple[str, ...]
    outcome: str
    progress: bool
    secret: bool
    table: str


class Row(Struct, gc=False, eq=False):
    """The entry stays packed: as objects, a long journal would stall the garbage collector."""

    traits: Traits
    packed: bytes | Entry
    # Whether the line of a blow or a power tells this one too.
    is_part: bool = False

    @property
    def entry(self) -> Entry:
        entry = _unpacked(self.packed) if isinstance(self.packed, bytes) else self.packed
        assert isinstance(entry, Entry)
        return entry


class Filter(Struct, frozen=True, kw_only=True):
    """An empty text, or `None`, lets everything through."""

    evening: int | None = None
    who: str = ""
    action: str = ""
    skill: str = ""
    outcome: str = ""
    secrets: bool = True
    # The keys of the shared tables to leave out.
    elsewhere: frozenset[str] = frozenset()

    def apply(self, rows: Iterable[Row]) -> list[Row]:
        evening, who, action, skill, outcome, secrets, elsewhere = msgspec.structs.astuple(self)
        return [
            row
            for row in rows
            if (evening is None or row.traits.evening == evening)
            and (not who or row.traits.who == who)
            and (not action or row.traits.action == action)
            and (not skill or skill in row.traits.skills)
            and (not outcome or row.traits.outcome == outcome)
            and (secrets or not row.traits.secret)
            and row.traits.table not in elsewhere
        ]


class JournalIndex:
    """`rows` are newest first. Evenings are numbered backwards from the one that was the latest at opening."""

    def __init__(self, reader: JournalReader | None) -> None:
        self.rows: list[Row] = []
        # How many rows have each set of traits.
        self.traits: Counter[Traits] = Counter()
        # The time of each evening's first entry.
        self.evening_starts: dict[int, str] = {}
        self.tally = FaceTally()
        self._reader = reader
        self._evenings = EveningCounter()
        self._by_id: dict[str, Row] = {}
        # The rows of moves, by their cause.
        self._caused: dict[str, list[Row]] = {}
        self._latest_names: dict[str, str] = {}
        # Amendments to entries that have not been read yet.
        self._waiting: defaultdict[str, list[Amendment]] = defaultdict(list)

    @property
    def finished(self) -> bool:
        return self._reader is None or self._reader.finished

    def row(self, entry_id: str) -> Row | None:
        return self._by_id.get(entry_id)

    def told(self, entry: Entry) -> Entry:
        """The entry as it is read: a power's line has its cost and its effect."""
        caused = (each.entry for each in self._caused.get(entry.id, ()))
        # A state that a roll gave is left out there, yet has a row here.
        return next(iter(without_parts_of_blows([entry, *caused])), entry)

    def read_older(self, count: int) -> list[Row]:
        """Raises `UserError`."""
        older = []
        for entry in self._reader.older(count) if self._reader else ():
            for amendment in self._waiting.pop(entry.id, ()):
                entry = amendment.applied(entry)
            evening = self._evenings.number(entry)
            self.evening_starts[evening] = entry.time
            older.append(self._new_row(entry, evening))
        self.rows += older
        return older

    def add(self, entries: Sequence[Entry]) -> list[Row]:
        """Entries made since the reader was opened, oldest first."""
        counter, evening = EveningCounter(), 0
        numbers = [counter.number(entry) for entry in reversed(entries)]
        if self.rows:
            evening = self.rows[0].traits.evening - counter.number(self.rows[0].entry)
        newer = []
        for entry, number in zip(entries, reversed(numbers), strict=True):
            self.evening_starts.setdefault(evening + number, entry.time)
            newer.append(self._new_row(entry, evening + number))
        self.rows[:0] = newer = newer[::-1]
        return newer

    def amend(self, amendments: Iterable[Amendment]) -> None:
        for amendment in amendments:
            row = self._by_id.get(amendment.amends)
            if row is None:
                self._waiting[amendment.amends].append(amendment)
                continue
            old = row.entry
            new = amendment.applied(old)
            self._count(row, old, -1)
            row.traits, row.packed = self._traits(new, row.traits.evening), _packed(new)
            if new.is_void:
                self.rows.remove(self._by_id.pop(new.id))
            else:
                self._count(row, new, 1)
                self._fold(new)

    def _new_row(self, entry: Entry, evening: int) -> Row:
        row = self._by_id[entry.id] = Row(self._traits(entry, evening), _packed(entry))
        self._count(row, entry, 1)
        if isinstance(entry, Move | Effect | Deed) and entry.cause:
            self._caused.setdefault(entry.cause, []).append(row)
        self._fold(entry)
        return row

    def _fold(self, entry: Entry) -> None:
        if isinstance(entry, Move | Effect | Deed) and (cause := self._by_id.get(entry.cause)):
            self._by_id[entry.id].is_part = is_part(entry, cause.entry)
        elif may_have_parts(entry):
            for row in self._caused.get(entry.id, ()):
                row.is_part = is_part(row.entry, entry)

    def _traits(self, entry: Entry, evening: int) -> Traits:
        who = self._latest_names.setdefault(entry.who_id, entry.who) if entry.who_id else entry.who
        outcome = intern(getattr(entry, "outcome", ""))
        skills = entry.skills() if isinstance(entry, Roll | Progress) else ()
        action = intern(entry_kind(entry))
        progress, table = is_progress(entry), intern(entry.table_key)
        return Traits(evening, intern(who), action, skills, outcome, progress, entry.secret, table)

    def _count(self, row: Row, entry: Entry, times: int) -> None:
        self.traits[row.traits] += times
        if not self.traits[row.traits]:
            del self.traits[row.traits]
        if isinstance(entry, Roll | Deed):
            self.tally.add(entry, row.traits.who, row.traits.evening, times)


def _packed(entry: Entry) -> bytes | Entry:
    try:
        return msgspec.json.encode(entry)
    except UnicodeEncodeError:
        return entry  # Half an emoji in a name.
