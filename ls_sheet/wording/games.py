"""On a sheet of both games, two rolls may share a name. Each then says which game it belongs to."""

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.games import GAMES, Game
from ls_sheet.rules.rolling.declaration import Declaration
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold
from ls_sheet.wording.language import say

# The remark that a roll is journalled with when its name alone would not say its game.
NAMESAKE = "namesake"


def with_game(name: str, game: Game) -> str:
    return f"{name} ({'L&S' if game == 'lights_and_shadows' else say(GAMES[game])})"


def shared_names(character: Character | None) -> set[str]:
    """The folded names that both an L&S score and a roll of the other game have."""
    if not character or character.game != "both":
        return set()
    titles = (say(action.title) for action in ACTIONS.values() if action.game == "other_actions")
    others = {fold(name) for name in (*titles, *character.action_skills)}
    return others & {fold(ability.name) for ability in abilities(character)}


def declared_title(declaration: Declaration, shared: set[str]) -> str:
    """`shared` comes from `shared_names`."""
    title = say(declaration.title)
    is_shared = declaration.game == "other_actions" and fold(title) in shared
    return with_game(title, declaration.game) if is_shared else title
