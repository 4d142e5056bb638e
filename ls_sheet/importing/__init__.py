"""Characters read from spreadsheets, pasted cells and stat blocks."""

from contextlib import suppress
from pathlib import Path

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".md", ".bbcode")


def is_importable(path: Path) -> bool:
    """Whether this is a file for the importer. Chats and mail often turn a JSON sheet into a `.txt`."""
    if path.suffix.lower() == ".txt" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return not file.read(100).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n`json").startswith(b"{")
    return path.suffix.lower() in SUFFIXES
