"""Two versions of a file become one, the same one on every computer.

`merge` needs the version that both came from, and with three programs it may never have been seen here.
So that base is rebuilt from the lineages: where only one side's saves touched a field, the other side
still has the base's value. A version known here is needed only where both sides touched it.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.changes import ABSENT, ORDER, Change, changes, value_at, with_value
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import BY_HAND, Save
from ls_sheet.storage.merge.merge import Clash, is_tally, is_text, merge, within_range
from ls_sheet.storage.merge.sequences import interleaved, lines_of, merge_text, numbered
from ls_sheet.storage.versions.marks import INSIDE, possible_marks, replaced
from ls_sheet.storage.versions.revisions import Revision

# A value in the base that nobody knows. No file holds it, so both sides count as having changed it.
_UNKNOWN = "\0unknown"


def reconcile(
    ours: Revision[R], theirs: Revision[R], known: Callable[[], Iterable[Revision[R]]]
) -> tuple[Revision[R], tuple[Clash, ...]]:
    """One of the two when it includes the other, or else their merge. `known` gives earlier versions."""
    if theirs.lineage.covers(ours.lineage):
        # Three programs may merge the same saves in different orders, and must then settle on one result.
        is_tie = ours.lineage.covers(theirs.lineage)
        return ours if is_tie and ours.lineage.digest > theirs.lineage.digest else theirs, ()
    if ours.lineage.covers(theirs.lineage):
        return ours, ()
    # The side with the latest save keeps its value at a clash, whichever program merges.
    later, earlier = sorted((_Side(ours, theirs), _Side(theirs, ours)), key=lambda side: side.last_save)[::-1]
    return _Reconciliation(later, earlier, known).result()


class _Side(Generic[R]):
    """One version, and what its saves did that the other has not seen."""

    def __init__(self, revision: Revision[R], other: Revision[R]) -> None:
        self.value, self.lineage = revision.value, revision.lineage
        self.unseen = self.lineage.unseen_by(other.lineage)
        self.is_explained = self.lineage.explains_all_to(other.lineage)
        self.last_save = max(
            (
                (_time_of(writer, n), writer)
                for writer, n in self.lineage.clock.items()
                if n > other.lineage.latest(writer)
            ),
            default=(0, ""),
        )
        self._marks = {mark for save in self.unseen for mark in save.marks.split()}
        self._all_marks = {mark for save in self.lineage.saves for mark in save.marks.split()}

    def marked(self, change: Change, detail: object) -> bool:
        return not self._marks.isdisjoint(possible_marks(change.path, change.later_path, detail=detail))

    def ever_marked(self, change: Change, detail: object) -> bool:
        """Like `marked`, but the saves that the other side has seen count too."""
        return not self._all_marks.isdisjoint(possible_marks(change.path, change.later_path, detail=detail))

    def set_whole(self, change: Change) -> bool:
        """Whether it set this value, or added an entry that holds it."""
        paths = (path[:end] for path in (change.path, change.later_path) for end in range(1, len(path) + 1))
        return not self._marks.isdisjoint(possible_marks(*paths))


class _Reconciliation(Generic[R]):
    def __init__(self, first: _Side[R], second: _Side[R], known: Callable[[], Iterable[Revision[R]]]) -> None:
        self._first, self._second, self._known = first, second, known
        self._record = type(first.value)
        self._saves = _joined_saves(first, second)

    def result(self) -> tuple[Revision[R], tuple[Clash, ...]]:
        first, second = self._first, self._second
        base, theirs = first.value, second.value
        value: Any
        for change in changes(first.value, second.value):
            if (value := self._tally(change)) is not None or (value := self._text(change)) is not None:
                theirs = with_value(theirs, change.later_path, value)
            elif (value := self._in_base(change)) is not change.before:
                base = with_value(base, change.path, value)
        merged = merge(base, first.value, theirs)
        return Revision(merged.value, first.lineage.joined(second.lineage, self._saves)), merged.clashes

    def _tally(self, change: Change) -> int | None:
        """One side's value, plus the other's moves. `None` unless the moves of one side are all known."""
        if not is_tally(self._record, change.path, change.before, change.after):
            return None
        first, second, marks = self._first, self._second, possible_marks(change.path, change.later_path)
        for start, value, other in ((first, change.before, second), (second, change.after, first)):
            if other.is_explained and not other.set_whole(change):
                names = {save.name for save in (*start.lineage.saves, *other.unseen)}
                wanted = _total((save for save in self._saves if save.name in names), marks)
                return within_range(
                    self._record, change.path, value + wanted - _total(start.lineage.saves, marks)
                )
        return None

    def _in_base(self, change: Change) -> Any:
        if not self._touched(self._second, change, change.after):
            return change.after
        if not self._touched(self._first, change, change.before):
            return change.before
        if change.path[-1] is ORDER:
            return change.after
        if self._has_exact_ancestor:
            return self._in_ancestor(change)
        if ABSENT in (change.before, change.after):
            return _as_deleted(change.after if change.before is ABSENT else change.before)
        return _UNKNOWN

    def _touched(self, side: _Side[R], change: Change, value: Any) -> bool:
        if side.set_whole(change) or side.marked(change, INSIDE):
            return True
        other = self._second if side is self._first else self._first
        if side.is_explained:
            return False
        # What it did is unknown: all that the other side didn't do, and any value that is new to us.
        if other.is_explained and not other.set_whole(change) and not other.marked(change, INSIDE):
            return True
        if other.marked(change, replaced(value)):
            return False
        if not self._ancestor:
            return value is not ABSENT
        old = self._in_ancestor(change)
        if change.path[-1] is ORDER and old is not ABSENT:
            return [step for step in old if step in value] != [step for step in value if step in old]
        return bool(changes(old, value))

    def _text(self, change: Change) -> str | None:
        """A text that both sides edited: the lines that both have, and those that either wrote.

        `None` leaves it to `merge`, which does better when it has the very text that both started from.
        """
        sides = ((self._first, change.before), (self._second, change.after))
        if not is_text(self._record, change.path, change.before, change.after):
            return None
        if not all(self._touched(side, change, text) for side, text in sides):
            return None
        old = self._in_ancestor(change)
        old = old if isinstance(old, str) else ""
        older, first, second = (set(numbered(lines_of(text))) for text in (old, change.before, change.after))
        # With no line gone from both, a clash could only come from lines that were put in another order.
        if self._has_exact_ancestor and (
            older - first - second or len(set(merge_text(old, change.before, change.after))) == 1
        ):
            return None

        def surviving(side: _Side[R], text: str) -> list[tuple[str, int]]:
            is_listed = side.is_explained and not side.set_whole(change)
            return [
                line
                for line in numbered(lines_of(text))
                if (line in first and line in second)
                or side.marked(change, line)
                or not (is_listed or line in older or side.ever_marked(change, line))
            ]

        return "\n".join(line for line, _ in interleaved(*(surviving(*each) for each in sides)))

    def _in_ancestor(self, change: Change) -> Any:
        if not self._ancestor:
            return ABSENT
        value = value_at(self._ancestor.value, change.path)
        return value_at(self._ancestor.value, change.later_path) if value is ABSENT else value

    @cached_property
    def _ancestor(self) -> Revision[R] | None:
        """The newest version known here that both sides include."""
        best = None
        for each in self._known():
            if self._first.lineage.covers(each.lineage) and self._second.lineage.covers(each.lineage):
                if self._is_exact(each):
                    return each
                if not best or not best.lineage.covers(each.lineage):
                    best = each
        return best

    @property
    def _has_exact_ancestor(self) -> bool:
        return self._ancestor is not None and self._is_exact(self._ancestor)

    def _is_exact(self, ancestor: Revision[R]) -> bool:
        first, second = self._first.lineage, self._second.lineage
        return all(
            ancestor.lineage.latest(writer) >= min(first.latest(writer), second.latest(writer))
            for writer in first.clock | second.clock
        )


def _time_of(writer: str, number: int) -> int:
    """An edit by hand is dated to the second, and is taken to come at the end of it."""
    return number + 999 * writer.startswith(BY_HAND)


def _as_deleted(entry: Any) -> Any:
    """An entry as it was before one side changed it and the other deleted it: the same entry, but unequal."""
    if isinstance(entry, Struct):
        return replace(entry, unknown={"": _UNKNOWN})
    if isinstance(entry, dict):
        return entry | {"": _UNKNOWN}
    # A tag has nothing in it to change: one side added it again.
    return ABSENT if isinstance(entry, str) else _UNKNOWN


def _total(saves: Iterable[Save], marks: set[str]) -> int:
    return sum(move.by for save in saves for move in save.moves if move.mark in marks and not move.repeats)


def _joined_saves(first: _Side[Any], second: _Side[Any]) -> list[Save]:
    """Both sides' saves, in which a move that both sides made counts once, and an erased reason stays erased."""
    both = (*first.lineage.saves, *second.lineage.saves)
    repeats = {(save.name, move.mark): move.repeats for save in both for move in save.moves if move.repeats}
    others = _counting_moves(second.unseen, repeats)
    for save, mark, by in _counting_moves(first.unseen, repeats):
        for candidate in others:
            twin = candidate[0]
            if candidate[1:] == (mark, by) and not (
                _stands_for_a_move_of(second, save, twin, mark, repeats)
                or _stands_for_a_move_of(first, twin, save, mark, repeats)
            ):
                original, repeat = sorted((save, twin), key=lambda each: (each.number, each.writer))
                repeats[repeat.name, mark] = original.name
                others.remove(candidate)
                break
    repeats |= _same_sums(
        _counting_moves(first.unseen, repeats), _counting_moves(second.unseen, repeats), repeats
    )
    without_reason = {save.name for save in both if not save.why}
    return [
        replace(
            save,
            moves=tuple(replace(m, repeats=repeats.get((save.name, m.mark), "")) for m in save.moves),
            why="" if save.name in without_reason else save.why,
        )
        for save in (*first.lineage.saves, *second.unseen)
    ]


