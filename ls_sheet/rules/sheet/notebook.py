"""The titled pages of a player's notebook, and of the MJ's scenario."""

from collections.abc import Iterable

from ls_sheet.messages import UserError, msg
from ls_sheet.records import Label, Name, Record, Text

# With a portrait beside them, this many characters still fit in a file.
MAX_NOTEBOOK = 2_500_000


class NotePage(Record, frozen=True):
    """A page of plain text, stored as it was typed. Its `name` is its title."""

    name: Name
    text: Text = ""
    id: Label = ""


def check_room(texts: Iterable[str]) -> None:
    if sum(map(len, texts)) > MAX_NOTEBOOK:
        raise UserError(msg("The pages hold {limit} characters at most in all.", limit=MAX_NOTEBOOK))
