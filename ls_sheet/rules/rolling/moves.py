"""What a list of moves does to a sheet: which tallies it names, its dice, and the sheet that it leaves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.records import MAX_AMOUNT, MAX_NUMBER
from ls_sheet.rules.games import plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.move_text import FULL, AnyMove, BlowMove, Moves, StateMove, TallyMove, read_moves
from ls_sheet.rules.rolling.throws import EFFECT, Throw, Thrown
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.states import STATES, with_states, without_state
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally, tallies, with_tally, wounds_of_blow
from ls_sheet.rules.typed_numbers import NumberKind, read_number
from ls_sheet.text import fold, near_match

# What becomes of a move that goes too far. An `effect` stops at the tally's limit. A `typed` number is
# refused, unless it heals or rests. A `cost` is refused when the sheet doesn't hold that much.
Manner = Literal["effect", "typed", "cost"]

_ANY_SUM = NumberKind(-MAX_AMOUNT, MAX_AMOUNT)
# Moves are stored, so they mean the same whatever the language of the window.
_ALIASES = {
    "health": ("health", "blessures", "wounds"),
    "load": ("load", "charge"),
    "armour": ("armour",),
    "hit_points": ("pv", "hp", "points de vie"),
}
_WOUNDS_PER_POINT = {
    **dict.fromkeys(("sante", *_ALIASES["health"]), 1),
    **dict.fromkeys(("hit points", *_ALIASES["hit_points"]), -1),
}
_FRENCH_STATES = {
    "desequilibre": "off_balance",
    "a bout de souffle": "winded",
    "a terre": "knocked_down",
    "dans les vapes": "dazed",
    "sous la terreur": "no_attack",
    "immunite a la frayeur": "immune",
    "au contact": "engaged",
    "en fuite": "fleeing",
    **dict.fromkeys(("paralysie", "paralyse", "paralysee"), "paralysed"),
    **dict.fromkeys(("evanoui", "evanouie"), "unconscious"),
}
# Stands for every counter that rest refills.
_RESERVES = "reserves"
# A new sheet's own purse.
_GOLD = {"or": ("po", "pieces d'or", "piece d'or"), "gold": ("gp", "gold pieces", "gold coins")}
_COINS = re.compile(r"pieces? (?:d'|de |en )?(\w)\w*")


def movable(sheet: Character, move: TallyMove) -> list[Tally]:
    """The tallies of the sheet's game. One with no maximum of hit points still takes `pv -6`, as six wounds."""
    found = [each for each in tallies(sheet) if plays(sheet.game, each.game)]
    if sheet.hit_points or move.is_setting:
        return found
    wounds = criterion_tally(sheet, "health").value
    return [*found, Tally("hit_points", msg("Hit points"), -wounds, NumberKind(-MAX_NUMBER, 0))]


def names_of(tally: Tally) -> tuple[str, ...]:
    """Folded: its own name, then its plural or singular, and any other, such as `po` for "Pièces d'or"."""
    return _names(str(tally.label), tally.key or tally.kind)


@lru_cache(maxsize=4096)
def _names(label: str, kind: str) -> tuple[str, ...]:
    coins = _COINS.fullmatch(name := fold(label))
    others = _ALIASES.get(kind, (f"p{coins[1]}",) if coins else _GOLD.get(name, ()))
    return (name, name[:-1] if name.endswith("s") else f"{name}s", *others)


def tally_named(sheet: Character, move: TallyMove) -> Tally | None:
    """By a whole name. Of several alike, the one that was picked, or else the first that isn't empty."""
    wanted = fold(move.name)
    found = [each for each in movable(sheet, move) if wanted in names_of(each)]
    if move.pick:
        kind, index = move.pick
        return min(
            (each for each in found if each.kind == kind), key=lambda each: each.index != index, default=None
        )
    return min(
        found,
        key=lambda each: (names_of(each)[0] != wanted, each.kind == "item" and not each.value),
        default=None,
    )


def tally_of(sheet: Character, move: TallyMove) -> Tally:
    """Raises `UserError`."""
    if tally := tally_named(sheet, move):
        return tally
    problem = msg("The sheet has no “{name}”.", name=move.name)
    if match := near_match(move.name, (str(each.label) for each in movable(sheet, move))):
        problem = msg("{problem} Did you mean “{match}”?", problem=problem, match=match)
    raise UserError(problem)


def for_sheet(sheet: Character, moves: Iterable[AnyMove], *, skip_missing: bool = False) -> Moves:
    """The list with `réserves` spelt out as this sheet's counters. A rest skips the tallies that it lacks."""

    def spelt_out(move: AnyMove) -> Iterator[AnyMove]:
        if not isinstance(move, TallyMove) or tally_named(sheet, move):
            yield move
        elif fold(move.name) == _RESERVES:
            for index, counter in enumerate(sheet.counters):
                if counter.refills and counter.max is not None:
                    yield replace(move, name=counter.name, pick=("counter", index))
        elif not skip_missing:
            yield move

    return tuple(each for move in moves for each in spelt_out(move))


def with_counters(sheet: Character, names: Iterable[str]) -> Character:
    """With an empty counter for each of these names that no tally answers to."""
    new = [Counter(name) for name in names if not tally_named(sheet, TallyMove(name, "+0"))]
    return replace(sheet, counters=(*sheet.counters, *new)) if new else sheet


def throws_of(sheet: Character, moves: Moves, rules: HouseRules | None, percent: int = 100) -> list[Throw]:
    """A throw for each move that has dice, which may name this sheet's scores. Raises `UserError`."""
    return [
        Throw(sheet.name, read_dice(move.dice, sheet, rules), percent=percent, role=EFFECT)
        for move in moves
        if move.dice
    ]


