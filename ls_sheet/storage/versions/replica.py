"""All that this program knows of one file: its present version, earlier ones, and the clashes to settle.

Opening a file needs none of the merge, so its modules are imported where they are used.
"""

import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NAME
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.json.lineage import Lineage, Save, content_digest
from ls_sheet.storage.versions.history import History, Kind
from ls_sheet.storage.versions.revisions import Revision, Sighting, identity_of, sighting_of

if TYPE_CHECKING:
    from ls_sheet.storage.merge.merge import Clash

_IN_MEMORY = 40
_MAX_CLASHES = 200
# By history: the name under which this process writes, and the number of its last save.
_writers: dict[Path, tuple[str, int]] = {}


class Replica(Generic[R]):
    """It writes only the history, never the file. Each version goes into the history first, so a kill loses none."""

    def __init__(self, format: Format[R], history: History) -> None:
        self.format, self.history = format, history
        self.current: Revision[R] | None = None
        # The bytes of `current`. Empty for a value that only stands for a missing file.
        self.data = b""
        self.clashes: list[Clash] = []
        self._recent: deque[Revision[R]] = deque(maxlen=_IN_MEMORY)

    def assume(self, value: R) -> None:
        """Start from a value that no file holds, such as a default."""
        self._become(Revision(value, Lineage()), b"", None)

    def start_from(self, sighting: Sighting[R], data: bytes) -> None:
        """Take a version as it is, whatever was known before."""
        self._recent.clear()
        self._take(sighting.as_stamped(), sighting, data, "kept")
        self.set_clashes([])

    def recall(self, data: bytes = b"", sighting: Sighting[R] | None = None) -> None:
        """Go on from the last version known in an earlier run. It is usually `sighting`, which saves reading it."""
        states = (version for version in self.history.versions() if version.kind != "aside")
        for version in states:
            with suppress(OSError, UserError):
                stored = version.path.read_bytes()
                if not sighting or stored != data:
                    sighting = sighting_of(self.format.parse(stored), stored)
                self._become(sighting.as_stamped(), stored, None)
                if self.history.clash_file.exists():
                    from ls_sheet.storage.versions.clash_file import read_clashes

                    self.clashes = read_clashes(self.history.clash_file, self.format.record)
                return

    def commit(self, value: R, who: str = "", why: str = "") -> None:
        """Make the user's edits the present version. Raises `UserError` for a value too large to store."""
        parent = self.current or Revision(value, Lineage())
        if value is not parent.value or not self.data:
            self._save_after(parent, value, who, why)

    def erase_reasons(self, who: str) -> bool:
        """Say whether there were any. It takes a new save, or other programs would keep their own version."""
        assert self.current
        value, lineage = self.current.value, self.current.lineage
        saves = tuple(replace(save, why="") if save.who == who else save for save in lineage.saves)
        if saves != lineage.saves:
            self._save_after(Revision(value, replace(lineage, saves=saves)), value, who, "")
        return saves != lineage.saves

    def take_in(
        self, sighting: Sighting[R], data: bytes, *, winner_date: int = 0, in_file: bool = True
    ) -> None:
        """Take in a version found in the file or elsewhere. `winner_date` is as for `placed_among`."""
        from ls_sheet.storage.versions.ancestry import placed_among
        from ls_sheet.storage.versions.reconcile import reconcile

        ours = self.current
        assert ours
        theirs = placed_among(sighting, ours, self.known(), winner_date)
        result, clashes = (
            reconcile(ours, theirs, self.known)
            if self._must_be_merged(theirs, bool(winner_date))
            else (theirs, ())
        )
        if result is theirs and in_file:
            self._take(theirs, sighting, data, "auto" if sighting.is_as_saved else "kept")
            return
        if result is not ours and self.data:
            self.remember(self.data, "kept")
        self.remember(data, "aside")
        if result is not ours:
            self.set_clashes([*self.clashes, *(each for each in clashes if each not in self.clashes)])
            if result is not theirs:
                self._keep_as_parent(theirs, sighting)
            self._store(result, "kept")

    def set_clashes(self, clashes: Sequence["Clash"]) -> None:
        if list(clashes) != self.clashes:
            from ls_sheet.storage.versions.clash_file import write_clashes

            self.clashes = list(clashes)[-_MAX_CLASHES:]
            with suppress(OSError):
                write_clashes(self.history.clash_file, self.clashes)

    def known(self) -> Iterator[Revision[R]]:
        """Versions that this program has had, newest first. The history is read only if the caller gets that far."""
        yield from reversed(self._recent)
        for version in self.history.versions():
            with suppress(OSError, UserError):
                stored = version.path.read_bytes()
                sighting = sighting_of(self.format.parse(stored), stored)
                if sighting.is_as_saved or version.kind != "aside":
                    yield sighting.as_stamped()

    def remember(self, data: bytes, kind: Kind) -> None:
        # A history that cannot be written must not stop the file itself from being read or saved.
        with suppress(OSError):
            self.history.record(data, kind)

    def _save_after(self, parent: Revision[R], value: R, who: str, why: str) -> None:
        from ls_sheet.storage.versions.marks import describe_save

        marks, moves, removed = describe_save(parent.value, value)
        writer, last = _writers.get(self.history.folder, ("", -1))
        # A name goes on only from its own last save. Reusing a number would pass for a save already seen.
        if parent.lineage.clock.get(writer) != last:
            writer = os.urandom(4).hex()
        number = max(time.time_ns() // 10**6, parent.lineage.latest(writer) + 1)
        save = Save(writer, number, " ".join(sorted(marks)), tuple(moves), who[:MAX_NAME], why[:MAX_NAME])
        self._store(Revision(value, parent.lineage.then(save, marks | removed)), "auto")
        _writers[self.history.folder] = writer, number

    def _take(self, revision: Revision[R], sighting: Sighting[R], data: bytes, kind: Kind) -> None:
        if revision.lineage != sighting.as_stamped().lineage or (sighting.stamp and not sighting.is_as_saved):
            # The bytes don't say all that is known of an edit by hand, so it is remembered in two forms.
            self.remember(data, "aside")
            self._store(revision, kind)
        else:
            self._become(revision, data, kind)

    def _must_be_merged(self, theirs: Revision[R], is_conflict_copy: bool) -> bool:
        """Not if ours was only ever edited by hand, and theirs is a later edit or an unrelated file."""
        assert self.current
        ours = self.current.lineage
        is_later = theirs.lineage.hand == ours.hand and theirs.lineage.latest(ours.hand) > ours.latest(
            ours.hand
        )
        return (
            is_conflict_copy
            or not ours.is_all_by_hand
            or (theirs.lineage.is_related_to(ours) and not is_later)
        )

    def _keep_as_parent(self, revision: Revision[R], sighting: Sighting[R]) -> None:
        """Keep the other side of a merge, since its writer's next save will be made from it."""
        self._recent.append(revision)
        if not sighting.is_as_saved:
            self.remember(self.format.dump(revision.value, revision.lineage), "aside")

    def _store(self, revision: Revision[R], kind: Kind) -> None:
        data = self.format.dump(revision.value, revision.lineage)
        self._become(
            Revision(revision.value, replace(revision.lineage, digest=content_digest(data))), data, kind
        )

    def _become(self, revision: Revision[R], data: bytes, kind: Kind | None) -> None:
        self.current, self.data = revision, data
        self._recent.append(revision)
        self.history.identity = identity_of(revision)
        if kind:
            self.remember(data, kind)


def needs_opening(path: Path) -> bool:
    """Whether a closed file differs from the last version that this computer had, or has clashes waiting."""
    history = History(path)
    last = next((version for version in history.versions() if version.kind != "aside"), None)
    with suppress(OSError):
        return last is not None and (
            history.clash_file.exists() or last.path.read_bytes() != path.read_bytes()
        )
    return False
