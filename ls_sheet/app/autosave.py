"""Keeps one value and its file in step: autosave, changes from outside, and whatever goes wrong."""

from pathlib import Path
from typing import Generic, Literal

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.messages import UserError
from ls_sheet.storage.codec import R
from ls_sheet.storage.formats import Format, TooNew
from ls_sheet.storage.tracked import ChangedOutside, TrackedFile

AUTOSAVE_MS = 800


class FileProblem(Struct, frozen=True):
    """`failed`: a write. `conflict`: both sides changed. The others: the file can't be read."""

    kind: Literal["failed", "conflict", "damaged", "too_new"]
    error: UserError


def is_same(first: object, second: object) -> bool:
    """Equal, and in the same order: dictionaries are equal whatever theirs, yet users arrange them."""
    return first is second or (first == second and repr(first) == repr(second))


def _unreadable(error: UserError) -> FileProblem:
    return FileProblem("too_new" if isinstance(error, TooNew) else "damaged", error)


class AutosavedFile(QObject, Generic[R]):
    # The value was replaced by the file's.
    reloaded = Signal()
    # After each attempt to save, and whenever `problem` or the file's path changes.
    status_changed = Signal()

    def __init__(self, tracked: TrackedFile[R], value: R) -> None:
        """`value` is what `tracked` holds, or what stands for it while there is no file."""
        super().__init__()
        self.tracked = tracked
        self.value = value
        self.problem: FileProblem | None = None
        self._saved = value
        self._stamp: tuple[int, ...] | None = None
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.flush)

    @classmethod
    def with_default(cls, path: Path, format: Format[R], default: R) -> "AutosavedFile[R]":
        """For a file that always has a value: a missing one is the default, a damaged one its last good version."""
        file = TrackedFile(path, format)
        try:
            return cls(file, file.load().value if path.exists() else default)
        except UserError as error:
            autosaved = cls(file, next((value for _, value in file.versions()), default))
            autosaved.problem = _unreadable(error)
            return autosaved

    @property
    def dirty(self) -> bool:
        return not is_same(self.value, self._saved)

    def set(self, value: R) -> None:
        self.value = value
        # Never restarted, so that steady typing is saved too.
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> bool:
        """Save now, and say whether the file has the value."""
        self._timer.stop()
        if not self.dirty:
            if self.problem and self.problem.kind == "failed":
                self._report(None)
            return True
        try:
            self.tracked.save(self.value)
        except ChangedOutside:
            self._meet_outside_change()
        except UserError as error:
            self._report(FileProblem("failed", error))
        else:
            self._settle()
        return not self.dirty

    def poll(self) -> None:
        """Look for a change from outside, and try a failed save again.

        Polling works on synced and network folders, and through a replaced file, where watches don't.
        """
        if self.problem and self.problem.kind == "failed":
            self.flush()
            return
        try:
            status = self.tracked.path.stat()
        except OSError:
            return
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if stamp != self._stamp:
            self._stamp = stamp
            if self.tracked.changed_outside():
                self._meet_outside_change()
            elif self.problem:
                # The file is back to what we knew.
                self._report(None)
                self.flush()

    def theirs(self) -> R:
        return self.tracked.format.read(self.tracked.path).value

    def keep_mine(self) -> None:
        """Write our value over the file, whose version is kept. Raises `UserError`."""
        self.tracked.overwrite(self.value)
        self._settle()

    def take_theirs(self) -> None:
        """Load the file, after keeping our value in the history. Raises `UserError`."""
        if self.dirty:
            self.tracked.keep_version(self.value)
        self.value = self.tracked.load().value
        self._settle()
        self.reloaded.emit()

    def move_to(self, path: Path) -> None:
        """Save to another file, and keep that one from now on. Raises `UserError`."""
        file = TrackedFile(path, self.tracked.format)
        file.overwrite(self.value)
        self.tracked = file
        self._settle()

    def stop(self) -> None:
        self._timer.stop()

    def _meet_outside_change(self) -> None:
        try:
            if self.dirty and self.theirs() != self.value:
                self._report(FileProblem("conflict", ChangedOutside()))
            else:
                self.take_theirs()
        except UserError as error:
            self._report(_unreadable(error))

    def _settle(self) -> None:
        self._saved = self.value
        self._report(None)

    def _report(self, problem: FileProblem | None) -> None:
        self.problem = problem
        self.status_changed.emit()
