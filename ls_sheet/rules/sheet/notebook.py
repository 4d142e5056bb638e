"""The titled pages of a player's notebook, and of the MJ's scenario."""

from collections.abc import Iterable

from ls_sheet.messages import UserError, msg
from ls_sheet.records import Label, Name, Record, Text

# The bytes that texts may take in a file of 4 MiB, and what the keys and the lineage add to a page and to a line.
MAX_NOTEBOOK = 3_800_000
_PAGE_BYTES, _LINE_BYTES = 200, 24


class NotePage(Record, frozen=True):
    """A page of plain text, stored as it was typed. Its `name` is its title."""

    name: Name
    text: Text = ""
    id: Label = ""


def check_room(texts: Iterable[str]) -> None:
    """Refuse what would make a file too large to be saved."""
    sizes = (
        len(text.encode(errors="replace")) + _PAGE_BYTES + _LINE_BYTES * text.count("\n") for text in texts
    )
    if sum(sizes) > MAX_NOTEBOOK:
        raise UserError(msg("The file is full. Shorten or delete a page to make room."))
