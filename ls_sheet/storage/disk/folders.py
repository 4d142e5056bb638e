"""Where the program keeps its own data, away from the user's files."""

import os
import sys
import zlib
from pathlib import Path

HOME_VARIABLE = "LS_SHEET_HOME"


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).absolute()
    return _user_data(sys.platform) / "ls-sheet"


def _user_data(system: str) -> Path:
    """Each system's own convention. Loading platformdirs for these three paths took 5 ms of every start."""
    if system == "darwin":
        return Path.home() / "Library" / "Application Support"
    variable, usual = (
        ("LOCALAPPDATA", "AppData/Local") if system == "win32" else ("XDG_DATA_HOME", ".local/share")
    )
    named = Path(os.environ.get(variable, ""))
    return named if named.is_absolute() else Path.home() / usual


def drafts_folder() -> Path:
    """Characters that have no file of their own yet."""
    return data_folder() / "drafts"


def real_path(path: Path) -> str:
    """The same text for every way of spelling one file's path."""
    return os.path.normcase(os.path.realpath(path))


def short_name(*texts: str) -> str:
    """A plain file name for what the program keeps about a path: eight characters for each text."""
    return "".join(f"{zlib.crc32(os.fsencode(text)):08x}" for text in texts)
