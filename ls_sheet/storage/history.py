"""Earlier versions of a file, bounded in number and kept in the program's own folder."""

import os
import time
import zlib
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct

from ls_sheet.storage.atomic import remove_abandoned, write_atomically
from ls_sheet.storage.folders import data_folder

RECENT_VERSIONS = 30
DAILY_VERSIONS = 30
# Autosaves come every second or so. They replace one another until this much time has passed.
SPACING_SECONDS = 300

_KEPT = "kept"
_PASSING = "auto"


class Version(Struct, frozen=True):
    path: Path
    nanoseconds: int
    kept: bool

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.nanoseconds / 1e9).astimezone()


class History:
    def __init__(self, file: Path) -> None:
        # A checksum of the whole path and one of the name keep folder names short and plain.
        real = Path(os.path.normcase(os.path.realpath(file)))
        name = "".join(f"{zlib.crc32(os.fsencode(part)):08x}" for part in (real, real.name))
        self._folder = data_folder() / "history" / name

    def versions(self) -> list[Version]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                stamp, _, mark = path.stem.partition("-")
                if stamp.isdecimal():
                    found.append(Version(path, int(stamp), mark == _KEPT))
        return sorted(found, key=lambda version: -version.nanoseconds)

    def record(self, data: bytes, *, keep: bool = False) -> None:
        """With `keep`, later autosaves don't replace this version. Raises `OSError`."""
        versions = self.versions()
        if versions and versions[0].path.read_bytes() == data:
            if keep and not versions[0].kept:
                versions[0].path.replace(self._folder / f"{versions[0].nanoseconds}-{_KEPT}.json")
            return
        # The clock may be coarse, or have been set back.
        now = max(time.time_ns(), versions[0].nanoseconds + 1 if versions else 0)
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder / f"{now}-{_KEPT if keep else _PASSING}.json", data)
        if not keep and len(versions) > 1 and not versions[0].kept:
            passing, before = versions[:2]
            if passing.nanoseconds - before.nanoseconds < SPACING_SECONDS * 10**9:
                passing.path.unlink(missing_ok=True)
        self._thin()

    def _thin(self) -> None:
        remove_abandoned(self._folder)
        days: set[date] = set()
        for version in self.versions()[RECENT_VERSIONS:]:
            if version.time.date() in days or len(days) == DAILY_VERSIONS:
                version.path.unlink(missing_ok=True)
            else:
                days.add(version.time.date())
