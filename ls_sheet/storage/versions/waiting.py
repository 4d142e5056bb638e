"""A version that a question is about. It waits beside the file's history, from one start to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Generic

from ls_sheet.messages import UserError
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.versions.history import History, Question
from ls_sheet.storage.versions.sightings import Sighting, sighting_of


class Waiting(Generic[R]):
    """The place of one such version. It is true while it holds one."""

    def __init__(self, question: Question, format: Format[R], history: History) -> None:
        self._question, self._format, self._history = question, format, history
        self.version: Sighting[R] | None = None

    def __bool__(self) -> bool:
        return self.version is not None

    @property
    def path(self) -> Path:
        return self._history.folder / self._question

    @property
    def value(self) -> R | None:
        return self.version.value if self.version else None

    def recall(self) -> None:
        with suppress(OSError, UserError):
            self._read(self.path.read_bytes())

    def put(self, data: bytes) -> None:
        self._read(data)
        with suppress(OSError):
            write_atomically(self.path, data)

    def clear(self) -> None:
        self.version = None
        with suppress(OSError):
            self.path.unlink()

    def _read(self, data: bytes) -> None:
        self.version = sighting_of(self._format.parse(data), data)
