"""The ready-made NPCs that come with the program."""

from ls_sheet.resources import resource
from ls_sheet.storage.json.formats import CHARACTER


def bundled_npcs():
    return [CHARACTER.read(path).value for path in sorted(resource("templates").glob("*.json"))]
