"""Changes that their file refused. They wait in the program's own folder, to be offered at the next start."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ls_sheet.messages import UserError
from ls_sheet.records import Label, Record, Text
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import data_folder, drafts_folder
from ls_sheet.storage.journal import lines as journal_lines
from ls_sheet.storage.json.formats import CHARACTER, Format
from ls_sheet.storage.preferences import path_of_uri

# How the names of the drafts that the first release rescued end.
RELEASED_ENDING = "-rescued.json"


class RescueNote(Record, frozen=True):
    """What was rescued. `file` is the URI of its file, and `campaign` that of its campaign's folder, if any."""

    file: Text
    holds: Label
    name: Text = ""
    campaign: Text = ""


RESCUE = Format("ls-sheet/rescue", RescueNote)


class Rescue:
    """A folder with the note and the `copy`: the version that was refused, or the journal's unwritten lines."""

    def __init__(self, note: RescueNote, folder: Path | None = None) -> None:
        self.note = note
        self._folder = folder or _root() / f"{time.time_ns()}-{new_id()[:6]}"
        self.copy = self._folder / f"copy{self.path.suffix}"

    @property
    def path(self) -> Path:
        return path_of_uri(self.note.file)

    @property
    def format(self) -> Format[Any] | None:
        """`None` for a journal."""
        from ls_sheet.storage.known_formats import format_named  # Not needed at start.

        return format_named(self.note.holds)

    @property
    def place(self) -> Path:
        """What the user knows it by: the campaign's folder, or else the file."""
        return path_of_uri(self.note.campaign or self.note.file)

    def has_its_place(self) -> bool:
        """A character's missing file may have been renamed, so it is not made again unasked."""
        return (self.path if self.format is CHARACTER else self.path.parent).exists()

    def keep(self, data: bytes) -> None:
        """Raises `UserError`."""
        with about_file(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.copy, data)
        RESCUE.write(self._folder / "note.json", self.note)

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def released_rescues() -> list[Path]:
    return sorted(drafts_folder().glob(f"*{RELEASED_ENDING}"))


def waiting_rescues() -> list[Rescue]:
    """Oldest first. One of a kind that only a later version knows is left for it."""
    found = []
    for note in sorted(_root().glob("*/note.json")):
        with suppress(UserError):
            rescue = Rescue(RESCUE.read(note).value, note.parent)
            if rescue.format or rescue.note.holds == journal_lines.FORMAT:
                found.append(rescue)
    return found


def _root() -> Path:
    return data_folder() / "rescued"
