"""What gear does to the die: before picking something up, and to get a row back."""

import re
from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import contents_of, holders
from ls_sheet.rules.sheet.difficulty import cell_range
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.figures import figures, weight_of
from ls_sheet.rules.sheet.gear import Item, Place
from ls_sheet.text import fold

# French puts the noun first, so a name or a colour may follow it. In English, "horse blanket" is no horse.
_BEARER = re.compile(
    r"(?:mule|mulet|ane|anesse|baudet|cheval|chevaux|jument|poney|destrier|palefroi|monture|chameau|chameaux"
    r"|dromadaire|chariot|charrette|carriole|roulotte)s?"
    r"(?: de (?:bat|trait|selle|guerre)\b.*| (?!de |d'|en |a ).+)?"
    r"|(?:(?:pack|riding|war|draft) ?)?(?:mule|donkey|horse|pony|mare|camel|mount|cart|wagon)s?(?: \(.+)?"
)
# Anything lighter that has such a name is a toy or a slipper.
_LIGHTEST_BEARER = 20


def is_bearer(item: Item) -> bool:
    """Whether it is a beast or a cart, which carries itself and its load."""
    is_small = 0 < item.weight < _LIGHTEST_BEARER or item.damage or item.effect
    return not is_small and bool(_BEARER.fullmatch(fold(item.name)))


def usual_place(item: Item) -> Place:
    """Where a new item goes when nothing says where."""
    return "stored" if is_bearer(item) else "carried"


def spare_weight(character: Character, rules: HouseRules) -> Decimal | None:
    """How much more can be carried with the same die. None once the die is at its worst."""
    found = figures(character)
    highest = cell_range(found.difficulty.load, found.standing(rules).row, rules)[1]
    return None if highest is None else highest - character.difficulty.load.value - found.weight


def weights_with_contents(items: Sequence[Item]) -> list[Decimal]:
    own = list(map(weight_of, items))
    contents = contents_of(items)
    return [sum((own[each] for each in contents.get(at, ())), weight) for at, weight in enumerate(own)]


def dropped_or_picked_up(character: Character, index: int) -> Character:
    """Store an item with all that it holds, or take it again. One that encumbers or protects is then worn."""
    item = character.items[index]
    taken = "worn" if item.encumbrance or item.protection else "carried"
    return with_item_changed(character, index, place=taken if item.place == "stored" else "stored")


class Relief(Struct, frozen=True):
    """What gives the die one row back. Items are named by their place in the list."""

    # How much weight, and how much encumbrance, must go. Either may be 0.
    weight: Decimal
    encumbrance: int
    # One short way to do it: lines to store, and worn lines to take off and carry.
    store: tuple[int, ...]
    take_off: tuple[int, ...]


def relief(character: Character, rules: HouseRules) -> Relief | None:
    """None when the die is at its best, or when gear alone cannot improve it."""
    found, own = figures(character), character.difficulty
    now = found.standing(rules)
    if not now.worst or not set(now.worst) <= {"load", "armour"}:
        return None
    weight = max(Decimal(), own.load.value + found.weight - now.row * own.load.step)
    encumbrance = max(0, found.difficulty.armour.value - now.row * own.armour.step)
    lines = [(index, item) for index, item in enumerate(character.placed_items) if item.place != "stored"]
    # A container goes with all that it holds.
    held, weights = holders(character.items), weights_with_contents(character.items)
    outermost = {index: weights[index] for index, _ in lines if index not in held}
    store = _fewest(outermost, weight, spared=_in_use(character))
    worn = {
        index: Decimal(item.encumbrance) for index, item in lines if item.place == "worn" and item.quantity
    }
    if store is None:
        return None
    shed = sum(worn.pop(index, 0) for index in store)
    take_off = _fewest(worn, Decimal(encumbrance - shed), spared=set())
    return None if take_off is None else Relief(weight, encumbrance, store, take_off)


def with_relief(character: Character, found: Relief) -> Character:
    places = dict.fromkeys(found.take_off, "carried") | dict.fromkeys(found.store, "stored")
    items = enumerate(character.items)
    return replace(
        character,
        items=tuple(replace(item, place=places[at]) if at in places else item for at, item in items),
    )


def _in_use(character: Character) -> set[int]:
    """Weapons, their ammunition, what is worn and whatever holds them are the last things to leave behind."""
    ammunition = {item.ammunition for item in character.items}
    used = {
        index
        for index, item in enumerate(character.items)
        if item.is_weapon or item.place == "worn" or item.name in ammunition
    }
    return used | {at for at, inside in contents_of(character.items).items() if used.intersection(inside)}


def _fewest(amounts: dict[int, Decimal], needed: Decimal, spared: set[int]) -> tuple[int, ...] | None:
    """The largest lines, then the smallest one that is enough. None when all of them are too little."""
    left = {index: amount for index, amount in amounts.items() if index not in spared}
    if sum(left.values()) < needed:
        left = dict(amounts)
    chosen: list[int] = []
    while needed > 0 and left:
        enough = [index for index, amount in left.items() if amount >= needed]
        chosen.append(min(enough, key=left.__getitem__) if enough else max(left, key=left.__getitem__))
        needed -= left.pop(chosen[-1])
    return None if needed > 0 else tuple(chosen)
