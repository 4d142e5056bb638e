"""A file or a paste, opened as tables: a workbook, delimited text, or running text with stat blocks."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.importing import TABLE_SUFFIXES
from ls_sheet.importing.grammar.pieces import Span
from ls_sheet.importing.lexicon.headers import is_name_header
from ls_sheet.importing.sources.prose import MAX_PROSE, PlacedBlock, blocks_in_cells, is_form, read_prose
from ls_sheet.importing.sources.workbooks import is_workbook, read_workbook
from ls_sheet.importing.tables.delimited import delimited_grid, is_rule
from ls_sheet.importing.tables.grid import MAX_BYTES, Grid, Table, check_extent, within
from ls_sheet.importing.tables.layouts import find_tables
from ls_sheet.importing.text.posts import opens_with_post
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.storage.disk.text_files import UNICODE, check_size, decode_text, detect_encoding, read_limited

# Each encoding that the user may choose: its word for `--encoding`, and its codec.
ENCODINGS = {"unicode": "utf-8", "windows": "cp1252", "mac": "mac-roman", "dos": "cp850"}
ENCODING_NAMES = {"unicode": "Unicode", "windows": "Windows-1252", "mac": "Mac Roman", "dos": "MS-DOS 850"}
NOTHING_FOUND = msg(
    "No header was found: a table needs a column called “Nom” or “Name”, "
    "and a stat block a name above its scores."
)


class Source(Struct, frozen=True):
    """A file or a paste, once opened.

    `grids` are laid out anew when the user flips them. `blocks` are stat blocks, which don't flip.
    """

    grids: list[Grid]
    blocks: list[PlacedBlock]
    warnings: list[Message]
    # A key of `ENCODINGS`. It is empty where there is nothing to choose: a workbook, a paste or plain ASCII.
    encoding: str = ""
    # Running text, which the preview shows, with the spans that are part of no block.
    text: str = ""
    spans: list[Span] = []

    def tables(self, warnings: list[Message], *, flip: bool = False) -> list[Table]:
        found = []
        for grid in self.grids:
            if not (tables := find_tables(grid, warnings, flip=flip, guess=True)):
                warnings.append(within(grid.worksheet, msg("No table of characters was found here.")))
            found += tables
        check_extent(sum(len(table.rows) for table in found) + len(self.blocks))
        return found


def open_file(path: Path, waiting: Callable[[], None] = lambda: None, encoding: str = "") -> Source:
    """Raises `OSError` or `UserError`. `waiting` is called during a long read, and may raise to give up."""
    return open_bytes(read_limited(path, MAX_BYTES), path.suffix, waiting, encoding)


def open_bytes(
    data: bytes, suffix: str = "", waiting: Callable[[], None] = lambda: None, encoding: str = ""
) -> Source:
    """`encoding` is the user's choice among `ENCODINGS`. Without one, it is detected."""
    if not is_workbook(data):
        text, encoding = _decoded(data, encoding)
        source = open_text(text, waiting, is_table=suffix.lower() in TABLE_SUFFIXES)
        return replace(source, encoding="" if text.isascii() else encoding)
    warnings: list[Message] = []
    grids, blocks = [], []
    for grid in read_workbook(data, warnings, waiting):
        is_table = not is_form(grid) and (find_tables(grid.top(), []) or find_tables(grid, []))
        if not is_table and (found := blocks_in_cells(grid, warnings, waiting)):
            blocks += found
        else:
            grids.append(grid)
    if not grids and not blocks:
        raise UserError(msg("The file is empty."))
    return Source(grids, blocks, warnings)


def _decoded(data: bytes, chosen: str) -> tuple[str, str]:
    """The text, and the key of its encoding."""
    codec = detect_encoding(data, tuple(ENCODINGS.values()))
    found = "unicode" if codec in UNICODE else next(key for key in ENCODINGS if ENCODINGS[key] == codec)
    return decode_text(data, codec if chosen in ("", found) else ENCODINGS[chosen]), chosen or found


def open_text(text: str, waiting: Callable[[], None] = lambda: None, *, is_table: bool = False) -> Source:
    """`is_table` says that the file's name promises one. Raises `UserError`."""
    check_size(len(text), MAX_BYTES)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    text = text.encode("utf-8", "replace").decode()
    if not text.strip():
        raise UserError(msg("The file is empty."))
    grid, fault = None, None
    try:
        grid = None if opens_with_post(text) else delimited_grid(text)
    except UserError as error:
        fault = error
    if grid and not _is_drawn(grid) and _holds_table(grid, is_table):
        warnings: list[Message] = []
        blocks = blocks_in_cells(grid, warnings, waiting) if is_form(grid) else []
        return Source([] if blocks else [grid], blocks, warnings)
    if fault and (is_table or len(text) > MAX_PROSE):
        raise fault
    grids, blocks, warnings, spans = read_prose(text, waiting)
    if grids or blocks:
        return Source(grids, blocks, warnings, text=text, spans=spans)
    if grid:
        return Source([grid], [], [])
    raise fault or UserError(NOTHING_FOUND)


def _is_drawn(grid: Grid) -> bool:
    """A Markdown table, which the reader of running text takes without its markup."""
    return any(
        len(row.cells) > 1
        and not (row.cells[0] or row.cells[-1])
        and all(map(is_rule, filter(None, row.cells)))
        for row in grid.top().rows
    )


def _holds_table(grid: Grid, is_table: bool) -> bool:
    tables = find_tables(grid.top(), [])
    if not tables or is_table:
        return bool(tables)
    # Prose has commas too, and a stat block may line its scores up with tabs.
    first = tables[0]
    is_named = any(is_name_header(title.text) for title in first.titles)
    if len(first.titles) == 1:
        return (
            is_named
            and first.header_number == grid.rows[0].number
            and not any(map(str.isdigit, first.rows[0].cell(0)))
        )
    is_wide = 2 * sum(len(row.cells) > 1 for row in first.rows) > len(first.rows)
    return is_wide and (is_named or any(row.cell(0)[:1].isalpha() and row.cell(1) for row in first.rows[:1]))
