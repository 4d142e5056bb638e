"""What an edit means for the tallies that it changes, which their values alone cannot tell."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ls_sheet.storage.json.lineage import Account, Lineage


class Shift(NamedTuple):
    """The amount of one move goes from `before` to `after`. A move that is new or withdrawn has 0 on one side."""

    tally: str
    move: str
    before: int
    after: int

    def undone(self) -> "Shift":
        return self._replace(before=self.after, after=self.before)


class Intent(NamedTuple):
    """How to record an edit. By default, each tally that it changes gets a new move."""

    # The tallies are given values, and not moved.
    is_setting: bool = False
    # The id of the moves. A tally whose move of that id already stands is not moved again…
    move: str = ""
    # …unless it is among these, where the move goes on, as when a button is clicked once more.
    going_on: Collection[str] = ()
    # Whether another computer may come to the same id.
    has_cause: bool = False
    # Earlier moves that are withdrawn or put back.
    shifts: Sequence[Shift] = ()


PLAIN = Intent()


def shifts_between(before: Lineage, after: Lineage) -> list[Shift]:
    found = []
    for key, account in after.tallies.items():
        old = before.tallies.get(key, Account())
        if old is account:
            continue
        amounts = {move.id: move.amount for move in old.moves}
        for move in account.moves:
            amount = amounts.get(move.id, move.counted)
            if amount != move.amount and (move.id in amounts or not before.has_seen(move.stamp)):
                found.append(Shift(key, move.id, amount, move.amount))
    return found
