"""What players may know of a character or a scene: its public name, and no secret state or round."""

from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise

from msgspec.structs import replace

from ls_sheet.records import MAX_NAME
from ls_sheet.rules.scenes.run import SceneRun, Step
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import free_name
from ls_sheet.rules.sheet.states import prevented_by, state_key

# The name that a player reads in place of a secret state's.
_VEIL = "?"
# These are in an NPC's mind, and nobody could see them across the field.
_UNSEEN = ("immune", "terror_streak", "observed")


def public_name(sheet: Character) -> str:
    """Numbered NPCs keep their number, so that players can tell one "Silhouette" from the next."""
    alias = sheet.public_name.strip() if sheet.kind == "npc" else ""
    series, _, number = sheet.name.rpartition(" ")
    if alias and series and number.isdecimal() and not alias[-1].isdecimal():
        return f"{alias} {number}"[-MAX_NAME:]
    return alias or sheet.name


def public_names(sheets: Iterable[Character]) -> dict[str, str]:
    """Those that differ from the true names, by true name."""
    return {sheet.name: name for sheet in sheets if (name := public_name(sheet)) != sheet.name}


def public_states(states: tuple[State, ...]) -> tuple[State, ...]:
    return tuple(state for state in states if not state.secret)


def visible_states(states: Iterable[State], *, is_player: bool) -> tuple[State, ...]:
    """What the table can tell by looking. Only a player's states come with their values."""
    return tuple(
        State(state.kind, name=state.name, value=state.value if is_player else 0)
        for state in states
        if (is_player or state.kind not in _UNSEEN) and not (state.secret or is_veiled(state))
    )


def public_sheet(character: Character) -> Character:
    states = public_states(character.states)
    return character if len(states) == len(character.states) else replace(character, states=states)


def is_veiled(state: State) -> bool:
    return state.kind == "custom" and state.name.partition(" ")[0] == _VEIL


def acts_unnamed(state: State) -> bool:
    """Whether it does anything that a state with no name can do."""
    return bool(prevented_by(state) or (state.kind == "custom" and (state.value or state.each_round)))


def with_secrets_veiled(character: Character) -> Character:
    """For a sheet that a player reads: of each secret state only what it does stays, so that it still acts."""
    kept = list(public_states(character.states))
    for state in character.states:
        if state.secret and acts_unnamed(state):
            name, prevents = free_name(_VEIL, (each.name for each in kept)), prevented_by(state)
            kept.append(replace(state, kind="custom", name=name, prevents=prevents, secret=False, unknown={}))
    return character if tuple(kept) == character.states else replace(character, states=tuple(kept))


def with_gains_secret(before: Character, after: Character) -> Character:
    """`after`, with the states that it has gained since `before` marked as secret."""
    states = (state if state in before.states else replace(state, secret=True) for state in after.states)
    return replace(after, states=tuple(states))


def with_secret_states(character: Character, keys: Collection[str], secret: bool) -> Character:
    """Hide or reveal the states that have these keys."""
    states = (replace(each, secret=secret) if state_key(each) in keys else each for each in character.states)
    return replace(character, states=tuple(states))


def keeping_secrets(present: Character, version: Character) -> Character:
    """`version`, in which the states that are secret now are secret too."""
    return with_secret_states(version, {state_key(each) for each in present.states if each.secret}, True)


def with_secret_rounds(run: SceneRun, rounds: Mapping[tuple[str, ...], bool]) -> SceneRun:
    """Hide or reveal the rounds that have these rolls. A correction follows the round that it corrects."""
    steps, secret = [], None
    for step in run.steps:
        secret = secret if step.corrected else rounds.get(step.rolls)
        steps.append(step if secret is None else replace(step, secret=secret))
    return replace(run, steps=tuple(steps))


def public_run(run: SceneRun) -> SceneRun:
    """The scene as it stood after its last public step."""
    steps = run.steps
    while len(steps) > 1 and steps[-1].secret:
        steps = steps[:-1]
    if any(step.secret for step in steps):
        steps = _without_secret_gains(steps, run.declaration.unseen_counters)
    members = tuple(replace(member, sheet=public_sheet(member.sheet)) for member in run.members)
    return replace(run, steps=steps, members=members)


def _without_secret_gains(steps: tuple[Step, ...], prefixes: tuple[str, ...]) -> tuple[Step, ...]:
    """These counters as the players would keep them, from the public steps alone."""
    known = [steps[0]]
    for before, step in pairwise(steps):
        counters = dict(step.moment.counters)
        for key in (each for each in counters if each.startswith(prefixes)):
            last, gain = known[-1].moment.counters[key], counters[key] - before.moment.counters[key]
            counters[key] = last if step.secret else counters[key] and max(0, last + gain)
        known.append(replace(step, moment=replace(step.moment, counters=counters)))
    return tuple(known)
