"""The figures that move in play: criteria, hit points, moral, counters and quantities."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import Words, msg
from ls_sheet.records import MAX_AMOUNT, MAX_NUMBER
from ls_sheet.rules.games import Game
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.character import CRITERIA, Character
from ls_sheet.rules.sheet.edits import with_criterion, with_entry_changed, with_item_changed
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.typed_numbers import NumberKind


class Tally(Struct, frozen=True):
    """A figure that moves in play. `value` is the figure in force, and `limits` say how far it can go."""

    kind: Literal["criterion", "hit_points", "moral", "counter", "item"]
    label: Words
    value: int
    limits: NumberKind
    # Which criterion, or the place of the counter or the item in its list.
    key: str = ""
    index: int = 0

    @property
    def game(self) -> Game:
        """Wounds count in both games, while the rest of the difficulty table is L&S alone."""
        if self.kind == "criterion" and self.key != "health":
            return "lights_and_shadows"
        return "other_actions" if self.kind == "moral" else "both"


def criterion_tally(character: Character, key: str) -> Tally:
    """Portées and Armures cannot go under what the gear alone gives."""
    value = figures(character).difficulty.criteria()[key].value
    gear = value - character.difficulty.criteria()[key].value
    return Tally(
        "criterion", CRITERIA[key], value, NumberKind(gear, gear + MAX_NUMBER, stops=key == "health"), key
    )


def hit_points_tally(character: Character) -> Tally | None:
    """The hit points that are left: moving them moves the wounds the other way."""
    left, most = figures(character).hit_points_left, character.hit_points
    if left is None or most is None:
        return None
    return Tally("hit_points", msg("Hit points"), left, NumberKind(most - MAX_NUMBER, most, stops=True))


def moral_tally(character: Character) -> Tally:
    return Tally("moral", msg("Moral"), character.moral, NumberKind(0, 100))


def counter_tally(character: Character, index: int) -> Tally:
    """A counter with a maximum is a reserve, which stops at 0. Any other may run into debt."""
    counter = character.counters[index]
    low, high = (-MAX_AMOUNT, MAX_AMOUNT) if counter.max is None else (0, counter.max)
    limits = NumberKind(min(low, counter.value), max(high, counter.value))
    return Tally("counter", counter.name, counter.value, limits, index=index)


@by_identity(SHEETS)
def tallies(character: Character) -> Sequence[Tally]:
    hit_points = hit_points_tally(character)
    return [
        *(criterion_tally(character, key) for key in CRITERIA),
        *([hit_points] if hit_points else []),
        moral_tally(character),
        *(counter_tally(character, index) for index in range(len(character.counters))),
        *(
            Tally("item", item.name, item.quantity, NumberKind(0, MAX_NUMBER), index=index)
            for index, item in enumerate(character.items)
        ),
    ]


def with_tally(character: Character, tally: Tally, value: int) -> Character:
    """The character once `tally` reads `value`, or its nearest limit."""
    value = max(tally.limits.low, min(value, tally.limits.high))
    match tally.kind:
        case "criterion":
            return with_criterion(character, tally.key, value=value - tally.limits.low)
        case "hit_points":
            return with_criterion(character, "health", value=tally.limits.high - value)
        case "moral":
            return replace(character, moral=value)
        case "counter":
            return with_entry_changed(character, "counters", tally.index, value=value)
        case "item":
            return with_item_changed(character, tally.index, quantity=value)


def wounds_of_blow(character: Character, damage: int) -> int:
    """What is left of a blow's damage past the protection that is worn."""
    return max(0, damage - figures(character).protection)
