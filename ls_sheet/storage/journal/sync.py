"""A journal that loses nothing to a sync tool.

The program keeps its own copy of the journal's bytes, the mirror. While the file still begins with them, which
its size and a few bytes tell, it has only grown. Otherwise it was replaced, and gets back what it lacks.
If that happened while the program was closed, it may be a restored backup: those lines wait for the user's answer.
"""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import data_folder, real_path, short_name
from ls_sheet.storage.journal.file import Journal, identity
from ls_sheet.storage.journal.lines import Line, check_journal, dump_line
from ls_sheet.storage.versions.history import History

# Entries have random ids, so two journals that have the same bytes here have the same past.
_COMPARED_BYTES = 4096
# More than this is copied at the first poll, so that a launch never waits for it.
_COPIED_AT_OPENING = 2**20
_MIRROR_KEPT_SECONDS = 90 * 24 * 3600
_MOST_REPEATED = 200


def _place(line: Line) -> tuple[int, str]:
    """As in a union."""
    return line.order, dump_line(line).decode() if isinstance(line, Amendment) else line.id


def _mirror_of(path: Path) -> Path:
    real = real_path(path)
    return data_folder() / "journals" / f"{short_name(real, Path(real).parent.name)}.jsonl"


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _bytes_before(path: Path, end: int) -> bytes:
    with path.open("rb") as file:
        return file.read(end - file.seek(max(0, end - _COMPARED_BYTES)))


