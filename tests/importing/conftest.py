import pytest

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.sources.opening import open_bytes
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.codec import encode
from ls_sheet.wording.language import say
from ls_sheet.wording.sheet import item_line

_BLANK = encode(Character(name="A", kind="npc"))


def summary(imported):
    return f"{imported.character.name}: {', '.join(summary_parts(imported))}".replace("\n", " ¶ ").strip()


def summary_parts(imported):
    """All that a character holds beyond a blank sheet. Characteristics are in capitals."""
    sheet = imported.character
    parts = [
        f"{each.key.upper() if each.is_characteristic else each.key} {each.scores[-1]}"
        for each in abilities(sheet)
    ]
    parts += [f"#{tag}" for tag in sheet.tags] + [f"<{item_line(item)}>" for item in sheet.items]
    parts += [f"${each.name} {each.value}" for each in sheet.counters]
    parts += [f"{key} {each.value}" for key, each in sheet.difficulty.criteria().items() if each.value]
    parts += [f"B{key} {value}" for key, value in encode(sheet.bonuses, terse=True).items()]
    parts += [f"{key}={value}" for key, value in (sheet.identity | sheet.action_skills).items()]
    shown = (
        "id",
        "name",
        "characteristics",
        "skills",
        "tags",
        "items",
        "counters",
        "difficulty",
        "bonuses",
        "identity",
        "action_skills",
    )
    rest = {
        key: value for key, value in encode(sheet).items() if key not in shown and value != _BLANK.get(key)
    }
    parts += [f"{key}={value}" for key, value in (rest | {"secret": imported.secret}).items() if value]
    return parts


class Read:
    def __init__(self, content, suffix=".csv", chosen=None, flip=False, encoding=""):
        data = content.encode() if isinstance(content, str) else content
        self.result = read_characters(open_bytes(data, suffix, encoding=encoding), chosen or {}, flip=flip)
        self.sheets = [each.character for each in self.result.whole()]
        self.lines = [summary(each) for each in self.result.characters]
        self.warnings = [say(warning) for warning in self.result.warnings]


@pytest.fixture
def read():
    return Read
