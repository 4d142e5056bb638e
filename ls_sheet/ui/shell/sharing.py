"""The commands that print, export or copy a sheet. What they need is loaded on first use."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.games import Game
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, show_error
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import Markup


def print_sheet(parent: QWidget, workspace: Workspace, document: SheetDocument) -> None:
    from ls_sheet.ui.printing.output import preview_sheet

    preview_sheet(parent, document.value, workspace.rules_for(document))


def print_blank_sheet(parent: QWidget, workspace: Workspace, game: Game) -> None:
    from ls_sheet.ui.printing.output import preview_blank_sheet

    preview_blank_sheet(parent, game, workspace.rules)


def export_sheet_as(
    parent: QWidget, workspace: Workspace, document: SheetDocument, suffix: str, kind: str
) -> Path | None:
    from ls_sheet.app.exporting import PDF, export_sheet
    from ls_sheet.ui.printing.output import write_sheet_pdf

    suggestion = documents_folder() / f"{safe_stem(document.value.name)}{suffix}"
    path = choose_destination(parent, tr("Export the sheet"), f"{kind} (*{suffix})", suggestion)
    try:
        if path and workspace.characters.at(path):
            raise UserError(located(str(path), msg("This file is open here. Choose another name.")))
        if path and path.suffix.lower() == PDF:
            write_sheet_pdf(document.value, workspace.rules_for(document), path)
        elif path:
            document.file.commit()
            export_sheet(document.file.revision, workspace.rules_for(document), path)
    except UserError as error:
        show_error(parent, error)
        return None
    return path


def copy_sheet(workspace: Workspace, document: SheetDocument, markup: Markup) -> None:
    from ls_sheet.app.exporting import sheet_text

    workspace.posting.markup = markup
    workspace.posting.copy_post(sheet_text(document.value, workspace.rules_for(document), markup))
