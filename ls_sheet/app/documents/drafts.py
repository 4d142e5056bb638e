"""Characters kept in the program's own folder: new ones, and those that were discarded."""

import time
from contextlib import suppress
from pathlib import Path

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import data_folder, drafts_folder
from ls_sheet.storage.json.formats import CHARACTER

MAX_DISCARDED = 30


def new_draft_path() -> Path:
    with suppress(OSError):  # The first save reports it.
        drafts_folder().mkdir(parents=True, exist_ok=True)
    # Named by time, so that drafts reopen in the order that they were made.
    return drafts_folder() / f"{time.time_ns()}-{new_id()[:6]}.json"


def discard_draft(path: Path) -> None:
    """Move a draft's file to the discarded ones, of which the latest are kept. Raises `UserError`."""
    if path.exists():
        with about_file(path):
            _discarded_folder().mkdir(exist_ok=True)
            path.replace(_discarded_folder() / f"{time.time_ns()}.json")
            for old in _discarded_paths()[MAX_DISCARDED:]:
                old.unlink()


def discarded_drafts() -> list[tuple[Path, Character]]:
    """The latest to be discarded comes first."""
    found = []
    for path in _discarded_paths():
        with suppress(UserError):
            found.append((path, CHARACTER.read(path).value))
    return found


def bring_back(discarded: Path) -> Path:
    """Make a discarded draft a draft again, and give its path. Raises `UserError`."""
    with about_file(discarded):
        return discarded.replace(new_draft_path())


def _discarded_folder() -> Path:
    return data_folder() / "discarded"


def _discarded_paths() -> list[Path]:
    return sorted(_discarded_folder().glob("*.json"), reverse=True)


def is_draft(document: SheetDocument) -> bool:
    return document.path.parent == drafts_folder()
