"""NPCs on their way between a campaign and the library, or another campaign. Their notes go with them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ls_sheet.app.campaign.importing import check_room_for_notes
from ls_sheet.app.campaign.restocking import restocked
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.importing.building.updating import with_secrets
from ls_sheet.rules.campaign.npcs import copy_of, for_campaign, series_name
from ls_sheet.rules.library.entries import LibraryEntry, npc_entry
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, Progress, link_of
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.text import fold
from ls_sheet.wording.language import tr


def entries_of(workspace: CampaignWorkspace, links: Sequence[str], progress: Progress) -> list[LibraryEntry]:
    """A lone "Garde 3" becomes "Garde". Several of one series keep their numbers."""
    found = []
    for done, link in enumerate(links, 1):
        if sheet := workspace.characters.unspent(link):
            found.append((sheet, series_name(sheet.name), workspace.campaign.note(link)))
        progress(done)
    counts = Counter(series for _, series, _ in found)
    return [
        npc_entry(sheet, series if counts[series] == 1 else sheet.name, notes)
        for sheet, series, notes in found
    ]


def entry_from_campaign(path: Path, sheet: Character) -> LibraryEntry | None:
    """The NPC of a file that lies in a campaign's folder, with that campaign's notes. Raises `UserError`."""
    folder = next((each for each in path.parents[:2] if (each / CAMPAIGN_FILE).is_file()), None)
    if not folder or sheet.kind != "npc":
        return None
    notes = CAMPAIGN.read(folder / CAMPAIGN_FILE).value.note(link_of(path.relative_to(folder).as_posix()))
    return npc_entry(restocked(sheet, CHARACTER.read(path).lineage), sheet.name, notes)


def free_names(workspace: CampaignWorkspace, entries: Sequence[LibraryEntry]) -> list[str]:
    """A name for each entry: its own, or the next of its series if the campaign has that name already."""
    workspace.roster.finish_loading()
    taken = {
        fold(name) for row in workspace.roster.rows.values() for name in (row.name, series_name(row.name))
    }
    series = {
        fold(series_name(each.name)): series_name(each.name) for each in entries if fold(each.name) in taken
    }
    counts = Counter(fold(series_name(each.name)) for each in entries)
    numbered = {
        key: iter(workspace.files.names_for(name, counts[key], numbered=True)) for key, name in series.items()
    }
    return [next(numbered.get(fold(series_name(each.name)), iter([each.name]))) for each in entries]


def add_npcs(
    workspace: CampaignWorkspace,
    entries: Sequence[LibraryEntry],
    names: Sequence[str],
    spread: int = 0,
    progress: Progress | None = None,
) -> list[str]:
    """A new NPC for each entry and name, as one undo step. Gives their links, or raises `UserError`."""
    label, game, source = tr("New NPCs"), workspace.campaign.game or "both", workspace.roller.source(None)
    pairs = list(zip(entries, names, strict=True))
    check_room_for_notes(workspace, ((name, entry.notes) for entry, name in pairs))
    with workspace.undo_stack.step(label):
        sheets = [copy_of(for_campaign(entry.npc, game), name, spread, source) for entry, name in pairs]
        links = workspace.files.add(label, sheets, "", progress)
        if any(entry.notes for entry in entries):
            secrets = {link: entry.notes for link, entry in zip(links, entries, strict=True)}
            workspace.campaign_document.edit(label, partial(with_secrets, secrets=secrets))
    return links
