"""Two versions of a file become one, the same on every computer. It needs no merge base.

Where two versions differ, a cell is new if the other side's vector clock lacks its stamp. A cell that is
not new was replaced or deleted by that side. Two new cells clash, and the higher stamp stays.
"""

from collections.abc import Iterable
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.changes import ABSENT, FieldPath, PathStep, changes, equal
from ls_sheet.rules.sheet.list_keys import entry_keys, id_of
from ls_sheet.rules.sheet.stored_tallies import stored_tallies
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import Account, Lineage, Stamp, joined_clock
from ls_sheet.storage.merge.merge import Clash, Merged, keeps_highest, made_valid
from ls_sheet.storage.merge.sequences import interleaved
from ls_sheet.storage.versions.accounts import join_accounts, total
from ls_sheet.storage.versions.cells import Cells, Node
from ls_sheet.storage.versions.recording import account_of, completed, with_totals
from ls_sheet.storage.versions.revisions import (
    Revision,
    first_version,
    identified,
    marks_by_stamp,
    stamps_by_mark,
)


class Joined(Struct, Generic[R], frozen=True):
    """The version that two make, and what the user must be asked."""

    revision: Revision[R]
    clashes: tuple[Clash, ...] = ()


def join(ours: Revision[R], theirs: Revision[R]) -> Joined[R]:
    """The one that includes the other, as the very same object, or else their merge."""
    earlier, later = sorted((ours, theirs), key=_rank)
    if later.lineage.floor and not later.lineage.is_related_to(earlier.lineage):
        # The clock no longer reaches back to what they had in common, so it cannot say what is new.
        earlier = first_version(earlier.value, earlier.lineage.digest, later.lineage.floor + 1)
    for one, other in ((later, earlier), (earlier, later)):
        if one.lineage.includes_all(other.lineage.clock):
            return Joined(one)
    return _Joining(_Side(later, earlier.lineage), _Side(earlier, later.lineage)).result()


def _rank(revision: Revision[R]) -> tuple[Stamp, str, bytes]:
    """Settles ties in the same way everywhere, so that programs stop rewriting each other's files."""
    lineage = revision.lineage
    return lineage.latest, lineage.digest, msgspec.json.encode(lineage, order="deterministic")


class _Side(Generic[R]):
    """One of the two versions, which knows what the other has seen of it."""

    def __init__(self, revision: Revision[R], other: Lineage) -> None:
        self.value, self.lineage, self._other = identified(revision.value), completed(revision), other
        self.cells, self.stamps = Cells(self.lineage.lines), stamps_by_mark(self.lineage)
        self._latest = self.lineage.latest
        self.accounts = self.lineage.tallies | {
            key: account_of(self.lineage, key, each.value) for key, each in stored_tallies(self.value).items()
        }

    def rank(self, mark: str) -> tuple[bool, Stamp]:
        """Whether a cell is new to the other side, and its stamp."""
        stamp = self.stamps.get(mark, self._latest)
        return not self._other.has_seen(stamp), stamp

    def newest(self, node: Node) -> tuple[bool, Stamp]:
        return max(map(self.rank, self.cells.marks(node)))

    def deletions_kept(self, other: "_Side[R]") -> set[Stamp]:
        """Its stamps with no cell, except those that the other side has seen and dropped."""
        bare = (stamp for stamp, marks in self.lineage.stamps if not marks)
        return {each for each in bare if not self._other.has_seen(each) or (each, "") in other.lineage.stamps}

    def has_changed(self, member: Node) -> bool:
        moves = self.accounts.get(id_of(member.value), Account()).moves
        return self.newest(member)[0] or not all(self._other.has_seen(move.stamp) for move in moves)


