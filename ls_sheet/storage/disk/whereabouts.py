"""Finds a file or a folder again after it, or a folder above it, was renamed in place."""

import os
import stat
from contextlib import suppress
from pathlib import Path

# What a rename keeps: the device and the inode. A file adds its size and date, since inodes are used again.
_Mark = tuple[int, ...]


def _mark(path: Path) -> _Mark | None:
    try:
        status = path.stat()
    except OSError:
        return None
    content = () if stat.S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns)
    return status.st_dev, status.st_ino, *content


class Whereabouts:
    """Keeps track of one path. Call `look` often: it knows the path only as it was at the last look."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._marks: dict[Path, _Mark | None] = {}
        # For a folder, one name in it: a new folder may be given the inode of a deleted one.
        self._witness = ""
        self.look()

    def look(self) -> Path | None:
        """The new path, if the old one is gone and was only renamed."""
        mark = _mark(self.path)
        if mark is None:
            return self._search() if self._marks else None
        if mark != self._marks.get(self.path):
            self._marks = {each: _mark(each) for each in self.path.parents} | {self.path: mark}
        if not (self._witness and (self.path / self._witness).exists()):
            with suppress(OSError), os.scandir(self.path) as entries:
                self._witness = next((each.name for each in entries if not each.name.startswith(".")), "")
        return None

    def _search(self) -> Path | None:
        gone = next((each for each in (self.path, *self.path.parents) if each.parent.exists()), None)
        with suppress(OSError):
            for sibling in gone.parent.iterdir() if gone else ():
                if gone and _mark(sibling) == self._marks[gone]:
                    found = sibling / self.path.relative_to(gone)
                    # Editors move a file aside, under a name such as `sheet.json~`, while they replace it.
                    is_aside = gone == self.path and found.is_file() and found.suffix.lower() != ".json"
                    if (
                        _mark(found) == self._marks[self.path]
                        and (found / self._witness).exists()
                        and not is_aside
                    ):
                        return found
        return None
