"""An encounter: who is on the table, on which side, and in what order."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NUMBER, Label, Name, Positive, Record, Text
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.character import Character
from ls_sheet.rules.declaration import MAX_SHEETS
from ls_sheet.text import fold

Side = Literal["party", "foes", "third", "neutral"]
SIDES: dict[Side, Message] = {
    "party": msg("Players' side"),
    "foes": msg("Opposing side"),
    "third": msg("Third side"),
    "neutral": msg("Bystanders"),
}


class Participant(Record, frozen=True):
    link: Text
    side: Side = "foes"


class Encounter(Record, frozen=True):
    """`participants` are in the order of play. `acting` is the link of the one whose turn it is."""

    id: Label
    name: Name
    round: Positive = 1
    participants: Annotated[tuple[Participant, ...], Meta(max_length=MAX_SHEETS)] = ()
    acting: Text = ""

    @property
    def links(self) -> list[str]:
        return [participant.link for participant in self.participants]

    def among(self, present: Container[str]) -> "Encounter":
        """Without those whose file is gone. They stay in the stored encounter, in case it comes back."""
        return replace(self, participants=tuple(each for each in self.participants if each.link in present))


def joined(encounter: Encounter, kinds: Mapping[str, str]) -> Encounter:
    """Add characters, given as link → kind. Players start on one side and NPCs on the other."""
    there = set(encounter.links)
    newcomers = [
        Participant(link, "party" if kind == "player" else "foes")
        for link, kind in kinds.items()
        if link not in there
    ]
    if len(there) + len(newcomers) > MAX_SHEETS:
        raise UserError(msg("An encounter holds at most {limit} characters.", limit=MAX_SHEETS))
    return replace(encounter, participants=(*encounter.participants, *newcomers))


def without(encounter: Encounter, links: Container[str]) -> Encounter:
    """When the one who is acting leaves, the turn passes to the next."""
    order, acting = encounter.links, encounter.acting
    if acting in order:
        acting = next((link for link in order[order.index(acting) :] if link not in links), "")
    kept = tuple(each for each in encounter.participants if each.link not in links)
    return replace(encounter, participants=kept, acting=acting)


def on_side(encounter: Encounter, links: Container[str], side: Side) -> Encounter:
    changed = (replace(each, side=side) if each.link in links else each for each in encounter.participants)
    return replace(encounter, participants=tuple(changed))


def moved(encounter: Encounter, links: Container[str], before: str | None) -> Encounter:
    """Put `links` just before the participant `before`, or last."""
    everyone = encounter.participants
    cut = encounter.links.index(before) if before in encounter.links else len(everyone)
    return replace(
        encounter,
        participants=(
            *(each for each in everyone[:cut] if each.link not in links),
            *(each for each in everyone if each.link in links),
            *(each for each in everyone[cut:] if each.link not in links),
        ),
    )


def initiative(character: Character) -> int | None:
    scores = character.characteristics
    return next((score for name, score in scores.items() if fold(name) == "initiative"), None)


def by_initiative(encounter: Encounter, scores: Mapping[str, int | None]) -> Encounter:
    """Highest first. Ties keep their order, and those without an Initiative come last."""

    def rank(participant: Participant) -> tuple[bool, int]:
        score = scores.get(participant.link)
        return score is None, -(score or 0)

    return replace(encounter, participants=tuple(sorted(encounter.participants, key=rank)))


def next_to_act(order: Sequence[str], acting: str) -> str | None:
    """`None` once everyone has acted."""
    following = order.index(acting) + 1 if acting in order else 0
    return order[following] if following < len(order) else None


def next_round(encounter: Encounter, acting: str = "") -> Encounter:
    return replace(encounter, round=min(encounter.round + 1, MAX_NUMBER), acting=acting)


def head_counts(participants: Iterable[Participant], link: str) -> dict[str, int] | None:
    """The inputs of `outnumbered`. Bystanders count for nobody, and have no counts of their own."""
    sides = {each.link: each.side for each in participants if each.side != "neutral"}
    if link not in sides:
        return None
    allies = sum(side == sides[link] for side in sides.values())
    return {ENEMIES.key: len(sides) - allies, ALLIES.key: allies}
