"""Where the program keeps its own data, away from the user's files."""

import os
from pathlib import Path

HOME_VARIABLE = "LS_SHEET_HOME"


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).absolute()
    import platformdirs  # The commands never need it.

    return platformdirs.user_data_path("ls-sheet", appauthor=False)


def drafts_folder() -> Path:
    """Characters that have no file of their own yet."""
    return data_folder() / "drafts"
