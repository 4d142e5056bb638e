"""What a character owns: items, weapons among them, and counters such as money."""

from typing import ClassVar, Literal

from ls_sheet.messages import Message, msg
from ls_sheet.records import (
    Amount,
    Count,
    Label,
    LargeTally,
    MoveText,
    Name,
    Record,
    SkillPath,
    Tally,
    Text,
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
    # The points that a parry with it stops. Without a figure of its own, the house rule gives one.
    blocks: Count | None = None
    # A weapon's skill and ammunition are named for people to read. Their ids win when present.
    skill: SkillPath = ""
    skill_id: Label = ""
    damage: Label = ""
    # A weapon that needs no roll to hit, such as a grenade.
    sure_hit: bool = False
    ammunition: Label = ""
    ammunition_id: Label = ""
    id: Label = ""
    description: Text = ""
    # What using one does, as for a potion.
    effect: MoveText = ""
    # The name of the item that holds it, which then decides its place. The id wins while there is a name.
    inside: Label = ""
    inside_id: Label = ""

    added_keys: ClassVar = ("blocks", "sure_hit", "description", "inside", "inside_id", "effect")

    @property
    def is_weapon(self) -> bool:
        return bool(self.skill or self.skill_id or self.damage)

    @property
    def is_at_hand(self) -> bool:
        """Ask it of `Character.placed_items`, which counts containers."""
        return self.place != "stored" and self.quantity > 0


class Counter(Record, frozen=True):
    """Anything that the table counts: money, experience, mana."""

    name: Name
    value: LargeTally = 0
    max: Amount | None = None
    id: Label = ""
    # A rest fills it to its maximum.
    refills: bool = False

    added_keys: ClassVar = ("refills",)
