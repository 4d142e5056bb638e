"""Every action, as a declaration. A new one goes into a group here and touches no UI file."""

from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions import (
    attack,
    fainting,
    free_d20,
    free_dice,
    lights_and_shadows,
    moral,
    movement,
    own_defence,
    percentile,
    targets,
)
from ls_sheet.rules.rolling.declaration import Action

ACTION_GROUPS: tuple[tuple[Message, tuple[Action, ...]], ...] = (
    (msg("Lights and Shadows"), lights_and_shadows.ACTIONS),
    (msg("Fighting"), (attack.ATTACK, own_defence.DEFEND, fainting.FAINT)),
    (msg("Looking around"), percentile.ACTIONS),
    (msg("Against a target"), (*targets.ACTIONS, free_d20.FREE)),
    (msg("Moving"), movement.ACTIONS),
    (msg("Moral"), moral.ACTIONS),
    (msg("Dice"), (free_dice.DICE,)),
)
ACTIONS: dict[str, Action] = {action.id: action for _, group in ACTION_GROUPS for action in group}
