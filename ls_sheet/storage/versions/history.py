"""Earlier versions of a file, bounded in number and size, and kept in the program's own folder."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from ls_sheet.storage.disk.atomic import remove_abandoned, write_atomically
from ls_sheet.storage.disk.folders import data_folder, real_path, short_name

RECENT_VERSIONS = 30
DAILY_VERSIONS = 30
# Autosaves come every second or so. They replace one another until this much time has passed.
SPACING_SECONDS = 300

MAX_BYTES_PER_FILE = 32 * 2**20
MAX_BYTES_IN_ALL = 512 * 2**20
_TRIM_EVERY_SECONDS = 24 * 3600
_PLACES_REMEMBERED = 8

# `auto` and `kept` are states that the document was in, and later autosaves replace only `auto`.
# `aside` is anything else worth keeping, such as a conflict copy or an old copy that landed late.
Kind = Literal["auto", "kept", "aside"]
# The files that wait for the user's answer. `TrackedFile` says what each holds.
Question = Literal["later", "old_copy", "replaced"]


class Version(Struct, frozen=True):
    path: Path
    nanoseconds: int
    kind: str

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.nanoseconds / 1e9).astimezone()


def _root() -> Path:
    return data_folder() / "history"


def _folder_of(file: Path) -> Path:
    """Its name ends with that of the file alone, for `names_with_history`."""
    real = real_path(file)
    return _root() / short_name(real, Path(real).name)


def names_with_history() -> Callable[[str], bool]:
    """A test of whether some file of a given name has a history. It is quick enough for thousands of names."""
    endings = set()
    with suppress(OSError):
        endings = {name[8:] for name in os.listdir(_root())}  # noqa: PTH208 (thousands)
    return lambda name: bool(endings) and short_name(os.path.normcase(name)) in endings


class History:
    """The earlier versions of one file."""

    # The kinds of version that are written without waiting for the disk. An autosave's own file is synced.
    unsynced: tuple[Kind, ...] = ("auto",)

    def __init__(self, file: Path) -> None:
        self._file = file
        self.folder = _folder_of(file)
        # What the file holds, in words that survive a move: a character's id, say.
        self.identity = ""
        # The identity and the file that are known to be in the index of places.
        self._noted = ("", file)

    @property
    def clash_file(self) -> Path:
        """It exists while clashes wait to be settled."""
        return self.folder / "clashes"

    @property
    def unsaved_file(self) -> Path:
        """It exists while the latest version waits to be saved, and holds the file as it was last saved."""
        return self.folder / "unsaved"

    def has_questions(self) -> bool:
        return self.clash_file.exists() or any((self.folder / name).exists() for name in get_args(Question))

    def versions(self) -> list[Version]:
        """Newest first."""
        return _versions_in(self.folder)

    def record(self, data: bytes, kind: Kind = "auto") -> None:
        """Raises `OSError`."""
        versions = self.versions()
        alike = versions[:1] if kind == "aside" else [each for each in versions if each.kind != "aside"][:1]
        if alike and alike[0].path.read_bytes() == data:
            if kind != "auto" and alike[0].kind == "auto":
                alike[0].path.replace(self.folder / f"{alike[0].nanoseconds}-kept.json")
            return
        # The clock may be coarse, or have been set back.
        now = max(time.time_ns(), versions[0].nanoseconds + 1 if versions else 0)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / f"{now}-{kind}.json", data, synced=kind not in self.unsynced)
        if kind == "auto" and len(versions) > 1 and versions[0].kind == "auto":
            passing, before = versions[:2]
            if passing.nanoseconds - before.nanoseconds < SPACING_SECONDS * 10**9:
                passing.path.unlink(missing_ok=True)
        self._note_place()
        self._thin()

    def catch_up(self) -> None:
        """Write any version that a subclass holds back."""

    def move_to(self, file: Path) -> None:
        """Follow a file that was renamed or moved."""
        self.catch_up()
        old, self._file, self.folder = self.folder, file, _folder_of(file)
        if old != self.folder:
            with suppress(OSError):
                # Whatever had this name before is no earlier state of ours.
                _set_aside(self.folder, self.folder)
                self.folder.mkdir(parents=True, exist_ok=True)
                for path in list(old.iterdir()):
                    path.replace(self.folder / path.name)
                old.rmdir()
                self._note_place()

    def find_earlier_place(self) -> None:
        """Take over the versions of a file of the same identity that is gone: it was moved while closed.

        They are only set aside, since this may as well be a backup that is opened on purpose.
        """
        with suppress(OSError):
            for place in self._places():
                if not os.path.lexists(place) and (old := _folder_of(Path(place))) != self.folder:
                    self.inherit(old)

    def inherit(self, folder: Path) -> None:
        """Take over another history's versions, as ones that were set aside."""
        with suppress(OSError):
            _set_aside(folder, self.folder)
            shutil.rmtree(folder)

    def _index(self) -> Path:
        return _root() / "places" / short_name(ascii(self.identity))

    def _places(self) -> list[str]:
        with suppress(OSError):
            return os.fsdecode(self._index().read_bytes()).split("\0") if self.identity else []
        return []

    def _note_place(self) -> None:
        if not self.identity or self._noted == (self.identity, self._file):
            return
        place, places, index = os.path.realpath(self._file), self._places(), self._index()
        if place not in places:
            index.parent.mkdir(exist_ok=True)
            index.write_bytes(os.fsencode("\0".join([*places, place][-_PLACES_REMEMBERED:])))
        self._noted = (self.identity, self._file)

    def _thin(self) -> None:
        remove_abandoned(self.folder)
        versions = _versions_in(self.folder)
        present = next((each for each in versions if each.kind != "aside"), None)
        days: set[date] = set()
        size = 0
        for rank, version in enumerate(versions):
            is_old = rank >= RECENT_VERSIONS
            is_spare = is_old and (version.time.date() in days or len(days) >= DAILY_VERSIONS)
            size += 0 if is_spare else version.path.stat().st_size
            if version is not present and (is_spare or size > MAX_BYTES_PER_FILE):
                version.path.unlink(missing_ok=True)
            elif is_old:
                days.add(version.time.date())


def _versions_in(folder: Path) -> list[Version]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            stamp, _, kind = path.stem.partition("-")
            if stamp.isdecimal() and path.suffix == ".json":
                found.append(Version(path, int(stamp), kind))
    return sorted(found, key=lambda version: -version.nanoseconds)


def _set_aside(source: Path, target: Path) -> None:
    for version in _versions_in(source):
        target.mkdir(exist_ok=True)
        version.path.replace(target / f"{version.nanoseconds}-aside.json")


def trim_histories() -> None:
    """Once a day, delete the histories that have gone unchanged the longest, until all fit in their bound."""
    marker = _root() / "trimmed"
    with suppress(OSError):
        if marker.exists() and abs(time.time() - marker.stat().st_mtime) < _TRIM_EVERY_SECONDS:
            return
        marker.touch()
        folders = [entry for entry in os.scandir(_root()) if entry.is_dir()]
        size = 0
        for folder in sorted(folders, key=lambda entry: -entry.stat().st_mtime):
            size += sum(entry.stat().st_size for entry in os.scandir(folder))
            if size > MAX_BYTES_IN_ALL:
                shutil.rmtree(folder, ignore_errors=True)
