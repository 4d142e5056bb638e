"""A list set out as tiles, for the few scores that head a page."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect, Qt

from ls_sheet.ui.sheet.lists.arrangement import PAD, Arrangement
from ls_sheet.ui.sheet.lists.section import NAME, TICK, Entry, Field
from ls_sheet.ui.widgets.theme import em
from ls_sheet.ui.widgets.typeface import Typeface

_TILE_GAP = 4


class Tiles(Arrangement):
    """A small name over a large figure, in lines that each fill the width."""

    is_tiled = True
    # Narrow tiles have none: their colour shows a tick, and Space or their menu gives it.
    _has_tick_boxes = False

    def typeface(self, field: Field) -> Typeface:
        return self.small if field.key == NAME else self.large

    def text_flags(self, field: Field) -> int:
        return int(Qt.AlignmentFlag.AlignCenter)

    def arrange(self, entries: Sequence[Entry], width: int) -> object:
        least = self.large.width("888")
        widths = [min(max(self.small.width(each.name), least) + 2 * PAD, width) for each in entries]
        self.boxes, top = [], 0
        for line in _lines(widths, width):
            even = _evened([widths[index] for index in line], width - (len(line) - 1) * _TILE_GAP)
            name = max(self.small.height(entries[index].name, width - 2 * PAD) for index in line)
            height, left = name + self.large.metrics.height() + 2 * PAD - 2, 0.0
            for each in even:
                self.boxes.append((round(left), top, round(left + each) - round(left), height))
                left += each + _TILE_GAP
            top += height + _TILE_GAP
        self.height = max(0, top - _TILE_GAP)
        self._has_tick_boxes = all(box[2] >= least + 2 * em() for box in self.boxes)
        return self.boxes

    def cells(self, entry: Entry, box: QRect) -> dict[str, QRect]:
        figure = self.fields[1].key
        height = self.large.metrics.height()
        width = max(self.large.width("888"), self.large.width(entry.cell(figure).text))
        name = box.adjusted(-1, PAD - 1, 1, -height - PAD + 1)
        below = QRect(box.center().x() - width // 2 + 1 - PAD, name.bottom() + 1, width + 2 * PAD, height)
        found = {NAME: name, figure: below}
        if TICK in entry.cells and self._has_tick_boxes:
            found[TICK] = QRect(box.left(), below.top(), em() + PAD, height)
        return found


def _lines(widths: list[int], room: int) -> list[list[int]]:
    """Indices in as few lines as fit, with about as many tiles on each."""

    def wrapped(most: int) -> list[list[int]]:
        lines: list[list[int]] = []
        left = 0
        for index, width in enumerate(widths):
            if not lines or left + width > room or len(lines[-1]) == most:
                lines.append([])
                left = 0
            lines[-1].append(index)
            left += width + _TILE_GAP
        return lines

    fewest = wrapped(len(widths))
    even = wrapped(ceil(len(widths) / len(fewest))) if fewest else []
    return even if len(even) == len(fewest) else fewest


def _evened(widths: list[int], room: int) -> list[float]:
    """Widths that fill `room`, as equal as they can be with none made smaller."""
    level, left = 0.0, float(room)
    for done, width in enumerate(sorted(widths, reverse=True)):
        level = left / (len(widths) - done)
        if width <= level:
            break
        left -= width
    return [max(width, level) for width in widths]
