"""Temporary states: what each is called, and how they come and go."""

from collections.abc import Container, Iterable

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import Message, msg
from ls_sheet.rules.sheet.character import Character, Prevented, State, StateKind
from ls_sheet.text import fold


class StateRule(Struct, frozen=True):
    label: Message
    effect: Message
    turns: int | None = None
    helpful: bool = False
    prevents: tuple[Prevented, ...] = ()


STATES: dict[StateKind, StateRule] = {
    # Gained in one turn for the next, so the second change of turn ends it.
    "off_balance": StateRule(
        msg("Off balance"), msg("The next run loses half of Bvit, or the next jump half of Bagi."), turns=2
    ),
    "extra_move": StateRule(
        msg("Extra move"), msg("One last run or jump this turn, with no penalty."), turns=1, helpful=True
    ),
    "winded": StateRule(msg("Winded"), msg("Run bonuses count as 0 until the scene ends.")),
    "paralysed": StateRule(
        msg("Paralysed"), msg("Frozen with fear until the MJ says otherwise."), prevents=("turn", "defence")
    ),
    "knocked_down": StateRule(msg("Knocked down"), msg("On the ground, or dazed if the MJ prefers.")),
    "dazed": StateRule(msg("Dazed"), msg("Out of action until the MJ says otherwise."), prevents=("turn",)),
    "terror_streak": StateRule(
        msg("Terror streak"),
        msg("Adds to the moral until a moral test fails or the scene ends."),
        helpful=True,
    ),
    "no_attack": StateRule(
        msg("Terrified"),
        msg("No attack on the creature this round, and reacting takes a moral test."),
        turns=1,
        prevents=("daring",),
    ),
    "immune": StateRule(
        msg("Immune to fright"), msg("No fright test is needed."), helpful=True, prevents=("fear",)
    ),
    "engaged": StateRule(msg("Engaged"), msg("In melee with an enemy: observe instead of searching.")),
    "observed": StateRule(msg("Has observed"), msg("This turn's free observation is spent."), turns=1),
    "fleeing": StateRule(
        msg("Fleeing"), msg("Running away, and out of the order of play."), prevents=("fight",)
    ),
    "attack_cancelled": StateRule(
        msg("Attack cancelled"), msg("Outnumbered: another action may replace the attack."), turns=1
    ),
    # Its value is the sum of the penalties for the round's defences.
    "defended": StateRule(
        msg("Has defended"), msg("Each defence lowers the L&S scores until the round ends."), turns=1
    ),
    "unconscious": StateRule(
        msg("Unconscious"), msg("Fainted: takes no turn, and cannot defend."), prevents=("fight", "defence")
    ),
}

# In a fight these count its rounds. Any other state counts its bearer's turns.
OF_THE_ROUND = tuple(kind for kind, rule in STATES.items() if rule.turns)


def new_state(kind: StateKind, value: int = 0) -> State:
    return State(kind, STATES[kind].turns, value)


def state_of(character: Character, kind: StateKind) -> State | None:
    return next((state for state in character.states if state.kind == kind), None)


def state_value(character: Character, kind: StateKind) -> int:
    """The value of that state, or 0 for a character who lacks it."""
    state = state_of(character, kind)
    return state.value if state else 0


def has_state(character: Character, kind: StateKind) -> bool:
    return state_of(character, kind) is not None


def is_prevented(character: Character, what: Prevented) -> bool:
    return any(what in prevented_by(state) for state in character.states)


def prevented_by(state: State) -> tuple[Prevented, ...]:
    return state.prevents if state.kind == "custom" else STATES[state.kind].prevents


def state_rule(state: State) -> StateRule:
    """What to show for any state, a table's own included."""
    if state.kind != "custom":
        return STATES[state.kind]
    effect = msg("The MJ knows what it does.") if state.prevents else msg("It counts in D20 rolls.")
    return StateRule(msg("{name}", name=state.name), effect, helpful=state.value > 0)


def state_key(state: State) -> str:
    """What makes two states the same one: their kind, and for a table's own their name."""
    return f"custom {fold(state.name)}" if state.kind == "custom" else state.kind


def with_states(
    character: Character, gained: Iterable[State] = (), lost: Iterable[StateKind] = ()
) -> Character:
    """A state that is gained again replaces the earlier one in its place."""
    by_key = {state_key(state): state for state in gained}
    ended = set(lost)
    kept = [
        replace(by_key.pop(key), id=state.id) if key in by_key else state
        for state in character.states
        if (key := state_key(state)) in by_key or state.kind not in ended
    ]
    return replace(character, states=(*kept, *by_key.values()))


def without_state(character: Character, state: State) -> Character:
    return replace(
        character, states=tuple(each for each in character.states if state_key(each) != state_key(state))
    )


def next_turn(character: Character, kinds: Container[StateKind] | None = None) -> Character:
    """Count down the states that have turns, or only those of `kinds`."""
    states = []
    for state in character.states:
        if state.turns is None or (kinds is not None and state.kind not in kinds):
            states.append(state)
        elif state.turns > 1:
            states.append(replace(state, turns=state.turns - 1))
    return replace(character, states=tuple(states))


def follows_turns(state: State) -> bool:
    """Whether its bearer's turn in a fight has something to do with it, even if that turn is skipped."""
    return bool(state.each_round or (state.turns and state.kind not in OF_THE_ROUND))


def turn_begun(character: Character) -> Character:
    """Mark the timed states that this turn counts for. One that is given later in the turn lasts through the next."""
    states = (
        replace(each, counting=True) if each.turns and follows_turns(each) else each
        for each in character.states
    )
    return replace(character, states=tuple(states))


def turn_ended(character: Character) -> Character:
    states = (
        replace(each, turns=each.turns and each.turns - 1, counting=False) if each.counting else each
        for each in character.states
    )
    return replace(character, states=tuple(each for each in states if each.turns != 0))
