"""Where a table is. Every launch loads this, and nothing else of the table unless there is one."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.folders import real_path, short_name

# What the computers of a shared table write to one another. None of it is a character.
TABLE = "ls-sheet-table"


def table_in(folder: Path) -> Path | None:
    """A link is no table: a sync tool could bring one that leads anywhere on this computer."""
    try:
        return folder / TABLE if stat.S_ISDIR((folder / TABLE).lstat().st_mode) else None
    except OSError:
        return None


def shared_folder(chosen: Path) -> Path | None:
    """The folder of a table's sheets, for someone who chose either it or the table's own folder."""
    folder = chosen.parent if chosen.name == TABLE else chosen
    return folder if table_in(folder) else None


def table_key(table: Path) -> str:
    """What this computer calls that table."""
    real = real_path(table)
    return short_name(real, real[::-1])


def make_table(folder: Path) -> None:
    """Whoever may write in `folder` may write there too. Raises `UserError`."""
    with about_file(folder / TABLE):
        folder.mkdir(exist_ok=True)
        if table_in(folder):
            return
        (folder / TABLE).mkdir()
        around = folder.stat()
    if os.name != "nt":
        with suppress(OSError):
            os.chown(folder / TABLE, -1, around.st_gid)
        with suppress(OSError):
            (folder / TABLE).chmod(stat.S_IMODE(around.st_mode))
