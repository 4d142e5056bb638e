"""Templates are ordinary character files: the bundled ones, and those in the campaign's own folder."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import Message, UserError
from ls_sheet.resources import resource
from ls_sheet.rules.campaign.npcs import as_template
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import TEMPLATES, add_characters
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import merge_conflict_copies
from ls_sheet.text import fold


class Templates(Struct, frozen=True):
    own: list[Character]
    bundled: list[Character]
    problems: list[Message]


def load_templates(folder: Path, game: Game = "both") -> Templates:
    """All the campaign's own, and the bundled ones that suit `game`."""
    problems: list[Message] = []

    def read_all(source: Path) -> list[Character]:
        found = []
        for path in source.glob("[!.]*.[jJ][sS][oO][nN]"):
            try:
                found.append(CHARACTER.read(path).value)
            except UserError as error:
                problems.append(error.problems[0])
        return sorted(found, key=lambda template: fold(template.name))

    for path in list((folder / TEMPLATES).glob("*.json")):
        merge_conflict_copies(path, CHARACTER)
    bundled = [replace(each, game=game) for each in read_all(resource("templates")) if plays(game, each.game)]
    return Templates(read_all(folder / TEMPLATES), bundled, problems)


def save_template(folder: Path, character: Character, name: str) -> str:
    """Gives the link of the new file."""
    return add_characters(folder, [as_template(character, name)], TEMPLATES)[0]
