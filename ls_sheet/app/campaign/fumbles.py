"""The recent fumbles for which the MJ has not drawn on his table yet."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Draw
from ls_sheet.rules.journal.rolls import Roll


class Fumble(Struct, frozen=True):
    """One fumble of a roll. `who` is the roller, or the defender of an attack."""

    roll: Roll
    who: str

    @property
    def key(self) -> str:
        return f"{self.roll.id} {self.who}"


def open_fumbles(entries: Sequence[Entry]) -> Iterator[Fumble]:
    """Among these entries, in their order. Undoing a draw opens its fumble again."""
    standing = [each for each in entries if not each.withdrawn]
    answered = {each.answers for each in standing if isinstance(each, Draw)}
    for roll in (each for each in standing if isinstance(each, Roll)):
        throws = ((roll.who, roll.outcome), *((each.who, each.outcome) for each in [roll.defence] if each))
        fumbles = (Fumble(roll, who) for who, outcome in throws if outcome == "fumble")
        yield from (each for each in fumbles if each.key not in answered)
