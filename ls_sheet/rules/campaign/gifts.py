"""Loot, money and experience for several characters at once: the same for each, or shared out."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.campaign.named_scores import with_counter
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import same_name, with_item_changed
from ls_sheet.rules.sheet.experience import experience_counter, is_experience
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.tallies import Tally, counter_tally, with_tally

_FIGURES = ("weight", "damage", "protection", "encumbrance")


class Gift(Struct, frozen=True):
    """An item with its quantity, or a counter with the amount to add. A negative amount is a payment."""

    what: Item | Counter
    shared: bool = False

    @property
    def amount(self) -> int:
        return self.what.quantity if isinstance(self.what, Item) else self.what.value

    def remainder(self, heads: int) -> int:
        return abs(self.amount) % heads if self.shared else 0


def shares(gifts: Sequence[Gift], party: Sequence[Character]) -> list[list[int]]:
    """For each gift, how much of it each character gets.

    What doesn't divide goes one apiece to those who have had the fewest such extras from the other gifts of its
    kind, and then the least of that thing. What is left of a payment falls on those who have the most.
    """
    table = []
    extras = {kind: [0] * len(party) for kind in (Item, Counter)}
    for gift in gifts:
        sign, had = -1 if gift.amount < 0 else 1, extras[type(gift.what)]
        amounts = [sign * (abs(gift.amount) // len(party)) if gift.shared else gift.amount] * len(party)
        ranks = [(had[place], sign * _owned(each, gift.what), place) for place, each in enumerate(party)]
        for _, _, place in sorted(ranks)[: gift.remainder(len(party))]:
            amounts[place] += sign
            had[place] += 1
        table.append(amounts)
    return table


def with_share(character: Character, what: Item | Counter, amount: int) -> Character:
    """Raises `UserError` rather than let any of it go to waste."""
    if not amount:
        return character
    if isinstance(what, Counter):
        character, tally = _counter(character, what)
        _check_room(character, what.name, tally.value + amount, tally.limits.low, tally.limits.high)
        return with_tally(character, tally, tally.value + amount)
    if (index := _line_of(character, what)) is None:
        return replace(character, items=(*character.items, replace(what, quantity=amount)))
    quantity = character.items[index].quantity + amount
    _check_room(character, what.name, quantity, 0, MAX_NUMBER)
    return with_item_changed(character, index, quantity=quantity)


def with_counters_for(character: Character, gifts: Sequence[Gift]) -> Character:
    for gift in gifts:
        if isinstance(gift.what, Counter):
            character = _counter(character, gift.what)[0]
    return character


def _check_room(character: Character, what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise UserError(
            msg(
                "{name} would have {value} in “{what}”, which goes from {low} to {high}.",
                name=character.name,
                what=what,
                value=value,
                low=low,
                high=high,
            )
        )


def _counter(character: Character, counter: Counter) -> tuple[Character, Tally]:
    """Experience goes to the sheet's own counter for it, whatever that is called."""
    index = experience_counter(character) if is_experience(counter) else None
    return (
        with_counter(character, counter.name)
        if index is None
        else (character, counter_tally(character, index))
    )


def _line_of(character: Character, item: Item) -> int | None:
    """The line that `item` adds to: one of that name, at hand, which has whatever figures the new one states."""
    plain = Item(item.name)
    stated = [key for key in _FIGURES if getattr(item, key) != getattr(plain, key)]
    for index, line in enumerate(character.items):
        alike = all(getattr(line, key) == getattr(item, key) for key in stated)
        if alike and line.place != "stored" and same_name(line.name, item.name):
            return index
    return None


def _owned(character: Character, what: Item | Counter) -> int:
    if isinstance(what, Counter):
        return _counter(character, what)[1].value
    index = _line_of(character, what)
    return 0 if index is None else character.items[index].quantity
