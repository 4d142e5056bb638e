"""Imported characters join the campaign, or update those who are in it, as one undo step."""

from collections.abc import Iterable, Sequence
from functools import partial

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.importing.building.origins import Known
from ls_sheet.importing.building.reading import Imported
from ls_sheet.importing.building.updating import updated, with_secrets
from ls_sheet.messages import problems_in
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, Progress, is_shared
from ls_sheet.wording.language import tr


def updatable(workspace: CampaignWorkspace) -> list[Known]:
    """The characters that an import may update. Players' own sheets are not among them."""
    workspace.roster.finish_loading()
    return [
        Known(row.link, row.name, row.id)
        for row in workspace.roster.rows.values()
        if not (row.problems or is_shared(row.link))
    ]


def check_room_for_notes(workspace: CampaignWorkspace, notes: Iterable[tuple[str, str]]) -> None:
    """Refuse newcomers' notes, given as (name, text), that would make the campaign's file too large to save."""
    if by_link := {f"{place} {name}.json": text for place, (name, text) in enumerate(notes) if text}:
        with problems_in(CAMPAIGN_FILE):
            CAMPAIGN.dump(with_secrets(workspace.campaign, by_link))


def bring_in(
    workspace: CampaignWorkspace,
    imported: Sequence[Imported],
    targets: Sequence[str | None],
    progress: Progress,
) -> list[str]:
    """`targets` has, for each, the link of the character to update. Gives the links of all.

    Nothing has changed if `progress` raises, or on a `UserError`.
    """
    check_room_for_notes(workspace, ((each.character.name, each.secret) for each in imported))
    label, updates, new = tr("Import characters"), {}, []
    for each, link in zip(imported, targets, strict=True):
        if link and (document := workspace.characters.get(link)):
            updates[link] = (document, each)
            progress(len(updates))
        else:
            new.append(each)
    with workspace.undo_stack.step(label):
        sheets = [each.sheet(workspace.campaign.game) for each in new]
        links = (
            workspace.files.add(label, sheets, "", lambda done: progress(len(updates) + done)) if new else []
        )
        secrets = {link: each.secret for link, each in zip(links, new, strict=True)}
        secrets |= {link: each.secret for link, (_, each) in updates.items()}
        if any(secrets.values()):
            workspace.campaign_document.edit(label, partial(with_secrets, secrets=secrets))
        for document, each in updates.values():
            document.edit(label, partial(updated, imported=each), setting=True)
    return [*updates, *links]
