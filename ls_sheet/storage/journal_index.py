"""A whole journal in memory, read a slice at a time, and small enough to filter at every click."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from sys import intern

import msgspec
from msgspec import Struct

from ls_sheet.rules.rolls import Roll
from ls_sheet.rules.tally import FaceTally
from ls_sheet.storage.journal import Amendment, JournalReader

_DECODER = msgspec.json.Decoder(Roll)


class Kind(Struct, frozen=True, gc=False):
    """All that a filter looks at."""

    who: str
    action: str
    outcome: str
    secret: bool


class Entry(Kind, frozen=True, gc=False):
    """The roll stays packed: as objects, a long journal would stall the garbage collector."""

    packed: bytes | Roll


class Filter(Struct, frozen=True):
    """An empty text lets everything through."""

    who: str = ""
    action: str = ""
    outcome: str = ""
    secrets: bool = True

    def apply(self, entries: Iterable[Entry]) -> list[Entry]:
        who, action, outcome, secrets = self.who, self.action, self.outcome, self.secrets
        return [
            each
            for each in entries
            if (not who or each.who == who)
            and (not action or each.action == action)
            and (not outcome or each.outcome == outcome)
            and (secrets or not each.secret)
        ]


class JournalIndex:
    """`entries` are newest first."""

    def __init__(self, reader: JournalReader | None) -> None:
        self.entries: list[Entry] = []
        self.kinds: set[Kind] = set()
        self.tally = FaceTally()
        self._reader = reader
        self._amendments: defaultdict[str, list[Amendment]] = defaultdict(list)

    @property
    def finished(self) -> bool:
        return self._reader is None or self._reader.finished

    def read_older(self, count: int) -> list[Entry]:
        """Raises `UserError`."""
        older = self._indexed(self._reader.older(count) if self._reader else ())
        self.entries += older
        return older

    def add(self, rolls: Sequence[Roll]) -> list[Entry]:
        """Rolls made since the reader was opened, oldest first."""
        newer = self._indexed(reversed(rolls))
        self.entries[:0] = newer
        return newer

    def amend(self, amendments: Iterable[Amendment]) -> None:
        for amendment in amendments:
            self._amendments[amendment.amends].append(amendment)

    def roll(self, entry: Entry) -> Roll:
        roll = _DECODER.decode(entry.packed) if isinstance(entry.packed, bytes) else entry.packed
        for amendment in self._amendments.get(roll.id, ()):
            roll = amendment.applied(roll)
        return roll

    def _indexed(self, rolls: Iterable[Roll]) -> list[Entry]:
        entries = []
        for roll in rolls:
            kind = (intern(roll.who), intern(roll.action), intern(roll.outcome), roll.secret)
            self.kinds.add(Kind(*kind))
            self.tally.add(roll)
            entries.append(Entry(*kind, _packed(roll)))
        return entries


def _packed(roll: Roll) -> bytes | Roll:
    try:
        return msgspec.json.encode(roll)
    except UnicodeEncodeError:
        return roll  # Half an emoji in a name.
