"""What comes into the campaign from elsewhere, and what goes out as a table."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QHeaderView, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.document import SheetDocument
from ls_sheet.rules.character import Character, new_id
from ls_sheet.rules.ids import with_ids
from ls_sheet.storage.campaign.folder import PLAYERS, link_of
from ls_sheet.storage.campaign.rows import known_as
from ls_sheet.storage.campaign.table_export import roster_table
from ls_sheet.storage.campaign.table_import import Table, read_roster
from ls_sheet.storage.file_names import safe_stem
from ls_sheet.storage.formats import CHARACTER, WrongFormat
from ls_sheet.storage.table_writing import write_table
from ls_sheet.text import fold, shorten
from ls_sheet.ui.campaign.dialogs import FormDialog, job
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.files.opening import offer_house_rules
from ls_sheet.ui.files.versions import ChoiceDialog
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import label
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, fit_screen, run_dialog
from ls_sheet.wording.differences import differences
from ls_sheet.wording.language import say, tr, trn

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_PREVIEW_ROWS = 100
_PREVIEW_COLUMNS = 60
_NOTES_SHOWN = 5


class TablePreview(FormDialog):
    """The characters as they were understood, before any file is written."""

    def __init__(self, parent: QWidget, path: Path, table: Table, taken: set[str]) -> None:
        count = len(table.characters)
        super().__init__(
            parent, tr("Import a table"), trn("Import {count} character", "Import {count} characters", count)
        )
        header, *rows = roster_table(
            table.characters[:_PREVIEW_ROWS], say, {each for _, each in table.columns if each}
        )
        self.list = PlainList(tr("Preview"), [str(title) for title in header[:_PREVIEW_COLUMNS]])
        self.list.show_lines(
            [[Cell(shorten(str(cell), 60)) for cell in row[:_PREVIEW_COLUMNS]] for row in rows]
        )
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.list.resizeColumnToContents(0)
        notes = [say(warning) for warning in table.warnings[:_NOTES_SHOWN]]
        if len(table.warnings) > _NOTES_SHOWN:
            notes.append("…")
        if namesakes := sum(fold(each.name) in taken for each in table.characters):
            notes.append(
                trn(
                    "{count} name is already in the campaign. That character stays, beside the new one.",
                    "{count} names are already in the campaign. Those characters stay, beside the new ones.",
                    namesakes,
                )
            )
        self.notes = label("\n".join(notes), "strong", wrap=True)
        skills = tuple(
            shorten(title)
            for title, each in table.columns[:_PREVIEW_COLUMNS]
            if each and each.kind == "skill"
        )
        about = [path.name, *([tr("Read as skills: {names}", names=skills)] if skills else [])]
        if count > _PREVIEW_ROWS:
            about.append(tr("Only the first {count} rows are shown.", count=_PREVIEW_ROWS))
        self.lay_out(label("\n".join(about), "muted", wrap=True), self.list, self.notes)
        self.notes.setVisible(bool(notes))
        fit_screen(self, 60, 30)


def import_file(parent: QWidget, workspace: CampaignWorkspace, path: Path) -> list[str]:
    """A table, a sheet or house rules. Gives the links of whoever was added or merged."""
    workspace.roster.finish_loading()
    if path.is_relative_to(workspace.folder):
        link = link_of(path.relative_to(workspace.folder).as_posix())
        if link in workspace.roster.rows:
            return [link]
    with job(parent):
        if path.suffix.lower() in TABLE_SUFFIXES:
            return _import_table(parent, workspace, path)
        try:
            return _import_sheet(parent, workspace, path)
        except WrongFormat:
            if not offer_house_rules(parent, workspace, path):
                raise
    return []


def _import_table(parent: QWidget, workspace: CampaignWorkspace, path: Path) -> list[str]:
    table = read_roster(path)
    taken = {fold(row.name) for row in workspace.roster.rows.values()}
    if run_dialog(TablePreview(parent, path, table, taken)):
        with job(parent, tr("Import a table"), len(table.characters)) as progress:
            return workspace.files.add(tr("Import a table"), table.characters, "", progress)
    return []


def _import_sheet(parent: QWidget, workspace: CampaignWorkspace, path: Path) -> list[str]:
    sheet = CHARACTER.read(path).value
    row = known_as(workspace.roster.rows.values(), sheet)
    if row and (document := workspace.characters.get(row.link)):
        # With another id, it may be a namesake.
        is_a_copy = with_ids(sheet).id == with_ids(document.value).id or _ask_to_merge(
            parent, document, sheet
        )
        if is_a_copy is None:
            return []
        if is_a_copy:
            text = (
                tr("The changes in this copy were merged into “{name}”.", name=row.name)
                if document.merge_copy(tr("Import a sheet"), path)
                else tr("“{name}” is already in the campaign, and this copy has nothing new.", name=row.name)
            )
            if banners := parent.findChild(Banners):
                banners.notify(text)
            return [row.link]
        sheet = replace(sheet, id=new_id())
    return workspace.files.add(tr("Import a sheet"), [sheet], PLAYERS if sheet.kind == "player" else "")


def _ask_to_merge(parent: QWidget, document: SheetDocument, sheet: Character) -> bool | None:
    """`None` when the user gives up."""
    dialog = ChoiceDialog(
        parent,
        tr("Import a sheet"),
        tr(
            "“{name}” is already in the campaign, as {file}. Merging can be undone.",
            name=document.name,
            file=document.path.name,
        ),
        (tr("In the campaign"), tr("In the imported file")),
        differences(document.value, replace(sheet, id=document.value.id)),
        (tr("Keep both"), tr("Merge")),
    )
    return bool(dialog.choice) if run_dialog(dialog) else None


def read_all(parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> list[Character]:
    """Those that can be read. Empty if the user gives up."""
    with job(parent, tr("Reading the campaign"), len(links)) as progress:
        sheets = []
        for done, link in enumerate(links, 1):
            sheets.append(workspace.characters.peek(link))
            progress(done)
        return [sheet for sheet in sheets if sheet]
    return []


def export_table(
    parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str], suffix: str = ".csv"
) -> str:
    """`suffix` is `.csv` or `.xlsx`. Says what was done, or nothing if it wasn't."""
    suggestion = documents_folder() / f"{safe_stem(workspace.folder.resolve().name)}{suffix}"
    path = choose_destination(parent, tr("Export"), f"{suffix[1:].upper()} (*{suffix})", suggestion)
    if path and (sheets := read_all(parent, workspace, links)):
        with job(parent):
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
            return done
    return ""
