"""Opening a file that someone brought: a character, the MJ's house rules, or something damaged."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.storage.json.formats import CHARACTER, RULES, TooNew, WrongFormat
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.ui.widgets.dialogs import ask, problem_text, run_dialog, show_error
from ls_sheet.wording.language import tr


def open_file(parent: QWidget, workspace: Workspace, path: Path) -> SheetDocument | None:
    """The file's document, or `None` once the user has been told why not."""
    try:
        return workspace.characters.open(path)
    except UserError as error:
        if isinstance(error, WrongFormat) and offer_house_rules(parent, workspace, path):
            return None
        return _offer_last_good(parent, workspace, path, error)


def offer_house_rules(parent: QWidget, workspace: Workspace, path: Path) -> bool:
    """Say whether the file held house rules, whatever the user made of them."""
    from ls_sheet.ui.dialogs.files.versions import ChoiceDialog
    from ls_sheet.wording.differences import differences

    with suppress(UserError):
        rules = RULES.read(path).value
        text = tr("“{name}” holds house rules. Play by them from now on?", name=path.name)
        found = differences(workspace.rules, rules)
        dialog = ChoiceDialog(
            parent, tr("House rules"), text, (tr("Now"), tr("In the file")), found, [tr("Use these rules")]
        )
        if run_dialog(dialog):
            workspace.set_rules(rules)
        return True
    return False


def _offer_last_good(
    parent: QWidget, workspace: Workspace, path: Path, error: UserError
) -> SheetDocument | None:
    file = TrackedFile(path.absolute(), CHARACTER)
    known = None if isinstance(error, TooNew) else file.last_known()
    versions = [each for each in file.versions() if each[1] == known]
    if not versions:
        show_error(parent, error)
        return None
    from ls_sheet.ui.dialogs.files.versions import version_time

    version, character = versions[0]
    offer = tr(
        "A good version of “{name}” was kept on {date}. Restore it?",
        name=character.name,
        date=version_time(version),
    )
    if path.exists():
        offer += " " + tr("Whatever is in the file now will be kept beside it.")
    if ask(parent, f"{problem_text(error)}\n\n{offer}", [tr("Restore this version")]) is None:
        return None
    try:
        file.overwrite(character)
        return workspace.characters.open(path)
    except UserError as failure:
        show_error(parent, failure)
        return workspace.characters.add_draft(character)
