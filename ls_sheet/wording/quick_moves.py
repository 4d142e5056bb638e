"""The moves that a line typed in haste may mean: names may be cut short, and a reason may follow."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.move_text import AnyMove, Moves, StateMove, TallyMove, leading_moves
from ls_sheet.rules.rolling.moves import for_sheet, movable, names_of, state_of_move, tally_named, tally_of
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import state_key
from ls_sheet.rules.sheet.tallies import Tally
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import say
from ls_sheet.wording.quick_roll import match_rank

_COINS = {"piece", "pieces", "coin", "coins"}
_UNSIGNED_COINS = re.compile(r"\s*\d+\s*p[oacbp]\b", re.IGNORECASE)
# Letters from the middle of a name are too weak a reason to change a sheet.
_LOOSEST_RANK = 2
# What adds something new to the sheet comes after all that the line could name.
_NEW_RANK = 3


class Reading(Struct, frozen=True):
    """One way to take a line. Its moves have their tallies' whole names. A lower `rank` is a closer match."""

    rank: int
    moves: Moves
    reason: str
    # The counters to create first.
    new_counters: tuple[str, ...] = ()
    # Whether it plainly names something that the character has, as `or` does a purse of gold.
    is_owned: bool = False


def readings(text: str, sheet: Character) -> list[Reading]:
    """Closest first. Raises `UserError` for a list of which only a part can be read."""
    moves, reason = leading_moves(text)
    if not moves and _UNSIGNED_COINS.match(text):
        raise UserError(msg("Put + or − in front, to receive or to pay."))
    match moves:
        case ():
            return []
        case (TallyMove(is_amount_first=False) as move,) if for_sheet(sheet, moves) == moves:
            return [
                Reading(rank, (_aimed(move, tally),), reason, is_owned=_is_owned(move, tally))
                for rank, tally in _matching(move, sheet)
                # `moral -10` is a test with a modifier, whatever follows it.
                if tally.kind != "moral" or move.is_setting
            ]
    if isinstance(last := moves[-1], TallyMove) and last.is_amount_first:
        name, words = _name_and_reason(last, sheet)
        moves, reason = (*moves[:-1], replace(last, name=name)), ", ".join(filter(None, (words, reason)))
    moves = for_sheet(sheet, moves)
    lacking = (each for each in moves if isinstance(each, TallyMove) and not tally_named(sheet, each))
    new = tuple({fold(each.name): each.name for each in lacking if each.is_amount_first}.values())
    moves = tuple(_completed(each, sheet) for each in moves)
    is_new = new or any(isinstance(each, StateMove) and each.is_given for each in moves)
    return [Reading(_NEW_RANK if is_new else 0, moves, reason, new)] if moves else []


def _matching(move: TallyMove, sheet: Character) -> list[tuple[int, Tally]]:
    """The tallies that answer to the name, with their ranks, closest first."""

    def ranked() -> Iterator[tuple[int, Tally]]:
        for tally in movable(sheet, move):
            rank = match_rank(fold(move.name), (say(tally.label), *names_of(tally)))
            if rank is not None and rank <= _LOOSEST_RANK:
                yield rank, tally

    return sorted(ranked(), key=lambda each: each[0])


def _aimed(move: TallyMove, tally: Tally) -> TallyMove:
    return replace(move, name=str(tally.label), pick=(tally.kind, tally.index))


def _completed(move: AnyMove, sheet: Character) -> AnyMove:
    """In a list, a name that is cut short must fit one tally alone. Raises `UserError`."""
    if isinstance(move, StateMove):
        if not move.is_given and state_key(state_of_move(move)) not in map(state_key, sheet.states):
            raise UserError(msg("The sheet has no “{name}”.", name=shorten(move.name)))
    elif isinstance(move, TallyMove) and not move.is_amount_first and not tally_named(sheet, move):
        found = _matching(move, sheet)
        closest = [tally for rank, tally in found if rank == found[0][0]]
        if len(names := tuple(dict.fromkeys(say(each.label) for each in closest))) > 1:
            raise UserError(msg("“{text}” could be any of: {choices}.", text=move.name, choices=names))
        return _aimed(move, closest[0] if closest else tally_of(sheet, move))
    return move


def _name_and_reason(move: TallyMove, sheet: Character) -> tuple[str, str]:
    """In `-12 pièces d'or auberge`, the name is as many words as name a tally, or else one."""
    words = move.name.split()
    counts = range(len(words), 1, -1)
    count = next((n for n in counts if tally_named(sheet, replace(move, name=" ".join(words[:n])))), 1)
    return " ".join(words[:count]), " ".join(words[count:])


def _is_owned(move: TallyMove, tally: Tally) -> bool:
    typed, name = fold(move.name), fold(say(tally.label))
    words = re.findall(r"\w+", name)
    # One gold ring is not a purse.
    is_stock = tally.kind == "counter" or tally.value > 1 or not _COINS.isdisjoint(words)
    return tally.kind in ("counter", "item") and (typed == name or (is_stock and typed in words))
