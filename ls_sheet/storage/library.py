"""The library on disk: a folder for each kind, and in it a file for each entry.

Lists and searches go by file name, so that only the entries which are shown or used are read.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.resources import resource
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.library.entries import KINDS, Kind, LibraryEntry, npc_entry, without_notes
from ls_sheet.storage.campaign.folder import TEMPLATES, Progress, add_records, link_of
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.storage.json.formats import CHARACTER, Format
from ls_sheet.storage.versions.closed_files import merge_conflict_copies
from ls_sheet.text import fold

ENTRY = Format("ls-sheet/library-entry", LibraryEntry)
# A campaign's own templates and the bundled NPCs are character files, listed with the library's NPCs.
Origin = Literal["library", "campaign", "bundled"]


class Listed(Struct, frozen=True, gc=False):
    """An entry's file, not read yet. `words` is its folded name."""

    folder: Path
    file: str
    words: str
    origin: Origin = "library"

    @property
    def path(self) -> Path:
        return self.folder / self.file

    @property
    def link(self) -> str:
        return link_of(f"{self.folder.name}/{self.file}")

    def read(self) -> LibraryEntry:
        """Raises `UserError`."""
        with about_file(self.path):
            status = self.path.stat()
            return _read(self, status.st_mtime_ns, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=256)
def _read(listed: Listed, *_stamp: int) -> LibraryEntry:
    if listed.origin != "library":
        sheet = CHARACTER.read(listed.path).value
        return npc_entry(sheet, sheet.name)
    entry = ENTRY.read(listed.path).value
    if (home := kind_folder(entry.kind)) != listed.folder.name:
        raise UserError(msg("This entry belongs in the folder “{name}”.", name=home))
    return entry


def library_folder() -> Path:
    return data_folder() / "library"


def kind_folder(kind: Kind) -> str:
    return f"{kind}s"


def list_folder(folder: Path, origin: Origin = "library") -> list[Listed]:
    files: list[str] = []
    with suppress(OSError):
        files = os.listdir(folder)  # noqa: PTH208 (no Path for each of thousands)
    return list(_listed(folder, origin, tuple(files)))


@lru_cache(maxsize=8)
def _listed(folder: Path, origin: Origin, found: tuple[str, ...]) -> list[Listed]:
    """Cached, since a ready row asks at each key."""
    files = [each for each in found if each.lower().endswith(".json") and not each.startswith((".", "~"))]
    # Folded in one call, which is several times faster. No file name holds a NUL.
    names = fold("\0".join(files)).split("\0") if files else []
    return [
        Listed(folder, file, words, origin)
        for words, file in sorted((name[:-5], file) for name, file in zip(names, files, strict=True))
    ]


def templates(campaign: Path, game: Game = "both") -> list[Listed]:
    """The templates that earlier releases kept in a campaign, then the bundled NPCs that suit its game."""
    for each in list_folder(campaign / TEMPLATES):
        merge_conflict_copies(each.path, CHARACTER)
    bundled = list_folder(resource("templates"), "bundled")
    suited = [each for each in bundled if (npc := each.read().npc) and plays(game, npc.game)]
    return [*list_folder(campaign / TEMPLATES, "campaign"), *suited]


def add_entries(
    folder: Path,
    entries: Sequence[LibraryEntry],
    reserved: Iterable[str] = (),
    progress: Progress | None = None,
) -> list[str]:
    """Give entries of one kind a new file each, all or none, and return their links."""
    with about_file(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return add_records(folder, ENTRY, entries, kind_folder(entries[0].kind), reserved, progress)


def list_library(folder: Path) -> list[Listed]:
    return [each for kind in KINDS for each in list_folder(folder / kind_folder(kind))]


def copy_library(entries: Sequence[Listed], target: Path, *, with_notes: bool, progress: Progress) -> None:
    """Make the new folder `target`, whole or not at all. Raises `UserError`.

    With the notes, the files are copied with their lineage, so that the copy can be merged back. Without,
    the entries lose their ids, or merging them back would erase those notes.
    """
    with about_file(target):
        target.mkdir()
        try:
            for done, each in enumerate(entries, 1):
                copy = target / each.folder.name / each.file
                copy.parent.mkdir(exist_ok=True)
                if with_notes:
                    shutil.copyfile(each.path, copy)
                else:
                    copy.write_bytes(ENTRY.dump(replace(without_notes(each.read()), id="")))
                progress(done)
        except BaseException:
            shutil.rmtree(target, ignore_errors=True)
            raise
