"""What a version that arrived has changed, with who did it and why, and the moves that may be doubles."""

from msgspec import Struct

from ls_sheet.rules.changes import ABSENT, Change, changes
from ls_sheet.rules.sheet.list_keys import EntryKey
from ls_sheet.rules.sheet.stored_tallies import stored_tallies
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import Account, Lineage, Move, Stamp
from ls_sheet.storage.versions.accounts import unreplaced
from ls_sheet.storage.versions.cells import Cells, Node
from ls_sheet.storage.versions.intent import Shift, shifts_between
from ls_sheet.storage.versions.recording import with_totals
from ls_sheet.storage.versions.revisions import Revision, identified, stamps_by_mark

_DOUBLE_SECONDS = 300


class News(Struct, frozen=True):
    """One change by someone else. A tally has one piece of news for each move, whose amount is `moved_by`."""

    change: Change
    who: str = ""
    why: str = ""
    moved_by: int = 0
    shift: Shift | None = None


class Double(Struct, frozen=True):
    """Two like moves of one tally that two people made within minutes. Both count, until `later` is withdrawn."""

    tally: str
    earlier: Move
    later: Move

    def stands_in(self, lineage: Lineage) -> bool:
        moves = lineage.tallies.get(self.tally, Account()).moves
        return {self.earlier.id, self.later.id} <= {
            each.id for each in moves if each.amount == self.later.amount
        }


def news_between(before: Revision[R], after: Revision[R]) -> list[News]:
    value, lineage = identified(after.value), after.lineage
    shifts = shifts_between(before.lineage, lineage)
    tallies = tally_changes(value, {each.tally for each in shifts})
    found = []
    for shift in shifts:
        move = next(each for each in lineage.tallies[shift.tally].moves if each.id == shift.move)
        if shift.tally in tallies and move.to is None:
            why = move.why if move.amount else ""
            found.append(News(tallies[shift.tally], move.stamp.who, why, shift.after - shift.before, shift))
    differences = changes(identified(before.value), value)
    # An item that was added is told as that, and not as a move.
    added = {each.later_path for each in differences if each.before is ABSENT}
    found = [news for news in found if news.change.path[:-1] not in added]
    moved = {news.change.path for news in found}
    authors = _Authors(before.lineage, Revision(value, lineage))
    return found + [News(each, authors.of(each)) for each in differences if each.later_path not in moved]


def tally_changes(value: R, keys: set[str]) -> dict[str, Change]:
    """For each of these tallies that the sheet has, a change that leads to it."""
    moved = {key: each.value + 1 for key, each in stored_tallies(value).items() if key in keys}
    found = changes(value, with_totals(value, moved)) if moved else []
    holders = ((each.path[-2:][0], each) for each in found)
    return {getattr(holder, "id", str(holder)): each for holder, each in holders}


def doubles_between(before: Lineage, after: Lineage) -> list[Double]:
    """Those that `after` has made. Two moves that each have a cause are known to be two."""
    found = []
    for key in dict.fromkeys(shift.tally for shift in shifts_between(before, after)):
        # The moves that have no twin yet, by writer.
        waiting: dict[tuple[str, str], list[Move]] = {}
        for move in unreplaced(after.tallies[key]):
            others = (
                each for maker, moves in waiting.items() if maker != move.made[1:] for each in moves[::-1]
            )
            twin = next((each for each in others if _are_alike(each, move, before)), None)
            if not twin:
                waiting.setdefault(move.made[1:], []).append(move)
                continue
            waiting[twin.made[1:]].remove(twin)
            if not (before.has_seen(twin.stamp) and before.has_seen(move.stamp)):
                found.append(Double(key, twin, move))
    return found


def _are_alike(one: Move, other: Move, before: Lineage) -> bool:
    # Away from a shared table nobody is named, and another writer may be the same person after a restart.
    is_unnamed = not (one.made.who or other.made.who) and one.made.writer != other.made.writer
    return (
        one.amount == other.amount != 0
        and (
            one.made.who != other.made.who
            or (is_unnamed and before.has_seen(one.made) != before.has_seen(other.made))
        )
        and not (one.has_cause and other.has_cause)
        and min(one.time, other.time) > 0
        and abs(one.time - other.time) <= _DOUBLE_SECONDS
    )


class _Authors:
    """Finds who made a change, by the stamps of its cells."""

    def __init__(self, before: Lineage, after: Revision[R]) -> None:
        self._cells, self._root = Cells(after.lineage.lines), Node(after.value)
        self._new = {
            m: stamp for m, stamp in stamps_by_mark(after.lineage).items() if not before.has_seen(stamp)
        }
        moves = (move.stamp for account in after.lineage.tallies.values() for move in account.moves)
        unseen = [each for each in (*dict(after.lineage.stamps), *moves) if not before.has_seen(each)]
        # A deletion leaves no cell. It is put down to the last edit that stamped none, or else to the last of all.
        bare = [stamp for stamp, marks in after.lineage.stamps if not marks and stamp in unseen]
        self._last = max(bare or unseen, default=Stamp(0, ""))
        self._parts: dict[int, dict[str, Node]] = {}

    def of(self, change: Change) -> str:
        node: Node | None = self._root
        for step in change.later_path:
            if node and node.place not in self._parts:
                self._parts[node.place] = self._cells.parts(node)
            key = (f"#{step.id}" if step.id else step.name) if isinstance(step, EntryKey) else str(step)
            node = node and self._parts[node.place].get(key)
        stamps = (self._new[mark] for mark in (self._cells.marks(node) if node else ()) if mark in self._new)
        return max(stamps, default=self._last).who
