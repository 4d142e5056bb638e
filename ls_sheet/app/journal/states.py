"""The journal's lines for states that are given or ended by hand. Those of a roll are told with that roll."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.journal.chronicle import Chronicle
from ls_sheet.rules.journal.sheet_events import state_moves
from ls_sheet.rules.secrets import is_veiled


@contextmanager
def telling_states(chronicle: Chronicle, label: str, documents: Sequence[SheetDocument]) -> Iterator[None]:
    """The edits made inside are one undo step, with a line for each state that they give or end."""
    before = {each: each.identified for each in documents}
    with documents[0].undo_stack.step(label) if documents else nullcontext():
        yield
        for document, sheet in before.items():
            moves = state_moves(sheet, document.identified)
            chronicle.record_moves(
                document, [each for each in moves if not (each.state and is_veiled(each.state))], ""
            )