class SyncedJournal(Journal):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._mirror = _mirror_of(path)
        self._known = self._signature()
        self._mirrored: tuple[int, ...] | None = None
        self._changed_outside = False
        # Until then, the mirror may be that of a deleted journal that had the same path.
        self._mirror_is_ours = False
        self.has_later_lines = self._later.exists()
        # Its folder was gone or swapped, so whatever is found next is read as at the start.
        self.was_gone = False
        with suppress(OSError):
            if _size(path) - _size(self._mirror) <= _COPIED_AT_OPENING and self._has_only_grown():
                self._extend_mirror()
                self._mirror_is_ours = True

    @property
    def _later(self) -> Path:
        return self._mirror.with_suffix(".later")

    def settle_later_lines(self, *, bring_back: bool) -> None:
        """Either way they stay in the history. Raises `UserError`."""
        with about_file(self.path), suppress(FileNotFoundError):
            if bring_back:
                self.absorb(self._later.read_bytes())
            self._later.unlink()
        self.has_later_lines = False

    def follow(self, path: Path) -> None:
        """The same journal has a new path."""
        with suppress(OSError):
            self._later.replace(_mirror_of(path).with_suffix(".later"))
        old, self._mirror, self.path = self._mirror, _mirror_of(path), path
        try:
            old.replace(self._mirror)
        except OSError:
            self._mirror_is_ours = False
        self._mirrored = None

    def poll(self) -> bool:
        """Mend the file if it was replaced, and say whether it changed from outside. Raises `UserError`."""
        with about_file(self.path):
            self._catch_up()
        changed, self._changed_outside = self._changed_outside, False
        return changed

    def absorb_copy(self, copy: Path) -> None:
        """Merge a sync tool's conflict copy, keep it in the history, and remove it. Raises `UserError`."""
        with about_file(copy):
            check_journal(copy)
            data = copy.read_bytes()
            History(self.path).record(data, "aside")
        self.absorb(data)
        self._forget_later_if_included()
        with about_file(copy):
            # A copy that was still arriving is merged again at the next look.
            if _size(copy) == len(data):
                copy.unlink()

    def absorb(self, lines: bytes) -> None:
        """Put in their place those of these lines that the journal lacks. Raises `UserError`."""
        with about_file(self.path):
            self._catch_up()
            self._join(lines)

    def insert(self, lines: Sequence[Line]) -> list[Line]:
        """Put lines from other computers in their place, and give those that were new. Raises `UserError`.

        Readers take the last copy of an entry. So a line that is a little late is appended, and after it
        again the few that it comes before, rather than rewriting a file that may hold years.
        """
        reader = self.reader()
        later = reader.lines_after(min(line.order for line in lines) - 1)
        known = set(map(identity, later))
        new = sorted(
            {key: each for each in lines if (key := identity(each)) not in known}.values(), key=_place
        )
        if new:
            self.observe(new[-1].order)
            repeated = [each for each in later if not each.order or _place(each) > _place(new[0])]
            if len(repeated) <= _MOST_REPEATED and all(each.order for each in repeated):
                self.append(sorted((*new, *repeated), key=_place))
            else:
                self.append()
                # A union does not read the start that its two sides share.
                with about_file(self.path):
                    start = b"".join(self.path.read_bytes()[: reader.unread_bytes].rpartition(b"\n")[:2])
                self.absorb(start + b"".join(map(dump_line, new)))
        return new

    def _write(self, data: bytes) -> bytes:
        self._catch_up()
        written = super()._write(data)
        self.was_gone = False
        # The mirror is a precaution: a full data folder must not stop the journal.
        with suppress(OSError), self._open_mirror() as mirror:
            mirror.write(written)
        before, now = self._known, self._signature()
        if now and now[0] == (before[0] if before else 0) + len(written):
            self._known = now
        return written

    def _signature(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns, status.st_ino

    def _catch_up(self) -> None:
        signature = self._signature()
        if signature is None:
            self.was_gone |= self._mirror_is_ours and not self.path.parent.exists()
            if not self._mirror_is_ours:
                self._set_mirror_aside()
        elif signature != self._mirrored:
            check_journal(self.path)
            self._changed_outside |= signature != self._known
            self._known = signature
            if self._has_only_grown():
                self._extend_mirror()
            else:
                self._restore()
            self._forget_later_if_included()
            self._mirrored = signature
        self.was_gone &= signature is None
        self._mirror_is_ours = True

    def _has_only_grown(self) -> bool:
        end = _size(self._mirror)
        return not end or _bytes_before(self.path, end) == _bytes_before(self._mirror, end)

    def _extend_mirror(self) -> None:
        if _size(self.path) > _size(self._mirror):
            with suppress(OSError), self.path.open("rb") as file, self._open_mirror() as mirror:
                file.seek(mirror.tell())
                shutil.copyfileobj(file, mirror)

    def _restore(self) -> None:
        from ls_sheet.storage.journal.union import are_related, union

        remembered = self._mirror.read_bytes()
        if self._mirror_is_ours and not self.was_gone:
            self._join(remembered)
            return
        if not are_related(self.path.read_bytes(), remembered):
            self.settle_later_lines(bring_back=False)
        else:
            with suppress(OSError):
                waiting = self._later.read_bytes() if self.has_later_lines else b""
                write_atomically(self._later, union(remembered, waiting))
                self.has_later_lines = True
        self._set_mirror_aside()
        self._extend_mirror()

    def _forget_later_if_included(self) -> None:
        if self.has_later_lines:
            from ls_sheet.storage.journal.union import union

            with suppress(OSError):
                if union(current := self.path.read_bytes(), self._later.read_bytes()) is current:
                    self.settle_later_lines(bring_back=False)

    def _join(self, other: bytes) -> None:
        from ls_sheet.storage.journal.union import union

        current = b""
        with suppress(FileNotFoundError):
            current = self.path.read_bytes()
        joined = union(current, other)
        if joined != current:
            write_atomically(self.path, joined)
            self._changed_outside = True
        with suppress(OSError):
            write_atomically(self._mirror, joined)

    def _open_mirror(self) -> BinaryIO:
        if not self._mirror.exists():
            self._mirror.parent.mkdir(parents=True, exist_ok=True)
            for other in self._mirror.parent.glob("*.jsonl"):
                if time.time() - other.stat().st_mtime > _MIRROR_KEPT_SECONDS:
                    other.unlink()
        return self._mirror.open("ab")

    def _set_mirror_aside(self) -> None:
        with suppress(OSError):
            History(self.path).record(self._mirror.read_bytes(), "aside")
        with suppress(OSError):
            self._mirror.unlink()
