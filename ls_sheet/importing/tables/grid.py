"""What every source is turned into: a grid of text, then tables with one character a row."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.importing.lexicon.fields import Kind
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.text import shorten

MAX_BYTES = 32 * 1024 * 1024
MAX_ROWS = 20_000
# Titles and headers come on top of the characters' rows.
SPARE_ROWS = 1000
MAX_COLUMNS = 16_384
MAX_CELLS = 4_000_000
_ITEMS_BETWEEN_CALLS = 20

T = TypeVar("T")


class Row(NamedTuple):
    """A row of cells, with its `number` as a spreadsheet shows it, and the `section` that it stands under."""

    number: int
    cells: list[str]
    section: str = ""

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""

    def filled(self) -> list[tuple[int, str]]:
        return [(index, text) for index, cell in enumerate(self.cells) if cell and (text := cell.strip())]


class Grid(Struct, frozen=True):
    """The rows that hold anything, of one worksheet or one text."""

    rows: list[Row]
    worksheet: str = ""
    # Row number → column → the text of a merged cell that starts higher up.
    merged: Mapping[int, Mapping[int, str]] = {}
    # Commas also stand in numbers and in text, so a row with too many cells may have slipped.
    has_commas: bool = False

    def top(self) -> "Grid":
        """The first rows, which are enough to tell a layout."""
        return replace(self, rows=self.rows[:100])


class Title(NamedTuple):
    """A column's header. `group` is what the heading above says that it is.

    `number` is the column's index, or a line's number where the titles run down the page.
    """

    text: str
    number: int
    group: Kind | None = None


class Table(Struct, frozen=True):
    """Titles over rows, each of which is a character. In a `flipped` one, a row's number is a column's index."""

    titles: Sequence[Title]
    rows: Sequence[Row]
    header_number: int = 0
    caption: str = ""
    worksheet: str = ""
    flipped: bool = False
    # One of our own exports, where nothing needs guessing.
    is_ours: bool = False
    has_commas: bool = False

    def place(self, number: int, index: int | None = None) -> Message:
        """Where a row, or one of its cells, stands in the user's file."""
        if index is None:
            flipped = msg("Column {column}", column=column_letters(number))
            return within(self.worksheet, flipped if self.flipped else msg("Line {line}", line=number))
        title = self.titles[index]
        named = f" ({shorten(title.text)})" if title.text else ""
        line, column = (title.number, number) if self.flipped else (number, title.number)
        place = msg(
            "Line {line}, column {column}",
            line=f"{line}{named}" if self.flipped else line,
            column=column_letters(column) + ("" if self.flipped else named),
        )
        return within(self.worksheet, place)


def attended(items: Iterable[T], waiting: Callable[[], None]) -> Iterator[T]:
    """Calls `waiting` every few items, so that the window can show progress and Cancel."""
    for count, item in enumerate(items):
        if count % _ITEMS_BETWEEN_CALLS == 0:
            waiting()
        yield item


def within(worksheet: str, message: Message) -> Message:
    return located(shorten(worksheet), message) if worksheet else message


def left_out(row: Row) -> Message:
    text = " ; ".join(text for _, text in row.filled()[:20])
    return msg("“{text}” is not a character, and is left out.", text=shorten(text, 80))


def column_letters(index: int) -> str:
    """0 is column A, and 26 is AA."""
    more, letter = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + letter)


def check_extent(rows: int, columns: int = 0, cells: int = 0) -> None:
    if rows > MAX_ROWS:
        raise UserError(msg("The table has too many rows: the limit is {limit}.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise UserError(msg("The table has too many columns: the limit is {limit}.", limit=MAX_COLUMNS))
    if cells > MAX_CELLS:
        raise UserError(msg("The table has too many cells: the limit is {limit}.", limit=MAX_CELLS))