def with_totals(moves: Moves, throws: Sequence[Thrown | int], percent: int = 100) -> Moves:
    """The list in plain numbers: its dice as they fell, and its other amounts multiplied.

    A total under 0 counts as 0, so that healing never wounds.
    """
    totals = (max(0, each if isinstance(each, int) else each.total) for each in throws)

    def settled(move: AnyMove) -> AnyMove:
        match move:
            case BlowMove():
                return BlowMove(str(next(totals) if move.dice else amount_of(move) * percent // 100))
            case TallyMove() if move.dice:
                return replace(move, amount=f"{move.amount.removesuffix(move.dice)}{next(totals)}")
            case TallyMove() if not move.is_setting and percent != 100:
                amount = amount_of(move)
                return replace(move, amount=f"{'-' if amount < 0 else '+'}{abs(amount) * percent // 100}")
        return move

    return tuple(map(settled, moves))


def amount_of(move: TallyMove | BlowMove) -> int:
    """Of a move in plain numbers."""
    return read_number(move.damage if isinstance(move, BlowMove) else move.amount, _ANY_SUM)


def as_wounds(sheet: Character, blow: BlowMove) -> TallyMove:
    return TallyMove("health", f"+{wounds_of_blow(sheet, amount_of(blow))}")


def moved_value(sheet: Character, tally: Tally, move: TallyMove, manner: Manner) -> int:
    """What a move in plain numbers makes of the tally. Raises `UserError`."""
    limits = tally.limits
    if move.amount == FULL:
        is_reserve = tally.kind == "counter" and (most := sheet.counters[tally.index].max) is not None
        if not is_reserve and tally.kind != "hit_points":
            raise UserError(msg("It has no maximum."))
        return max(tally.value, most or 0) if is_reserve else limits.high
    wanted = read_number(move.amount, _ANY_SUM, tally.value)
    is_stock = tally.kind in ("counter", "item")
    if manner == "cost" and is_stock and wanted < min(0, tally.value):
        raise UserError(
            msg("{left} left, and {needed} needed.", left=tally.value, needed=tally.value - wanted)
        )
    if manner == "typed" and (move.is_setting or tally.kind not in ("criterion", "hit_points")):
        return read_number(move.amount, limits, tally.value)
    return max(limits.low, min(wanted, limits.high))


def state_of_move(move: StateMove) -> State:
    """One of the game's own states if it has that name, or else a custom one."""
    name = fold(move.name)
    for kind, rule in STATES.items():
        if not move.each_round and (name == fold(str(rule.label)) or kind == _FRENCH_STATES.get(name)):
            return State(kind, move.turns or rule.turns, move.value)
    return State("custom", move.turns, move.value, name=move.name, each_round=move.each_round)


def with_move(sheet: Character, move: AnyMove, manner: Manner = "effect") -> Character:
    """The sheet after one move in plain numbers. Raises `UserError`."""
    if isinstance(move, StateMove):
        state = state_of_move(move)
        return with_states(sheet, [state]) if move.is_given else without_state(sheet, state)
    move = as_wounds(sheet, move) if isinstance(move, BlowMove) else move
    tally = tally_of(sheet, move)
    with problems_in(tally.label):
        return with_tally(sheet, tally, moved_value(sheet, tally, move, manner))


def check_moves(
    sheet: Character, moves: Moves, manner: Manner = "effect", roller: Character | None = None
) -> None:
    """Raise `UserError` for whatever is wrong before any die is rolled. Dice may name the `roller`'s scores."""
    throws_of(roller or sheet, moves, None)
    for move in moves:
        if not move.dice:
            sheet = with_move(sheet, move, manner)
        elif isinstance(move, TallyMove):
            tally_of(sheet, move)


def round_moves(sheet: Character, state: State) -> Moves:
    """What a state does to its bearer at each round. As in play, a list that doesn't fit the sheet does nothing."""
    try:
        moves = read_moves(state.each_round)
        check_moves(sheet, moves)
    except UserError:
        return ()
    return moves


def harm_of(move: AnyMove) -> str:
    """The damage of a blow or of a wound, as dice text. Empty for any other move."""
    if isinstance(move, BlowMove):
        return move.damage
    if not isinstance(move, TallyMove) or move.is_setting:
        return ""
    per_point = _WOUNDS_PER_POINT.get(fold(move.name), 0)
    if move.dice:
        return move.dice if per_point == int(f"{move.amount[0]}1") else ""
    return str(wounds) if (wounds := per_point * amount_of(move)) > 0 else ""


def one_spent(sheet: Character, key: str) -> Moves:
    """The move that spends one of this item."""
    index = index_of(sheet.items, key)
    return (TallyMove(sheet.items[index].name, "-1", pick=("item", index)),)


def item_moves(sheet: Character, key: str) -> tuple[Moves, Moves]:
    """The cost and the effect of using one of this item. Raises `UserError` if it cannot be used."""
    item = sheet.placed_items[index_of(sheet.items, key)]
    if not item.quantity:
        raise UserError(msg("No “{name}” left.", name=item.name))
    if not item.is_at_hand:
        raise UserError(msg("“{name}” is stored, and not at hand.", name=item.name))
    with problems_in(item.name):
        return one_spent(sheet, key), read_moves(item.effect)


def with_moves(sheet: Character, moves: Moves, manner: Manner = "effect") -> Character:
    for move in moves:
        sheet = with_move(sheet, move, manner)
    return sheet
