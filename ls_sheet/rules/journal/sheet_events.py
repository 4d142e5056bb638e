"""What an edit of a sheet means for the journal, and how to take an entry back on the sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import (
    COUNTER,
    EXPERIENCE,
    HIT_POINTS,
    ITEM,
    STATE,
    WOUNDS,
    Deed,
    Move,
    NewRound,
    Progress,
    ScoreRaised,
    SkillTicked,
)
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.character import CRITERIA, Character, Skill, State, walk_skills
from ls_sheet.rules.sheet.edits import (
    skill_at,
)
from ls_sheet.rules.sheet.experience import (
    Raisable,
    is_experience,
    is_ticked,
    raisable_scores,
    with_experience_spent,
    with_tick,
)
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import new_state, state_key, state_value, with_states, without_state
from ls_sheet.rules.sheet.stored_tallies import MORAL, stored_tallies, with_stored_tallies


class _ScoreName(NamedTuple):
    """The fields of `Progress` that say which score it is."""

    name: str = ""
    skill_id: str = ""
    term: str = ""


def sheet_events(before: Character, after: Character) -> list[Move | ScoreRaised | SkillTicked]:
    """A score that changes is progress only when experience or a tick pays for it. Otherwise it is typing."""
    moves = list(_moves(before, after))
    ticked, unticked = newly_ticked(before, after), newly_ticked(after, before)
    spent = any(move.tally == EXPERIENCE and move.amount < 0 for move in moves)
    raised = list(_raises(before, after)) if spent or unticked else []
    if raised:
        moves = [
            replace(each, cause=raised[0].id) if each.tally == EXPERIENCE else each
            for each in moves
            if not (each.tally == MORAL and each.amount > 0)
        ]
    events: list[Move | ScoreRaised | SkillTicked] = [*raised, *moves, *ticked]
    return [event.about([after]) for event in events]


def state_moves(before: Character, after: Character) -> list[Move]:
    """The states that a list of moves ended and gave. One that is given again is ended, then given."""
    ended = (Move(tally=STATE, before=1, state=each) for each in before.states if each not in after.states)
    given = (Move(tally=STATE, after=1, state=each) for each in after.states if each not in before.states)
    return [move.about([after]) for move in (*ended, *given)]


def defence_moves(before: Character, after: Character) -> list[Move]:
    """What a defence did to the states. Penalties add up, so the move holds only its own share."""
    if penalty := state_value(after, "defended") - state_value(before, "defended"):
        return [Move(tally=STATE, after=1, state=new_state("defended", penalty)).about([after])]
    return state_moves(before, after)


def newly_ticked(before: Character, after: Character) -> list[SkillTicked]:
    found = []
    if before.skills is not after.skills:
        unticked = {skill.id for skill in _changed_skills(before, after) if not skill.ticked}
        skills = (skill for skill in _changed_skills(after, before) if skill.ticked and skill.id in unticked)
        found += [SkillTicked(name=each.name, skill_id=each.id) for each in skills]
    if before.ticks != after.ticks:
        old = _scores(before)
        found += [
            SkillTicked(**key._asdict())
            for key, score in _scores(after).items()
            if not key.skill_id and key in old and is_ticked(after, score) and not is_ticked(before, old[key])
        ]
    return found


def _changed_skills(sheet: Character, other: Character) -> Iterator[Skill]:
    """The skills of `sheet`, apart from the trees that are the very same objects on `other`."""
    shared = set(map(id, other.skills))
    return (skill for skill, _ in walk_skills(tuple(each for each in sheet.skills if id(each) not in shared)))


def _moves(before: Character, after: Character) -> Iterator[Move]:
    if before.difficulty is not after.difficulty:
        for key in CRITERIA:
            old, new = (getattr(sheet.difficulty, key).value for sheet in (before, after))
            if old != new:
                move = Move(tally=key, before=old, after=new)
                yield (
                    replace(move, limit=after.hit_points, down=figures(after).down) if key == WOUNDS else move
                )
    if before.hit_points and after.hit_points and before.hit_points != after.hit_points:
        yield Move(tally=HIT_POINTS, before=before.hit_points, after=after.hit_points)
    if before.moral != after.moral:
        yield Move(tally=MORAL, before=before.moral, after=after.moral)
    if before.counters is not after.counters:
        values = {each.id: each.value for each in before.counters}
        # A counter that is added or deleted changes the sheet's layout, and is no move.
        for each in after.counters:
            if (old := values.get(each.id, each.value)) != each.value:
                tally = EXPERIENCE if is_experience(each) else COUNTER
                yield Move(tally=tally, name=each.name, tally_id=each.id, before=old, after=each.value)
    if before.items is not after.items:
        had, has = ({item.id: item.quantity for item in sheet.items} for sheet in (before, after))
        for key, name in {item.id: item.name for item in (*before.items, *after.items)}.items():
            if had.get(key, 0) != has.get(key, 0):
                yield Move(tally=ITEM, name=name, tally_id=key, before=had.get(key, 0), after=has.get(key, 0))


def _scores(character: Character) -> dict[_ScoreName, Raisable]:
    def named(score: Raisable) -> _ScoreName:
        if not isinstance(score.label, str):
            return _ScoreName(term=score.key or score.kind.removesuffix("_level"))
        return _ScoreName(score.label, skill_at(character, score.position).id if score.position else "")

    return {named(score): score for score in raisable_scores(character)}


def _raises(before: Character, after: Character) -> Iterator[ScoreRaised]:
    old = _scores(before)
    for key, score in _scores(after).items():
        if key in old and score.value > old[key].value:
            yield ScoreRaised(**key._asdict(), before=old[key].value, after=score.value)


def with_state_changes(roll: Roll, before: Character, after: Character) -> Roll:
    """The roll, noting the states that it put on the roller's sheet and took off it."""

    def only_in(one: Character, other: Character) -> tuple[State, ...]:
        # Compared as objects, so that a state that is given again counts as given.
        return tuple(state for state in one.states if not any(state is each for each in other.states))

    return replace(roll, gained=only_in(after, before), lost=only_in(before, after))


