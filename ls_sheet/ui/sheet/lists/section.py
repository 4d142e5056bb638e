"""What a list shows of a character, and how its edits go back. Entries are known by key, never by row."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt

from ls_sheet.rules.actions.usual_rolls import Call
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_entry_changed
from ls_sheet.rules.sheet.ordering import Where, index_of, reordered, without_index
from ls_sheet.rules.typed_numbers import NumberKind

# Fields that every list treats alike: the name, the box ticked for experience, and a button that rolls.
NAME, TICK, ROLL = "name", "tick", "roll"
# It has no column: `Section.description` reads it, and `written` takes it.
DESCRIPTION = "description"
_LONGEST_TIP = 1200


class Field(Struct, frozen=True):
    """A column of a list. The one keyed `NAME` takes the room that the others leave."""

    key: str
    # Screen readers say it, and a table shows it as the heading unless there is a `short` one.
    title: str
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
    # It can be changed while the sheet is locked for play.
    in_play: bool = False
    short: str = ""
    # The tooltip of its heading and of all its cells.
    tip: str = ""
    # The widest text that it can show, if that is known. A change to its cells then moves nothing.
    widest: str = ""

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        is_left = self.align == "left" or self.key == NAME
        return Qt.AlignmentFlag.AlignLeft if is_left else Qt.AlignmentFlag.AlignRight


class Cell(Struct, frozen=True):
    """What one field shows of one entry. An editor starts from `value`: text, a number of that `kind`, or none."""

    text: str = ""
    value: str | float | None = None
    kind: NumberKind | None = None
    icon: str = ""
    ink: str = ""


EMPTY = Cell()
TICKS = {False: Cell(icon="square", ink="edge"), True: Cell(icon="square-check", ink="accent")}


class Entry(Struct, frozen=True):
    """A row of a list, with its cells by field. In a tree, it follows its parent and has a greater `depth`."""

    key: str
    cells: dict[str, Cell]
    # The roll that it stands for.
    call: Call | None = None
    depth: int = 0

    @property
    def name(self) -> str:
        return self.cells[NAME].text

    def cell(self, field: str) -> Cell:
        return self.cells.get(field, EMPTY)


class Section:
    """One list of the sheet: its fields, the entries that a character gives it, and the edits that they allow.

    Each method is given the character as it is at that moment, with its ids filled in.
    """

    title = ""
    fields: tuple[Field, ...] = ()
    # The field that a digit typed on a row goes to.
    main = ""
    # What comes before an entry's key, to name its score when experience is spent. None if it cannot be raised.
    raised_as: str | None = None
    # The kind that its entries have in the library, if they can be kept there.
    in_library: Literal["item", "power", "skill"] | None = None
    # Entries can be put in another order.
    movable = False
    # If they can be put under one another: the name of the command that puts one under the entry above.
    nesting = ""
    # Entries can be deleted and moved while the sheet is locked for play.
    in_play = False

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        """Asked after every edit. A long list keeps the entries that have not changed, to be quick."""
        raise NotImplementedError

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        raise NotImplementedError

    def can_delete(self, key: str) -> bool:
        return True

    def without(self, sheet: Character, key: str) -> Character:
        raise NotImplementedError

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        raise NotImplementedError

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        """The tooltip of a cell."""
        return self.described(sheet, key, "")

    def description(self, sheet: Character, key: str) -> str | None:
        """None for an entry that cannot have one."""
        return None

    def described(self, sheet: Character, key: str, tip: str) -> str:
        """`tip`, then the entry's description."""
        text = self.description(sheet, key) or ""
        return "\n\n".join(filter(None, (tip, text[:_LONGEST_TIP] + "…" * (len(text) > _LONGEST_TIP))))


class RecordSection(Section):
    """A section over one of the character's flat lists of records, keyed by id. Its fields are the records' own."""

    # The character's field that holds the list.
    kept_in = ""
    movable = True

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        index = index_of(getattr(sheet, self.kept_in), key)
        return with_entry_changed(sheet, self.kept_in, index, **{field: value})

    def without(self, sheet: Character, key: str) -> Character:
        records = getattr(sheet, self.kept_in)
        return replace(sheet, **{self.kept_in: without_index(records, index_of(records, key))})

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        records = getattr(sheet, self.kept_in)
        placed = reordered(records, index_of(records, key), where, index_of(records, target))
        return replace(sheet, **{self.kept_in: placed})
