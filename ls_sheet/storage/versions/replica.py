"""All that this program knows of one file: its present version, earlier ones, and the clashes to settle.

Opening a file needs none of the merge, so its modules are imported where they are used.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NAME
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.json.lineage import BY_HAND, Lineage, Stamp, content_digest
from ls_sheet.storage.versions.history import History, Kind
from ls_sheet.storage.versions.intent import PLAIN, Intent
from ls_sheet.storage.versions.revisions import Revision, first_version, identified, identity_of
from ls_sheet.storage.versions.sightings import Sighting, sighting_of

if TYPE_CHECKING:
    from ls_sheet.storage.merge.merge import Clash

_MAX_CLASHES = 1000
_MAX_BY_HAND = 50
# By history: the name under which this process writes, and the number of its last edit.
_writers: dict[Path, tuple[str, int]] = {}


class Replica(Generic[R]):
    """One program's copy of a file. It writes only the history, where each version goes before the file."""

    def __init__(self, format: Format[R], history: History) -> None:
        self.format, self.history = format, history
        self.current: Revision[R] | None = None
        # The bytes of `current`. Empty until `store`, and for a value that only stands for a missing file.
        self.data = b""
        self.clashes: list[Clash] = []

    def assume(self, value: R) -> None:
        """Start from a value that no file holds, such as a default."""
        self._become(first_version(value, content_digest(self.format.dump(value))), b"", None)

    def start_from(self, sighting: Sighting[R], data: bytes) -> None:
        """Take a version as it is, whatever was known before."""
        self._become(sighting.revision(), data, "kept")
        self.set_clashes([])

    def recall(self, data: bytes = b"", sighting: Sighting[R] | None = None) -> None:
        """Go on from the last version known in an earlier run. It is usually `sighting`, which saves reading it."""
        states = (version for version in self.history.versions() if version.kind != "aside")
        for version in states:
            with suppress(OSError, UserError):
                stored = version.path.read_bytes()
                last = (
                    sighting
                    if sighting and stored == data
                    else sighting_of(self.format.parse(stored), stored)
                )
                self._become(last.revision(), stored, None)
                if self.history.clash_file.exists():
                    from ls_sheet.storage.versions.clash_file import read_clashes

                    self.clashes = read_clashes(self.history.clash_file, self.format.record)
                return

    def record(self, value: R, who: str = "", intent: Intent = PLAIN) -> None:
        """Make the user's edit the present version, in memory."""
        from ls_sheet.storage.versions.recording import recorded

        if not self.current:
            self.assume(value)
        assert self.current
        lineage = self.current.lineage
        writer, last = _writers.get(self.history.folder, ("", -1))
        # A name goes on only from its own last edit. Reusing a number would pass for an edit already seen.
        if lineage.clock.get(writer) != last:
            writer = os.urandom(4).hex()
        stamp = Stamp(lineage.latest.number + 1, writer, who[:MAX_NAME])
        self._become(recorded(self.current, value, stamp, intent), b"", None)
        _writers[self.history.folder] = writer, stamp.number

    def set_reasons(self, reasons: Mapping[tuple[str, str], str]) -> None:
        """By tally and move, for the edit that was just recorded."""
        from ls_sheet.storage.versions.recording import with_reasons

        assert self.current
        self._become(replace(self.current, lineage=with_reasons(self.current.lineage, reasons)), b"", None)

    def erase_reasons(self, who: str) -> bool:
        """Say whether there were any. It takes a new edit, or other programs would keep their own version."""
        assert self.current
        accounts = self.current.lineage.tallies.items()
        given = [
            (key, move.id)
            for key, each in accounts
            for move in each.moves
            if move.why and move.made.who == who
        ]
        if given:
            self.record(self.current.value, who)
            self.set_reasons(dict.fromkeys(given, ""))
        return bool(given)

    def store(self) -> None:
        """Put the present version into the history. Raises `UserError` for a value that is too large."""
        if self.current and not self.data:
            self._store(self.current, "auto")

    def take_in(self, sighting: Sighting[R], data: bytes, *, in_file: bool) -> None:
        """Merge a version that was found in the file, or else in a copy."""
        from ls_sheet.storage.versions.joining import join

        ours = self.current
        assert ours
        # What was typed into the file itself stays at a clash, and a copy of unknown origin gives way.
        theirs = sighting.revision(ours.lineage.latest.number + 1 if in_file else 0)
        if not sighting.lineage:
            theirs = first_version(sighting.value, sighting.digest, 0)
        joined = join(ours, theirs)
        if joined.revision is ours or (
            not in_file and ours.lineage.includes_all(joined.revision.lineage.clock)
        ):
            self.remember(data, "aside")
        elif joined.revision is theirs and in_file and sighting.is_as_saved:
            self._become(theirs, data, "auto")
        else:
            taken_back = self._taken_back_by_hand(sighting, joined.revision.value) if in_file else ()
            new = {clash.path: clash for clash in (*taken_back, *joined.clashes)}
            self._keep_both(data)
            self.set_clashes([*(each for each in self.clashes if each != new.get(each.path)), *new.values()])
            self._store(joined.revision, "kept")

    def replace_by(self, sighting: Sighting[R], data: bytes) -> None:
        """Take a file that doesn't say where it came from as it is, and as coming after all that we had."""
        from ls_sheet.storage.versions.recording import completed

        assert self.current
        ours = self.current.lineage
        # The clock keeps the names of the files before it, which are then known as old copies if they return.
        if sighting.lineage or not self.data or (ours.is_all_by_hand and len(ours.clock) >= _MAX_BY_HAND):
            self.start_from(sighting, data)
            return
        number, writer = ours.latest.number + 1, BY_HAND + sighting.digest
        clock = ours.clock | {f"{writer}+{number}" if writer in ours.clock else writer: number}
        self._keep_both(data)
        # With its stamps, which tell what a later edit by hand has changed.
        lineage = completed(Revision(sighting.value, Lineage("", clock, ours.floor)))
        self._store(Revision(sighting.value, lineage), "kept")

    def set_clashes(self, clashes: Sequence["Clash"]) -> None:
        if list(clashes) != self.clashes:
            from ls_sheet.storage.versions.clash_file import write_clashes

            self.clashes = list(clashes)[-_MAX_CLASHES:]
            with suppress(OSError):
                write_clashes(self.history.clash_file, self.clashes)

    def remember(self, data: bytes, kind: Kind) -> None:
        # A history that cannot be written must not stop the file itself from being read or saved.
        with suppress(OSError):
            self.history.record(data, kind)

    def _taken_back_by_hand(self, sighting: Sighting[R], merged: R) -> list["Clash"]:
        """What an earlier edit by hand of the same version changed, and this one has not.

        If two people made them, both stand, as in `merged`. If one editor saved twice without reloading, the
        second save has taken those changes back. Only the user knows.
        """
        from ls_sheet.rules.changes import changes
        from ls_sheet.storage.merge.merge import Clash, merge

        assert self.current
        digests = sighting.sibling_edits(self.current)
        for version in self.history.versions() if digests else ():
            with suppress(OSError, UserError):
                if content_digest(data := version.path.read_bytes()) in digests:
                    sides = self.format.parse(data).value, self.current.value, sighting.value
                    as_one_editor = merge(*map(identified, sides)).value
                    return [
                        Clash(each.path, each.before, each.after) for each in changes(merged, as_one_editor)
                    ]
        return []

    def _keep_both(self, arrived: bytes) -> None:
        if self.data:
            self.remember(self.data, "kept")
        self.remember(arrived, "aside")

    def _store(self, revision: Revision[R], kind: Kind) -> None:
        data = self.format.dump(revision.value, revision.lineage)
        self._become(
            replace(revision, lineage=replace(revision.lineage, digest=content_digest(data))), data, kind
        )

    def _become(self, revision: Revision[R], data: bytes, kind: Kind | None) -> None:
        self.current, self.data = revision, data
        self.history.identity = identity_of(revision)
        if kind:
            self.remember(data, kind)


def needs_opening(path: Path) -> bool:
    """Whether a closed file differs from the last version that this computer had, or has questions waiting."""
    history = History(path)
    last = next((version for version in history.versions() if version.kind != "aside"), None)
    with suppress(OSError):
        return last is not None and (history.has_questions() or last.path.read_bytes() != path.read_bytes())
    return False
