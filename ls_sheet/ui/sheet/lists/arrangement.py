"""Where a list's entries go: down columns, or in a table. A long name wraps, and is never cut."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add

from PySide6.QtCore import QRect, Qt

from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field
from ls_sheet.ui.widgets.theme import HEADING, SMALL, em, row_height, scaled_font
from ls_sheet.ui.widgets.typeface import Typeface

PAD = 4
_MIDDLE = Qt.AlignmentFlag.AlignVCenter.value
_GUTTER = 14
# Lengths in digits of the font: the room that a name is always given, and the most that it may ask for.
_SHORTEST_NAME, _LONGEST_NAME = 11, 28
# Past this, a cell other than the name is shortened.
_LONGEST_CELL = 20
_NARROWEST_COLUMN, _WIDEST_TABLE = 30, 92
# Rows get taller at this width, and again at twice it.
_ROOMY = 76
# A list of more rows than this gives up its optional fields to gain a second column.
_LONG_LIST = 10
_ONE_NAME_IN = 15


def indent(entry: Entry) -> int:
    return entry.depth and entry.depth * em(0.7)


class Arrangement:
    """The geometry of a list: `boxes` has a rectangle for each entry, and `fields` the columns that have room."""

    is_tiled = False

    def __init__(self, fields: Sequence[Field]) -> None:
        self.all_fields = self.fields = tuple(fields)
        self.boxes: list[tuple[int, int, int, int]] = []
        self.height = 0
        self.follow_font()

    def follow_font(self) -> None:
        self.plain, self.bold = Typeface(scaled_font()), Typeface(scaled_font(bold=True))
        self.small = Typeface(scaled_font(SMALL))
        self.large = Typeface(scaled_font(HEADING, bold=True))

    def typeface(self, field: Field) -> Typeface:
        return self.bold if field.bold else self.plain

    def text_flags(self, field: Field) -> int:
        return field.alignment.value | _MIDDLE

    def arrange(self, entries: Sequence[Entry], width: int) -> object:
        """Place the entries, and give a value that differs whenever anything has moved."""
        raise NotImplementedError

    def cells(self, entry: Entry, box: QRect) -> dict[str, QRect]:
        raise NotImplementedError


class Columns(Arrangement):
    """Rows that flow down as many columns as fit. A `table` has one column, under headings."""

    def __init__(self, fields: Sequence[Field], *, table: bool = False) -> None:
        super().__init__(fields)
        self._table = table
        self._widths: dict[str, int] = {}

    def follow_font(self) -> None:
        super().follow_font()
        self._cell_width = lru_cache(maxsize=2048)(self._measure_cell)
        self._longest_word = lru_cache(maxsize=2048)(lambda name: max(map(self.plain.width, name.split(" "))))

    def arrange(self, entries: Sequence[Entry], width: int) -> object:
        self._widths = {field.key: self._lined_up_width(field, entries) for field in self.all_fields}
        names, extras = (
            [self.plain.width(entry.name) for entry in entries],
            self._extras(entries, self.all_fields),
        )
        wanted = sorted(map(add, extras, names), reverse=True) or [0]
        words = (self._longest_word(entry.name) for entry in entries)
        longest_word = max(map(add, extras, words), default=0)
        count = self._choose_fields(wanted[0], longest_word, entries, width)
        if len(entries) > count * _LONG_LIST:
            # A few long names wrap rather than cost every row a column.
            count = self._choose_fields(wanted[len(entries) // _ONE_NAME_IN], longest_word, entries, width)
        if self.fields != self.all_fields:
            extras = self._extras(entries, self.fields)
        digit = self.plain.width("0")
        gutter = self._gutter(width)
        column = (width - (count - 1) * gutter) // count
        if self._table:
            column = min(column, _WIDEST_TABLE * digit)
        for field in self.fields:
            if field.fills:
                self._widths[field.key] = column - 2 * PAD - min(max(names, default=0) + PAD, column // 2)
        room = column - self._lined_up(self.fields)
        line = row_height() + 3 * min(2, width // (_ROOMY * digit))
        padding = line - em()
        heights = [
            line if name <= room - extra else self.plain.height(entry.name, max(room - extra, em())) + padding
            for entry, name, extra in zip(entries, names, extras, strict=True)
        ]
        self.boxes, self.height = [], 0
        for place, run in enumerate(_split(heights, [entry.depth for entry in entries], count)):
            y = 0
            for height in run:
                self.boxes.append((place * (column + gutter), y, column, height))
                y += height
            self.height = max(self.height, y)
        return self.boxes, self._widths, self.fields

    def cells(self, entry: Entry, box: QRect) -> dict[str, QRect]:
        widths = {
            field.key: self._cell_width(field, entry.cell(field.key))
            if field.snug
            else self._widths[field.key]
            for field in self.fields
        }
        widths[NAME] = max(em() + 2 * PAD, box.width() - sum(widths.values()))
        found, x = {}, box.left()
        for key, width in widths.items():
            if width:
                found[key] = QRect(x, box.top(), width, box.height())
            x += width
        return found

    def _choose_fields(
        self, widest_name: int, longest_word: int, entries: Sequence[Entry], width: int
    ) -> int:
        """Leave out the optional fields that don't fit, and give the number of columns."""
        digit, gutter = self.plain.width("0"), self._gutter(width)
        wanted = min(widest_name, _LONGEST_NAME * digit) if len(entries) > _LONG_LIST else widest_name
        least = _SHORTEST_NAME * digit

        def fitting(name: int, fields: Sequence[Field], narrowest: int = 0) -> int:
            return (width + gutter) // (max(name + self._lined_up(fields), narrowest) + gutter)

        self.fields = self.all_fields
        for rank in sorted({field.optional for field in self.fields} - {0}, reverse=True):
            if not fitting(min(wanted, least + 4 * digit), self.fields):
                self.fields = tuple(field for field in self.fields if field.optional != rank)
        if self._table:
            # Then buttons keep only their icon, until the names have room.
            for field in (each for each in self.fields if each.button and self._widths[each.key]):
                if not fitting(min(wanted, least + 4 * digit), self.fields):
                    self._widths[field.key] = em() + 2 * PAD + 2
            return 1
        longest_word = min(longest_word, _LONGEST_NAME * digit)
        count = fitting(max(wanted, longest_word), self.fields, _NARROWEST_COLUMN * digit)
        if count < 2 and len(entries) > _LONG_LIST:
            essential = tuple(field for field in self.fields if not field.optional)
            if fitting(max(least, longest_word), self.fields) >= 2:
                return 2
            if fitting(least, essential) >= 2:
                self.fields = essential
                return 2
        return max(1, count)

    def _gutter(self, width: int) -> int:
        return _GUTTER * (2 if width >= _ROOMY * self.plain.width("0") else 1)

    def _extras(self, entries: Sequence[Entry], fields: Sequence[Field]) -> list[int]:
        """What each row spends beside its name, apart from the fields that line up."""
        extras = list(map(indent, entries))
        for field in fields:
            for row, entry in enumerate(entries) if field.snug else ():
                if cell := entry.cells.get(field.key):
                    extras[row] += self._cell_width(field, cell)
        return extras

    def _lined_up(self, fields: Sequence[Field]) -> int:
        return 2 * PAD + sum(self._widths[field.key] for field in fields)

    def _lined_up_width(self, field: Field, entries: Sequence[Entry]) -> int:
        if field.key == NAME or field.snug:
            return 0
        cells = {entry.cells[field.key] for entry in entries if field.key in entry.cells}
        if not cells:
            return 0
        widest = max(self._cell_width(field, cell) for cell in (*cells, Cell(field.widest)))
        heading = self.small.width(field.short or field.title) + 2 * PAD
        return max(widest, heading) + 2 * PAD if self._table else widest

    def _measure_cell(self, field: Field, cell: Cell) -> int:
        if not cell.text:
            return em() + 2 * PAD - 2 if cell.icon else 0
        text = min(self.typeface(field).width(cell.text), _LONGEST_CELL * self.plain.width("0"))
        return text + (em() + 2 if cell.icon else 0) + 2 * PAD + 1


def _split(heights: list[int], depths: list[int], count: int) -> list[list[int]]:
    """Even runs of rows. A run ends a little later rather than part a skill from its specialisations."""
    runs: list[list[int]] = []
    start = 0
    for remaining in range(count, 0, -1):
        share, end, filled = sum(heights[start:]) / remaining, start, 0
        while end < len(heights) and filled + heights[end] / 8 < share:
            filled += heights[end]
            end += 1
        ends = (each for each in (end, end + 1, end - 1, end + 2) if start < each <= len(heights))
        end = next((each for each in ends if each == len(heights) or not depths[each]), end)
        runs.append(heights[start:end])
        start = end
    return runs
