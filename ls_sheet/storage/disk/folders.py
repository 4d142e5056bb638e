"""Where the program keeps its own data, away from the user's files."""

import os
import sys
import zlib
from pathlib import Path

import platformdirs

HOME_VARIABLE = "LS_SHEET_HOME"


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).absolute()
    if sys.platform == "darwin":
        # There, platformdirs obeys XDG_DATA_HOME, which would move the folder of whoever has set it.
        return Path.home() / "Library/Application Support/ls-sheet"
    # With an author, Windows would get `ls-sheet/ls-sheet`.
    return platformdirs.user_data_path("ls-sheet", appauthor=False)


def drafts_folder() -> Path:
    """Characters that have no file of their own yet."""
    return data_folder() / "drafts"


def real_path(path: Path) -> str:
    """The same text for every way of spelling one file's path."""
    return os.path.normcase(os.path.realpath(path))


def short_name(*texts: str) -> str:
    """A plain file name for what the program keeps about a path: eight characters for each text."""
    return "".join(f"{zlib.crc32(os.fsencode(text)):08x}" for text in texts)