def _same_sums(
    first: list[tuple[Save, str, int]],
    second: list[tuple[Save, str, int]],
    repeats: dict[tuple[str, str], str],
) -> dict[tuple[str, str], str]:
    """Four clicks may be saved as 1 and 3. Beside someone's 4 they are the same change, and count once."""
    found: dict[tuple[str, str], str] = {}
    for mark in {each[1] for each in first} & {each[1] for each in second}:
        sides = [
            [(save, by) for save, moved, by in side if moved == mark and save.name not in repeats.values()]
            for side in (first, second)
        ]
        if all(sides) and len({sum(by for _, by in side) for side in sides}) == 1:
            original, repeat = sorted(sides, key=lambda side: min((s.number, s.writer) for s, _ in side))
            found |= {(save.name, mark): original[-1][0].name for save, _ in repeat}
    return found


def _counting_moves(saves: list[Save], repeats: dict[tuple[str, str], str]) -> list[tuple[Save, str, int]]:
    """The moves of `saves`, leaving out each pair in which one takes the other back."""
    moves: list[tuple[Save, str, int]] = []
    for save in saves:
        for move in save.moves:
            if (save.name, move.mark) not in repeats:
                undone = [each for each in moves if each[1:] == (move.mark, -move.by)]
                if undone:
                    moves.remove(undone[-1])
                else:
                    moves.append((save, move.mark, move.by))
    return moves


def _stands_for_a_move_of(
    side: _Side[Any], save: Save, twin: Save, mark: str, repeats: dict[tuple[str, str], str]
) -> bool:
    """Whether `save` was already counted as one with another move of `side`, and so cannot pair with `twin`.

    If she spends two arrows and he spends one, only one of hers is the same move as his.
    """
    return any(
        repeats.get((each.name, mark)) == save.name and move.mark == mark and move.repeats != twin.name
        for each in side.lineage.saves
        for move in each.moves
    )
