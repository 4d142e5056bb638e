"""A panel's menu of saved rolls: the sheet's own for that action, and saving the panel among them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Request, Roller
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.saved_rolls import to_save, with_saved
from ls_sheet.rules.actions.usual_rolls import own_roll
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import SavedRoll
from ls_sheet.rules.sheet.edits import same_name
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.ui.widgets.form_dialog import ask_name
from ls_sheet.wording.language import tr
from ls_sheet.wording.rolls import saved_roll_name


def fill_saved_menu(menu: QMenu, roller: Roller, request: Request, fill: Callable[[Given], object]) -> None:
    """`request` is what the panel would roll, and `fill` puts a saved roll's inputs in it."""
    document = request.documents[0] if request.documents else None
    rolls = document.value.saved_rolls if document else ()
    for each in (each for each in rolls if not each.is_power):
        action, given = own_roll(each) or ("", {})
        if action == request.action.id:
            menu.addAction(
                literal(f"{each.name} ({each.dice})" if each.dice else each.name), partial(fill, given)
            )
    menu.addSeparator()
    saved = _saved(roller, request) if document else None
    if document and saved:
        is_taken = any(same_name(each.name, saved.name) for each in rolls)
        text = (
            tr("Replace “{name}” on the sheet", name=saved.name)
            if is_taken
            else tr("Save “{name}” on the sheet", name=saved.name)
        )
        menu.addAction(literal(text), partial(_save, document, saved))
        menu.addAction(tr("Save under another name…"), partial(_save_as, menu, document, saved))
    else:
        menu.addAction(tr("Complete the roll to save it")).setEnabled(False)


def _saved(roller: Roller, request: Request) -> SavedRoll | None:
    action = request.action
    # Players may read the sheet, so a secret target never goes on it.
    hidden = action.secret_keys if request.secret_target else ()
    given = {key: raw for key, raw in request.given.items() if key not in hidden}
    try:
        situation = action.situation(
            [each.value for each in request.documents], roller.rules_for(*request.documents[:1]), given
        )
        # Only the roller's part is saved: the others are chosen anew each time.
        subject = action.prepare(situation).subject.partition(" → ")[0]
    except UserError:
        return None
    return to_save(saved_roll_name(action.id, subject, given), action, situation)


def _save(document: SheetDocument, saved: SavedRoll) -> None:
    document.edit(tr("Saved rolls"), partial(with_saved, saved))


def _save_as(menu: QMenu, document: SheetDocument, saved: SavedRoll) -> None:
    if name := ask_name(menu.parentWidget() or menu, tr("Saved rolls"), tr("Name"), saved.name):
        _save(document, replace(saved, name=name))