def touches_sheet(entry: Entry) -> bool:
    if isinstance(entry, Roll):
        return bool(entry.gained or entry.lost)
    return isinstance(entry, Move | Deed | ScoreRaised | SkillTicked)


def with_entry(character: Character, entry: Entry, stands: bool, later: Sequence[Entry] = ()) -> Character:
    """The sheet once `entry` is taken back, or `stands` again. `later` entries came after it.

    Raises `UserError` when what it changed is no longer on the sheet.
    """
    sign = 1 if stands else -1
    match entry:
        case Roll():
            return _with_roll(character, entry, stands, later)
        case Move(state=State(kind="defended") as state):
            is_over = any(isinstance(each, NewRound) and not each.withdrawn for each in later)
            return character if is_over else _with_penalty(character, sign * entry.amount * state.value)
        case Move():
            return _with_move(character, entry, sign * entry.amount)
        case ScoreRaised() if score := _score_of(character, entry):
            return with_experience_spent(character, score, sign * (entry.after - entry.before), 0)
        case SkillTicked() if score := _score_of(character, entry):
            return with_tick(character, score, stands)
    raise _gone(character, getattr(entry, "name", ""))


def _score_of(character: Character, entry: Progress) -> Raisable | None:
    scores = _scores(character).items()
    return next(
        (score for key, score in scores if (key.skill_id or key.term or key.name) == entry.score_key), None
    )


def _with_roll(character: Character, roll: Roll, stands: bool, later: Sequence[Entry]) -> Character:
    # A state that a later roll gave or spent is that roll's business now.
    settled = {
        state_key(state)
        for each in later
        if isinstance(each, Roll) and each.who_id == roll.who_id and not each.withdrawn
        for state in (*each.gained, *each.lost)
    }
    given, taken = (roll.gained, roll.lost) if stands else (roll.lost, roll.gained)
    removed = {state_key(state) for state in taken} - settled
    kept = replace(
        character, states=tuple(each for each in character.states if state_key(each) not in removed)
    )
    return with_states(kept, (state for state in given if state_key(state) not in settled))


def _with_penalty(character: Character, by: int) -> Character:
    left = state_value(character, "defended") + by
    return with_states(character, [new_state("defended", left)] if left < 0 else [], ["defended"])


def _with_move(character: Character, move: Move, by: int) -> Character:
    """On a value alone. An open sheet withdraws a tally's move in the tally's account instead."""
    if move.state:
        return with_states(character, [move.state]) if by > 0 else without_state(character, move.state)
    if tally := stored_tallies(character).get(move.key):
        low, high = min(tally.limits[0], tally.value), max(tally.limits[1], tally.value)
        return with_stored_tallies(character, {move.key: max(low, min(tally.value + by, high))})
    if move.tally == HIT_POINTS:
        return replace(character, hit_points=character.hit_points and max(1, character.hit_points + by))
    raise _gone(character, move.name)


def _gone(character: Character, name: str) -> UserError:
    problem = msg(
        "“{name}” is no longer on the sheet of {who}: only the journal changes.",
        name=name,
        who=character.name,
    )
    return UserError(problem)
