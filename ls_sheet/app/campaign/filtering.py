"""Which rows of the roster a search and its filters keep."""

from msgspec import Struct

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.text import fold


class Filter(Struct, frozen=True):
    """The roster's search and filters. `tag` is folded. `kind` is `player`, `npc`, or empty for both."""

    text: str = ""
    tag: str = ""
    encounter_only: bool = False
    kind: str = ""


def filtered(rows: list[Row], wanted: Filter, workspace: CampaignWorkspace, spared: set[str]) -> list[Row]:
    """The `spared` links stay whatever their words and tags."""
    if wanted.kind:
        rows = [row for row in rows if row.kind == wanted.kind]
    if wanted.encounter_only:
        encounter, masked = workspace.fight.encounter, workspace.secrecy.masked
        # Under the mask, the list must not tell who the reinforcements are.
        links = (
            {each.link for each in encounter.participants if not (masked and each.aside)} if encounter else ()
        )
        rows = [row for row in rows if row.link in links]
    candidates = rows
    if wanted.tag:
        spellings = {tag for tag in {tag for row in rows for tag in row.tags} if fold(tag) == wanted.tag}
        rows = [row for row in rows if not spellings.isdisjoint(row.tags)]
    words = fold(wanted.text).split()
    # While secrets are masked, a search must not tell what the MJ's notes hold.
    notes = workspace.campaign.notes if words else ()
    secrets = {note.link: fold(workspace.secrecy.shown_text(note.text)) for note in notes}
    for word in words:
        noted = {link for link, text in secrets.items() if word in text}
        rows = [row for row in rows if word in row.words or row.link in noted]
    if spared and rows is not candidates:
        kept = spared.union(row.link for row in rows)
        rows = [row for row in candidates if row.link in kept]
    return list(rows)
