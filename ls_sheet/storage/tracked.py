"""A file that we edit while others may too. It is never overwritten unseen, and has a history."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic

from ls_sheet.messages import UserError, located, msg
from ls_sheet.storage.atomic import remove_abandoned, write_atomically
from ls_sheet.storage.codec import R
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.formats import Format, Loaded, TooNew
from ls_sheet.storage.history import History, Version
from ls_sheet.storage.text_files import read_limited


class ChangedOutside(UserError):
    """The file is no longer what we last read or wrote."""


class TrackedFile(Generic[R]):
    def __init__(self, path: Path, format: Format[R]) -> None:
        self.path = path
        self.format = format
        self.history = History(path)
        self._known: bytes | None = None
        self._swept = False

    def load(self) -> Loaded[R]:
        """Read the file, and take it as the version that later saves may replace."""
        with about_file(self.path):
            data = read_limited(self.path)
            loaded = self.format.parse(data)
        self._known = data
        self._remember(data, keep=True)
        return Loaded(loaded.value, tuple(located(self.path.name, warning) for warning in loaded.warnings))

    def changed_outside(self) -> bool:
        """A missing file doesn't count: editors remove a file for an instant to replace it."""
        try:
            return self._differs()
        except OSError:
            return False

    def _differs(self) -> bool:
        """Raises `OSError` for a file that is there but cannot be read, and so must not be replaced."""
        try:
            return read_limited(self.path) != self._known
        except FileNotFoundError:
            return False
        except UserError:
            return True

    def save(self, value: R) -> None:
        with about_file(self.path):
            data = self.format.dump(value)
            # First, so that the edits outlive a removed drive or an unsettled conflict.
            self._remember(data)
            if self._differs():
                raise ChangedOutside(msg("Another program changed this file."))
            self._write(data)

    def overwrite(self, value: R) -> None:
        """Save over whatever is there, keeping that: in the history, or if unreadable, beside the file."""
        with about_file(self.path):
            data = self.format.dump(value)
            if self.path.exists():
                self._preserve(read_limited(self.path))
            self._write(data)
            self._remember(data, keep=True)

    def keep_version(self, value: R) -> None:
        """Put `value` into the history without touching the file."""
        with about_file(self.path):
            self.history.record(self.format.dump(value), keep=True)

    def versions(self) -> list[tuple[Version, R]]:
        """The earlier versions that can be read, newest first."""
        readable = []
        for version in self.history.versions():
            with suppress(UserError):
                readable.append((version, self.format.read(version.path).value))
        return readable

    def _write(self, data: bytes) -> None:
        if not self._swept:
            remove_abandoned(self.path.parent)
            self._swept = True
        try:
            write_atomically(self.path, data)
        finally:
            # The rename may have happened even though the folder's sync failed after it.
            with suppress(OSError, UserError):
                if read_limited(self.path) == data:
                    self._known = data

    def _preserve(self, data: bytes) -> None:
        try:
            self.format.parse(data)
        except TooNew:
            raise
        except UserError:
            stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
            write_atomically(self.path.with_name(f"{self.path.name[:150]}.{stamp}.damaged"), data)
        else:
            self.history.record(data, keep=True)

    def _remember(self, data: bytes, *, keep: bool = False) -> None:
        # A history that cannot be written must not stop the file itself from being read or saved.
        with suppress(OSError):
            self.history.record(data, keep=keep)
