"""What comes into the campaign from elsewhere, and what goes out as a table or as cards."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.app.campaign.reused_npcs import add_npcs, entry_from_campaign
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.importing import is_importable
from ls_sheet.importing.tables.roster_table import roster_table
from ls_sheet.rules.changes import changes
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.rules.sheet.ids import with_ids, with_own_id
from ls_sheet.storage.campaign.folder import PLAYERS, link_of
from ls_sheet.storage.campaign.rows import known_as
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.json.formats import CHARACTER, WrongFormat
from ls_sheet.storage.versions.sightings import read_sighting
from ls_sheet.ui.dialogs.files.opening import offer_house_rules
from ls_sheet.ui.dialogs.files.versions import ChoiceDialog
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, run_dialog, showing_errors
from ls_sheet.ui.widgets.progress import job
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.differences import differences
from ls_sheet.wording.language import say, tr, trn


def import_file(window: CampaignLayout, path: Path) -> list[str]:
    """A table, stat blocks, a sheet or house rules. Gives the links of whoever was added or merged."""
    workspace = window.workspace
    workspace.roster.finish_loading()
    if path.is_relative_to(workspace.folder):
        link = link_of(path.relative_to(workspace.folder).as_posix())
        if link in workspace.roster.rows:
            return [link]
    if is_importable(path):
        return import_characters(window, path)
    with showing_errors(window):
        try:
            return _import_sheet(window, path)
        except WrongFormat:
            if not offer_house_rules(window, workspace, path):
                raise
    return []


def import_characters(window: CampaignLayout, path: Path | None) -> list[str]:
    """From a table or from stat blocks, in a file or else on the clipboard. Gives their links."""
    from ls_sheet.app.campaign.importing import bring_in, updatable
    from ls_sheet.ui.dialogs.importing.preview import Destination, preview_import

    workspace = window.workspace
    campaign = Destination(workspace.campaign.game or "both", updatable(workspace), workspace.secrecy.masked)
    if preview := preview_import(window, path, campaign):
        with job(window, tr("Import characters"), len(preview.imported())) as progress:
            return bring_in(workspace, preview.imported(), preview.targets(), progress)
    return []


def _import_sheet(window: CampaignLayout, path: Path) -> list[str]:
    with about_file(path):
        found = read_sighting(CHARACTER, path)[0]
    sheet, workspace = found.value, window.workspace
    row = known_as(workspace.roster.rows.values(), sheet)
    if row and (document := workspace.characters.get(row.link)):
        # With another id it may be a namesake, and with another name a character made from a copy.
        # With no common past, nothing says which values are newer.
        is_same = (with_ids(sheet).id, sheet.name) == (document.identified.id, document.name)
        is_known = found.comes_from(document.file.revision) or not changes(document.value, sheet)
        is_a_copy = (is_same and is_known) or _ask_to_merge(window, document, sheet)
        if is_a_copy is None:
            return []
        if is_a_copy:
            text = (
                tr("The changes in this copy were merged into “{name}”.", name=row.name)
                if document.merge_copy(tr("Import a sheet"), path)
                else tr("“{name}” is already in the campaign, and this copy has nothing new.", name=row.name)
            )
            window.banners.notify(text)
            return [row.link]
        # The next import of this file then finds the character that it makes now.
        sheet = with_own_id(sheet)
        if any(each.id == sheet.id for each in workspace.roster.rows.values()):
            sheet = replace(sheet, id=new_id())
    elif entry := entry_from_campaign(path, sheet):
        return add_npcs(workspace, [entry], [entry.name])
    if workspace.sharing.host:
        from ls_sheet.ui.remote.sharing import with_kind_known

        if not (placed := with_kind_known(window, sheet, path)):
            return []
        sheet = placed
    return workspace.files.add(tr("Import a sheet"), [sheet], PLAYERS if sheet.kind == "player" else "")


def _ask_to_merge(window: CampaignLayout, document: SheetDocument, sheet: Character) -> bool | None:
    """`None` when the user gives up."""
    dialog = ChoiceDialog(
        window,
        tr("Import a sheet"),
        tr(
            "“{name}” is already in the campaign, as {file}. The same character, or two? Merging can be undone.",
            name=document.name,
            file=document.path.name,
        ),
        (tr("In the campaign"), tr("In the imported file")),
        differences(
            *map(window.workspace.secrecy.shown_sheet, (document.value, replace(sheet, id=document.value.id)))
        ),
        (tr("Two characters"), tr("The same: merge")),
    )
    return bool(dialog.choice) if run_dialog(dialog) else None


def _read_all(window: CampaignLayout, links: Sequence[str]) -> list[Character]:
    """Those that can be read. Empty if the user gives up."""
    with job(window, tr("Reading the campaign"), len(links)) as progress:
        sheets = []
        for done, link in enumerate(links, 1):
            sheets.append(window.workspace.characters.peek(link))
            progress(done)
        return [sheet for sheet in sheets if sheet]
    return []


def print_cards(window: CampaignLayout, links: Sequence[str], *, to_pdf: bool) -> None:
    from ls_sheet.ui.printing.output import preview_cards, write_cards_pdf

    sheets, rules, title = _read_all(window, links), window.workspace.rules, tr("NPC cards")
    with showing_errors(window):
        if sheets and not to_pdf:
            preview_cards(window, sheets, rules)
        elif sheets and (
            path := choose_destination(window, title, "PDF (*.pdf)", documents_folder() / f"{title}.pdf")
        ):
            write_cards_pdf(sheets, rules, path)
            window.banners.notify(tr("Exported to {path}.", path=str(path)))


def export_table(window: CampaignLayout, links: Sequence[str], suffix: str) -> None:
    """`suffix` is `.csv` or `.xlsx`."""
    suggestion = documents_folder() / f"{safe_stem(window.workspace.folder.resolve().name)}{suffix}"
    path = choose_destination(window, tr("Export"), f"{suffix[1:].upper()} (*{suffix})", suggestion)
    if path and (sheets := _read_all(window, links)):
        with showing_errors(window):
            write_table(path, roster_table(sheets, say))
            done = trn(
                "{count} character exported to {path}.",
                "{count} characters exported to {path}.",
                len(sheets),
                path=str(path),
            )
            if damaged := len(links) - len(sheets):
                done += " " + trn(
                    "{count} damaged file is left out.", "{count} damaged files are left out.", damaged
                )
            window.banners.notify(done)