class _Joining(Generic[R]):
    """One merge. `first` is the side with the latest edit."""

    def __init__(self, first: _Side[R], second: _Side[R]) -> None:
        self._first, self._second = first, second
        self._clashes: list[Clash] = []
        # The stamps of the merged orders, which neither side has as they are.
        self._orders: dict[str, Stamp] = {}
        # While it is set, clashes go the other way, which gives the alternative to a whole text or table.
        self._is_offering = False

    def result(self) -> Joined[R]:
        first, second = self._first, self._second
        value = self._merged(Node(first.value), Node(second.value), ())
        accounts, offers = self._accounts()
        value = with_totals(value, {key: total(account) for key, account in accounts.items()})
        self._clashes += (
            Clash(each.path, each.before, each.after) for each in changes(value, with_totals(value, offers))
        )
        merged: Merged[R] = made_valid(first.value, second.value, value, self._clashes)
        clock = joined_clock(first.lineage.clock, second.lineage.clock.items())
        lineage = Lineage("", clock, max(first.lineage.floor, second.lineage.floor), tallies=accounts)
        cells = Cells(second.lineage.lines | first.lineage.lines)
        stamps = marks_by_stamp({mark: self._stamp_of(mark) for mark in cells.marks(Node(merged.value))})
        deletions = first.deletions_kept(second) | second.deletions_kept(first)
        stamps = tuple(sorted((dict.fromkeys(deletions, "") | dict(stamps)).items()))
        lines = {mark: key for mark, key in cells.lines.items() if mark in cells.lines_met}
        return Joined(Revision(merged.value, replace(lineage, stamps=stamps, lines=lines)), merged.clashes)

    def _accounts(self) -> tuple[dict[str, Account], dict[str, int]]:
        first, second = self._first, self._second
        accounts, offers = second.accounts | first.accounts, {}
        for key, account in second.accounts.items():
            if account != accounts[key]:
                accounts[key], offer = join_accounts(
                    (accounts[key], first.lineage), (account, second.lineage)
                )
                if offer is not None:
                    offers[key] = offer
        return accounts, offers

    def _stamp_of(self, mark: str) -> Stamp:
        ranks = [side.rank(mark) for side in (self._first, self._second) if mark in side.stamps]
        return self._orders.get(mark) or (max(ranks)[1] if ranks else self._first.lineage.latest)

    def _merged(self, one: Node, other: Node, path: FieldPath) -> Any:
        kind = one.kind if one.kind == other.kind else "value"
        if kind == "record" and type(one.value) is type(other.value):
            return replace(one.value, **self._parts(one, other, path))
        if kind == "members" and isinstance(one.value, dict) == isinstance(other.value, dict):
            members = self._members(one, other, path)
            return members if isinstance(one.value, dict) else type(one.value)(members.values())
        if equal(one.value, other.value):
            return one.value
        if kind == "text" or (kind == "rows" and len(one.value) == len(other.value)):
            return self._as_one_question(one, other, path)
        if keeps_highest(type(self._first.value), path):
            return max(one.value, other.value)
        ranks = self._first.newest(one), self._second.newest(other)
        kept, lost = (one, other) if ranks[0] >= ranks[1] else (other, one)
        # Two programs may each give an id to what had none. Either will do.
        if ranks[0][0] != ranks[1][0] or path == ("id",):
            return kept.value
        return self._clash(path, kept.value, lost.value)

    def _clash(self, path: FieldPath, kept: Any, other: Any) -> Any:
        self._clashes.append(Clash(path, kept, other))
        return other if self._is_offering else kept

    def _parts(self, one: Node, other: Node, path: FieldPath) -> dict[str, Any]:
        theirs = self._second.cells.parts(other)
        parts = self._first.cells.parts(one).items()
        return {key: self._merged(part, theirs[key], (*path, key)) for key, part in parts}

    def _as_one_question(self, one: Node, other: Node, path: FieldPath) -> Any:
        """A text merges by line and a table by row, but the user chooses between two whole ones."""

        def whole() -> Any:
            if one.kind == "text":
                return "\n".join(self._members(one, other, path).values())
            return tuple(self._parts(one, other, path).values())

        earlier, was_offering = len(self._clashes), self._is_offering
        kept = whole()
        if len(self._clashes) == earlier or was_offering:
            return kept
        self._is_offering = True
        offered = whole()
        self._is_offering = False
        del self._clashes[earlier:]
        return self._clash(path, kept, offered)

    def _members(self, one: Node, other: Node, path: FieldPath) -> dict[str, Any]:
        if not (one.value or other.value):
            return {}
        first, second = self._first, self._second
        mine, theirs = first.cells.parts(one), second.cells.parts(other)
        steps = _steps(other, theirs) | _steps(one, mine)
        merged, births, added, disputed = {}, {}, {}, 0
        for key in mine | theirs:
            if key in mine and key in theirs:
                merged[key] = self._merged(mine[key], theirs[key], (*path, steps[key]))
                continue
            side, member = (first, mine[key]) if key in mine else (second, theirs[key])
            is_added, births[key] = side.rank(member.birth_mark)
            if is_added:
                merged[key], added[key] = member.value, births[key]
            elif side.has_changed(member):
                merged[key] = self._clash((*path, steps[key]), member.value, ABSENT)
                disputed += 1
        for key in _rival_lines(added, disputed) if one.kind == "text" else ():
            merged[key] = self._clash(path, ABSENT, merged[key])
        orders = [
            (side.rank(node.order_mark(parts) if len(parts) > 1 else node.own_mark), list(parts))
            for side, node, parts in ((first, one, mine), (second, other, theirs))
        ]
        (rank, leading), (_, following) = sorted(orders, key=lambda each: each[0], reverse=True)
        kept = {key for key, value in merged.items() if value is not ABSENT}
        order = interleaved(
            [key for key in leading if key in kept], [key for key in following if key in kept], births.get
        )
        members = {key: merged[key] for key in order}
        self._orders[one.order_mark(members)] = rank[1]
        return members


def _steps(node: Node, parts: Iterable[str]) -> dict[str, PathStep]:
    is_list = isinstance(node.value, tuple | list)
    return dict(zip(parts, entry_keys(node.value) if is_list else parts, strict=True))


def _rival_lines(births: dict[str, Stamp], disputed: int) -> list[str]:
    """Which of these added lines must be asked about, since an edit by hand doesn't say which line it rewrote.

    They may stand for the `disputed` lines, which it lacks and the other side rewrote. And of two edits by
    hand of one version, the earlier one's lines may be drafts of the later one's.
    """
    bases = {key: stamp.writer.partition(">")[0] for key, stamp in births.items() if ">" in stamp.writer}
    if len(bases) == disputed:
        return list(bases)
    latest = {bases[key]: births[key].writer for key in sorted(bases, key=births.__getitem__)}
    return [key for key, base in bases.items() if births[key].writer != latest[base]]
