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
    powers,
    targets,
)
from ls_sheet.rules.actions.usual_rolls import POWER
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
# Those that anyone can take, and that menus list.
COMMON_ACTIONS: dict[str, Action] = {action.id: action for _, group in ACTION_GROUPS for action in group}
ACTIONS: dict[str, Action] = {**COMMON_ACTIONS, POWER: powers.power_action(COMMON_ACTIONS)}
