"""The lists that both games share, gear aside: saved rolls and identity lines."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.rules.actions.usual_rolls import saved_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet import edits, ordering
from ls_sheet.rules.sheet.character import IDENTITY, Character, SavedRoll, identity_label
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.storage.json.codec import keyword
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, RecordSection, Section
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.powers import shown_powers
from ls_sheet.wording.rolls import action_title

TEXT = "text"


class SavedRolls(RecordSection):
    """The saved rolls that belong to the sheet's game."""

    kept_in, main = "saved_rolls", "dice"

    def __init__(self) -> None:
        self.title = tr("Saved rolls")
        self.fields = (Field(NAME, tr("Name")), Field("dice", tr("Dice"), "accent", snug=True))

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        return [
            Entry(saved.id, {NAME: Cell(saved.name, saved.name), "dice": _what(saved)}, saved_roll(saved))
            for saved in shown_powers(sheet)
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == "dice":
            read_dice(value, sheet)
        return super().written(sheet, key, field, value)

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        saved = sheet.saved_rolls[ordering.index_of(sheet.saved_rolls, key)]
        return saved.dice or ", ".join(saved.inputs.values())


def _what(saved: SavedRoll) -> Cell:
    return Cell(saved.dice, saved.dice) if saved.dice else Cell(action_title(saved.action))


def identity_key(name: str) -> str:
    """The key of the usual line of that name, in either language, or else the name."""
    usual = (key for key, label in IDENTITY.items() if keyword(name) in (key, keyword(say(label))))
    return next(usual, name)


class Identity(Section):
    """The usual lines are always there to fill in. The user's own follow."""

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
