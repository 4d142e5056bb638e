"""All that players may see of the table. A screen or a file that is handed only this can leak nothing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta

from ls_sheet.messages import Message, msg
from ls_sheet.records import Count, Name, Positive, Record, Score
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.fight.fighters import Fighter, fighter
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import WOUNDS, Move, Narration, NewRound
from ls_sheet.rules.journal.public import Public, only, public_entry, public_roll
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import with_entry
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.rules.rolling.outcomes import Tone
from ls_sheet.rules.secrets import public_name, visible_states
from ls_sheet.rules.sheet.character import MAX_LIST, State

ROLLS_SHOWN = 4
Health = Literal["unhurt", "grazed", "hurt", "badly_hurt", "down"]
HEALTH: dict[Health, Message] = {
    "unhurt": msg("Unhurt"),
    "grazed": msg("Grazed"),
    "hurt": msg("Hurt"),
    "badly_hurt": msg("Badly hurt"),
    "down": msg("Out of the fight"),
}
HEALTH_TONES: dict[Health, Tone] = {
    "unhurt": "good",
    "grazed": "good",
    "hurt": "bad",
    "badly_hurt": "awful",
    "down": "neutral",
}


class PublicFighter(Record, frozen=True):
    name: Name
    # Whether they fight on the players' side.
    ally: bool = False
    acting: bool = False
    health: Health = "unhurt"
    # Only a player's character on the players' side has figures here.
    hit_points_left: Score | None = None
    hit_points: Positive | None = None
    states: Annotated[tuple[State, ...], Meta(max_length=MAX_LIST)] = ()


class PublicView(Record, frozen=True):
    """The fight and the latest rolls, as players see them.

    Outside a fight, `round` is 0 and there are no `fighters`. `rolls` are the newest first.
    """

    round: Count = 0
    fighters: Annotated[tuple[PublicFighter, ...], Meta(max_length=MAX_SHEETS)] = ()
    rolls: Annotated[tuple[Public[Roll], ...], Meta(max_length=ROLLS_SHOWN)] = ()


def public_view(
    encounter: Encounter | None,
    fighters: Iterable[Fighter],
    rolls: Iterable[Roll] = (),
    moves: Iterable[Move] = (),
) -> PublicView:
    """`encounter` is the one being played, and `fighters` those of it who are on stage.

    `rolls` are the journal's newest, newest first. `moves` are this evening's moves of health, oldest first.
    """
    shown = tuple(
        islice(filter(None, (public_roll(each) for each in rolls if not each.withdrawn)), ROLLS_SHOWN)
    )
    if not encounter or not encounter.acting:
        return PublicView(rolls=shown)
    seen = _without_secret_moves(list(fighters), moves)
    return PublicView(encounter.round, tuple(_public_fighter(each, encounter) for each in seen), shown)


def latest_narration(entries: Iterable[Entry]) -> Public[Narration] | None:
    """What the MJ has told or shown since the last public roll or round. `entries` are the newest first."""
    told = (each for each in entries if isinstance(each, Narration | NewRound | Roll) and not each.withdrawn)
    newest = next(filter(None, map(public_entry, told)), None)
    return only(Narration, newest)


def _without_secret_moves(fighters: Sequence[Fighter], moves: Iterable[Move]) -> Iterator[Fighter]:
    """Their health as players know it. A public fall or full recovery tells them how things really stand."""
    unknown: dict[str, list[Move]] = {}
    for move in moves:
        if move.withdrawn:
            continue
        if move.is_concealed:
            unknown.setdefault(move.who_id, []).append(move)
        elif move.who_id in unknown and move.tally == WOUNDS and (move.down or not move.after):
            unknown[move.who_id] = [each for each in unknown[move.who_id] if each.who != move.who]
    names = {each.sheet.name for each in fighters}
    for each in fighters:
        sheet = each.sheet
        for move in reversed(unknown.get(sheet.id, ())):
            # A file that was copied by hand has the id of the original.
            if move.who == sheet.name or move.who not in names:
                sheet = with_entry(sheet, move, stands=False)
        yield each if sheet is each.sheet else fighter(each.participant, sheet)


def health_of(fighter: Fighter) -> Health:
    """By thirds of the hit points, or without any by the rows of the Santé criterion."""
    wounds, most = fighter.sheet.difficulty.health, fighter.sheet.hit_points
    if fighter.figures.down:
        return "down"
    if not wounds.value:
        return "unhurt"
    third = most / 3 if most else wounds.step
    return "grazed" if wounds.value <= third else "hurt" if wounds.value <= 2 * third else "badly_hurt"


def _public_fighter(fighter: Fighter, encounter: Encounter) -> PublicFighter:
    sheet = fighter.sheet
    ally = fighter.participant.side == "party"
    is_player = ally and sheet.kind == "player"
    return PublicFighter(
        public_name(sheet),
        ally=ally,
        acting=fighter.link == encounter.acting,
        health=health_of(fighter),
        hit_points_left=fighter.figures.hit_points_left if is_player else None,
        hit_points=sheet.hit_points if is_player else None,
        states=visible_states(sheet.states, is_player=is_player),
    )
