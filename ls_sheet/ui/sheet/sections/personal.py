"""The lines that say who a character is, as a list."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import IDENTITY, Character, identity_label
from ls_sheet.storage.json.codec import keyword
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, Section
from ls_sheet.wording.language import say, tr

TEXT = "text"


def identity_key(name: str) -> str:
    """The key of the usual line of that name, in either language, or else the name."""
    usual = (key for key, label in IDENTITY.items() if keyword(name) in (key, keyword(say(label))))
    return next(usual, name)


class Identity(Section):
    """The lines of the identity: the usual ones, which are always there to fill in, then the user's own."""

    main = TEXT
    in_play = True

    def __init__(self) -> None:
        self.title = tr("Identity")
        self.fields = (
            Field(NAME, tr("Name"), "muted", in_play=True),
            Field(TEXT, tr("Value"), align="left", in_play=True, fills=True),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        return [
            Entry(
                key,
                {
                    NAME: Cell(say(identity_label(key)), None if key in IDENTITY else key),
                    TEXT: Cell(text, text) if text else Cell("…", "", ink="edge"),
                },
            )
            for key, text in (dict.fromkeys(IDENTITY, "") | sheet.identity).items()
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == NAME:
            edits.check_free(identity_key(value), IDENTITY)
            return replace(sheet, identity=edits.renamed_score(sheet.identity, key, value))
        if key in IDENTITY and not value:
            return self.without(sheet, key)
        return replace(sheet, identity=sheet.identity | {key: value})

    def without(self, sheet: Character, key: str) -> Character:
        return replace(sheet, identity=edits.without_score(sheet.identity, key))

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        return sheet.identity.get(key, "")
