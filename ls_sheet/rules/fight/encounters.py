"""An encounter: who is on the table, on which side, and in what order."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import Count, Label, Name, Positive, Record, Score, Text
from ls_sheet.rules.fight.loot import Pile
from ls_sheet.rules.rolling.declaration import MAX_SHEETS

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
    # Typed or rolled. Without it, a formula that has no dice is read from the sheet.
    initiative: Score | None = None
    # Out of play for now, like reinforcements that have not arrived. Players don't see them.
    aside: bool = False
    # Whether their turn has come in this round.
    played: bool = False
    # This round's terror test waits for their real dice.
    terror_due: bool = False

    added_keys: ClassVar = ("initiative", "aside", "played", "terror_due")


class Encounter(Record, frozen=True):
    """A fight, prepared or under way.

    `participants` are in the order of play. `acting` is the link of the one whose turn it is.
    """

    id: Label
    name: Name
    round: Positive = 1
    participants: Annotated[tuple[Participant, ...], Meta(max_length=MAX_SHEETS)] = ()
    acting: Text = ""
    # Whoever has the turn has attacked, and keeps it while that blow waits.
    has_attacked: bool = False
    # How often its fight was ended, which tells one fight's third round from the next one's.
    ended: Count = 0
    # The MJ's secret notes.
    notes: Text = ""
    loot: Pile = field(default_factory=Pile)

    added_keys: ClassVar = ("has_attacked", "ended", "notes", "loot")

    @property
    def links(self) -> list[str]:
        return [participant.link for participant in self.participants]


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


def with_changed(encounter: Encounter, links: Container[str], **changes: Any) -> Encounter:
    """Set these fields on the participants of `links`."""
    changed = (replace(each, **changes) if each.link in links else each for each in encounter.participants)
    return replace(encounter, participants=tuple(changed))


def with_turns_known(encounter: Encounter) -> Encounter:
    """The encounter with `played` filled in, for a file that says only who is acting: all up to them have played."""
    for position, each in enumerate(encounter.participants):
        if each.link == encounter.acting and not each.played:
            return with_changed(encounter, set(encounter.links[: position + 1]), played=True)
    return encounter


def moved(encounter: Encounter, links: Container[str], before: str | None) -> Encounter:
    """Put `links` just before the participant `before`, or last."""
    everyone = with_turns_known(encounter).participants
    cut = encounter.links.index(before) if before in encounter.links else len(everyone)
    return replace(
        encounter,
        participants=(
            *(each for each in everyone[:cut] if each.link not in links),
            *(each for each in everyone if each.link in links),
            *(each for each in everyone[cut:] if each.link not in links),
        ),
    )


def by_initiative(
    encounter: Encounter, scores: Mapping[str, int | None], links: Container[str] | None = None
) -> Encounter:
    """Highest first. Ties keep their order, and those without a score come last.

    With `links`, only those take their place, so an order that the MJ has arranged by hand is kept.
    """

    def rank(participant: Participant) -> tuple[bool, int]:
        score = scores.get(participant.link)
        return score is None, -(score or 0)

    everyone = with_turns_known(encounter).participants
    order = [each for each in everyone if links is not None and each.link not in links]
    ranks = list(map(rank, order))
    for each in everyone:
        if links is None or each.link in links:
            own = rank(each)
            place = next((position for position, other in enumerate(ranks) if other > own), len(ranks))
            order.insert(place, each)
            ranks.insert(place, own)
    return replace(encounter, participants=tuple(order))
