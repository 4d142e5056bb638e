"""Finding the tables of a grid: one under another or side by side, flipped, with headers of two rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.headers import (
    MEASURE,
    column_named,
    group_kind,
    is_field_score,
    is_known,
    is_name_header,
    is_secret,
    is_usual_skill,
    meaning_of,
    names_a_score,
)
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of, keys
from ls_sheet.importing.tables.grid import Grid, Row, Table, Title, check_extent, left_out, within
from ls_sheet.importing.tables.numbered_columns import with_numbered_columns_paired
from ls_sheet.importing.tables.sections import character_rows, is_row_of_types
from ls_sheet.messages import Message, located, msg

_LOOK_AHEAD = 60
_NUMBER = re.compile(r"\s*+[+−-]?\d")
_OTHER_SECTIONS = (fields.NOTES, fields.SECRET, fields.EQUIPMENT, fields.ITEMS, fields.WEAPONS)
_BASE_SCORE = keys("base, score, valeur, value, niveau, niv, général")


def find_tables(
    grid: Grid, warnings: list[Message], *, flip: bool = False, guess: bool = False
) -> list[Table]:
    """`flip` turns each table the other way than it seems to run.

    With `guess`, a grid that shows no known header takes its first row of words for one.
    """
    tables: list[Table] = []
    for first, last in pairwise(_side_by_side(grid.rows)):
        rows = grid.rows
        if first or last is not None:
            cut = (Row(row.number, [""] * (first or 0) + row.cells[first:last]) for row in rows)
            rows = [row for row in cut if row.filled()]
        tables += _Scanner(replace(grid, rows=rows), warnings, flip).tables(guess)
    return tables


def _side_by_side(rows: Sequence[Row]) -> list[int | None]:
    """The columns at which tables start, when a header repeats its name column, then None."""
    for row in rows[:_LOOK_AHEAD]:
        names = [(index, text) for index, text in row.filled() if is_name_header(text)]
        if len(names) > 1 and not any(_NUMBER.match(cell) for cell in row.cells):
            first, word = names[0]
            starts = [
                index
                for index, text in names[1:_LOOK_AHEAD]
                if text == word and (not row.cell(index - 1) or row.cell(index + 1) == row.cell(first + 1))
            ]
            if starts and first == row.filled()[0][0]:
                return [0, *starts, None]
    return [0, None]


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.match, row.cells))


def _is_label(text: str) -> bool:
    return is_known(text) or is_secret(text)


def _name_index(row: Row) -> int | None:
    return next((index for index, text in row.filled() if is_name_header(text)), None)


class _Scanner:
    def __init__(self, grid: Grid, warnings: list[Message], flip: bool) -> None:
        self._grid, self._rows, self._warnings, self._flip = grid, grid.rows, warnings, flip
        self._is_one_column = all(len(row.filled()) == 1 for row in grid.rows)

    def tables(self, guess: bool) -> Iterator[Table]:
        rows, done = self._rows, 0
        start = next((at for at in range(len(rows)) if self._is_first_header(at)), None)
        if start is None and guess:
            wordy = (at for at, row in enumerate(rows[:-1]) if len(row.filled()) > 1 and not _has_number(row))
            start = next((at for at in wordy if _has_number(rows[at + 1])), None)
        while start is not None:
            runs_down = self._runs_down(start)
            if not runs_down and start > done and _is_two_rows(rows[start - 1], rows[start]):
                start -= 1
            caption = self._caption(rows[done:start])
            following = self._next_header(start, runs_down)
            done = len(rows) if following is None else following
            # The lone cells and the row of groups above the next header belong to the next table.
            while following and done > start + 2 and self._leads_in(done - 1, following):
                done -= 1
            if table := self._table(rows[start:done], runs_down != self._flip, caption):
                yield table
            start = following

    def _leads_in(self, at: int, header: int) -> bool:
        row = self._rows[at]
        return len(row.filled()) == 1 or (at == header - 1 and _is_two_rows(row, self._rows[header]))

    def _follows_gap(self, at: int) -> bool:
        before = self._rows[at - 1]
        return at == 0 or before.number + 1 < self._rows[at].number or len(before.filled()) == 1

    def _is_first_header(self, at: int) -> bool:
        row = self._rows[at]
        texts = [text for _, text in row.filled()]
        if _name_index(row) is not None:
            below = self._rows[at + 1 : at + 2]
            # `PNJ;Acte 2` may be a title, above the true header.
            is_title = not any(map(is_known, texts[1:])) and any(
                self._is_header_of_scores(each) for each in below
            )
            return self._is_one_column or (len(texts) > 1 and not is_title)
        known = sum(map(names_a_score, texts))
        return (known > 1 and not _has_number(row)) or self._heads_columns(at)

    def _is_header_of_scores(self, row: Row) -> bool:
        if is_row_of_types(row.filled()):
            return False
        texts = [text for _, text in row.filled()]
        return not _has_number(row) and sum(map(is_field_score, texts)) >= 2 - (_name_index(row) is not None)

    def _heads_columns(self, at: int) -> bool:
        """A row of names, with nothing or anything in its corner, above a row such as `Force;14;11`."""
        row = self._rows[at]
        below = next(filter(_has_number, self._rows[at + 1 : at + 6]), None)
        if below is None or _has_number(row):
            return False
        corner, label = below.filled()[0]
        return is_field_score(label) and row.filled()[-1][0] > corner

    def _runs_down(self, start: int) -> bool:
        """Whether more headers stand down the left than along the top."""
        filled = self._rows[start].filled()
        first, corner = filled[0]
        left = first if is_known(corner) else max(first - 1, 0)
        along = sum(is_known(text) for index, text in filled if index > left)
        below = takewhile(
            lambda row: not self._is_header_of_scores(row), self._rows[start + 1 : start + _LOOK_AHEAD]
        )
        labels = {text for row in below for text in (row.cell(left), row.cell(left - 1) if left else "")}
        if not self._rows[start].cell(left + 1):
            labels |= {row.cell(left + 1) for row in self._rows[start + 1 : start + _LOOK_AHEAD]}
        down = sum(_is_label(text) and not is_name_header(text) for text in labels)
        has_score = any(map(names_a_score, labels))
        is_mostly_headers = not along and down > 1 and 2 * down >= len(labels)
        # Among many names, one or two may be a skill's by chance.
        is_frequent = down > along and 5 * down >= len(labels)
        return (has_score or is_mostly_headers) and is_frequent and not self._is_one_column

    def _next_header(self, start: int, runs_down: bool) -> int | None:
        rows, header = self._rows, self._rows[start]
        skipped = 1
        if not runs_down and start + 1 < len(rows) and _is_two_rows(header, rows[start + 1]):
            skipped, header = 2, header if _name_index(header) is not None else rows[start + 1]
        name = _name_index(header)
        for at in range(start + skipped, 0 if self._is_one_column else len(rows)):
            row = rows[at]
            if row.cells == header.cells:
                return at
            if _has_number(row) or len(filled := row.filled()) < 2 or is_row_of_types(filled):
                continue
            if runs_down:
                is_again = name is not None and row.cell(name) == header.cell(name)
                # The gap just under a header is where a Markdown table draws its rule.
                found = is_again or (
                    at > start + 1
                    and self._follows_gap(at)
                    and not _is_label(filled[0][1])
                    and self._heads_columns(at)
                )
            else:
                is_in_place = name is not None and is_name_header(row.cell(name))
                # Under `Type`, `PNJ` is a value.
                opens = (
                    is_name_header(filled[0][1]) and column_named(header.cell(filled[0][0])) != fields.KIND
                )
                found = is_in_place or (opens and self._follows_gap(at))
                found = found or self._heads_numbers(at)
            if found or sum(is_field_score(text) for _, text in filled) >= max(2, len(filled) / 2):
                return at
        return None

    def _heads_numbers(self, at: int) -> bool:
        """A row of words between rows that have numbers in those columns, such as `Marchands;Bluff;Calcul`."""
        words = [(index, text) for index, text in self._rows[at].filled()[1:] if not is_nothing(text)]
        below = self._rows[at + 1 : at + 2]
        over_numbers = [text for index, text in words if below and _NUMBER.match(below[0].cell(index))]
        known = sum(map(is_known, over_numbers))
        if self._follows_gap(at):
            return known > 0 or len({text for text in over_numbers if text[0].isupper()}) == len(words) > 1
        return known > 1

    def _caption(self, above: Sequence[Row]) -> str:
        """The title just above a header. Whatever else stands there is left out."""
        is_titled = above and len(above[-1].filled()) == 1
        for row in above[:-1] if is_titled else above:
            place = within(self._grid.worksheet, msg("Line {line}", line=row.number))
            self._warnings.append(located(place, left_out(row)))
        return above[-1].filled()[0][1] if is_titled else ""

    def _table(self, rows: Sequence[Row], flipped: bool, caption: str) -> Table | None:
        grid, width = self._grid, max(len(row.cells) for row in rows)
        numbers: Sequence[int] = range(width)
        if flipped:
            check_extent(width - 1, len(rows), width * len(rows))
            numbers = [row.number for row in rows]
            turned = (Row(index, [row.cell(index) for row in rows]) for index in range(width))
            rows = [row for row in turned if row.filled()]
        is_double = len(rows) > 2 and _is_two_rows(rows[0], rows[1])
        if grid.has_commas and not flipped:
            numbers = range(max(len(row.cells) for row in rows[: 1 + is_double]))
        if is_double:
            titles = _two_row_titles(rows[0], rows[1], numbers)
        else:
            titles = [Title(" ".join(rows[0].cell(index).split()), at) for index, at in enumerate(numbers)]
        meanings = {column_named(title.text) for title in titles}
        table = Table(
            _under_empty_headings(titles, rows[1:]) if flipped else titles,
            rows[1 + is_double :],
            header_number=rows[is_double].number,
            caption=caption,
            worksheet=grid.worksheet,
            flipped=flipped,
            is_ours=meanings.issuperset(fields.STEPS),
            has_commas=grid.has_commas,
        )
        if not table.rows:
            return None
        rows = character_rows(table, {} if flipped else grid.merged, self._warnings)
        return with_numbered_columns_paired(replace(table, rows=rows))


def _is_two_rows(top: Row, below: Row) -> bool:
    if top.number + 1 != below.number or _has_number(top) or _has_number(below) or top.cells == below.cells:
        return False
    texts = [text for _, text in below.filled()]
    if (name := _name_index(top)) is not None and len(top.filled()) > 1:
        is_wordy = any(is_known(text) or MEASURE.fullmatch(text) for text in texts)
        spans = any(not top.cell(index) for index, _ in below.filled())
        return below.cell(name) in ("", top.cell(name)) and (is_wordy or spans)
    heads = [
        group_kind(text) or _is_label(text) or key_of(text) in ("bonus", "combat")
        for index, text in top.filled()
        if index > (_name_index(below) or 0)
    ]
    return _name_index(below) is not None and any(heads)


def _two_row_titles(top: Row, below: Row, numbers: Sequence[int]) -> list[Title]:
    """A merged cell of the top row spans the empty ones to its right."""
    titles, group = [], ""
    repeats = Counter(text for _, text in below.filled())
    for index, number in enumerate(numbers):
        above, text = " ".join(top.cell(index).split()), " ".join(below.cell(index).split())
        group = (above or group) if text else ""
        title = Title(text or above, number)
        if group and group != text:
            meaning, kind, is_base = meaning_of(text), group_kind(group), key_of(text) in _BASE_SCORE
            if meaning_of(f"{group} {text}") or is_secret(group):
                title = Title(f"{group} {text}", number)
            elif MEASURE.fullmatch(text) and not meaning:
                title = Title(f"{group} ({text})", number)
            elif kind:
                title = Title(text, number, kind)
            elif is_usual_skill(group) and key_of(group) != "combat" and (not meaning or is_base):
                title = Title(group if is_base else f"{group}/{text}", number)
            elif repeats[text] > 1 and not meaning:
                title = Title(f"{group} {text}", number)
        titles.append(title)
    return titles


def _under_empty_headings(titles: list[Title], rows: Sequence[Row]) -> list[Title]:
    """Down the page, a label with nothing beside it, such as `Compétences`, heads those below, as far as `Notes`."""
    grouped, kind = [], None
    for index, title in enumerate(titles):
        if not any(row.cell(index) for row in rows) and not is_field_score(title.text):
            kind = group_kind(title.text)
        elif column_named(title.text) in _OTHER_SECTIONS:
            kind = None
        grouped.append(title._replace(group=title.group or kind))
    return grouped
