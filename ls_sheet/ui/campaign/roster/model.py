"""The roster as a table. It sorts and filters plain lists itself: a proxy model would call Python for each row."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal

from ls_sheet.app.campaign.column_choices import Table, chosen_keys, columns_of
from ls_sheet.app.campaign.columns import Column, sort_key
from ls_sheet.app.campaign.filtering import Filter, filtered
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.rules.sheet.character import KINDS
from ls_sheet.rules.sheet.difficulty import Standing, standing
from ls_sheet.storage.campaign.folder import is_shared, relative_path
from ls_sheet.storage.campaign.rows import Row, row_of
from ls_sheet.text import shorten
from ls_sheet.ui.item_views.model import EDITABLE, READ_ONLY, ROOT, Editing, Index, KeyedModel, Role
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label

_LACKING = "–"
_LONGEST_HEADING = 18


def _header(column: Column) -> dict[int, object]:
    side = Qt.AlignmentFlag.AlignHCenter if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    return {
        Role.DisplayRole: shorten(say(column.short or column.title), _LONGEST_HEADING),
        Role.ToolTipRole: plain_tip(say(column.title)),
        Role.AccessibleTextRole: say(column.title),
        Role.TextAlignmentRole: side | Qt.AlignmentFlag.AlignVCenter,
    }


class RosterModel(KeyedModel[Row]):
    """A campaign's characters, keyed by link, sorted and filtered."""

    # Before and after rows come, go or change places.
    arranging = Signal()
    arranged = Signal()

    def __init__(self, workspace: CampaignWorkspace, table: Table, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace, self.table = workspace, table
        self.is_party = table == "party_columns"
        self.filter = Filter(kind="player") if self.is_party else Filter()
        self.sorted_by, self.descending = "name", False
        self._sorted: list[Row] = []
        # Rows that an edit would have filtered out stay until the filter changes.
        self._spared: set[str] = set()
        # While the order is held: the links that have changed since.
        self._held: set[str] | None = None
        self._best: dict[str, int | None] = {}
        self._read_columns()
        self._resort()
        workspace.roster.changed.connect(self._follow)
        workspace.house_rules.changed.connect(self._follow_rules)
        workspace.secrecy.mask_changed.connect(self._follow_mask)
        workspace.campaign_changed.connect(self._follow_campaign)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._headers.get((section, role)) if orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        editable = self.columns[index.column()].write and not self.shown[index.row()].problems
        return EDITABLE if editable else READ_ONLY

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
        if role == Role.AccessibleDescriptionRole and column.key in self.standing(row).worst:
            return tr("worst criterion")
        if role == Role.AccessibleDescriptionRole and self.is_best(row, column):
            return tr("best of the party")
        return None

    def editing(self, index: Index) -> Editing:
        column, document = self.columns[index.column()], self.workspace.characters.get(self.keys[index.row()])
        assert document  # The table only opens an editor on a character that it could read.

        def write(value: Any, setting: bool) -> None:
            if column.look == "name" and not value:
                raise UserError(msg("A name cannot be blank."))
            document.apply(say(column.title), lambda sheet: column.written(sheet, value), setting=setting)

        return Editing(
            say(column.title),
            lambda: column.value(row_of("", document.value)),
            write,
            column.limits(document.value) if column.is_numeric else None,
            MAX_TEXT if column.look == "tags" else MAX_NAME,
            choices=[(key, say(text)) for key, text in KINDS.items() if column.look == "kind"],
        )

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
        self._show(self._filtered())

    def hold_order(self) -> None:
        """While a cell is being typed in, rows show their changes but stay where they are."""
        self._held = self._held or set()

    def release_order(self) -> None:
        changed, self._held = self._held, None
        if changed is not None:
            self._follow(list(changed))

    def text(self, row: Row, column: Column) -> str:
        match column.look:
            case "name":
                return row.name
            case "kind":
                return say(KINDS[row.kind])
            case "die":
                return str(self.standing(row).die)
            case "states":
                return ", ".join(map(state_label, row.states))
            case "tags":
                return ", ".join(row.tags)
        if (value := column.value(row)) is None:
            return _LACKING
        if column.look == "hit_points":
            return f"{number(value)}/{row.hit_points}"
        return signed(value) if column.look == "bonus" else number(value)

    def standing(self, row: Row) -> Standing:
        return standing(row.difficulty, self.workspace.rules)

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
        self._column_keys = chosen_keys(self.workspace.campaign, self.table)
        self.columns = columns_of(self._column_keys)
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
        rows = [self._as_shown(row) if row.states else row for row in rows]
        if self.sorted_by != "name" or self.descending:
            key = sort_key(self.columns[self.place_of(self.sorted_by)], self.workspace.rules)
            rows = sorted(rows, key=key, reverse=self.descending)
        self._sorted = rows

    def _follow_rules(self) -> None:
        self._follow([])
        if self.shown:
            self.report_changes(range(len(self.shown)), self.shown)

    def _resort(self) -> None:
        self._sort_rows()
        self._show(self._filtered())

    def _filtered(self, rows: list[Row] | None = None) -> list[Row]:
        return filtered(self._sorted if rows is None else rows, self.filter, self.workspace, self._spared)

    def _follow_mask(self) -> None:
        self._spared.clear()
        self._resort()

    def _follow_campaign(self) -> None:
        if self._column_keys != chosen_keys(self.workspace.campaign, self.table):
            self.arranging.emit()
            self.beginResetModel()
            self._read_columns()
            self._held = None
            self.endResetModel()
            self.arranged.emit()
            self._resort()
        elif self.filter.encounter_only:
            self._follow([])

    def _follow(self, changed: list[str]) -> None:
        if self._held is not None:
            self._held.update(changed)
            fresh = {
                link: self._as_shown(row) for link in changed if (row := self.workspace.roster.rows.get(link))
            }
            self._show([fresh.get(row.link, row) for row in self.shown])
            return
        if self.filter.text or self.filter.tag:
            self._spared.update(set(changed).intersection(self.keys))
        self._resort()

    def report_changes(self, positions: Sequence[int], before: Sequence[Row]) -> None:
        # In the party view, another character may now have the best of a score.
        super().report_changes(range(len(before)) if self.is_party else positions, before)

    def _show(self, rows: list[Row]) -> None:
        self._best, links = {}, [row.link for row in rows]
        if is_arranging := links != self.keys:
            self.arranging.emit()
        self.show_rows(links, rows)
        if is_arranging:
            self.arranged.emit()
