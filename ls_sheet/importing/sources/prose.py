"""Running text, sorted into our own posts, drawn tables of characters, and stat blocks."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ls_sheet.importing.grammar.lists import Line
from ls_sheet.importing.grammar.numbers import number_in
from ls_sheet.importing.grammar.pieces import Span, spans_of
from ls_sheet.importing.grammar.tokens import text_of, tokenise
from ls_sheet.importing.lexicon.headers import is_field_score, is_known, is_name_header
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import ROW_KINDS
from ls_sheet.importing.tables.delimited import aligned_cells, barred_cells, has_bars, is_rule
from ls_sheet.importing.tables.grid import Grid, Row, attended, left_out, within
from ls_sheet.importing.tables.layouts import find_tables
from ls_sheet.importing.text.blocks import Block, find_blocks
from ls_sheet.importing.text.headings import announced, is_section
from ls_sheet.importing.text.markup import TextLine, is_drawn, text_lines
from ls_sheet.importing.text.posts import find_posts
from ls_sheet.importing.text.rows import side_by_side
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.storage.disk.text_files import check_size
from ls_sheet.wording.language import tr

MAX_PROSE = 4 * 1024 * 1024
_MAX_LINES = 100_000


class PlacedBlock(NamedTuple):
    """A block, with what names the line of a position in its text."""

    block: Block
    place: Callable[[int], Message]


class Prose(NamedTuple):
    """What a running text holds. `spans` are those of the tables, and of what is part of no character."""

    grids: list[Grid]
    blocks: list[PlacedBlock]
    warnings: list[Message]
    spans: list[Span]


def read_prose(text: str, waiting: Callable[[], None], worksheet: str = "") -> Prose:
    """Raises `UserError` if the text is too long, or if a table's columns cannot be told apart."""
    check_size(len(text), MAX_PROSE)
    if text.count("\n") > _MAX_LINES:
        raise UserError(msg("The text has too many lines: the limit is {limit}.", limit=_MAX_LINES))
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))

    def place(position: int) -> Message:
        return within(worksheet, msg("Line {line}", line=bisect_right(starts, position)))

    posts = find_posts(text, waiting)
    lines = text_lines(_without(text, posts), waiting)
    tables = list(_drawn_tables(attended(lines, waiting), starts))
    taken = {line.start: line for _, drawn in tables for line in drawn}
    rest = [
        Line(()) if line.start in taken or is_drawn(line) else line.tokenised()
        for line in attended(lines, waiting)
        if not (has_bars(line.text) and is_rule(line.shown))
    ]
    blocks, outside = find_blocks(rest, worksheet or tr("Unnamed"), waiting)
    warnings = [
        located(place(starts[number - 1]), left_out(Row(0, [text_of([*run])])))
        for number, run in groupby(
            (token for piece in outside for token in piece.tokens if token.end),
            lambda token: bisect_right(starts, token.start),
        )
    ]
    spans = [Span(start, start + len(line.text), "read") for start, line in taken.items()]
    spans += spans_of(each._replace(value=None) for each in outside)
    ordered = sorted(posts + blocks, key=lambda block: block.start)
    return Prose(
        [grid for grid, _ in tables], [PlacedBlock(each, place) for each in ordered], warnings, spans
    )


def _without(text: str, posts: Iterable[Block]) -> str:
    """Each post is blanked out, so that what is left keeps its positions."""
    kept, start = [], 0
    for post in posts:
        end = max(token.end for piece in post.pieces for token in piece.tokens)
        kept += [text[start : post.start], " " * (end - post.start)]
        start = end
    return "".join(kept) + text[start:]


def _drawn_tables(lines: Iterable[TextLine], starts: list[int]) -> Iterator[tuple[Grid, list[TextLine]]]:
    """The tables of characters, drawn with bars or lined up with spaces, each with its lines."""
    heading: list[TextLine] = []
    for is_row, run in groupby(lines, _is_row):
        found = [line for line in run if line.shown.strip() and not is_rule(line.shown)]
        if not is_row or len(found) < 2:
            heading = [line for line in found[-1:] if line.level]
            continue
        split = barred_cells if has_bars(found[0].text) else aligned_cells
        rows = [Row(bisect_right(starts, line.start), split(line.shown)) for line in found]
        rows = [row for row in rows if row.filled()]
        if not _lists_characters(rows, heading):
            continue
        if split is aligned_cells and (
            short := [row for row in rows if len(row.cells) != len(rows[0].cells)]
        ):
            problem = msg("This row has gaps, so its columns cannot be told apart. Write a dash in each.")
            raise UserError(located(msg("Line {line}", line=short[0].number), problem))
        caption = [Row(bisect_right(starts, line.start), [line.shown.strip()]) for line in heading]
        yield Grid(caption + rows), heading + found


def _lists_characters(rows: list[Row], heading: list[TextLine]) -> bool:
    """The rows `Valeur` and `Mod.`, or the table under a heading `Armes`, belong to a stat block instead."""
    if not (tables := find_tables(Grid(rows).top(), [])):
        return False
    titles = [title.text for title in tables[0].titles]
    is_sectioned = heading and is_section(announced(heading[0].tokenised().tokens))
    if is_sectioned and not any(map(is_field_score, titles)):
        return False
    if any(map(is_name_header, titles)):
        return True
    if all(key_of(row.cell(0)) in ROW_KINDS or is_known(row.cell(0)) for row in tables[0].rows):
        return False
    if all(key_of(text) in ROW_KINDS for _, text in rows[0].filled()):
        return False
    return not titles[0] or not (is_known(titles[0]) or (heading and len(tables[0].rows) == 1))


def _is_row(line: TextLine) -> bool:
    """Spaces also line up the colons of a stat block, as in `PV     : 25`."""
    cells = aligned_cells(line.shown)
    is_aligned = len(cells) > 1 and not (cells[0].endswith(":") or cells[1].startswith(":"))
    return is_aligned or has_bars(line.text) or is_rule(line.shown)


def is_form(grid: Grid) -> bool:
    """Labels run down the page in several columns, each with its number beside it: `Force;9;;Épée;12`."""

    def labels(row: Row) -> int:
        cells = [text for _, text in row.filled()]
        return sum(is_known(label) and bool(number_in(value)) for label, value in pairwise(cells[:40]))

    top = grid.top()
    return any(labels(row) > 1 for row in top.rows) and all(table.flipped for table in find_tables(top, []))


def blocks_in_cells(grid: Grid, warnings: list[Message], waiting: Callable[[], None]) -> list[PlacedBlock]:
    """A worksheet that is laid out as a character sheet, with labels and values side by side."""
    cells_count = sum(len(row.cells) for row in grid.rows)
    if not grid.rows or max(cells_count, grid.rows[-1].number) > _MAX_LINES:
        return []
    if not any(cell[:1].isdigit() or cell[-1:].isdigit() for row in grid.rows for cell in row.cells):
        return []
    lines = [""] * grid.rows[-1].number
    for row in grid.rows:
        cells = [tokenise(" " + " ".join(cell.rstrip(" :").split())) for _, cell in row.filled()]
        # Headings side by side each stand over a part of the rows, so none can head the lines below.
        if len(cells) < 2 or not all(is_section(announced(each)) for each in cells):
            lines[row.number - 1] = text_of(side_by_side(cells))
    found = read_prose("\n".join(lines), waiting, grid.worksheet)
    warnings += found.warnings if found.blocks else []
    return found.blocks
