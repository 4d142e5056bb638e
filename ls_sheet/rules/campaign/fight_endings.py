"""The journal's entries for a fight's rounds, entrances and end. They come from the `PublicView`, so hold no secret."""

from collections import Counter
from collections.abc import Sequence

from ls_sheet.rules.campaign.public_view import PublicFighter
from ls_sheet.rules.fight.encounters import Encounter, Side
from ls_sheet.rules.journal.events import Entrance, FightEnded, NewRound, fight_outcome

# Each fighter as players see it, with its side.
LineUp = Sequence[tuple[PublicFighter, Side]]


def round_beginning(encounter: Encounter, line_up: LineUp) -> NewRound:
    involved = [each for each, side in line_up if side != "neutral"]
    return NewRound(
        round=encounter.round,
        name=encounter.name,
        encounter_id=encounter.id,
        allies=tuple(each.name for each in involved if each.ally),
        foes=tuple(each.name for each in involved if not each.ally),
        out=tuple(each.name for each in involved if _has_fallen(each) or _has(each, "fleeing")),
    )


def entrance(encounter: Encounter, before: LineUp, after: LineUp) -> Entrance | None:
    """Those who are new on either side, if there are any."""
    old, new = round_beginning(encounter, before), round_beginning(encounter, after)
    out = Counter(new.out)
    allies = tuple((Counter(new.allies) - Counter(old.allies) - out).elements())
    foes = tuple((Counter(new.foes) - Counter(old.foes) - out).elements())
    return Entrance(allies=allies, foes=foes) if allies or foes else None


def fight_ending(encounter: Encounter, line_up: LineUp) -> FightEnded:
    sides = round_beginning(encounter, line_up)
    return FightEnded(
        round=encounter.round,
        outcome=fight_outcome(sides.allies, sides.foes, sides.out),
        foes=sides.foes,
        fallen=tuple(each.name for each, _ in line_up if _has_fallen(each)),
        fled=tuple(each.name for each, _ in line_up if _has(each, "fleeing") and not _has_fallen(each)),
    )


def _has(fighter: PublicFighter, kind: str) -> bool:
    return any(state.kind == kind for state in fighter.states)


def _has_fallen(fighter: PublicFighter) -> bool:
    return fighter.health == "down" or _has(fighter, "unconscious")
