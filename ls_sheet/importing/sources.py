"""A file or a paste, opened as tables: a workbook, delimited text, or running text with stat blocks."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.importing import TABLE_SUFFIXES
from ls_sheet.importing.block_body import is_section
from ls_sheet.importing.delimited import aligned_cells, barred_cells, delimited_grid, has_bars, is_rule
from ls_sheet.importing.headers import is_known, is_name_header
from ls_sheet.importing.layouts import find_tables
from ls_sheet.importing.markup_lines import Line, is_kind_line, plain_lines, with_spoilers_out_of_cells
from ls_sheet.importing.phrases import number_in
from ls_sheet.importing.stat_blocks import find_blocks
from ls_sheet.importing.tables import MAX_BYTES, Grid, Row, Table, attended, check_extent, left_out, within
from ls_sheet.importing.workbooks import is_workbook, read_workbook
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.storage.disk.text_files import UNICODE, check_size, decode_text, detect_encoding, read_limited
from ls_sheet.wording.language import tr

# Each encoding that the user may choose: its word for `--encoding`, and its codec.
ENCODINGS = {"unicode": "utf-8", "windows": "cp1252", "mac": "mac-roman", "dos": "cp850"}
ENCODING_NAMES = {"unicode": "Unicode", "windows": "Windows-1252", "mac": "Mac Roman", "dos": "MS-DOS 850"}
_MAX_PROSE = 4 * 1024 * 1024
_MAX_LINES = 100_000
# What heads each part of a long post of ours.
_PART_NUMBER = re.compile(r"^\(\d{1,4}/\d{1,4}\)$", re.MULTILINE)


class Source(Struct, frozen=True):
    """`grids` are laid out anew when the user flips them. `blocks` are stat blocks, which don't flip."""

    grids: list[Grid]
    blocks: list[Table]
    warnings: list[Message]
    # A key of `ENCODINGS`. It is empty where there is nothing to choose: a workbook, a paste or plain ASCII.
    encoding: str = ""

    def tables(self, warnings: list[Message], *, flip: bool = False) -> list[Table]:
        found = []
        for grid in self.grids:
            if not (tables := find_tables(grid, warnings, flip=flip, guess=True)):
                warnings.append(within(grid.worksheet, msg("No table of characters was found here.")))
            found += tables
        check_extent(sum(len(table.rows) for table in found))
        return found + self.blocks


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
        if (_is_form(grid) or not find_tables(grid, [])) and (
            found := _blocks_in_cells(grid, warnings, waiting)
        ):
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
    text = _PART_NUMBER.sub("", text.encode("utf-8", "replace").decode())
    if not text.strip():
        raise UserError(msg("The file is empty."))
    grid, fault = None, None
    try:
        grid = None if _is_post(text) else delimited_grid(text)
    except UserError as error:
        fault = error
    if grid and not _is_drawn(grid) and _holds_table(grid, is_table):
        warnings: list[Message] = []
        blocks = _blocks_in_cells(grid, warnings, waiting) if _is_form(grid) else []
        return Source([] if blocks else [grid], blocks, warnings)
    if fault and (is_table or len(text) > _MAX_PROSE):
        raise fault
    source = _from_prose(text, waiting)
    if source.grids or source.blocks:
        return source
    if grid:
        return Source([grid], [], [])
    raise fault or UserError(NOTHING_FOUND)


NOTHING_FOUND = msg(
    "No header was found: a table needs a column called “Nom” or “Name”, and a stat block a name above its scores."
)


def _is_post(text: str) -> bool:
    lines = plain_lines(text.lstrip()[:2000])
    below = [line.text for line in lines[1:4] if line.text and not line.is_underline]
    return bool(lines[0].level and below) and is_kind_line(below[0])


def _is_drawn(grid: Grid) -> bool:
    """A Markdown table, which the reader of running text takes without its markup."""
    return any(
        len(row.cells) > 1 and all(is_rule(cell) or not cell for cell in row.cells) and _is_barred(row)
        for row in grid.rows[:100]
    )


def _is_barred(row: Row) -> bool:
    return not row.cells[0] and not row.cells[-1]


def _holds_table(grid: Grid, is_table: bool) -> bool:
    tables = find_tables(replace(grid, rows=grid.rows[:100]), [])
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


