"""Merges into a file that no document keeps open."""

from contextlib import suppress
from pathlib import Path

from ls_sheet.messages import UserError
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.versions.conflict_copies import conflict_copies
from ls_sheet.storage.versions.tracked import TrackedFile


def merge_into_closed_file(path: Path, format: Format[R], copy: Path) -> bytes | None:
    """Merge `copy` as a conflict copy, and give its bytes: `None` if it holds someone else. Raises `UserError`."""
    file = TrackedFile(path, format)
    file.load()
    data = file.absorb(copy, is_conflict_copy=True)
    if file.is_behind and file.replica.current:
        file.save(file.replica.current.value)
    return data


def merge_conflict_copies(path: Path, format: Format[R]) -> None:
    """A copy that cannot be merged stays where it is."""
    for copy in conflict_copies(path):
        with suppress(UserError, OSError):
            if merge_into_closed_file(path, format, copy) == copy.read_bytes():
                copy.unlink()
