"""What states do to their bearers once a round, such as a poison's wound."""

from collections.abc import Callable

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.messages import UserError
from ls_sheet.wording.language import labelled, say_error


def make_round_moves(
    roller: Roller, document: SheetDocument, refuse: Callable[[str], object], round: str = ""
) -> None:
    """With the program's dice, in the open undo step. A list that doesn't fit the sheet is refused, and play goes on.

    `round` names one round of a fight or a scene. Each state then acts once in it, on any number of computers.
    """
    for state in [each for each in document.identified.states if each.each_round]:
        from ls_sheet.app.rolling.moves import make_moves  # Not needed at start.

        secrecy, cause = roller.secrecy, round and f"{round}/{state.id}"
        try:
            with secrecy.switched(secrecy.rolling or state.secret):
                make_moves(roller, state.name, state.each_round, [document], cause=cause)
        except UserError as error:
            if secrecy.shown_states((state,)):
                refuse(labelled(state.name, say_error(error)))
