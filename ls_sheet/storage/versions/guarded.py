"""The writing of a file that others may write too. It knows bytes, and nothing of what they mean."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic

from ls_sheet.messages import UserError, msg
from ls_sheet.storage.disk.atomic import remove_abandoned, write_atomically
from ls_sheet.storage.disk.failures import MISSING
from ls_sheet.storage.disk.text_files import read_limited
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format, Loaded, TooNew
from ls_sheet.storage.versions.history import History


class ChangedOutside(UserError):
    """The file is no longer what we last read or wrote. `load` merges it."""


class FileMissing(UserError):
    """The file was there, and is gone. It may have been renamed, so saving doesn't make it again."""

    def __init__(self) -> None:
        super().__init__(MISSING)


class GuardedFile(Generic[R]):
    """A file whose last known bytes are remembered, so that nobody else's are ever overwritten unseen."""

    def __init__(self, path: Path, format: Format[R], history: History | None = None) -> None:
        self.path, self.format, self.history = path, format, history or History(path)
        # The file's bytes as we last read or wrote them, and those that are in the history's `unsaved_file`.
        self._known: bytes | None = None
        self._noted: bytes | None = None

    def is_missing(self) -> bool:
        return self._known is not None and not os.path.exists(self.path)  # noqa: PTH110 (never raises)

    def changed_outside(self) -> bool:
        """A missing file doesn't count: editors remove a file for an instant to replace it."""
        try:
            return self._differs()
        except OSError:
            return False

    def follow(self, path: Path) -> None:
        """The file was renamed or moved."""
        self.path = path
        self.history.move_to(path)

    def _note_unsaved(self) -> None:
        """Record that the file's present bytes lack an edit of ours, until the next write."""
        if self._known and self._known is not self._noted:
            self._noted = self._known
            with suppress(OSError):
                self.history.unsaved_file.write_bytes(self._known)

    def _was_left_unsaved(self, data: bytes) -> bool:
        with suppress(OSError):
            return self.history.unsaved_file.read_bytes() == data
        return False

    def _last_saved(self) -> Loaded[R] | None:
        """What the file held before it changed, if that is known."""
        with suppress(OSError, UserError):
            return self.format.parse(self._known or self.history.unsaved_file.read_bytes())
        return None

    def _check_unchanged(self) -> None:
        if self.is_missing():
            raise FileMissing
        if self._differs():
            raise ChangedOutside(msg("Another program changed this file."))

    def _differs(self) -> bool:
        """Raises `OSError` for a file that is there but cannot be read, and so must not be replaced."""
        try:
            return read_limited(self.path) != self._known
        except FileNotFoundError:
            return False
        except UserError:
            return True

    def _write(self, data: bytes) -> None:
        remove_abandoned(self.path.parent)
        try:
            write_atomically(self.path, data)
        except OSError:
            # The rename may have happened even though the folder's sync failed after it.
            with suppress(OSError, UserError):
                if read_limited(self.path) == data:
                    self._known = data
            raise
        self._known = data
        with suppress(OSError):
            self.history.unsaved_file.unlink()

    def _preserve(self, data: bytes) -> None:
        try:
            self.format.parse(data)
        except TooNew:
            raise
        except UserError:
            stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
            write_atomically(self.path.with_name(f"{self.path.name[:150]}.{stamp}.damaged"), data)
        else:
            self.history.record(data, "aside")
