"""The numbered NPCs of an encounter, such as Garde 1 to 7, and how to have one more or one fewer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from ls_sheet.rules.campaign.npcs import fresh, rested, split_number
from ls_sheet.rules.fight.encounters import Participant
from ls_sheet.rules.fight.fighters import Fighter, fighter
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.app.campaign.workspace import CampaignWorkspace


class Series(Struct, frozen=True):
    """The foes of one name who can still fight, in the order of their numbers."""

    name: str
    members: tuple[Fighter, ...]

    @property
    def last(self) -> Fighter:
        return self.members[-1]


def series_of(fighters: Sequence[Fighter]) -> list[Series]:
    """In the order of their names, which no wound or click changes."""
    found: dict[str, list[Fighter]] = {}
    for each in sorted(fighters, key=lambda each: split_number(each.sheet.name)):
        name, number = split_number(each.sheet.name)
        if number and each.participant.side == "foes" and each.sheet.kind == "npc" and not each.absence:
            found.setdefault(name, []).append(each)
    return [Series(name, tuple(members)) for name, members in found.items()]


def newcomer(workspace: "CampaignWorkspace", series: Series) -> Fighter:
    """Who would join: an unhurt one of that name who is in no encounter, or else a copy, with no link yet."""
    taken = {link for each in workspace.campaign.encounters for link in each.links}
    alike = (row for row in workspace.roster.rows.values() if row.name.startswith(series.name))
    spare = (row for row in alike if row.link not in taken and row.kind == "npc" and not row.problems)
    for (name, number), link in sorted((split_number(row.name), row.link) for row in spare):
        sheet = workspace.characters.sheet(link) if name == series.name and number else None
        if sheet and sheet == rested(sheet) == workspace.characters.unspent(link):
            return fighter(Participant(link), sheet)
    return fighter(
        Participant(""), fresh(workspace.characters.unspent(series.last.link) or series.last.sheet)
    )


def add_one(workspace: "CampaignWorkspace", series: Series) -> None:
    """It comes straight into play, as the forecast supposed. Raises `UserError`."""
    from ls_sheet.app.campaign.reused_npcs import add_npcs

    joining = newcomer(workspace, series)
    with workspace.undo_stack.step(tr("Add to the encounter")):
        links = [joining.link]
        if not joining.link:
            entry = LibraryEntry(series.name, npc=joining.sheet)
            links = add_npcs(workspace, [entry], workspace.files.names_for(series.name, 1, numbered=True))
        workspace.fight.add(links)
        workspace.fight.set_aside(links, False)
