"""Characters kept in the program's own folder: new ones, and edits that their file refused."""

import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject

from ls_sheet.app.document import SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.rules.character import Character, new_id
from ls_sheet.storage.folders import drafts_folder
from ls_sheet.storage.formats import CHARACTER

_RESCUED = "-rescued"


def new_draft_path(mark: str = "") -> Path:
    with suppress(OSError):  # The first save reports it.
        drafts_folder().mkdir(parents=True, exist_ok=True)
    # Named by time, so that drafts reopen in the order that they were made.
    return drafts_folder() / f"{time.time_ns()}-{new_id()[:6]}{mark}.json"


def is_draft(document: SheetDocument) -> bool:
    return document.path.parent == drafts_folder()


def is_rescue_copy(document: SheetDocument) -> bool:
    """Whether this draft holds edits that another document's file refused, in an earlier run."""
    return is_draft(document) and document.path.stem.endswith(_RESCUED)


def is_rescued(document: SheetDocument) -> bool:
    """Whether the edits that the document's file refused are safe among the drafts."""
    copy = document.findChild(RescueCopy)
    return copy is not None and copy.saved == document.value


class RescueCopy(QObject):
    """While a character's file cannot take its edits, a draft holds them. It opens at the next start."""

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document)
        self.saved: Character | None = None
        self._document = document
        self._path: Path | None = None
        document.file.status_changed.connect(self._follow_file)

    def _follow_file(self) -> None:
        file = self._document.file
        with suppress(UserError, OSError):
            if file.dirty and self.saved != file.value:
                self._path = self._path or new_draft_path(_RESCUED)
                CHARACTER.write(self._path, file.value)
                self.saved = file.value
            elif not file.dirty and self._path:
                path, self._path, self.saved = self._path, None, None
                path.unlink()
