"""Edits that their file refused at the last close, which come back as a draft beside the original."""

from collections.abc import Callable

from ls_sheet.app.document import SheetDocument
from ls_sheet.app.drafts import is_draft
from ls_sheet.messages import UserError
from ls_sheet.ui.files.versions import ChoiceDialog
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.ui.widgets.dialogs import run_dialog, show_error
from ls_sheet.wording.differences import differences
from ls_sheet.wording.language import tr

Discard = Callable[[SheetDocument], None]


def explain_rescue(window: MainWindow, rescued: SheetDocument, discard: Discard) -> None:
    original = _original(window, rescued)
    text = tr(
        "Changes to “{name}” could not be saved last time. They are here, in their own tab.",
        name=rescued.value.name,
    )
    way_out: tuple[str, Slot]
    if original:
        way_out = (tr("Compare and choose…"), lambda: _settle(window, rescued, original, discard))
    else:
        way_out = (tr("Save As…"), lambda: window.save_as(rescued))
    window.banners.post(rescued, text, [way_out], closable=True)


def _original(window: MainWindow, rescued: SheetDocument) -> SheetDocument | None:
    """By id, or by name for a file that had none."""
    filed = [each for each in window.workspace.characters.documents if not is_draft(each)]
    by_id = (each for each in filed if each.value.id == rescued.value.id)
    by_name = (each for each in filed if not each.value.id and each.value.name == rescued.value.name)
    return next(by_id, None) or next(by_name, None)


def _settle(window: MainWindow, rescued: SheetDocument, original: SheetDocument, discard: Discard) -> None:
    dialog = ChoiceDialog(
        window,
        rescued.value.name,
        tr("Whichever you choose, the other version stays among the earlier versions."),
        (tr("Recovered"), tr("In the file")),
        differences(rescued.value, original.value),
        (tr("Keep mine"), tr("Take the file's")),
    )
    if not run_dialog(dialog) or original not in window.workspace.characters.documents:
        return
    try:
        for version in (original.value, rescued.value):
            original.file.tracked.keep_version(version)
    except UserError as error:
        show_error(window, error)
        return
    if dialog.choice == 0:
        original.restore(rescued.value)
    discard(rescued)
    window.show_character(window.workspace.characters.link(original))
