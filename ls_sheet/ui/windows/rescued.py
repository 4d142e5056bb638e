"""Edits that their file refused at the last close, which come back as a draft beside the original."""

from typing import TYPE_CHECKING

from ls_sheet.messages import UserError
from ls_sheet.ui.document import Document
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.ui.widgets.dialogs import run_dialog, show_error
from ls_sheet.ui.windows.versions import ChoiceDialog
from ls_sheet.wording.differences import differences
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.windows.player_window import PlayerWindow


def explain_rescue(window: "PlayerWindow", rescued: Document) -> None:
    original = _original(window, rescued)
    text = tr(
        "Changes to “{name}” could not be saved last time. They are here, in their own tab.",
        name=rescued.character.name,
    )
    way_out: tuple[str, Slot]
    if original:
        way_out = (tr("Compare and choose…"), lambda: _settle(window, rescued, original))
    else:
        way_out = (tr("Save As…"), lambda: window.save_as(rescued))
    window.banners.post(rescued, text, [way_out], closable=True)


def _original(window: "PlayerWindow", rescued: Document) -> Document | None:
    """By id, or by name for a file that had none."""
    filed = [each for each in window.workspace.documents if not each.is_draft]
    by_id = (each for each in filed if each.character.id == rescued.character.id)
    by_name = (
        each for each in filed if not each.character.id and each.character.name == rescued.character.name
    )
    return next(by_id, None) or next(by_name, None)


def _settle(window: "PlayerWindow", rescued: Document, original: Document) -> None:
    dialog = ChoiceDialog(
        window,
        rescued.character.name,
        tr("Whichever you choose, the other version stays among the earlier versions."),
        (tr("Recovered"), tr("In the file")),
        differences(rescued.character, original.character),
        (tr("Keep mine"), tr("Take the file's")),
    )
    if not run_dialog(dialog) or original not in window.workspace.documents:
        return
    try:
        for version in (original.character, rescued.character):
            original.keeper.file.keep_version(version)
    except UserError as error:
        show_error(window, error)
        return
    if dialog.choice == 0:
        original.restore(rescued.character)
    window.discard(rescued)
    window.show_character(window.workspace.link(original))
