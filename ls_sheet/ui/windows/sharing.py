"""The commands that print, export or copy a sheet. What they need is loaded on first use."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ls_sheet.messages import UserError, located, msg
from ls_sheet.storage.file_names import safe_stem
from ls_sheet.ui.document import Document
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, show_error
from ls_sheet.ui.workspace import Workspace
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import Markup


def print_sheet(parent: QWidget, workspace: Workspace, document: Document) -> None:
    from ls_sheet.ui.printing.output import preview_sheet

    preview_sheet(parent, document.character, workspace.rules)


def export_sheet_as(
    parent: QWidget, workspace: Workspace, document: Document, suffix: str, kind: str
) -> Path | None:
    from ls_sheet.ui.printing.output import export_sheet

    suggestion = documents_folder() / f"{safe_stem(document.character.name)}{suffix}"
    path = choose_destination(parent, tr("Export the sheet"), f"{kind} (*{suffix})", suggestion)
    try:
        if path and workspace.document_at(path):
            raise UserError(located(str(path), msg("This file is open here. Choose another name.")))
        if path:
            export_sheet(document.character, workspace.rules, path)
    except UserError as error:
        show_error(parent, error)
        return None
    return path


def copy_sheet(workspace: Workspace, document: Document, markup: Markup) -> None:
    from ls_sheet.wording.sheet import sheet_post

    QGuiApplication.clipboard().setText(sheet_post(document.character, workspace.rules, markup))
