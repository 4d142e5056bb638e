"""What a program says about itself at a table. The MJ's also says what is going on."""

from typing import Annotated

from msgspec import Meta

from ls_sheet.records import Label, Name, Record
from ls_sheet.rules.campaign.public_view import PublicView
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.entries import MJ, Order
from ls_sheet.rules.remote.calls import MAX_CALLS, MAX_PLAYERS, Call
from ls_sheet.rules.sheet.character import Character

# A program that is open writes once a minute, and a sync tool takes its time.
_SILENCE_MS = 3 * 60 * 1000


class Claim(Record, frozen=True):
    """A sheet that someone has open at the table."""

    id: Name
    name: Name
    player: Name


class Notice(Record, frozen=True):
    """What the MJ tells the table: the house rules, the fight and the open requests.

    `order` is that of its last change, so that the latest of two MJ's computers prevails.
    """

    rules: HouseRules
    view: PublicView = PublicView()
    calls: Annotated[tuple[Call, ...], Meta(max_length=MAX_CALLS)] = ()
    order: Order = 0


class Presence(Record, frozen=True):
    """What a program says of itself on each page. `order` rises with every write. Only the MJ has a `notice`."""

    order: Order = 0
    claims: Annotated[tuple[Claim, ...], Meta(max_length=MAX_PLAYERS)] = ()
    notice: Notice | None = None
    # The program was closed.
    left: bool = False


class Person(Record, frozen=True):
    """Someone else at the table. `heard` is in milliseconds of this computer's own clock."""

    player: Label
    # The name of her character. The MJ has none.
    character: Label = ""
    heard: int = 0
    left: bool = False
    order: Order = 0
    # The file that she last wrote.
    page: str = ""

    def is_there(self, now: int) -> bool:
        return not self.left and now - self.heard < _SILENCE_MS


def player_name(sheet: Character) -> str:
    """The sheet's own line for its player, or else the character's name. Nobody passes for the MJ."""
    names = (sheet.identity.get("player", "").strip(), sheet.name)
    return next((name for name in names if name and name != MJ), f"{MJ}.")
