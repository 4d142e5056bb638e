"""Temporary states in words."""

from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.states import state_rule
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.numbers import signed


def state_label(state: State) -> str:
    label = say(state_rule(state).label)
    return f"{label} {signed(state.value)}" if state.value else label


def state_effect(state: State) -> str:
    lasts = (
        tr("It lasts until it is removed.")
        if state.turns is None
        else trn("It ends at the next turn.", "It ends in {count} turns.", state.turns)
    )
    return f"{say(state_rule(state).effect)} {lasts}"
