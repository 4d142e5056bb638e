"""Programs with no window, each with its own data folder and its own copy of one sheet."""

import json
import os

from msgspec.structs import replace

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from tests.stress.sync_tool import Snapshot

HEALTH = ("difficulty", "health", "value")
FIRST = with_value(Character(id="m", name="Maëlle", skills=(Skill("Arc", 5, id="a"),), notes="a"), HEALTH, 20)


class Person:
    """A program with its own data folder, and its own copy of the sheet."""

    def __init__(self, name, folder):
        self.name, self.home, self.path = name, folder / f"{name} home", folder / name / "Maëlle.json"
        self.path.parent.mkdir()
        CHARACTER.write(self.path, FIRST)
        self.workspace = None
        self.start()

    def start(self):
        if self.workspace:
            self.workspace.close()
        os.environ["LS_SHEET_HOME"] = str(self.home)
        self.workspace = Workspace(self.home)
        self.document = self.workspace.characters.open(self.path)
        self.file, self.news = self.document.file, []
        self.file.author = self.name
        self.workspace.watched.arrived.connect(lambda _, news: self.news.extend(news))

    @property
    def sheet(self):
        return self.document.value

    @property
    def health(self):
        return value_at(self.sheet, HEALTH)

    def set(self, **fields):
        assert self.document.edit("Edit", lambda sheet: replace(sheet, **fields)) and self.file.flush()

    def wound(self, amount, reason=""):
        self.document.edit(
            "Wound", lambda sheet: with_value(sheet, HEALTH, self.health + amount), reason=reason
        )
        assert self.file.flush()

    def receive(self, *sources):
        for source in sources:
            (Snapshot.of(source.path) if isinstance(source, Person) else source).put(self.path)
            self.file.poll()
        assert CHARACTER.read(self.path).value == self.sheet


def by_hand(path, health=None, stamp=True, **keys):
    """As an editor or the first release saves: the lineage stays as it was, laid out anew."""
    members = json.loads(path.read_bytes()) | keys
    members["difficulty"]["health"]["value"] = health or members["difficulty"]["health"]["value"]
    if not stamp:
        members.pop(LINEAGE_KEY, None)
    return Snapshot(json.dumps(members, indent=2).encode(), path.stat().st_mtime_ns + 5 * 10**9)
