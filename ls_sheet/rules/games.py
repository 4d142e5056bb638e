"""The games, each declared once. A sheet, an action, a scene or a house rule belongs to one, or to both."""

from typing import Literal

from msgspec import Struct

from ls_sheet.messages import Message, msg

Game = Literal["lights_and_shadows", "other_actions", "both"]


class Rulebook(Struct, frozen=True, kw_only=True):
    """What a game puts on a sheet and in the window. Views ask this, and never test a game's name."""

    title: Message
    summary: Message
    # The counter of money that a new sheet starts with.
    money: Message = msg("Gold")
    # The action that the roll panel opens on, and those that have a button under the sheet.
    first_action: str = "test"
    everyday: tuple[str, ...]
    # Whether so many others are left that those buttons end with a menu of them all.
    has_more_actions: bool = True
    # The bundled example's file, and the action and inputs that it opens on.
    example: tuple[str, str, dict[str, str]] | None = None
    # The name of the bundled example campaign, whose folder is named after the game.
    example_campaign: str = ""
    # Characteristics and skills, which are rolled under.
    has_skills: bool = False
    # The difficulty table, with the fatigue, load and encumbrance that feed it.
    has_difficulty: bool = False
    # Bonuses, action skills and armour classes, which add to a D20.
    has_bonuses: bool = False
    # The moral, and the states that its tests and races leave.
    has_moral: bool = False


RULEBOOKS: dict[Game, Rulebook] = {
    "lights_and_shadows": Rulebook(
        title=msg("Lights and Shadows"),
        summary=msg("An open-ended D20 under a score, with the difficulty table."),
        everyday=("opposed", "attack", "defend", "craft", "dice"),
        has_more_actions=False,
        example=("maelle.json", "test", {"skill": "Discrétion"}),
        example_campaign="La cloche du Vieux-Pont",
        has_skills=True,
        has_difficulty=True,
    ),
    "other_actions": Rulebook(
        title=msg("Autres actions"),
        summary=msg("A D20 plus bonuses, as high as can be, and D100 rolls."),
        money=msg("Credits"),
        first_action="free",
        everyday=("search", "observe", "moral", "dice", "run", "jump", "climb", "computing", "fright"),
        example=("ilan.json", "hack", {"target": "18"}),
        example_campaign="Le silence de Valhalla",
        has_bonuses=True,
        has_moral=True,
    ),
    "both": Rulebook(
        title=msg("Both games"),
        summary=msg("A page for each game."),
        everyday=("opposed", "search", "observe", "dice", "moral", "jump", "run", "climb", "lockpick"),
        has_skills=True,
        has_difficulty=True,
        has_bonuses=True,
        has_moral=True,
    ),
}
GAMES = {game: rulebook.title for game, rulebook in RULEBOOKS.items()}
EXAMPLES = {game: rulebook.example for game, rulebook in RULEBOOKS.items() if rulebook.example}


def plays(chosen: Game, game: Game) -> bool:
    """Whether a sheet or a campaign that has `chosen` shows something that belongs to `game`."""
    return chosen == game or "both" in (chosen, game)
