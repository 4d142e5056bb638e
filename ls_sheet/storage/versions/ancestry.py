"""Works out which version an edit by hand was made from, since an editor or a script updates no lineage."""

from collections.abc import Iterable

from msgspec.structs import replace

from ls_sheet.rules.changes import changes, value_at
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import BY_HAND, Lineage, Save
from ls_sheet.storage.merge.merge import is_text
from ls_sheet.storage.merge.sequences import lines_of
from ls_sheet.storage.versions.marks import describe_save
from ls_sheet.storage.versions.revisions import Revision, Sighting, hand_on


def placed_among(
    found: Sighting[R], current: Revision[R], known: Iterable[Revision[R]], winner_date: int = 0
) -> Revision[R]:
    """The revision of `found`, placed after the version that it was likely made from.

    `known` is newest first. For a conflict copy, `winner_date` is the date of the file that it lost to.
    """
    if found.is_as_saved:
        return found.as_stamped()
    return _HandEdit(found.value, found.stamp, found.digest, found.modified).placed(
        current, known, winner_date
    )


class _HandEdit(Sighting[R]):
    def placed(self, current: Revision[R], known: Iterable[Revision[R]], winner_date: int) -> Revision[R]:
        if not self.stamp:
            is_first_version = BY_HAND + self.digest in current.lineage.clock
            is_late = is_first_version and self._is_older_than(current)
            if current.lineage.is_all_by_hand and not winner_date and not is_late:
                return self._replacing(current)
            if is_first_version:
                return self.as_stamped()
        known = _distinct(known)
        origin = self.stamp or self._likeliest_origin(current, known, is_conflict_copy=bool(winner_date))
        writer = origin.hand if origin.hand and not self.stamp else hand_on(origin)
        # An editor that saves twice keeps the same stamp, so the second save follows the first.
        earlier = [each for each in known if each.lineage.hand == writer]
        saved = [
            each
            for each in known
            if (each.lineage.clock, each.lineage.digest) == (origin.clock, origin.digest)
        ]
        parent = next(iter(earlier + saved), None)
        if parent and not changes(parent.value, self.value):
            return parent
        if (
            winner_date
            and not self.stamp
            and len(earlier) < 2
            and (current.lineage.is_all_by_hand or not earlier)
        ):
            return self._of_unknown_origin(is_older=self.modified <= winner_date)
        if earlier:
            start = next(iter(saved if self.stamp else earlier[1:]), None)
            if winner_date and start and self._is_rival_of(earlier[0], start):
                return self._after(start, BY_HAND + self.digest)
            if self._came_before(earlier, start):
                return earlier[0]
        return self._after(parent, writer) if parent else self.as_edit_of(origin, writer, self.modified)

    def _is_rival_of(self, edit: Revision[R], start: Revision[R]) -> bool:
        """Whether two people each edited `start` by hand. One person's two saves are closer to each other."""
        older, newer = (self.value, edit.value) if self._is_older_than(edit) else (edit.value, self.value)
        if _goes_on_from(newer, older, start.value):
            return False
        apart = _distance(edit.value, self.value)
        return apart >= max(_distance(start.value, self.value), _distance(start.value, edit.value))

    def _came_before(self, earlier: list[Revision[R]], start: Revision[R] | None) -> bool:
        """Whether this is an old edit that lands late. Its date alone may come from a slow clock."""
        latest = earlier[0]
        if not self._is_older_than(latest):
            return False
        if not start or any(not changes(each.value, self.value) for each in earlier):
            return True
        return _distance(start.value, self.value) <= _distance(start.value, latest.value)

    def _is_older_than(self, edit: Revision[R]) -> bool:
        clock, hand = edit.lineage.clock, edit.lineage.hand
        dates = [clock[hand]] if hand in clock else clock.values()
        return self.modified // 1000 < max(dates, default=0) // 1000

    def _of_unknown_origin(self, *, is_older: bool) -> Revision[R]:
        """A conflict copy that is merged with no base. The newer file stays at a clash."""
        if is_older:
            # A dash sorts before any digest, which puts this before any first version.
            return self.as_edit_of(Lineage(), f"{BY_HAND}-{self.digest}", 0)
        return self.as_edit_of(Lineage(), BY_HAND + self.digest, self.modified)

    def _replacing(self, current: Revision[R]) -> Revision[R]:
        """As the next edit by hand to a file that no program has saved yet.

        Its clock has two names, since another program may first have seen either this version or the first.
        """
        writer = current.lineage.hand
        if not writer:
            return self.as_stamped()
        if self.digest == current.lineage.digest:
            return current
        clock = {BY_HAND + self.digest: 1, writer: max(self.modified, current.lineage.latest(writer) + 1)}
        return Revision(self.value, Lineage(self.digest, clock, clock, hand=writer))

    def _likeliest_origin(
        self, current: Revision[R], known: list[Revision[R]], *, is_conflict_copy: bool
    ) -> Lineage:
        """With no stamp, it comes from the last version that had none, unless it is closer to ours."""
        unstamped = [each for each in known if each.lineage.hand or not each.lineage.clock][:1]
        candidates = unstamped if is_conflict_copy and unstamped else [*unstamped, current]
        return min(candidates, key=lambda each: _distance(each.value, self.value)).lineage

    def _after(self, parent: Revision[R], writer: str) -> Revision[R]:
        number = max(self.modified, parent.lineage.latest(writer) + 1)
        # Programs that saw different saves of one editor would list different moves. Marks can't add up twice.
        marks, moves, removed = describe_save(parent.value, self.value)
        marks.update(move.mark for move in moves)
        lineage = parent.lineage.then(Save(writer, number, " ".join(sorted(marks))), marks | removed)
        return Revision(self.value, replace(lineage, digest=self.digest, hand=writer))


def _distance(first: object, second: object) -> int:
    return len(changes(first, second))


def _goes_on_from(newer: R, older: R, start: R) -> bool:
    """Whether `newer` has all that `older` did to `start`. A line may have been typed further since."""
    for change in changes(start, older):
        now = value_at(newer, change.later_path)
        if is_text(type(start), change.path, change.before, change.after, now):
            before, after = set(lines_of(change.before)), set(lines_of(change.after))
            new_lines = set(lines_of(now)) - before
            if (before - after) & set(lines_of(now)) or not all(
                any(line in each for each in new_lines) for line in after - before
            ):
                return False
        elif changes(change.after, now):
            return False
    return True


def _distinct(known: Iterable[Revision[R]]) -> list[Revision[R]]:
    """Memory and the history overlap, and the history has an edit by hand in our own layout."""
    found: dict[object, Revision[R]] = {}
    for each in known:
        found.setdefault(
            (frozenset(each.lineage.clock.items()), each.lineage.hand or each.lineage.digest), each
        )
    return list(found.values())
