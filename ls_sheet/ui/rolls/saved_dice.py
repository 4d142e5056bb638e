"""The menu of a dice panel: the sheet's named rolls, and saving the current one among them."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.rules.character import Character, SavedRoll
from ls_sheet.rules.edits import same_name
from ls_sheet.rules.usual_rolls import saved_roll
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.rolls.panel import RollPanel


def fill_saved_menu(menu: QMenu, panel: "RollPanel") -> None:
    document, given = panel.document, panel.form.given()
    for saved in document.character.saved_rolls if document else ():
        menu.addAction(literal(f"{saved.name} ({saved.dice})"), partial(panel.fill, saved_roll(saved)[1]))
    menu.addSeparator()
    dice = str(given["expr"]).strip()
    current = SavedRoll(str(given.get("name", dice)).strip(), dice)
    save = menu.addAction(literal(tr("Save “{name}” on the sheet", name=current.name)))
    save.setEnabled(document is not None and panel.dice_bar.button.isEnabled())
    if document:
        save.triggered.connect(lambda: document.edit(tr("Saved rolls"), partial(_with_saved, current)))


def _with_saved(saved: SavedRoll, character: Character) -> Character:
    """A roll of the same name takes the new dice."""
    rolls = character.saved_rolls
    if not any(same_name(each.name, saved.name) for each in rolls):
        return replace(character, saved_rolls=(*rolls, saved))
    updated = (replace(each, dice=saved.dice) if same_name(each.name, saved.name) else each for each in rolls)
    return replace(character, saved_rolls=tuple(updated))
