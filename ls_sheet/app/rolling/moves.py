"""Makes a list of moves on open sheets: its dice, one undo step, and one line of the journal."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Faces, Roller
from ls_sheet.dice.sources import FaceSource, TypedFaces, source_of
from ls_sheet.messages import problems_in
from ls_sheet.rules.journal.sheet_events import state_moves
from ls_sheet.rules.move_text import AnyMove, Moves, StateMove, TallyMove, read_moves
from ls_sheet.rules.rolling.moves import (
    Manner,
    for_sheet,
    throws_of,
    with_counters,
    with_move,
    with_moves,
    with_totals,
)
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.secrets import with_gains_secret
from ls_sheet.rules.sheet.character import Character


class Share(Struct, frozen=True):
    """The moves that are for one sheet."""

    document: SheetDocument
    moves: Moves
    manner: Manner = "effect"
    # The counters to create first, if the sheet lacks them.
    new_counters: tuple[str, ...] = ()


def make_moves(
    roller: Roller,
    name: str,
    moves: str,
    documents: Sequence[SheetDocument],
    *,
    cause: str = "",
    faces: Faces = None,
) -> list[Thrown]:
    """Make the same list on each of these sheets, which each roll their own dice. See `make_shares`."""
    listed = read_moves(moves)
    shares = [Share(each, for_sheet(each.value, listed)) for each in documents]
    return make_shares(roller, name, shares, cause=cause, faces=faces)


def make_shares(
    roller: Roller,
    name: str,
    shares: Sequence[Share],
    *,
    cause: str = "",
    reason: str = "",
    faces: Faces = None,
) -> list[Thrown]:
    """Roll the dice and make the moves, as one undo step and one line called `name`. Gives the throws.

    One `cause` moves a tally once, on any number of computers. `FaceNeeded`, like any `UserError`, is raised
    before anything has changed.
    """
    source = roller.source(faces)
    settled, thrown = rolled_shares(roller, shares, source)
    source.check_all_used()
    check_shares(settled)
    apply_shares(roller, name, settled, thrown, source, cause=cause, reason=reason)
    return thrown


def rolled_shares(
    roller: Roller, shares: Sequence[Share], source: FaceSource
) -> tuple[list[Share], list[Thrown]]:
    """The shares in plain numbers, and the throws that gave those."""
    settled, thrown = [], []
    for share in shares:
        sheet = share.document.value
        with problems_in(sheet.name):
            throws = throws_of(sheet, share.moves, roller.rules_for(share.document))
        own = [each.roll(source) for each in throws]
        # Nobody chose what the dice gave, so it stops at a limit where a plain number would be refused.
        settled.append(
            replace(share, moves=with_totals(share.moves, own), manner="effect" if own else share.manner)
        )
        thrown += own
    return settled, thrown


def apply_shares(
    roller: Roller,
    name: str,
    shares: Sequence[Share],
    thrown: Sequence[Thrown],
    source: FaceSource,
    *,
    cause: str,
    reason: str = "",
) -> None:
    """Make moves in plain numbers that have been checked, as one line."""
    chronicle = roller.chronicle
    typed = {each.who for each in thrown if isinstance(source_of(source, each.who), TypedFaces)}
    with chronicle.caused_by(cause) if cause else nullcontext(), chronicle.as_one(name, thrown, typed):
        for share in shares:
            apply_share(roller, name, share, reason)


def check_shares(shares: Sequence[Share]) -> None:
    """Raise `UserError` if any of these moves, in plain numbers, cannot be made."""
    sheets: dict[SheetDocument, Character] = {}
    for share in shares:
        sheet = with_counters(sheets.get(share.document, share.document.value), share.new_counters)
        with problems_in(sheet.name):
            sheets[share.document] = with_moves(sheet, share.moves, share.manner)


def apply_share(roller: Roller, label: str, share: Share, reason: str = "") -> None:
    """Make moves in plain numbers, inside an open undo step. Raises `UserError`."""
    document = share.document
    hides_states = roller.secrecy.rolling and not roller.characters.is_players(document)

    def change(move: AnyMove, sheet: Character) -> Character:
        after = with_move(sheet, move, share.manner)
        return with_gains_secret(sheet, after) if hides_states else after

    document.apply(label, partial(with_counters, names=share.new_counters))
    for move in share.moves:
        before = document.identified
        is_setting = isinstance(move, TallyMove) and move.is_setting
        document.apply(label, partial(change, move), reason=reason, setting=is_setting)
        if isinstance(move, StateMove):
            roller.chronicle.record_moves(document, state_moves(before, document.identified), reason)
