"""Keeps up with a campaign's folder by comparing file dates, so it needs no watch on any file."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ls_sheet.storage.campaign.folder import OWN_NAMES, link_of, relative_path
from ls_sheet.storage.campaign.rows import Row, read_row, read_row_at
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import MAX_FILE_BYTES
from ls_sheet.storage.remote.folder import TABLE
from ls_sheet.storage.versions.conflict_copies import original_names

_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
# The date of change and the size, which a rename keeps, then the date of the last change of any kind.
_Stamp = tuple[int, int, int]
_UNREAD: _Stamp = (0, 0, 0)


class Gone(Struct, frozen=True):
    """A file that is no longer there. `moved_to` is the link of the same file, when it was renamed or moved."""

    link: str
    moved_to: str = ""


class Copied(Struct, frozen=True):
    """A sync tool has left a conflict copy of this character's file."""

    link: str


class Scanner:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: dict[str, _Stamp] = {}
        self._ids: dict[str, str] = {}
        # The number of files that the latest sweep has listed.
        self.total = 0

    def sweep(self) -> Iterator[Row | Gone | Copied | None]:
        """What changed since the last sweep. `None` marks other work, so that the caller can pause often.

        Raises `UserError` when the folder itself cannot be listed.
        """
        files: dict[str, os.DirEntry[str]] = {}
        with about_file(self._folder):
            yield from self._list(self._folder, "", files)
        yield from _take_out_conflict_copies(files)
        self.total = len(files)
        missing = {link: stamp for link, stamp in self._stamps.items() if link not in files}
        # New files, by their date and size, and by their character's id.
        arrivals: dict[tuple[int, int] | str, list[str]] = {}
        for link, entry in files.items():
            is_new = link not in self._stamps
            change = self._look_at(link, entry)
            if isinstance(change, Row):
                self._ids[link] = change.id
            yield change
            if missing and is_new and link in self._stamps:
                arrivals.setdefault(self._stamps[link][:2], []).append(link)
                if id := self._ids.get(link):
                    arrivals.setdefault(id, []).append(link)
        taken = {""}
        for link, stamp in missing.items():
            # A sync tool may bring a rename and an edit together, and then only the id is the same.
            alike = (stamp != _UNREAD and arrivals.get(stamp[:2])) or arrivals.get(
                self._ids.get(link, ""), []
            )
            moved_to = alike[0] if len(alike) == 1 and alike[0] not in taken else ""
            taken.add(moved_to)
            self.forget(link)
            yield Gone(link, moved_to)

    def expect(self, link: str) -> None:
        """A file that has just been made: the next sweep reports it gone if it is."""
        self._stamps.setdefault(link, _UNREAD)

    def forget(self, link: str) -> None:
        """The next sweep takes this file for a new one."""
        self._stamps.pop(link, None)
        self._ids.pop(link, None)

    def _list(self, folder: Path | str, prefix: str, files: dict[str, os.DirEntry[str]]) -> Iterator[None]:
        """The folder's JSON files, and those of the folders directly inside it."""
        with os.scandir(folder) as entries:
            for count, entry in enumerate(entries):
                name = entry.name.lower()
                if name.startswith((".", "~")) or name == TABLE or (not prefix and name in OWN_NAMES):
                    continue
                if name.endswith(".json"):
                    files[link_of(prefix + entry.name)] = entry
                elif not prefix:
                    yield from self._list_inside(entry, files)
                if not count % 256:
                    yield None

    def _list_inside(self, entry: os.DirEntry[str], files: dict[str, os.DirEntry[str]]) -> Iterator[None]:
        try:
            if entry.is_dir():
                yield from self._list(entry.path, f"{entry.name}/", files)
        except OSError:
            # One folder that cannot be opened, such as a drive's lost+found, must not hide the others.
            return

    def _look_at(self, link: str, entry: os.DirEntry[str]) -> Row | Gone | None:
        known = self._stamps.get(link)
        try:
            status = entry.stat()
            stamp = (status.st_mtime_ns, status.st_size, status.st_ctime_ns)
            if stamp == known:
                return None
            self._stamps[link] = stamp
            if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_FILE_BYTES:
                return self._read_carefully(link, entry)
            descriptor = os.open(entry.path, _READ)
            try:
                data = os.read(descriptor, status.st_size + 1)
            finally:
                os.close(descriptor)
        except OSError:
            # Tried again at each sweep: a sync tool may be holding the file.
            self._stamps[link] = _UNREAD
            return self._read_carefully(link, entry) if os.path.lexists(entry.path) else None
        if len(data) != status.st_size:
            return self._read_carefully(link, entry)
        return read_row(link, data) or Gone(link)

    def _read_carefully(self, link: str, entry: os.DirEntry[str]) -> Row | Gone:
        return read_row_at(link, Path(entry.path)) or Gone(link)


def _take_out_conflict_copies(files: dict[str, os.DirEntry[str]]) -> Iterator[Copied]:
    """A file that is named as one, but holds someone else or has no original, is a character like any other."""
    for link in [link for link in files if "-" in link]:
        entry = files[link]
        for name in original_names(entry.name):
            original = link_of(relative_path(link).removesuffix(entry.name) + name)
            if original in files and _hold_one_character(entry, files[original]):
                del files[link]
                yield Copied(original)
                break


def _hold_one_character(*entries: os.DirEntry[str]) -> bool:
    one, other = (read_row_at("", Path(entry.path)) for entry in entries)
    if not one or not other or one.problems or other.problems:
        return False
    return one.id == other.id if one.id and other.id else one.name == other.name
