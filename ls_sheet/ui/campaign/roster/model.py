"""The roster as a table. It sorts and filters plain lists itself: a proxy model would call Python for each row."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import is_not
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from ls_sheet.app.campaign.column_choices import Table, chosen_keys, columns_of
from ls_sheet.app.campaign.columns import Column, sort_key
from ls_sheet.app.campaign.filtering import Filter, filtered
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.standings import is_worst, worst_row
from ls_sheet.rules.sheet.character import KINDS
from ls_sheet.rules.sheet.difficulty import die_of_row
from ls_sheet.storage.campaign.folder import is_shared, relative_path
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.lists import Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label

Role = Qt.ItemDataRole
_LACKING = "–"
_ROOT = QModelIndex()
# Up to this many changed rows are moved one by one, which spares the selection and the scrolling.
_FEW = 40
_LONGEST_HEADING = 18
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


def _header(column: Column) -> dict[int, object]:
    side = Qt.AlignmentFlag.AlignHCenter if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    return {
        Role.DisplayRole: shorten(say(column.short or column.title), _LONGEST_HEADING),
        Role.ToolTipRole: plain_tip(say(column.title)),
        Role.AccessibleTextRole: say(column.title),
        Role.TextAlignmentRole: side | Qt.AlignmentFlag.AlignVCenter,
    }


class RosterModel(QAbstractTableModel):
    # Before and after rows come, go or change places.
    arranging = Signal()
    arranged = Signal()

    def __init__(self, workspace: CampaignWorkspace, table: Table, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace, self.table = workspace, table
        self.is_party = table == "party_columns"
        self.filter = Filter(kind="player") if self.is_party else Filter()
        self.shown: list[Row] = []
        self.sorted_by, self.descending = "name", False
        self._sorted: list[Row] = []
        # Rows that an edit would have filtered out stay until the filter changes.
        self._spared: set[str] = set()
        # While the order is held: the links that have changed since.
        self._held: set[str] | None = None
        self._best: dict[str, int | None] = {}
        self._read_columns()
        self._follow_rules()
        workspace.roster.changed.connect(self._follow)
        workspace.house_rules.changed.connect(self._follow_rules)
        workspace.secrecy.mask_changed.connect(self._follow_mask)
        workspace.campaign_changed.connect(self._follow_campaign)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._headers.get((section, role)) if orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        editable = self.columns[index.column()].write and not self.shown[index.row()].problems
        return _EDITABLE if editable else _FIXED

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.shown[index.row()], self.columns[index.column()]
        if role == Role.DisplayRole and row.problems and index.column():
            return say(row.problems[0]) if index.column() == 1 else ""
        if role == Role.DisplayRole:
            return self.text(row, column)
        if role == Role.ToolTipRole:
            return plain_tip(self._tip(row, column))
        if role == Role.AccessibleDescriptionRole and self.is_worst(row, column):
            return tr("worst criterion")
        if role == Role.AccessibleDescriptionRole and self.is_best(row, column):
            return tr("best of the party")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        column, document = (
            self.columns[index.column()],
            self.workspace.characters.get(self.shown[index.row()].link),
        )
        return bool(document and document.edit(say(column.title), lambda sheet: column.written(sheet, value)))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorted_by, self.descending = (
            self.columns[max(column, 0)].key,
            order == Qt.SortOrder.DescendingOrder,
        )
        self._resort()

    def place_of(self, key: str) -> int:
        """The position of a column, or that of the name if it is not shown."""
        return next((place for place, column in enumerate(self.columns) if column.key == key), 0)

    def set_filter(self, wanted: Filter) -> None:
        self.filter = wanted
        self._spared.clear()
        self._replace(self._filtered())

    def hold_order(self) -> None:
        """While a cell is being typed in, rows show their changes but stay where they are."""
        self._held = self._held or set()

    def release_order(self) -> None:
        changed, self._held = self._held, None
        if changed:
            self._follow(list(changed))

    def positions(self, links: Iterable[str]) -> list[int]:
        wanted = set(links)
        return [position for position, row in enumerate(self.shown) if row.link in wanted] if wanted else []

    def text(self, row: Row, column: Column) -> str:
        match column.look:
            case "name":
                return row.name
            case "kind":
                return say(KINDS[row.kind])
            case "die":
                return self._dice[worst_row(row.difficulty, self.workspace.rules)]
            case "states":
                return ", ".join(map(state_label, row.states))
            case "tags":
                return ", ".join(row.tags)
        if (value := column.value(row)) is None:
            return _LACKING
        if column.look == "hit_points":
            return f"{number(value)}/{row.hit_points}"
        return signed(value) if column.look == "bonus" else number(value)

    def is_hampered(self, row: Row) -> bool:
        return worst_row(row.difficulty, self.workspace.rules) > 0

    def is_worst(self, row: Row, column: Column) -> bool:
        return column.look == "criterion" and is_worst(row.difficulty, column.key, self.workspace.rules)

    def is_best(self, row: Row, column: Column) -> bool:
        """In the party view, whether nobody has a better score and somebody has a worse."""
        if not self.is_party or column.look not in ("score", "bonus"):
            return False
        if column.key not in self._best:
            scores = {column.value(each) for each in self.shown}
            self._best[column.key] = max(scores - {None}) if len(scores) > 1 else None
        return self._best[column.key] is not None and column.value(row) == self._best[column.key]

    def _tip(self, row: Row, column: Column) -> str:
        if row.problems:
            return "\n".join(map(say, row.problems))
        if column.look == "name":
            shared = [tr("Shared with the players")] if is_shared(row.link) else []
            return "\n".join((row.name, relative_path(row.link), *shared))
        if column.write and column.look in ("criterion", "tally", "hit_points"):
            return tr("Type a value, or +3 to add 3 to it.")
        return self.text(row, column) if column.look in ("tags", "states") else ""

    def _read_columns(self) -> None:
        self._keys = chosen_keys(self.workspace.campaign, self.table)
        self.columns = columns_of(self._keys)
        self._headers = {
            (section, role): value
            for section, column in enumerate(self.columns)
            for role, value in _header(column).items()
        }
        if not self.place_of(self.sorted_by) and self.sorted_by != "name":
            self.sorted_by, self.descending = "name", False

    def _as_shown(self, row: Row) -> Row:
        return replace(row, states=self.workspace.secrecy.shown_states(row.states))

    def _sort_rows(self) -> None:
        rows = self.workspace.roster.ordered_rows()
        if self.is_party:
            rows = self._filtered(rows)
        if self.workspace.secrecy.masked:
            rows = [self._as_shown(row) if row.states else row for row in rows]
        if self.sorted_by != "name" or self.descending:
            key = sort_key(self.columns[self.place_of(self.sorted_by)], self.workspace.rules)
            rows = sorted(rows, key=key, reverse=self.descending)
        self._sorted = rows

    def _follow_rules(self) -> None:
        rules = self.workspace.rules
        self._dice = [str(die_of_row(row, rules)) for row in range(len(rules.difficulty_limits))]
        self._resort()

    def _resort(self) -> None:
        self._sort_rows()
        self._replace(self._filtered())

    def _filtered(self, rows: list[Row] | None = None) -> list[Row]:
        return filtered(self._sorted if rows is None else rows, self.filter, self.workspace, self._spared)

    def _follow_mask(self) -> None:
        self._spared.clear()
        self._resort()

    def _follow_campaign(self) -> None:
        if self._keys != chosen_keys(self.workspace.campaign, self.table):
            with self._resetting():
                self._read_columns()
                self._sort_rows()
                self.shown = self._filtered()
        elif self.filter.encounter_only:
            self._follow([])

    @contextmanager
    def _resetting(self) -> Iterator[None]:
        self._held, self._best = None, {}
        self.arranging.emit()
        self.beginResetModel()
        yield
        self.endResetModel()
        self.arranged.emit()

    def _replace(self, rows: list[Row]) -> None:
        with self._resetting():
            self.shown = rows

    def _follow(self, changed: list[str]) -> None:
        if self._held is not None:
            self._held.update(changed)
            fresh = {
                link: self._as_shown(row) for link in changed if (row := self.workspace.roster.rows.get(link))
            }
            self._refresh([fresh.get(row.link, row) for row in self.shown])
            return
        links = [row.link for row in self.shown]
        if self.filter.text or self.filter.tag:
            self._spared.update(set(changed).intersection(links))
        self._sort_rows()
        rows = self._filtered()
        if [row.link for row in rows] != links:
            self.arranging.emit()
            if len(changed) > _FEW or not self._rearrange(links, rows, set(changed)):
                self._replace(rows)
                return
            self.arranged.emit()
        self._refresh(rows)

    def _refresh(self, rows: list[Row]) -> None:
        """Show the same characters in the same order, with their new figures."""
        changed = list(map(is_not, self.shown, rows))
        self.shown, self._best = rows, {}
        if any(changed):
            # In the party view, another character may now have the best of a score.
            first, after = (0, 0) if self.is_party else (changed.index(True), changed[::-1].index(True))
            self.dataChanged.emit(
                self.index(first, 0), self.index(len(rows) - 1 - after, len(self.columns) - 1)
            )

    def _rearrange(self, links: list[str], rows: list[Row], changed: set[str]) -> bool:
        """Remove, insert and move the changed rows, and say whether that was enough to match `rows`."""
        placed = [(position, row) for position, row in enumerate(rows) if row.link in changed]
        for link in changed.intersection(links).difference(row.link for _, row in placed):
            position = links.index(link)
            self.beginRemoveRows(_ROOT, position, position)
            del links[position], self.shown[position]
            self.endRemoveRows()
        for position, row in placed:
            if position and rows[position - 1].link not in links:
                return False
            self._place(links, row, links.index(rows[position - 1].link) + 1 if position else 0)
        return links == [row.link for row in rows]

    def _place(self, links: list[str], row: Row, target: int) -> None:
        if row.link not in links:
            self.beginInsertRows(_ROOT, target, target)
            links.insert(target, row.link)
            self.shown.insert(target, row)
            self.endInsertRows()
        elif (source := links.index(row.link)) not in (target, target - 1):
            self.beginMoveRows(_ROOT, source, source, _ROOT, target)
            links.insert(target - (source < target), links.pop(source))
            self.shown.insert(target - (source < target), self.shown.pop(source))
            self.endMoveRows()
