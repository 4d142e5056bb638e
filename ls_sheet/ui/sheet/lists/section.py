"""What a list shows of a character, and how its edits go back. Entries are known by key, never by row."""

from typing import Any, Literal

from msgspec import Struct

from ls_sheet.rules.actions.usual_rolls import Call
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.abilities import Ability
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.rules.typed_numbers import NumberKind

NAME, TICK = "name", "tick"


class Field(Struct, frozen=True):
    """A column. The one keyed `NAME` takes the room that the others leave."""

    key: str
    title: str = ""
    # A colour of the theme.
    ink: str = "text"
    bold: bool = False
    align: Literal["left", "right"] = "right"
    # As wide as its own text in each row, instead of lining up with the other rows.
    snug: bool = False
    # It takes the spare room, and leaves the names only what they need.
    fills: bool = False
    # Where room is short, the highest number is left out first. 0 always stays.
    optional: int = 0
    # A click, or Space, presses it.
    button: bool = False
    # Its cells come from `Section.late_cell`, and are worked out only for the rows in view.
    late: bool = False
    # It can be changed while the sheet is locked for play.
    in_play: bool = False


class Cell(Struct, frozen=True):
    """`value` is what an editor starts from: text, a number of that `kind`, or nothing to edit."""

    text: str = ""
    value: str | float | None = None
    kind: NumberKind | None = None
    icon: str = ""
    ink: str = ""


EMPTY = Cell()
TICKS = {False: Cell(icon="square", ink="edge"), True: Cell(icon="square-check", ink="accent")}


class Entry(Struct, frozen=True):
    key: str
    cells: dict[str, Cell]
    # The roll that it stands for.
    call: Call | None = None
    depth: int = 0
    # The score whose chance it shows.
    ability: Ability | None = None

    @property
    def name(self) -> str:
        return self.cells[NAME].text

    def cell(self, field: str) -> Cell:
        return self.cells.get(field, EMPTY)


class Section:
    """Each method is given the character as it is at that moment, with its ids filled in."""

    title = ""
    fields: tuple[Field, ...] = ()
    # The field that a digit typed on a row goes to.
    main = ""
    # What comes before an entry's key, to name its score when experience is spent. None if it cannot be raised.
    raised_as: str | None = None
    # Entries can be put in another order, and under one another.
    movable = False
    nests = False
    # Entries can be deleted and moved while the sheet is locked for play.
    in_play = False

    def basis(self, sheet: Character, rules: HouseRules) -> object:
        """All that the entries depend on. While it stays equal, they are not made again."""
        raise NotImplementedError

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        raise NotImplementedError

    def follow_odds(self, sheet: Character, rules: HouseRules) -> bool:
        """Take the character that late cells are about, and say whether they may have changed."""
        return False

    def late_cell(self, entry: Entry) -> Cell:
        return EMPTY

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        raise NotImplementedError

    def can_delete(self, key: str) -> bool:
        return True

    def without(self, sheet: Character, key: str) -> Character:
        raise NotImplementedError

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        raise NotImplementedError

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        return ""
