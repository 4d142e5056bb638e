"""Keeps a value and its file in step: the autosave, the polling, and whatever goes wrong with the file."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QTimer, Signal

from ls_sheet.app.documents.edited_value import EditedValue
from ls_sheet.messages import UserError
from ls_sheet.storage.disk.folders import drafts_folder
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format, Loaded, TooNew
from ls_sheet.storage.remote.folder import table_in
from ls_sheet.storage.versions.conflict_copies import conflict_copies
from ls_sheet.storage.versions.guarded import ChangedOutside, FileMissing
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.storage.versions.waiting import Waiting

AUTOSAVE_MS = 800
# Another program may write again while we merge. After this many tries, the timer takes over.
_SAVE_ATTEMPTS = 3


class FileProblem(Struct, frozen=True):
    """Why a file is out of step with its value.

    A write has `failed`, the file has gone `missing`, or it cannot be read because it is `damaged` or `too_new`.
    """

    kind: Literal["failed", "missing", "damaged", "too_new"]
    error: UserError


def loaded(file: TrackedFile[R]) -> Loaded[R]:
    """At a shared table an older file is a sync tool's doing, so it is mended with no question."""
    return file.load(may_ask=not table_in(file.path.parent))


def _unreadable(error: UserError) -> FileProblem:
    return FileProblem("too_new" if isinstance(error, TooNew) else "damaged", error)


class AutosavedFile(EditedValue[R]):
    """A value that is saved soon after each edit, and merged with whatever others write to its file."""

    # The file has changed outside, and is about to be read.
    reloading = Signal()

    def __init__(self, tracked: TrackedFile[R], value: R) -> None:
        super().__init__(tracked, value)
        self.problem: FileProblem | None = None
        # The conflict copies that could not be read or removed. They are left alone until they change.
        self._copies_seen: set[tuple[str, int, int]] = set()
        self._stamp: tuple[int, ...] | None = None
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.flush)
        if tracked.is_behind:
            self._timer.start()

    @classmethod
    def with_default(cls, path: Path, format: Format[R], default: R) -> "AutosavedFile[R]":
        """For a file that always has a value: a missing one is the default, a damaged one its last good version."""
        file = TrackedFile(path, format)
        try:
            autosaved = cls(file, loaded(file).value if path.exists() else default)
            autosaved.warnings = file.warnings
        except UserError as error:
            autosaved = cls(file, file.last_known() or default)
            autosaved.problem = _unreadable(error)
        return autosaved

    def flush(self) -> bool:
        """Save now, and say whether the file has the value."""
        self._timer.stop()
        if not self.dirty and self.problem and self.problem.kind == "failed":
            self._report(None)
        for _ in range(_SAVE_ATTEMPTS):
            if not self.dirty:
                return True
            try:
                self._commit()
                self.tracked.save(self.revision.value)
            except ChangedOutside:
                if not self._reload():
                    return False
            except UserError as error:
                self._report(FileProblem("missing" if isinstance(error, FileMissing) else "failed", error))
                return False
            else:
                self._note_saved()
        if self.dirty:
            self._timer.start()
        return not self.dirty

    def poll(self, *, copies: bool = True) -> None:
        """Look for a change from outside and for conflict `copies`, and try a failed save again.

        Polling works on synced and network folders, and through a replaced file, where watches don't.
        """
        if self.problem and self.problem.kind == "failed":
            self.flush()
            return
        try:
            status = self.tracked.path.stat()
        except OSError:
            # Not at the first look: editors remove a file for an instant to replace it.
            if self._stamp == () and self.tracked.is_missing() and not self._is_missing():
                self._report(FileProblem("missing", FileMissing()))
            self._stamp = ()
            return
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if stamp != self._stamp or self._is_missing():
            self._stamp = stamp
            if self.tracked.changed_outside():
                if self._reload():
                    self.flush()
            elif self.problem:
                # The file is back to what we knew.
                self._report(None)
                self.flush()
        for copy in conflict_copies(self.tracked.path) if copies and not self.problem else ():
            with suppress(UserError, OSError):
                self._absorb_conflict_copy(copy)

    def merge_newer_copy(self, path: Path) -> bytes | None:
        """Merge a copy that was edited elsewhere, leave it as it is, and give its bytes. Raises `UserError`."""
        data = self._take_in(lambda: self.tracked.absorb(path, is_conflict_copy=False))
        self.flush()
        return data

    def forget(self, answered: Waiting[R]) -> None:
        answered.clear()
        self._copies_seen.clear()
        self.status_changed.emit()

    def write_back(self) -> None:
        """Write our value over a file that is gone, or unreadable and then kept beside it. Raises `UserError`."""
        self._commit()
        self.tracked.overwrite(self.revision.value)
        self._note_saved()

    def follow(self, path: Path) -> None:
        """The file was renamed or moved."""
        self.tracked.follow(path)
        self.poll()
        self.status_changed.emit()

    def move_to(self, path: Path) -> None:
        """Save to another file, and keep that one from now on. Raises `UserError`."""
        old, file = self.tracked, TrackedFile(path, self.tracked.format)
        if file.history.folder == old.history.folder:
            self.write_back()
            return
        file.overwrite(self.value)
        if old.path.parent == drafts_folder() or not old.path.exists():
            file.history.inherit(old.history.folder)
        file.replica.set_clashes(self.clashes)
        self.tracked, self._committed, self.saved = file, self.value, self.value
        self._report(None)

    def stop(self) -> None:
        self._timer.stop()

    def _is_missing(self) -> bool:
        return self.problem is not None and self.problem.kind == "missing"

    def _save_soon(self) -> None:
        # Never restarted, so that steady typing is saved too.
        if not self._timer.isActive():
            self._timer.start()

    def _note_saved(self) -> None:
        self.saved = self.value
        # What we have just replaced may come back with the very dates that the last poll saw.
        self._stamp = None
        self._report(None)

    def _reload(self) -> bool:
        self.reloading.emit()
        try:
            self._take_in(lambda: loaded(self.tracked))
        except UserError as error:
            self._report(FileProblem("missing", error) if self.tracked.is_missing() else _unreadable(error))
            return False
        return True

    def _absorb_conflict_copy(self, copy: Path) -> None:
        status = copy.stat()
        if (seen := (copy.name, status.st_mtime_ns, status.st_size)) in self._copies_seen:
            return
        self._copies_seen.add(seen)
        data = self._take_in(lambda: self.tracked.absorb(copy, is_conflict_copy=True))
        if data is not None and self.flush() and copy.read_bytes() == data:
            copy.unlink()
        if data is not None and (self.dirty or not copy.exists()):
            self._copies_seen.remove(seen)

    def _after_reading(self, *, has_news: bool) -> None:
        if has_news or self.problem:
            self._report(None)

    def _report(self, problem: FileProblem | None) -> None:
        self.problem = problem
        self.status_changed.emit()
