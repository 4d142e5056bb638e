"""What a link or a search leads to."""

from typing import Literal, NamedTuple

Kind = Literal["page", "character", "encounter", "lock", "entry", "dice", "test"]


class Target(NamedTuple):
    """The page, character, entry or roll that a link leads to.

    `key` is an id, a character's link, or for dice and tests the text that the quick line would take.
    """

    kind: Kind
    key: str
    name: str = ""

    @property
    def place(self) -> tuple[Kind, str]:
        """The same before and after a rename."""
        return self.kind, self.key


FIRST_PAGE = Target("page", "")
