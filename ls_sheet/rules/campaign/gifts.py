"""Loot between sheets and a pile: what a fallen foe gives up, fair shares, and a share added to a sheet."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.campaign.named_scores import with_counter
from ls_sheet.rules.fight.loot import Find, Lot, amount_of
from ls_sheet.rules.sheet.carrying import usual_place
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.rules.sheet.containers import contents_of, holders, nested, put_in, taken_out
from ls_sheet.rules.sheet.edits import same_name, with_item_changed
from ls_sheet.rules.sheet.experience import experience_counter, is_experience
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.ids import digest
from ls_sheet.rules.sheet.stored_tallies import with_stored_tallies
from ls_sheet.rules.sheet.tallies import Tally, counter_tally, with_tally
from ls_sheet.text import fold

# The fields that say what an item is, as against whose it is and where.
_FACTS = tuple(
    key
    for key in Item.__struct_fields__
    if key not in ("name", "quantity", "place", "inside", "skill") and not key.endswith("id")
)
# Weapons that are part of the body, folded.
_NATURAL = {
    *("morsure", "crocs", "griffe", "griffes", "serres", "corne", "cornes", "dard", "bec", "poing", "poings"),
    *("bite", "claw", "claws", "fist", "fists"),
}


def finds_of(things: Sequence[Item | Counter], ids: Sequence[str], salt: str) -> list[Find]:
    """The things as finds of these ids. Those that are alike, with one `salt`, get one lot on any computer."""
    finds = [
        Find(id, counter=Counter(each.name, each.value), lot=digest((salt, fold(each.name), each.value < 0)))
        for id, each in zip(ids, things, strict=True)
        if isinstance(each, Counter)
    ]
    items = [each for each in things if isinstance(each, Item)]
    ids = [id for id, each in zip(ids, things, strict=True) if isinstance(each, Item)]
    held, containers = holders(items), contents_of(items)
    for at, _ in nested(items):
        item = replace(taken_out(items[at], "carried"), id="", skill_id="", ammunition_id="")
        item = replace(item, inside=items[held[at]].name, inside_id=ids[held[at]]) if at in held else item
        facts = (fold(item.name), item.inside_id, *(getattr(item, key) for key in _FACTS))
        finds.append(Find(ids[at], item, lot="" if at in containers else digest((salt, facts))))
    return finds


def belongings(sheet: Character) -> list[Item | Counter]:
    """What can be taken from a body: the items on it, and its counters that are no reserve and no experience."""
    coins = (
        each for each in sheet.counters if each.value > 0 and each.max is None and not is_experience(each)
    )
    items = (each for each in sheet.placed_items if each.is_at_hand and fold(each.name) not in _NATURAL)
    return [*coins, *items]


def emptied(sheet: Character, ids: Container[str]) -> Character:
    """The sheet without these belongings. Their lines stay, at 0, so that it still says how it was armed."""
    return with_stored_tallies(sheet, {each.id: 0 for each in belongings(sheet) if each.id in ids})


def fair_shares(lot: Lot, party: Sequence[Character]) -> list[int]:
    """An equal share of a lot for each of the party.

    The remainder goes one apiece to those who have the least of it, or is paid by those who have the most.
    """
    sign, (each, extras) = -1 if lot.left < 0 else 1, divmod(abs(lot.left), len(party))
    ranked = sorted(range(len(party)), key=lambda at: sign * _owned(party[at], lot.what))
    return [sign * (each + (at in ranked[:extras])) for at in range(len(party))]


def with_shares(character: Character, shown: Sequence[Lot], amounts: Mapping[str, int]) -> Character:
    """The character with these amounts of the lots. Contents stay in their container if that comes too.

    Raises `UserError` if an amount would pass a limit, so that nothing is wasted.
    """
    containers, lines = {each.inside for each in shown}, dict[str, Item]()
    for lot in (each for each in shown if amounts.get(each.key)):
        what, amount = lot.what, amounts[lot.key]
        if isinstance(what, Counter):
            character, tally = _counter(character, what)
            _check_room(character, what.name, tally.value + amount, tally.limits.low, tally.limits.high)
            character = with_tally(character, tally, tally.value + amount)
            continue
        item = put_in(what, lines[lot.inside]) if lot.inside in lines else taken_out(what, usual_place(what))
        index = None if item.inside or lot.key in containers else _line_of(character, item)
        quantity = amount + (0 if index is None else character.items[index].quantity)
        _check_room(character, what.name, quantity, 0, MAX_NUMBER)
        if index is None:
            # An id from its name alone would make one line of two different swords that two MJs give.
            is_taken = any(each.id == lot.key for each in character.items)
            lines[lot.key] = replace(item, quantity=amount, id=new_id() if is_taken else lot.key)
            character = replace(character, items=(*character.items, lines[lot.key]))
        else:
            character = with_item_changed(character, index, quantity=quantity)
    return character


def with_counters_for(character: Character, shown: Sequence[Lot], amounts: Mapping[str, int]) -> Character:
    for lot in shown:
        if isinstance(lot.what, Counter) and amounts.get(lot.key):
            character = _counter(character, lot.what)[0]
    return character


def multiplied(what: Item | Counter, times: int) -> Item | Counter:
    return replace(what, **{"quantity" if isinstance(what, Item) else "value": amount_of(what) * times})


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
    """The line that `item` adds to: one of that name, at hand, which has whatever facts the new one states."""
    plain = Item(item.name)
    stated = [key for key in _FACTS if getattr(item, key) != getattr(plain, key)]
    for index, line in enumerate(character.placed_items):
        is_there = line.place != "stored" and same_name(line.name, item.name)
        if is_there and all(getattr(line, key) == getattr(item, key) for key in stated):
            return index
    return None


def _owned(character: Character, what: Item | Counter) -> int:
    if isinstance(what, Counter):
        return _counter(character, what)[1].value
    index = _line_of(character, what)
    return 0 if index is None else character.items[index].quantity
