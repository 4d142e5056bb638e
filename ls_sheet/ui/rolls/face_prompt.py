"""Asks for real dice where there is no roll panel: for a potion, a rest or a move on the quick line."""

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog, QWidget

from ls_sheet.app.rolling.roller import Faces, Roller
from ls_sheet.dice.sources import FaceNeeded, parse_faces
from ls_sheet.messages import UserError
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.language import say_error, tr


def face_request(needed: FaceNeeded) -> str:
    if needed.who:
        return tr("Roll a D{sides} for {name}:", sides=needed.sides, name=needed.who)
    return tr("Roll a D{sides}:", sides=needed.sides)


def with_faces(parent: QWidget, roller: Roller, perform: Callable[[Faces], object]) -> bool:
    """Call `perform` until it has all its faces. False if the user gives up. Raises `UserError`.

    A face that is refused is asked for again, with the reason.
    """
    faces, typed, request = roller.no_faces, "", ""
    while True:
        try:
            tried = [*(faces or ()), *parse_faces(typed)] if request else faces
            perform(tried)
            return True
        except FaceNeeded as needed:
            faces, request, problem = tried, face_request(needed), ""
        except UserError as error:
            if not request:
                raise
            problem = say_error(error)
        typed, accepted = QInputDialog.getText(
            parent, tr("Real dice"), plain_tip(f"{problem}\n{request}".strip())
        )
        if not accepted:
            return False
