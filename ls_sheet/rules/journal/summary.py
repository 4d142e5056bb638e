"""An evening in about ten lines: its narration, fights and scenes, a few rolls, and what was gained."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import (
    EXPERIENCE,
    Draw,
    Effect,
    FightEnded,
    Narration,
    NewRound,
    moves_of,
)
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.journal.recap import SceneSummary, is_loot, standing, with_scenes_summed_up
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.scenes.scene import ONGOING

HIGHLIGHTS = 3


class Highlight(Struct, frozen=True):
    """A roll that mattered. `drawn` is what a random table made of a fumble."""

    roll: Roll
    drawn: str = ""


Moment = Narration | FightEnded | SceneSummary | Highlight


class Summary(Struct, frozen=True):
    """What an evening came to.

    `loot` is how much of each thing each character got, and `experience` what each earned, all by name.
    """

    moments: list[Moment]
    loot: dict[str, Counter[str]]
    experience: Counter[str]


def summary(entries: Sequence[Public[Entry]]) -> Summary:
    """Of one evening, whose entries come oldest first."""
    lines = standing(entries)
    highlights = _highlights(lines)
    moments: list[Moment] = []
    for each in with_scenes_summed_up(list(_with_fights_closed(lines))):
        if isinstance(each, Narration | FightEnded | SceneSummary):
            moments.append(each)
        elif isinstance(each, Roll) and each.id in highlights:
            moments.append(highlights[each.id])
    loot, experience = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for entry in lines:
        for move in moves_of(entry):
            # Experience that pays for a raise has a cause, and a correction has none.
            if move.tally == EXPERIENCE and (move.amount > 0 or not move.cause or is_loot(entry)):
                experience[move.who] += move.amount
            elif is_loot(entry) and move.name:
                loot[move.who][move.name] += move.amount
    return Summary(moments, {who: +things for who, things in loot.items() if +things}, +experience)


def _with_fights_closed(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A fight that was never ended gets an `ONGOING` end, where the next one begins or the evening stops."""
    fight: FightEnded | None = None
    for entry in entries:
        if isinstance(entry, NewRound):
            if fight and entry.round < fight.round:
                yield fight
                fight = None
            fight = replace(fight or FightEnded(outcome=ONGOING), round=entry.round)
        elif isinstance(entry, FightEnded):
            # Those who were helped up again had fallen all the same.
            entry = replace(entry, fallen=_joined(fight.fallen if fight else (), entry.fallen))
            fight = None
        elif fight and (fallen := _fallen(entry)):
            fight = replace(fight, fallen=_joined(fight.fallen, fallen))
        elif fight and (fled := _fled(entry)):
            fight = replace(fight, fled=_joined(fight.fled, fled))
        yield entry
    if fight:
        yield fight


def _joined(names: Sequence[str], more: Sequence[str]) -> tuple[str, ...]:
    return (*names, *(name for name in more if name not in names))


def _fallen(entry: Entry) -> list[str]:
    is_down = isinstance(entry, Effect) and entry.effect == "down"
    if is_down or (isinstance(entry, Roll) and entry.outcome == "unconscious"):
        return [entry.who]
    return [move.who for move in moves_of(entry) if move.down and move.amount > 0]


def _fled(entry: Entry) -> list[str]:
    if isinstance(entry, Roll) and entry.outcome == "flees":
        return [entry.who]
    given = (move for move in moves_of(entry) if move.amount > 0)
    return [move.who for move in given if move.state and move.state.kind == "fleeing"]


def _highlights(entries: Sequence[Entry]) -> dict[str, Highlight]:
    """By id, the criticals and fumbles that count most: for what followed, their rarity, and their effect."""
    drawn = {each.answers: each.text for each in entries if isinstance(each, Draw)}

    def weight(roll: Roll) -> int:
        had_sequel = roll.effect == "down" or roll.id in drawn or bool(roll.comment)
        is_players = bool(roll.who) and not roll.about_npc
        counted = roll.damage.total > 0 and roll.effect != "unharmed" if roll.damage else is_players
        return 2 * had_sequel + 2 * (roll.outcome == "legendary") + counted

    rare = (
        each
        for each in entries
        if isinstance(each, Roll) and each.outcome in ("legendary", "critical", "fumble") and not each.scene
    )
    best = sorted(filter(weight, rare), key=weight, reverse=True)[:HIGHLIGHTS]
    return {roll.id: Highlight(roll, drawn.get(roll.id, "")) for roll in best}
