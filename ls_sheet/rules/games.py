"""The two games. A sheet, an action or a scene belongs to one of them, or to both."""

from typing import Literal

from ls_sheet.messages import Message, msg

Game = Literal["lights_and_shadows", "other_actions", "both"]
GAMES: dict[Game, Message] = {
    "lights_and_shadows": msg("Lights and Shadows"),
    "other_actions": msg("Autres actions"),
    "both": msg("Both games"),
}


def plays(chosen: Game, game: Game) -> bool:
    """Whether a sheet that has `chosen` shows something that belongs to `game`."""
    return chosen == game or "both" in (chosen, game)
