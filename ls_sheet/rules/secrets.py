"""What players may know of a character or a scene, once secret rolls have left their mark on it."""

from collections.abc import Collection

from msgspec.structs import replace

from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.states import state_key


def public_states(states: tuple[State, ...]) -> tuple[State, ...]:
    return tuple(state for state in states if not state.secret)


def public_sheet(character: Character) -> Character:
    states = public_states(character.states)
    return character if len(states) == len(character.states) else replace(character, states=states)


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


def public_run(run: SceneRun) -> SceneRun:
    """The scene as it stood after its last public step."""
    steps = run.steps
    while len(steps) > 1 and steps[-1].secret:
        steps = steps[:-1]
    members = tuple(replace(member, sheet=public_sheet(member.sheet)) for member in run.members)
    return replace(run, steps=steps, members=members)
