"""A participant together with their sheet: whether they can still fight, and how the sides compare."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.fight.encounters import Participant
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import Figures, figures
from ls_sheet.rules.sheet.states import STATES, has_state, is_prevented

# Why someone is out of the fight. Empty for whoever is in it.
Absence = Literal["", "down", "unconscious", "fleeing", "aside"]
ABSENCES: dict[Absence, Message] = {
    "down": msg("Out of the fight"),
    "unconscious": STATES["unconscious"].label,
    "fleeing": STATES["fleeing"].label,
    "aside": msg("Set aside"),
}


class Fighter(Struct, frozen=True):
    participant: Participant
    sheet: Character
    figures: Figures
    absence: Absence

    @property
    def link(self) -> str:
        return self.participant.link

    def is_enemy_of(self, other: "Fighter") -> bool:
        own, theirs = self.participant.side, other.participant.side
        return own != theirs and "neutral" not in (own, theirs)


def standing_enemies(own: Fighter, fighters: Iterable[Fighter]) -> list[Fighter]:
    """The enemies who can still fight."""
    return [each for each in fighters if own.is_enemy_of(each) and not each.absence]


def fighter(participant: Participant, sheet: Character) -> Fighter:
    in_force = figures(sheet)
    absence: Absence = ""
    if participant.aside:
        absence = "aside"
    elif in_force.down:
        absence = "down"
    elif has_state(sheet, "unconscious"):
        absence = "unconscious"
    elif has_state(sheet, "fleeing"):
        absence = "fleeing"
    elif is_prevented(sheet, "fight"):
        absence = "down"
    return Fighter(participant, sheet, in_force, absence)


def skips_turn(sheet: Character) -> bool:
    """Whether a state takes the turn of someone who is still in the fight, and can be attacked."""
    return is_prevented(sheet, "turn")


def head_counts(fighters: Iterable[Fighter], link: str) -> dict[str, int] | None:
    """The inputs of `outnumbered`. Bystanders and the absent count for nobody, but whoever rolls counts."""
    sides = {
        each.link: each.participant.side
        for each in fighters
        if each.participant.side != "neutral" and (not each.absence or each.link == link)
    }
    if link not in sides:
        return None
    allies = sum(side == sides[link] for side in sides.values())
    return {ENEMIES.key: len(sides) - allies, ALLIES.key: allies}
