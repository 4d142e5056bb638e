"""A copy of the library for a friend or another computer, and the way back in."""

import os
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import free_file_name
from ls_sheet.storage.library import copy_library, list_library
from ls_sheet.text import fold
from ls_sheet.ui.widgets.basics import check_box, label
from ls_sheet.ui.widgets.dialogs import choose_folder, run_dialog
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.ui.widgets.progress import job
from ls_sheet.wording.language import tr, trn


def copy_for_a_friend(parent: QWidget, workspace: Workspace) -> str:
    """Says what was done, or nothing if it wasn't."""
    dialog = FormDialog(parent, tr("Copy for a friend"), tr("Choose where…"))
    hint = tr("The copy is a new folder. Your friend brings it in with “Add a library”.")
    notes = check_box(tr("Include the MJ's notes and the NPCs' notebooks"))
    dialog.lay_out(label(hint, wrap=True), notes)
    if not run_dialog(dialog):
        return ""
    with_notes = notes.isChecked()
    if place := choose_folder(parent, tr("Copy for a friend")):
        workspace.flush()
        entries = workspace.library.everything()
        with job(parent, tr("Copy for a friend"), len(entries)) as progress:
            target = _free_folder(place)
            copy_library(entries, target, with_notes=with_notes, progress=progress)
            return tr("Exported to {path}.", path=str(target))
    return ""


def add_a_library(parent: QWidget, workspace: Workspace) -> str:
    """Says what was done, or nothing if it wasn't."""
    done = ""
    if source := choose_folder(parent, tr("Add a library")):
        with job(parent, tr("Add a library"), len(list_library(source))) as progress:
            count, problems = workspace.library.take_in(source, progress)
            done = trn("{count} entry added or updated.", "{count} entries added or updated.", count)
            if problems:
                raise UserError(*problems)
    return done


def _free_folder(place: Path) -> Path:
    with about_file(place):
        taken = set(map(fold, os.listdir(place)))  # noqa: PTH208 (only names are wanted)
    return place / free_file_name(tr("ls-sheet library"), taken, "")
