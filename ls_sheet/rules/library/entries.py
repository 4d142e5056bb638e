"""An entry of the library, and how one is made from what a sheet holds."""

from typing import Literal

from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import Label, Name, Record, Text
from ls_sheet.rules.campaign.npcs import fresh
from ls_sheet.rules.sheet.carrying import usual_place
from ls_sheet.rules.sheet.character import Character, SavedRoll, Skill
from ls_sheet.rules.sheet.gear import Item

# Each is also the name of the field that holds it.
Kind = Literal["npc", "item", "power", "skill", "table"]
KINDS: dict[Kind, Message] = {
    "npc": msg("NPCs"),
    "item": msg("Items"),
    "power": msg("Powers"),
    "skill": msg("Skills"),
    "table": msg("Random tables"),
}


class LibraryEntry(Record, frozen=True):
    """One NPC, item, power, skill or table. The entry's `name` is the one that counts: for a skill, its path."""

    name: Name
    id: Label = ""
    npc: Character | None = None
    item: Item | None = None
    power: SavedRoll | None = None
    skill: Skill | None = None
    # The lines as they were typed. They are read at each draw, so a table can be saved half written.
    table: Text | None = None
    # The MJ's notes on an NPC.
    notes: Text = ""

    @property
    def kind(self) -> Kind:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    def check(self) -> None:
        if sum(getattr(self, kind) is not None for kind in KINDS) != 1:
            raise UserError(msg("A library entry holds exactly one of: {choices}.", choices=tuple(KINDS)))


def npc_entry(sheet: Character, name: str, notes: str = "") -> LibraryEntry:
    return LibraryEntry(name, npc=replace(fresh(sheet), id="", name=name, kind="npc"), notes=notes)


def item_entry(item: Item) -> LibraryEntry:
    """One of it, with no tie to the sheet that it was on. It still names its skill and its ammunition."""
    ties = dict.fromkeys(("id", "skill_id", "ammunition_id", "inside", "inside_id"), "")
    place = "worn" if item.place == "worn" else usual_place(item)
    return LibraryEntry(item.name, item=replace(item, quantity=1, place=place, **ties))


def power_entry(power: SavedRoll) -> LibraryEntry:
    return LibraryEntry(power.name, power=replace(power, id=""))


def skill_entry(path: str, description: str = "") -> LibraryEntry:
    return LibraryEntry(path, skill=Skill(path.rpartition("/")[2] or path, description=description))


def without_notes(entry: LibraryEntry) -> LibraryEntry:
    """For a friend, who may be a player. An NPC's notebook is the MJ's writing too, and so may unknown keys be."""
    npc = entry.npc and replace(entry.npc, notes="", pages=(), unknown={})
    return replace(entry, notes="", npc=npc, unknown={})


def is_like(entry: LibraryEntry, other: LibraryEntry) -> bool:
    return replace(entry, id=other.id) == other


def own_text(entry: LibraryEntry) -> str:
    """The text that is edited in the library itself: an NPC's notes, a table's lines, or a description."""
    part = entry.item or entry.power or entry.skill
    return part.description if part else entry.notes if entry.npc else entry.table or ""


def with_own_text(entry: LibraryEntry, text: str) -> LibraryEntry:
    if part := entry.item or entry.power or entry.skill:
        return replace(entry, **{entry.kind: replace(part, description=text)})
    return replace(entry, notes=text) if entry.npc else replace(entry, table=text)
