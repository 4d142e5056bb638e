"""An evening in about ten lines: its narration, fights and scenes, a few rolls, and what was gained."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import (
    EXPERIENCE,
    WOUNDS,
    Draw,
    Effect,
    Entrance,
    FightEnded,
    Narration,
    NewRound,
    fight_outcome,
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
    """A fight that was never ended gets an end, where the next one begins or the evening stops."""
    fight: _OpenFight | None = None
    for entry in entries:
        if isinstance(entry, NewRound):
            if fight and not fight.goes_on_in(entry):
                yield fight.ending()
                fight = None
            fight = _OpenFight(entry, fight)
        elif isinstance(entry, FightEnded):
            # Those who were helped up again had fallen all the same.
            entry = replace(entry, fallen=_joined(fight.fallen if fight else (), entry.fallen))
            fight = None
        elif fight:
            fight.follow(entry)
        yield entry
    if fight:
        yield fight.ending()


class _OpenFight:
    """How a fight stands: the sides of its latest round, and what the journal has told of them since."""

    def __init__(self, began: NewRound, earlier: "_OpenFight | None") -> None:
        self.round, self.allies, self.foes, self.out = began.round, began.allies, began.foes, list(began.out)
        self.fallen: tuple[str, ...] = earlier.fallen if earlier else ()
        self.fled: tuple[str, ...] = earlier.fled if earlier else ()

    def goes_on_in(self, began: NewRound) -> bool:
        """Two computers may both tell one round."""
        return began.round > self.round or (began.round, began.foes) == (self.round, self.foes)

    def follow(self, entry: Entry) -> None:
        fallen, fled, back_up = _fallen(entry), _given(entry, "fleeing", "flees"), _back_up(entry)
        self.fallen, self.fled = _joined(self.fallen, fallen), _joined(self.fled, fled)
        self.out = [*(name for name in self.out if name not in back_up), *fallen, *fled]
        if isinstance(entry, Entrance):
            self.allies = (*(name for name in self.allies if name not in entry.foes), *entry.allies)
            self.foes = (*(name for name in self.foes if name not in entry.allies), *entry.foes)

    def ending(self) -> FightEnded:
        outcome = fight_outcome(self.allies, self.foes, self.out) or ONGOING
        return FightEnded(
            round=self.round, outcome=outcome, foes=self.foes, fallen=self.fallen, fled=self.fled
        )


def _joined(names: Sequence[str], more: Sequence[str]) -> tuple[str, ...]:
    return (*names, *(name for name in more if name not in names))


def _fallen(entry: Entry) -> list[str]:
    if isinstance(entry, Effect) and entry.effect == "down":
        return [entry.who]
    wounded = (move.who for move in moves_of(entry) if move.down and move.amount > 0)
    return [*wounded, *_given(entry, "unconscious", "unconscious")]


def _given(entry: Entry, kind: str, outcome: str) -> list[str]:
    """Those who get this state, by hand or from a roll with this outcome."""
    if isinstance(entry, Roll) and entry.outcome == outcome:
        return [entry.who]
    return [
        move.who for move in moves_of(entry) if move.amount > 0 and move.state and move.state.kind == kind
    ]


def _back_up(entry: Entry) -> list[str]:
    """Those who may fight again: they are healed, wake up, or stop fleeing."""
    if isinstance(entry, Effect) and entry.effect == "healed":
        return [entry.who]
    lowered = (move for move in moves_of(entry) if move.amount < 0 and not move.down)
    return [
        move.who
        for move in lowered
        if move.tally == WOUNDS or (move.state and move.state.kind in ("unconscious", "fleeing"))
    ]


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
