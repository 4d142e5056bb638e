"""Reading and setting a selection of whole rows."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QAbstractItemView

# Qt goes through every range for each cell that it paints, so a selection more scattered than this is let go.
_MAX_RANGES = 250


def selected_positions(view: QAbstractItemView) -> list[int]:
    """The selected rows, from the selection's ranges: asking for its indexes would make one for each cell."""
    selection = view.selectionModel().selection()
    spans = (selection.at(number) for number in range(selection.count()))
    return sorted({position for span in spans for position in range(span.top(), span.bottom() + 1)})


def select_positions(view: QAbstractItemView, positions: Iterable[int]) -> None:
    model, selection = view.model(), QItemSelection()
    runs = [list(run) for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0])]
    for run in runs if len(runs) <= _MAX_RANGES else ():
        selection.select(model.index(run[0][1], 0), model.index(run[-1][1], model.columnCount() - 1))
    view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
