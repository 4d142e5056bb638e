"""An evening as players read it: which entries are told, which are summed up, and which are left out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.journal.blow_lines import without_parts_of_blows
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import (
    COUNTER,
    EXPERIENCE,
    ITEM,
    LOOT,
    Deed,
    FightEnded,
    Move,
    NewRound,
    SceneEnded,
    ScoreRaised,
)
from ls_sheet.rules.journal.public import Public, public_entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.states import state_key

Reason = Literal["secret", "comment", "target", "withdrawn", "npc_sheet", "npc_figures"]


class Omission(Struct, frozen=True):
    """An entry, or a part of it, that players don't get."""

    entry: Entry
    reason: Reason


class SceneSummary(Struct, frozen=True):
    """A whole scene in one line. `outcome` is empty when the journal does not say how the scene ended."""

    scene: str
    members: tuple[str, ...]
    rounds: int
    outcome: str = ""
    comment: str = ""


class SharedMove(Struct, frozen=True):
    """The same move on several characters in a row, such as experience for the whole party."""

    move: Move
    names: tuple[str, ...]


class Spoils(Entry, frozen=True):
    """The heading of what was gained in a fight that was never ended. It is in no journal."""


Told = Entry | SceneSummary | SharedMove


def omissions(entries: Iterable[Entry]) -> list[Omission]:
    return [Omission(entry, reason) for entry in entries for reason in _reasons(entry)]


def _reasons(entry: Entry) -> Iterator[Reason]:
    unhidden, public = entry.without_secrets(), public_entry(entry)
    if unhidden is None:
        yield "secret"
    elif entry.withdrawn:
        yield "withdrawn"
    elif public is None:
        yield "npc_sheet"
    else:
        if isinstance(entry, Roll) and entry.secret_target:
            yield "target"
        if entry.comment and not public.line.comment:
            yield "comment"
        if isinstance(entry, Roll | Move) and entry.npcs:
            yield "npc_figures"


def is_preparation(evening: Iterable[Entry]) -> bool:
    """Whether players got nothing of it, or only NPCs' wounds, which is no evening of play."""
    return all(entry.secret or (entry.about_npc and not isinstance(entry, Roll)) for entry in evening)


def standing(entries: Iterable[Public[Entry]]) -> list[Entry]:
    """Without those that were withdrawn or came to nothing."""
    return [each.line for each in entries if not (each.line.withdrawn or each.line.is_void)]


def story(entries: Sequence[Public[Entry]]) -> list[Told]:
    """What is told of these entries, which come oldest first."""
    # The arrow that an attack spends is part of that attack, even of one that is not told.
    lines = without_parts_of_blows(standing(entries))
    happened = [each for each in lines if not (isinstance(each, Move) and each.tally == ITEM and each.cause)]
    told = _with_moves_shared(_with_gifts_sorted(with_scenes_summed_up(list(_with_spoils_last(happened)))))
    # A round in which players saw nothing gets no line.
    return [
        each
        for each, following in pairwise([*told, None])
        if each and not (isinstance(each, NewRound) and (following is None or is_heading(following)))
    ]


def is_loot(entry: Entry) -> bool:
    return isinstance(entry, Deed) and entry.cause.startswith(LOOT)


def is_heading(told: Told) -> bool:
    return isinstance(told, NewRound | FightEnded | Spoils)


def _with_spoils_last(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Loot and experience that are given before a fight is ended are told after its rounds."""
    round, spoils = 0, list[Entry]()
    for entry in entries:
        is_progress = isinstance(entry, ScoreRaised) or (
            isinstance(entry, Move) and entry.tally == EXPERIENCE
        )
        if round and (is_loot(entry) or is_progress):
            spoils.append(entry)
        elif isinstance(entry, FightEnded):
            yield from (entry, *spoils)
            round, spoils = 0, []
        else:
            if isinstance(entry, NewRound):
                if spoils and entry.round < round:
                    yield from (Spoils(), *spoils)
                    spoils = []
                round = entry.round
            yield entry
    if spoils:
        yield from (Spoils(), *spoils)


def with_scenes_summed_up(entries: Sequence[Entry]) -> list[Told]:
    """A scene is told once, where it ended. Only its rolls that have a comment keep a line."""
    scenes: dict[str, list[Roll | SceneEnded]] = {}
    # Rolls of the first release don't name their scene: there, a new one begins when the rounds start again.
    unnamed: dict[str, str] = {}
    for entry in entries:
        if isinstance(entry, Roll | SceneEnded) and entry.scene:
            if not entry.run and (
                entry.scene not in unnamed or entry.round < scenes[unnamed[entry.scene]][-1].round
            ):
                unnamed[entry.scene] = entry.id
            scenes.setdefault(entry.run or unnamed[entry.scene], []).append(entry)
    summaries = {played[-1].id: _summary(played) for played in scenes.values()}
    told: list[Told] = []
    for entry in entries:
        if not isinstance(entry, SceneEnded) and (entry.comment or not getattr(entry, "scene", "")):
            told.append(entry)
        if entry.id in summaries:
            told.append(summaries[entry.id])
    return told


def _summary(played: Sequence[Roll | SceneEnded]) -> SceneSummary:
    last = played[-1]
    if isinstance(last, SceneEnded):
        return SceneSummary(last.scene, last.members, last.round, last.outcome, last.comment)
    names = (name for entry in played for name in (*entry.names(), *(entry.npcs or ())) if name)
    return SceneSummary(last.scene, tuple(dict.fromkeys(names)), len({entry.round for entry in played}))


def _likeness(told: Told) -> object:
    if isinstance(told, Move):
        return (
            told.tally,
            told.name,
            told.amount,
            told.state and state_key(told.state),
            told.comment,
            told.down,
        )
    return id(told)


def _with_gifts_sorted(told: Iterable[Told]) -> Iterator[Told]:
    """Group a run of gifts by thing, since the journal has them by character."""

    def is_gift(each: Told) -> bool:
        return isinstance(each, Move) and each.tally in (COUNTER, EXPERIENCE, ITEM) and each.amount > 0

    for are_gifts, group in groupby(told, is_gift):
        if not are_gifts:
            yield from group
            continue
        things: dict[object, dict[object, list[Told]]] = {}
        for move in (each for each in group if isinstance(each, Move)):
            things.setdefault((move.tally, move.name), {}).setdefault(_likeness(move), []).append(move)
        yield from (move for shares in things.values() for alike in shares.values() for move in alike)


def _with_moves_shared(told: Iterable[Told]) -> list[Told]:
    shared: list[Told] = []
    for _, group in groupby(told, _likeness):
        alike = list(group)
        moves = [each for each in alike if isinstance(each, Move)]
        # One character hit twice for the same amount is two events.
        if len({move.who_id or move.who for move in moves}) == len(moves) > 1:
            bare = replace(moves[0], before=0, after=moves[0].amount, limit=None)
            shared.append(SharedMove(bare, tuple(move.who for move in moves)))
        else:
            shared += alike
    return shared
