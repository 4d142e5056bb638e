"""A blow or a power is read as one line, though its wound, its arrow or its cost are moves of their own in the file."""

from collections.abc import Sequence

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import COUNTER, ITEM, WOUNDS, Deed, DeedMove, Effect, Move
from ls_sheet.rules.journal.rolls import Roll


def _is_cost(move: DeedMove) -> bool:
    return move.tally in (COUNTER, ITEM) and move.after < move.before


def without_parts_of_blows(entries: Sequence[Entry]) -> list[Entry]:
    """A wound stays when the blow's own line is not among these, names no target, or does not stand with it."""
    blows = {
        each.id: each for each in entries if isinstance(each, Roll) and each.action in ("attack", "power")
    }

    def is_part(entry: Entry) -> bool:
        if not isinstance(entry, Move | Effect | Deed) or not (blow := blows.get(entry.cause)):
            return False
        if (entry.withdrawn, entry.secret) != (blow.withdrawn, blow.secret):
            return False
        if isinstance(entry, Deed):
            return all(each.who == blow.who and _is_cost(each) for each in entry.moves)
        if isinstance(entry, Move) and entry.tally != WOUNDS:
            return entry.tally == ITEM
        return entry.who in blow.others

    return [each for each in entries if not is_part(each)]
