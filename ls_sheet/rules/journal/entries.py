"""What every entry of the journal has: an id, a time, a place in the order, and its audience."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Self, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from ls_sheet.records import Record, Text
from ls_sheet.rules.rolling.aims import Aim, Answer, Wait
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.secrets import public_names
from ls_sheet.rules.sheet.character import Character, State, new_id

# The milliseconds of the writer's clock, or one more than the latest line that it had seen if that is
# higher. An answer then follows its question, even on a computer whose clock is hours behind.
Order = Annotated[int, Meta(ge=0, le=2**53)]
# The author of all that the MJ's program writes. Words are chosen by whoever shows it.
MJ = "MJ"


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def milliseconds(time: str) -> int:
    """An entry's time since 1970, or 0 if it cannot be read."""
    try:
        return int(datetime.fromisoformat(time).timestamp() * 1000)
    except (ValueError, OverflowError, OSError):
        return 0


class Entry(Record, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    # ISO 8601, with the offset of the writer's clock.
    time: str = field(default_factory=now)
    # Set when the entry is written. Journals of the first release have none.
    order: Order = 0
    # Who wrote the entry, when it came from another computer of a shared table.
    author: str = ""
    # In a player's journal, which table the entry belongs to.
    table_key: str = ""
    # The character that the entry is about: its name then, and its id, which outlives a change of name.
    who: str = ""
    who_id: str = ""
    # The names of the others who took part, such as the target of an attack.
    others: tuple[str, ...] = ()
    # The names in this entry that are NPCs'. `None` when the writer did not say: see `with_npcs`.
    npcs: tuple[str, ...] | None = None
    # The audience, settled when the entry is made. A secret entry is the MJ's alone.
    secret: bool = False
    # The NPCs who were off stage, and are "someone" to the players. `None` in a player's own entry, and in
    # those of releases that stored no audience.
    unseen: tuple[str, ...] | None = None
    # What players call the NPCs who went by another name, by their true names.
    public_names: dict[str, str] = {}
    withdrawn: bool = False
    comment: Text = ""

    @property
    def about_npc(self) -> bool:
        return bool(self.npcs) and self.who in (self.npcs or ())

    @property
    def is_concealed(self) -> bool:
        """Whether the MJ chose to keep it secret, as opposed to its NPC having been off stage."""
        return self.secret and self.who not in (self.unseen or ())

    @property
    def is_void(self) -> bool:
        """Whether the entry is never shown. A player keeps no sight of what others hide or withdraw."""
        return bool(self.author and self.table_key) and (self.secret or self.withdrawn)

    def names(self) -> tuple[str, ...]:
        """Everyone whose figures the entry holds."""
        return (self.who, *self.others) if self.who else ()

    def actors(self) -> tuple[str, ...]:
        """Those who have a part of their own in it, unlike the target of an attack."""
        return (self.who,)

    @property
    def has_players_part(self) -> bool:
        return any(name and name not in (self.npcs or ()) for name in self.actors())

    def with_npcs(self, is_npc: Callable[[str], bool]) -> Self:
        """Fill in `npcs` by name, if the writer did not."""
        return self if self.npcs is not None else replace(self, npcs=tuple(filter(is_npc, self.names())))

    def about(self, sheets: Iterable[Character]) -> Self:
        """The entry as one about the first of these sheets, in which the others take part."""
        first, *others = everyone = list(sheets)
        npcs = dict.fromkeys(sheet.name for sheet in everyone if sheet.kind == "npc")
        return replace(
            self,
            who=first.name,
            who_id=first.id,
            others=tuple(each.name for each in others),
            npcs=tuple(npcs),
            public_names=public_names(everyone),
        )

    def without_secrets(self) -> Self | None:
        """The MJ's own record, NPCs' figures included, less what is secret. Players get `public_entry`."""
        return None if self.secret else self


def npc_test(cast: Iterable[tuple[str, str]]) -> Callable[[str], bool]:
    """From the names and kinds of a campaign's characters. Whoever is not surely a player counts as an NPC."""
    known = set(cast)
    return lambda name: (name, "player") not in known or (name, "npc") in known


E = TypeVar("E", bound=Entry)
AMENDABLE = (
    *("withdrawn", "comment", "secret", "secret_target", "after", "down", "throws"),
    *("outcome", "subject", "remarks", "others", "npcs", "gained", "unseen", "public_names", "effect"),
    *("who", "action", "waits", "aim", "answer", "faint_due"),
)


class Amendment(Record, frozen=True):
    """A later line that changes an earlier entry. What it leaves out stays as it was."""

    amends: str
    withdrawn: bool | None = None
    comment: Text | None = None
    secret: bool | None = None
    secret_target: bool | None = None
    # For a move that went on, as when the same button is clicked again.
    after: int | None = None
    down: bool | None = None
    # For a wound, while its fainting test waits for a real die.
    faint_due: bool | None = None
    # For a blow that goes on towards its wound.
    throws: tuple[Thrown, ...] | None = None
    waits: Wait | None = None
    aim: Aim | None = None
    answer: Answer | None = None
    # For a player's roll that the MJ's program has judged.
    outcome: str | None = None
    subject: str | None = None
    remarks: tuple[str, ...] | None = None
    others: tuple[str, ...] | None = None
    npcs: tuple[str, ...] | None = None
    gained: tuple[State, ...] | None = None
    unseen: tuple[str, ...] | None = None
    public_names: dict[str, str] | None = None
    effect: str | None = None
    # For a roll that was told from the player's side, once the NPC who led it is revealed.
    who: str | None = None
    action: str | None = None
    order: Order = 0
    author: str = ""

    def applied(self, entry: E) -> E:
        changes = {key: getattr(self, key) for key in AMENDABLE if hasattr(entry, key)}
        return replace(entry, **{key: value for key, value in changes.items() if value is not None})


def amendment_between(before: E, after: E) -> Amendment:
    keys = (key for key in AMENDABLE if getattr(before, key, None) != getattr(after, key, None))
    return Amendment(before.id, **{key: getattr(after, key) for key in keys})


def place(entry: Entry) -> tuple[int, str]:
    """The sort key that all computers agree on. Unnumbered entries of one second tie, so sort stably."""
    return (entry.order, entry.id) if entry.order else (milliseconds(entry.time), "")
