"""A fight in words."""

from collections.abc import Iterable

from ls_sheet.rules.campaign.public_view import HEALTH, PublicFighter
from ls_sheet.rules.character import State
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number
from ls_sheet.wording.states import state_label


def states_text(states: Iterable[State]) -> str:
    """Each with the rounds that it still lasts, when that is more than this one."""
    return ", ".join(
        f"{state_label(state)} ({state.turns})" if (state.turns or 0) > 1 else state_label(state)
        for state in states
    )


def turn_text(round: int, name: str) -> str:
    return tr("Round {round}: {name} plays.", round=round, name=name)


def public_health(fighter: PublicFighter) -> str:
    if fighter.hit_points_left is None or fighter.health == "down":
        return say(HEALTH[fighter.health])
    return f"{number(fighter.hit_points_left)}/{fighter.hit_points}"


def public_line(fighter: PublicFighter) -> str:
    name = tr("{name}, playing", name=fighter.name) if fighter.acting else fighter.name
    return ", ".join(filter(None, (name, public_health(fighter), states_text(fighter.states))))
