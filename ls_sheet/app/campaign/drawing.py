"""A draw on a random table: its dice, its line in the journal, and the moves that it makes."""

from collections.abc import Sequence

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.moves import Share, check_shares, make_shares, rolled_shares
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.dice.sources import FaceSource, source_of
from ls_sheet.messages import UserError, problems_in
from ls_sheet.rules.journal.events import Draw
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.library.random_tables import RandomTable, read_table, rolled_text
from ls_sheet.rules.move_text import read_moves
from ls_sheet.rules.rolling.moves import for_sheet
from ls_sheet.wording.language import say_error, tr


def table_of(entry: LibraryEntry) -> RandomTable:
    """Raises `UserError`."""
    with problems_in(entry.name):
        return read_table(entry.table or "")


def draw(
    workspace: Workspace,
    entry: LibraryEntry,
    document: SheetDocument | None = None,
    *,
    secret: bool = False,
    answers: str = "",
    faces: Faces = None,
) -> Draw:
    """Draw for a character, on whom the line's moves are made, or for nobody. It is one undo step.

    `FaceNeeded`, like any `UserError`, is raised before anything has changed.
    """
    table, secrecy = table_of(entry), workspace.secrecy
    # Nobody owns the die of a table of weights.
    source = workspace.roller.source(faces if table.has_ranges else None)
    own = source_of(source, document.name if document else "")
    total = table.dice.roll(own).total
    line = table.line_for(total)
    drawn = Draw(
        table=entry.name,
        dice=str(table.dice) if table.has_ranges else "",
        total=total,
        text=rolled_text(line, own),
        moves=line.moves,
        # Like a roll, it is a rehearsal while the MJ prepares, unless it follows a fumble.
        secret=secret or (secrecy.preparing and not answers),
        answers=answers,
    )
    shares = _shares(workspace, line.moves, document, source) if document else []
    source.check_all_used()
    drawn = secrecy.addressed(drawn.about([document.identified]) if document else drawn)
    # The moves of a secret draw are secret too.
    with workspace.undo_stack.step(tr("Draw on a table")), secrecy.switched(drawn.secret):
        workspace.chronicle.record(tr("Draw on a table"), drawn)
        if shares:
            make_shares(workspace.roller, tr("Effect of the draw"), shares, cause=drawn.id)
    return drawn


def _shares(workspace: Workspace, moves: str, document: SheetDocument, source: FaceSource) -> Sequence[Share]:
    """The moves in plain numbers. If the sheet cannot take them, the draw stands all the same."""
    listed = for_sheet(document.value, read_moves(moves))
    shares, _ = rolled_shares(workspace.roller, [Share(document, listed)] if listed else [], source)
    try:
        check_shares(shares)
    except UserError as error:
        workspace.refused.emit(tr("The line's moves were not made. {problem}", problem=say_error(error)))
        return []
    return shares
