"""Asks for real dice where there is no roll panel: for a potion, a rest or a move on the quick line."""

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog, QWidget

from ls_sheet.app.rolling.roller import Faces, Roller
from ls_sheet.dice.sources import FaceNeeded, parse_faces
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.language import tr


def face_request(needed: FaceNeeded) -> str:
    if needed.who:
        return tr("Roll a D{sides} for {name}:", sides=needed.sides, name=needed.who)
    return tr("Roll a D{sides}:", sides=needed.sides)


def with_faces(parent: QWidget, roller: Roller, perform: Callable[[Faces], object]) -> bool:
    """Call `perform` until it has all its faces. False if the user gives up. Raises `UserError`."""
    faces: list[int] | None = [] if roller.real_dice else None
    while True:
        try:
            perform(faces)
        except FaceNeeded as needed:
            text, accepted = QInputDialog.getText(parent, tr("Real dice"), plain_tip(face_request(needed)))
            if not accepted:
                return False
            faces = [*(faces or ()), *parse_faces(text)]
        else:
            return True