def _from_prose(text: str, waiting: Callable[[], None]) -> Source:
    check_size(len(text), _MAX_PROSE)
    if text.count("\n") > _MAX_LINES:
        raise UserError(msg("The text has too many lines: the limit is {limit}.", limit=_MAX_LINES))
    lines, warnings, is_post = plain_lines(text, waiting), list[Message](), _is_post(text)
    grids = [] if is_post else list(_drawn_tables(attended(lines, waiting)))
    taken = {row.number for grid in grids for row in grid.rows}
    rest = [line._replace(text="") if line.number in taken else line for line in lines]
    rest = rest if is_post else list(with_spoilers_out_of_cells(attended(rest, waiting)))
    blocks = find_blocks(rest, warnings, tr("Unnamed"), waiting)
    if not blocks:
        for line in rest:
            if any(map(str.isalnum, line.text)):
                warnings.append(located(msg("Line {line}", line=line.number), left_out(Row(0, [line.text]))))
    return Source(grids, blocks, warnings)


def _drawn_tables(lines: Iterable[Line]) -> Iterator[Grid]:
    """The tables of characters that stand in running text, drawn with bars or lined up with spaces."""
    heading: Line | None = None
    for is_row, run in groupby(
        lines,
        lambda line: (
            has_bars(line.text)
            or len(aligned_cells(line.text)) > 1
            or (is_rule(line.text) and not line.is_underline)
        ),
    ):
        found = [line for line in run if line.text and not is_rule(line.text)]
        if not is_row or len(found) < 2:
            heading = found[-1] if found and found[-1].level else None
            continue
        split = barred_cells if has_bars(found[0].text) else aligned_cells
        rows = [row for line in found if (row := Row(line.number, split(line.text))).filled()]
        with suppress(StopIteration):
            table = next(iter(find_tables(Grid(rows[:100]), [])))
            is_named = any(is_name_header(title.text) for title in table.titles) or not table.titles[0].text
            if not is_named and (is_known(table.titles[0].text) or (heading and len(table.rows) == 1)):
                continue
            if split is aligned_cells and (
                short := next((row for row in rows if len(row.cells) != len(rows[0].cells)), None)
            ):
                problem = msg("This row has gaps, so its columns cannot be told apart. Write a dash in each.")
                raise UserError(located(msg("Line {line}", line=short.number), problem))
            yield Grid([*([Row(heading.number, [heading.text])] if heading else []), *rows])


def _is_form(grid: Grid) -> bool:
    """Labels run down the page in several columns, each with its number beside it: `Force;9;;Épée;12`."""

    def labels(row: Row) -> int:
        cells = [text for _, text in row.filled()]
        return sum(is_known(label) and bool(number_in(value)) for label, value in pairwise(cells[:40]))

    top = replace(grid, rows=grid.rows[:100])
    return any(labels(row) > 1 for row in top.rows) and all(table.flipped for table in find_tables(top, []))


def _blocks_in_cells(grid: Grid, warnings: list[Message], waiting: Callable[[], None]) -> list[Table]:
    """A worksheet that is laid out as a character sheet, with labels and values side by side."""
    if sum(len(row.cells) for row in grid.rows) > _MAX_LINES:
        return []
    if not any(cell[:1].isdigit() or cell[-1:].isdigit() for row in grid.rows for cell in row.cells):
        return []
    lines: list[Line] = []
    for row in grid.rows:
        if lines and lines[-1].number + 1 < row.number:
            lines.append(Line(row.number - 1, ""))
        # Headings side by side each stand over a part of the rows, so none can head the lines below.
        if len(row.filled()) > 1 and all(is_section(cell) for _, cell in row.filled()):
            continue
        text, after_label = "", False
        for _, cell in row.filled():
            text += (" : " if after_label else " ; " if text else "") + " ".join(cell.rstrip(" :").split())
            after_label = not after_label and not any(map(str.isdigit, cell))
        lines.append(Line(row.number, text))
    found: list[Message] = []
    blocks = find_blocks(lines, found, grid.worksheet or tr("Unnamed"), waiting)
    warnings += [within(grid.worksheet, each) for each in found if blocks]
    return [replace(block, worksheet=grid.worksheet) for block in blocks]
