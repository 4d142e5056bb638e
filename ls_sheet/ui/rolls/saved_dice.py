"""The menu of a dice panel: the sheet's named rolls, and saving the current one among them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.app.document import SheetDocument
from ls_sheet.rules.character import Character, SavedRoll
from ls_sheet.rules.edits import same_name
from ls_sheet.rules.inputs import Given
from ls_sheet.rules.usual_rolls import saved_roll
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import tr


def fill_saved_menu(
    menu: QMenu, document: SheetDocument | None, given: Given, fill: Callable[[Given], object], *, valid: bool
) -> None:
    """`given` are the panel's inputs, which can be saved if they are `valid`. `fill` puts others in the panel."""
    for saved in document.value.saved_rolls if document else ():
        menu.addAction(literal(f"{saved.name} ({saved.dice})"), partial(fill, saved_roll(saved)[1]))
    menu.addSeparator()
    dice = str(given["expr"]).strip()
    current = SavedRoll(str(given.get("name", dice)).strip(), dice)
    save = menu.addAction(literal(tr("Save “{name}” on the sheet", name=current.name)))
    save.setEnabled(document is not None and valid)
    if document:
        save.triggered.connect(lambda: document.edit(tr("Saved rolls"), partial(_with_saved, current)))


def _with_saved(saved: SavedRoll, character: Character) -> Character:
    """A roll of the same name takes the new dice."""
    rolls = character.saved_rolls
    if not any(same_name(each.name, saved.name) for each in rolls):
        return replace(character, saved_rolls=(*rolls, saved))
    updated = (replace(each, dice=saved.dice) if same_name(each.name, saved.name) else each for each in rolls)
    return replace(character, saved_rolls=tuple(updated))
