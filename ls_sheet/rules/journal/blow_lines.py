"""A blow or a power is read as one line, though its wound, cost and effect have lines of their own in the file."""

from collections.abc import Sequence

from msgspec.structs import asdict

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import ITEM, STATE, WOUNDS, Deed, Effect, Move
from ls_sheet.rules.journal.rolls import Roll


class RollWithDeeds(Roll, frozen=True, kw_only=True):
    """A power's roll, with what it cost and did. It is only shown, and never stored."""

    deeds: tuple[Deed, ...]


def may_have_parts(entry: Entry) -> bool:
    return isinstance(entry, Roll) and entry.action in ("attack", "power")


def without_parts_of_blows(entries: Sequence[Entry]) -> list[Entry]:
    """A wound stays when the blow's own line is not among these, names no target, or does not stand with it."""
    blows = {each.id: each for each in entries if may_have_parts(each)}
    deeds: dict[str, list[Deed]] = {}
    kept = []
    for entry in entries:
        # A defence's penalty is no news, even where its blow is told as the defender's own roll.
        if isinstance(entry, Move) and entry.tally == STATE and entry.cause:
            continue
        if not (blow := blows.get(getattr(entry, "cause", ""))) or not is_part(entry, blow):
            kept.append(entry)
        elif isinstance(entry, Deed):
            deeds.setdefault(entry.cause, []).append(entry)
    return [
        RollWithDeeds(**asdict(each), deeds=tuple(deeds[each.id])) if each.id in deeds else each
        for each in kept
    ]


def is_part(entry: Entry, blow: Entry) -> bool:
    """Whether `blow`, which is the cause of `entry`, tells it too."""
    if not (isinstance(entry, Move | Effect | Deed) and may_have_parts(blow)):
        return False
    if (entry.withdrawn, entry.secret) != (blow.withdrawn, blow.secret):
        return False
    if isinstance(entry, Deed):
        return not entry.comment
    if isinstance(entry, Move) and entry.tally not in (WOUNDS, STATE):
        return entry.tally == ITEM
    return entry.who in blow.others
