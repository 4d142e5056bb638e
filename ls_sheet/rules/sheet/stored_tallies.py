"""The tallies whose moves a sheet's file keeps, by key: a criterion's, `MORAL`, or a counter's or item's id."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.records import MAX_AMOUNT, MAX_NUMBER
from ls_sheet.rules.sheet.character import Character, Criterion
from ls_sheet.rules.sheet.gear import Counter, Item

MORAL = "moral"
TALLY_FIELDS = {(Character, MORAL), (Criterion, "value"), (Counter, "value"), (Item, "quantity")}


class StoredTally(NamedTuple):
    """A tally's value in the file, and where its moves stop."""

    value: int
    limits: tuple[int, int] = (0, MAX_NUMBER)
    is_item: bool = False


def stored_tallies(sheet: object) -> dict[str, StoredTally]:
    """The sheet must have its ids. Any other record has no tallies."""
    if not isinstance(sheet, Character):
        return {}
    found = {key: StoredTally(each.value) for key, each in sheet.difficulty.criteria().items()}
    found[MORAL] = StoredTally(sheet.moral, (0, 100))
    for counter in sheet.counters:
        limits = (-MAX_AMOUNT, MAX_AMOUNT) if counter.max is None else (0, counter.max)
        found[counter.id] = StoredTally(counter.value, limits)
    return found | {item.id: StoredTally(item.quantity, is_item=True) for item in sheet.items}


def may_differ_in_tallies(first: object, second: object) -> bool:
    lists = ("difficulty", MORAL, "counters", "items") if isinstance(first, Character) else ()
    return any(getattr(first, name) is not getattr(second, name) for name in lists)


def with_stored_tallies(sheet: Character, values: Mapping[str, int]) -> Character:
    """The parts that don't change stay the same objects."""

    def changed(key: str, holder: Criterion | Counter | Item, field: str) -> object:
        value = values.get(key, getattr(holder, field))
        return holder if value == getattr(holder, field) else replace(holder, **{field: value})

    criteria = {key: changed(key, each, "value") for key, each in sheet.difficulty.criteria().items()}
    parts = {
        "difficulty": replace(sheet.difficulty, **criteria),
        MORAL: values.get(MORAL, sheet.moral),
        "counters": tuple(changed(each.id, each, "value") for each in sheet.counters),
        "items": tuple(changed(each.id, each, "quantity") for each in sheet.items),
    }
    new = {name: part for name, part in parts.items() if part != getattr(sheet, name)}
    return replace(sheet, **new) if new else sheet
