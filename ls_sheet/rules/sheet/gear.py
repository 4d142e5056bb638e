"""What a character owns: items, weapons among them, and counters such as money."""

from typing import Literal

from ls_sheet.messages import Message, msg
from ls_sheet.records import (
    Amount,
    Count,
    Label,
    LargeTally,
    Name,
    Record,
    SkillPath,
    Tally,
    Weight,
)

Place = Literal["carried", "worn", "stored"]
PLACES: dict[Place, Message] = {"carried": msg("Carried"), "worn": msg("Worn"), "stored": msg("Stored")}


class Item(Record, frozen=True):
    """A line of gear. `weight` is that of one; `encumbrance` and `protection` count once, when worn."""

    name: Name
    quantity: Tally = 1
    weight: Weight = 0.0
    place: Place = "carried"
    encumbrance: Count = 0
    protection: Count = 0
    # A weapon's skill and ammunition are named for people to read. Their ids win when present.
    skill: SkillPath = ""
    skill_id: Label = ""
    damage: Label = ""
    ammunition: Label = ""
    ammunition_id: Label = ""
    id: Label = ""

    @property
    def is_weapon(self) -> bool:
        return bool(self.skill or self.skill_id or self.damage)


class Counter(Record, frozen=True):
    """Anything that the table counts: money, experience, mana."""

    name: Name
    value: LargeTally = 0
    max: Amount | None = None
    id: Label = ""
