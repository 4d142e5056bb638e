"""Taking one of the table's rests: what it would restore, and doing it for any number of sheets in one step."""

from collections.abc import Iterable, Sequence

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.moves import Share, make_shares
from ls_sheet.app.rolling.roller import Faces, Roller
from ls_sheet.messages import problems_in
from ls_sheet.rules.house.house_rules import Rest
from ls_sheet.rules.move_text import Moves, StateMove, read_moves
from ls_sheet.rules.rolling.moves import for_sheet
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import OF_THE_ROUND, STATES, prevented_by, state_rule
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.moves import moves_preview


def restored(rest: Rest, sheet: Character) -> list[str]:
    """In words, and empty when the sheet needs no rest. Raises `UserError`."""
    with problems_in(sheet.name):
        return moves_preview(sheet, _moves(rest, sheet))


def nothing_restored(sheets: Iterable[Character]) -> str:
    """What to say of a rest that changes nothing. The wounded would expect it to heal."""
    is_hurt = any(each.difficulty.health.value for each in sheets)
    return tr("This rest heals no wounds") if is_hurt else tr("Nothing to restore")


def take_rest(roller: Roller, rest: Rest, documents: Sequence[SheetDocument], faces: Faces = None) -> None:
    """Raises `FaceNeeded` or another `UserError`, with nothing changed."""
    make_shares(
        roller, say(rest.title), [Share(each, _moves(rest, each.value)) for each in documents], faces=faces
    )


def _moves(rest: Rest, sheet: Character) -> Moves:
    """One list serves the whole table, so a sheet passes over the tallies that it lacks.

    Any rest outlasts a round and a faint, so it wakes the unconscious and ends the cost of a parry.
    """
    faint = STATES["unconscious"].prevents
    brief = (each for each in sheet.states if each.kind in OF_THE_ROUND or prevented_by(each) == faint)
    ended = (StateMove(str(state_rule(each).label), False) for each in brief)
    return (*for_sheet(sheet, read_moves(rest.moves), skip_missing=True), *ended)
