"""Reading and setting a selection of whole rows."""

from collections.abc import Iterable

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QAbstractItemView

from ls_sheet.ui.item_views.model import runs

# Qt goes through every range for each cell that it paints, so a selection more scattered than this is let go.
_MAX_RANGES = 250


def selected_positions(view: QAbstractItemView) -> list[int]:
    """The selected rows, from the selection's ranges: asking for its indexes would make one for each cell."""
    selection = view.selectionModel().selection()
    spans = (selection.at(number) for number in range(selection.count()))
    return sorted({position for span in spans for position in range(span.top(), span.bottom() + 1)})


def select_positions(view: QAbstractItemView, positions: Iterable[int]) -> None:
    model, selection, ranges = view.model(), QItemSelection(), runs(positions)
    for first, last in ranges if len(ranges) <= _MAX_RANGES else ():
        selection.select(model.index(first, 0), model.index(last, model.columnCount() - 1))
    view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
