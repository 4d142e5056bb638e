"""All that a campaign holds besides its characters. A link names a character by its file."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, field
from msgspec.structs import replace

from ls_sheet.records import Label, Name, Record, SkillPath, Text
from ls_sheet.rules.campaign.identities import Identity
from ls_sheet.rules.campaign.locks import Lock
from ls_sheet.rules.campaign.npcs import MAX_SERIAL, split_number
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.fight.loot import Pile
from ls_sheet.rules.games import RULEBOOKS, Game, Rulebook
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.text import fold

MAX_COLUMNS = 60
MAX_PAGES = 5000
ColumnKeys = Annotated[tuple[SkillPath, ...], Meta(max_length=MAX_COLUMNS)]


class SecretNote(Record, frozen=True):
    link: Text
    text: Text = ""


class Series(Record, frozen=True):
    """The last number given to an NPC of this name."""

    name: Name
    last: Annotated[int, Meta(ge=0, le=MAX_SERIAL, extra={"highest": True})] = 0


class Shown(Record, frozen=True):
    """An NPC whom the MJ has shown to the players. `since` is in milliseconds since 1970."""

    link: Text
    since: Annotated[int, Meta(ge=0, le=2**53, extra={"highest": True})] = 0
    # The ids of the other encounters in which it was then set aside, and stays so.
    despite: tuple[Label, ...] = ()


class Campaign(Record, frozen=True):
    added_keys: ClassVar = (
        *("characters", "game", "secret_notes", "roster_columns", "party_columns"),
        *("loot", "playing", "shown", "pages", "fumble_table"),
    )

    encounters: tuple[Encounter, ...] = ()
    locks: tuple[Lock, ...] = ()
    notes: tuple[SecretNote, ...] = ()
    numbers: tuple[Series, ...] = ()
    # Who each link stands for, so that a renamed file is found again.
    characters: tuple[Identity, ...] = ()
    # `None` until the MJ has chosen.
    game: Game | None = None
    # The first page of the scenario, and the others. `notes` are the pages of its characters.
    secret_notes: Text = ""
    pages: Annotated[tuple[NotePage, ...], Meta(max_length=MAX_PAGES)] = ()
    # `None` stands for the game's own columns.
    roster_columns: ColumnKeys | None = None
    party_columns: ColumnKeys | None = None
    # The id of the encounter in which a turn last began.
    playing: Label = ""
    shown: tuple[Shown, ...] = ()
    # What was given outside any encounter, and what waits to be.
    loot: Pile = field(default_factory=Pile)
    # The name of the library's random table that a fumble offers.
    fumble_table: Label = ""

    @property
    def played(self) -> Encounter | None:
        """The encounter being played: someone has had the turn, and it has not ended."""
        encounter = self.encounter(self.playing) if self.playing else None
        return encounter if encounter and encounter.acting else None

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.game or "both"]

    def encounter(self, id: str) -> Encounter | None:
        return next((encounter for encounter in self.encounters if encounter.id == id), None)

    def note(self, link: str) -> str:
        """The MJ's notes on a character. There are two when a file was moved onto the name of one that is gone."""
        return "\n".join(note.text for note in self.notes if note.link == link)

    def links(self) -> set[str]:
        named = {note.link for note in self.notes} | {each.link for each in self.shown}
        return named.union(*(each.links for each in self.encounters))


def with_encounter(campaign: Campaign, encounter: Encounter) -> Campaign:
    by_id = {each.id: each for each in (*campaign.encounters, encounter)}
    return replace(campaign, encounters=tuple(by_id.values()))


def piles(campaign: Campaign) -> dict[str, Pile]:
    """By the id of their encounter. The party's own has none."""
    return {each.id: each.loot for each in campaign.encounters} | {"": campaign.loot}


def pile_of(campaign: Campaign, encounter: str) -> Pile:
    return piles(campaign).get(encounter) or Pile()


def with_pile(campaign: Campaign, encounter: str, pile: Pile) -> Campaign:
    if encounter and (found := campaign.encounter(encounter)):
        return with_encounter(campaign, replace(found, loot=pile))
    return replace(campaign, loot=pile)


def with_lock(campaign: Campaign, lock: Lock) -> Campaign:
    return replace(campaign, locks=tuple({each.id: each for each in (*campaign.locks, lock)}.values()))


def without_item(campaign: Campaign, id: str) -> Campaign:
    """Without the encounter or the lock of this id."""
    return replace(
        campaign,
        encounters=tuple(each for each in campaign.encounters if each.id != id),
        locks=tuple(each for each in campaign.locks if each.id != id),
    )


def with_note(campaign: Campaign, link: str, text: str) -> Campaign:
    notes = {note.link: note for note in campaign.notes}
    notes[link] = replace(notes.get(link, SecretNote(link)), text=text)
    return replace(campaign, notes=tuple(note for note in notes.values() if note.text))


def relinked(campaign: Campaign, moves: Mapping[str, str]) -> Campaign:
    """Follow files that were renamed or moved."""
    return replace(
        campaign,
        notes=tuple(replace(note, link=moves.get(note.link, note.link)) for note in campaign.notes),
        characters=tuple(replace(each, link=moves.get(each.link, each.link)) for each in campaign.characters),
        shown=tuple(replace(each, link=moves.get(each.link, each.link)) for each in campaign.shown),
        encounters=tuple(_relinked_encounter(each, moves) for each in campaign.encounters),
    )


def _relinked_encounter(encounter: Encounter, moves: Mapping[str, str]) -> Encounter:
    followed = (replace(each, link=moves.get(each.link, each.link)) for each in encounter.participants)
    return replace(
        encounter,
        participants=tuple({each.link: each for each in followed}.values()),
        acting=moves.get(encounter.acting, encounter.acting),
    )


def with_numbers_given(campaign: Campaign, names: Iterable[str]) -> Campaign:
    """Remember the numbers that end these names, so that none is given again."""
    series = {fold(each.name): each for each in campaign.numbers}
    for name in names:
        base, number = split_number(name)
        known = series.get(fold(base), Series(base))
        if number > known.last:
            series[fold(base)] = replace(known, last=number)
    return replace(campaign, numbers=tuple(series.values()))


def next_number(campaign: Campaign, base: str, names: Iterable[str]) -> int:
    """One past every number given so far, and past those that `names` show."""
    wanted = fold(base)
    given = [each.last for each in campaign.numbers if fold(each.name) == wanted]
    shown = [number for name, number in map(split_number, names) if number and fold(name) == wanted]
    return max(given + shown, default=0) + 1
