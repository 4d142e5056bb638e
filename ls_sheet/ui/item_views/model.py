"""A table model whose rows have keys, so that a selection or an open editor stays on its row when rows change."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.typed_numbers import NumberKind

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Row = TypeVar("Row")
ROOT = QModelIndex()
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable


class Editing(Struct, frozen=True):
    """How to edit one cell. Its functions find the row by its key, wherever it has moved to."""

    # What a screen reader calls the editor.
    name: str
    # The value as it is now, which a typed move such as `+3` applies to. None if there is none.
    read: Callable[[], Any]
    # Stores a value, or raises `UserError`. It is told whether that was set, as by `12`, or moved, as by `+3`.
    write: Callable[[Any, bool], object]
    # The numbers that it takes. Without a kind, it takes text of at most `limit` characters.
    kind: NumberKind | None = None
    limit: int = MAX_NAME
    # A number that may be erased, which writes None.
    optional: bool = False
    # Says what else a value would change, before it is stored.
    foresee: Callable[[Any], str] | None = None
    # Values with their labels, to pick from instead of typing.
    choices: Sequence[tuple[str, str]] = ()


class KeyedModel(QAbstractTableModel, Generic[Row]):
    """A table that is given all its rows at each change, and tells its views which came, went, moved or changed."""

    # The set of keys whose rows are about to be removed.
    leaving = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.shown: list[Row] = []
        self.keys: list[str] = []

    def editing(self, index: Index) -> Editing:
        """Asked only of a cell whose flags say that it is editable."""
        raise NotImplementedError

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        try:
            self.editing(index).write(value, True)
        except UserError:
            return False
        return True

    def positions(self, keys: Iterable[str]) -> list[int]:
        wanted = set(keys)
        return [position for position, key in enumerate(self.keys) if key in wanted] if wanted else []

    def show_rows(self, keys: list[str], rows: Sequence[Row]) -> None:
        """Show `rows`, which have these distinct `keys`. A row that is the same object as before has not changed."""
        if keys != self.keys:
            # Rows that go are first moved to the end, so that one removal takes them all.
            fresh = dict(zip(keys, rows, strict=True))
            gone = [key for key in self.keys if key not in fresh]
            self.leaving.emit(set(gone))
            self._append(fresh)
            self._reorder(keys + gone)
            if gone:
                self.beginRemoveRows(ROOT, len(keys), len(self.keys) - 1)
                del self.keys[len(keys) :], self.shown[len(keys) :]
                self.endRemoveRows()
        before, self.shown = self.shown, list(rows)
        if changed := [position for position, row in enumerate(rows) if row is not before[position]]:
            self.report_changes(changed, before)

    def report_changes(self, positions: Sequence[int], before: Sequence[Row]) -> None:
        """Tell the views that the rows at `positions` differ from those in `before`."""
        self.dataChanged.emit(self.index(positions[0], 0), self.index(positions[-1], self.columnCount() - 1))

    def _append(self, rows: dict[str, Row]) -> None:
        known = set(self.keys)
        if new := [key for key in rows if key not in known]:
            self.beginInsertRows(ROOT, len(known), len(known) + len(new) - 1)
            self.keys += new
            self.shown += [rows[key] for key in new]
            self.endInsertRows()

    def _reorder(self, keys: list[str]) -> None:
        if keys == self.keys:
            return
        self.layoutAboutToBeChanged.emit()
        places = {key: place for place, key in enumerate(keys)}
        rows = dict(zip(self.keys, self.shown, strict=True))
        held = self.persistentIndexList()
        moved = [self.createIndex(places[self.keys[each.row()]], each.column()) for each in held]
        self.keys, self.shown = list(keys), [rows[key] for key in keys]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
