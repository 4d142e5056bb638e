"""The roster as a table. It sorts and filters plain lists itself: a proxy model would call Python for each row."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.standings import is_worst, worst_row
from ls_sheet.rules.character import KINDS
from ls_sheet.rules.difficulty import die_of_row
from ls_sheet.storage.campaign.folder import is_shared, relative_path
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.storage.campaign.searching import searchable
from ls_sheet.text import fold
from ls_sheet.ui.campaign.columns import COLUMNS, Column, sort_key
from ls_sheet.ui.sheet.editing import DRAFT_ROLE, VALUE_ROLE, Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label

Role = Qt.ItemDataRole
_ROOT = QModelIndex()
# Up to this many changed rows are moved one by one, which spares the selection and an open editor.
_FEW = 40
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class Filter(Struct, frozen=True):
    """`tag` is folded."""

    text: str = ""
    tag: str = ""
    encounter_only: bool = False


def _header(column: Column) -> dict[int, object]:
    side = Qt.AlignmentFlag.AlignHCenter if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    return {
        Role.DisplayRole: say(column.short or column.title),
        Role.ToolTipRole: say(column.title),
        Role.AccessibleTextRole: say(column.title),
        Role.TextAlignmentRole: side | Qt.AlignmentFlag.AlignVCenter,
    }


class RosterModel(QAbstractTableModel):
    # Before and after rows come, go or change places.
    arranging = Signal()
    arranged = Signal()

    def __init__(self, workspace: CampaignWorkspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.filter = Filter()
        self.shown: list[Row] = []
        self._workspace = workspace
        self._headers = {
            (section, role): value
            for section, column in enumerate(COLUMNS)
            for role, value in _header(column).items()
        }
        self._column, self._descending = 0, False
        self._sorted: list[Row] = []
        # Rows that an edit would have filtered out stay until the filter changes.
        self._spared: set[str] = set()
        self._follow_rules()
        workspace.roster.changed.connect(self._follow)
        workspace.house_rules.changed.connect(self._follow_rules)
        workspace.secrecy.mask_changed.connect(self._follow_mask)
        workspace.campaign_changed.connect(self._follow_encounter)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._headers.get((section, role)) if orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if COLUMNS[index.column()].write and not self.shown[index.row()].problems else _FIXED

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.shown[index.row()], COLUMNS[index.column()]
        if role == Role.DisplayRole:
            return self.text(row, column)
        if role == Role.ToolTipRole:
            return plain_tip(self._tip(row, column))
        if role == Role.AccessibleDescriptionRole and self.is_worst(row, column):
            return tr("worst criterion")
        return column.value(row) if role == VALUE_ROLE and column.write else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role not in (Role.EditRole, DRAFT_ROLE) or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        column = COLUMNS[index.column()]
        document, write = self._workspace.characters.get(self.shown[index.row()].link), column.write
        if document is None or write is None:
            return False
        label = say(column.title)
        return document.edit(label, lambda sheet: write(sheet, value), label, quiet=role == DRAFT_ROLE)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = max(column, 0), order == Qt.SortOrder.DescendingOrder
        self._resort()

    def set_filter(self, wanted: Filter) -> None:
        self.filter = wanted
        self._spared.clear()
        self._replace(self._filtered())

    def positions(self, links: Iterable[str]) -> list[int]:
        wanted = set(links)
        return [position for position, row in enumerate(self.shown) if row.link in wanted] if wanted else []

    def text(self, row: Row, column: Column) -> str:
        if row.problems:
            return {"name": row.name, "kind": say(row.problems[0])}.get(column.look, "")
        value = column.value(row)
        if column.look == "kind":
            return say(KINDS[value])
        if column.look == "die":
            return self._dice[worst_row(value, self._workspace.rules)]
        if column.look == "states":
            return ", ".join(map(state_label, value))
        if column.look == "tags":
            return ", ".join(row.tags)
        return value if column.look == "name" else signed(value) if column.look == "bonus" else number(value)

    def is_hampered(self, row: Row) -> bool:
        return worst_row(row.difficulty, self._workspace.rules) > 0

    def is_worst(self, row: Row, column: Column) -> bool:
        return column.look == "criterion" and is_worst(row.difficulty, column.key, self._workspace.rules)

    def _tip(self, row: Row, column: Column) -> str:
        if row.problems:
            return "\n".join(map(say, row.problems))
        if column.look == "name":
            shared = [tr("Shared with the players")] if is_shared(row.link) else []
            return "\n".join((row.name, relative_path(row.link), *shared))
        if column.look == "criterion":
            return tr("Type a value, or +3 to add 3 to it.")
        return self.text(row, column) if column.look in ("tags", "states") else ""

    def _sort_rows(self) -> None:
        self._sorted = self._workspace.roster.ordered_rows()
        if (secrecy := self._workspace.secrecy).masked:
            self._sorted = [
                replace(row, states=secrecy.shown_states(row.states)) if row.states else row
                for row in self._sorted
            ]
        if self._column or self._descending:
            key = sort_key(COLUMNS[self._column], self._workspace.rules)
            self._sorted = sorted(self._sorted, key=key, reverse=self._descending)

    def _follow_rules(self) -> None:
        rules = self._workspace.rules
        self._dice = [str(die_of_row(row, rules)) for row in range(len(rules.difficulty_limits))]
        self._resort()

    def _resort(self) -> None:
        self._sort_rows()
        self._replace(self._filtered())

    def _filtered(self) -> list[Row]:
        rows, workspace = self._sorted, self._workspace
        if self.filter.encounter_only:
            links = set(workspace.fight.encounter.links if workspace.fight.encounter else ())
            rows = [row for row in rows if row.link in links]
        candidates = rows
        if self.filter.tag:
            spellings = {
                tag for tag in {tag for row in rows for tag in row.tags} if fold(tag) == self.filter.tag
            }
            rows = [row for row in rows if not spellings.isdisjoint(row.tags)]
        words = fold(self.filter.text).split()
        # While secrets are masked, a search must not tell what the MJ's notes hold.
        notes = [] if workspace.secrecy.masked or not words else workspace.campaign.notes
        secrets = {note.link: searchable(note.text) for note in notes}
        for word in words:
            noted = {link for link, text in secrets.items() if word in text}
            rows = [row for row in rows if word in row.words or row.link in noted]
        if self._spared and rows is not candidates:
            kept = self._spared.union(row.link for row in rows)
            rows = [row for row in candidates if row.link in kept]
        return list(rows)

    def _follow_mask(self) -> None:
        self._spared.clear()
        self._resort()

    def _follow_encounter(self) -> None:
        if self.filter.encounter_only:
            self._replace(self._filtered())

    def _replace(self, rows: list[Row]) -> None:
        self.arranging.emit()
        self.beginResetModel()
        self.shown = rows
        self.endResetModel()
        self.arranged.emit()

    def _follow(self, changed: list[str]) -> None:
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
        if rows:
            self.shown = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(COLUMNS) - 1))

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
