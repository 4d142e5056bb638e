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
    each_round = tr("Each round: {moves}.", moves=state.each_round) if state.each_round else ""
    effect = say(state_rule(state).effect) if state.value or not each_round else ""
    return " ".join(filter(None, (effect, each_round, lasts)))
