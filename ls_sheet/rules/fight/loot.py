"""A pile of loot. It stores all that was found and all that was given, so two MJs' piles merge by union.

What is left is the difference. Things that are alike, such as the swords of seven guards, make one lot.
"""

from collections import Counter as Sum
from collections.abc import Container, Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_AMOUNT, Label, Record
from ls_sheet.rules.sheet.containers import check_containers, holders, nested
from ls_sheet.rules.sheet.gear import Counter, Item

MAX_FINDS = 5000
# A lot that is all given is forgotten after this many milliseconds. Until then, it can come back.
_REMEMBERED = 30 * 24 * 3600 * 1000


class Find(Record, frozen=True):
    """An item, or an amount for a counter. A negative amount is a payment."""

    id: Label
    item: Item | None = None
    counter: Counter | None = None
    # The key that it shares with the finds that are like it. Without one, it is a lot by itself.
    lot: Label = ""

    @property
    def what(self) -> Item | Counter:
        return self.item or self.counter or Counter("?")

    @property
    def key(self) -> str:
        return self.lot or self.id

    def check(self) -> None:
        if self.item and self.counter:
            raise UserError(msg("A find is either an “item” or a “counter”."))


class Share(Record, frozen=True):
    lot: Label
    amount: Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] = 0


class Handout(Record, frozen=True):
    """What left the pile in one step. Its `id` is the cause of its journal line, and `time` is in milliseconds."""

    id: Label
    time: Annotated[int, Meta(ge=0, le=2**53)] = 0
    shares: tuple[Share, ...] = ()
    # Its journal line was withdrawn, so all of it is back in the pile.
    withdrawn: bool = False


class Pile(Record, frozen=True):
    finds: Annotated[tuple[Find, ...], Meta(max_length=MAX_FINDS)] = ()
    handouts: tuple[Handout, ...] = ()

    def check(self) -> None:
        check_containers([replace(each.item, id=each.id) for each in self.finds if each.item])


class Lot(Struct, frozen=True):
    """Things that are alike, and how many of them are left. `inside` is the key of their container's lot."""

    key: str
    what: Item | Counter
    left: int
    inside: str = ""
    depth: int = 0


def amount_of(what: Item | Counter) -> int:
    return what.quantity if isinstance(what, Item) else what.value


def lots(pile: Pile) -> list[Lot]:
    """Those of which something is left: the counters, then the items, each container before its contents."""
    left = _found(pile)
    for handout in (each for each in pile.handouts if not each.withdrawn):
        for share in handout.shares:
            left[share.lot] -= abs(share.amount)
    finds = [each for each in pile.finds if each.item]
    items = [replace(each.item, id=each.id) for each in finds if each.item]
    inside = {finds[at].key: finds[holder].key for at, holder in holders(items).items()}
    made: dict[str, Lot] = {}
    for find in (*(each for each in pile.finds if each.counter), *(finds[at] for at, _ in nested(items))):
        if left[find.key] > 0 and find.key not in made:
            holder, sign = inside.get(find.key, ""), -1 if amount_of(find.what) < 0 else 1
            depth = made[holder].depth + 1 if holder in made else 0
            made[find.key] = Lot(find.key, find.what, sign * left[find.key], holder, depth)
    return list(made.values())


def in_excess(pile: Pile) -> list[Handout]:
    """The handouts that found too little left, as when two MJs give one sword. The earlier ones stand."""
    left, excess = _found(pile), []
    for handout in sorted(pile.handouts, key=lambda each: (each.time, each.id)):
        taken = {each.lot: abs(each.amount) for each in handout.shares if each.lot in left}
        if handout.withdrawn:
            continue
        if any(amount > left[lot] for lot, amount in taken.items()):
            excess.append(handout)
        else:
            left.subtract(taken)
    return excess


def with_finds(pile: Pile, finds: Iterable[Find]) -> Pile:
    return replace(pile, finds=(*pile.finds, *finds))


def without_lots(pile: Pile, keys: Container[str]) -> Pile:
    handouts = (
        replace(each, shares=tuple(share for share in each.shares if share.lot not in keys))
        for each in pile.handouts
    )
    finds = tuple(each for each in pile.finds if each.key not in keys)
    return replace(pile, finds=finds, handouts=tuple(each for each in handouts if each.shares))


def with_handout(pile: Pile, handout: Handout) -> Pile:
    """The pile with one more handout. Lots that ran out long ago are dropped, which keeps the file small."""
    recent = (each for each in pile.handouts if each.time > handout.time - _REMEMBERED)
    kept = {share.lot for each in recent for share in each.shares} | {each.key for each in lots(pile)}
    pile = without_lots(pile, _found(pile).keys() - kept)
    return replace(pile, handouts=(*pile.handouts, handout))


def with_withdrawn(pile: Pile, ids: Sequence[str], withdrawn: bool) -> Pile:
    handouts = (replace(each, withdrawn=withdrawn) if each.id in ids else each for each in pile.handouts)
    return replace(pile, handouts=tuple(handouts))


def _found(pile: Pile) -> Sum[str]:
    found: Sum[str] = Sum()
    for find in pile.finds:
        found[find.key] += abs(amount_of(find.what))
    return found
