"""One list of a character as a Qt table: a row for each of a section's entries, and a column for each field."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.item_views.model import EDITABLE, READ_ONLY, ROOT, Editing, Index, KeyedModel, Role
from ls_sheet.ui.sheet.lists.section import NAME, TICK, TICKS, Entry, Section
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.gear import die_change
from ls_sheet.wording.language import tr


class EntryModel(KeyedModel[Entry]):
    """The entries of one section of a document. It makes every edit to them, and its page has it `refresh`."""

    # Rows have come, gone or changed in a way that may take another amount of room.
    reshaped = Signal()
    # The entries were made again.
    refreshed = Signal()

    def __init__(
        self, document: SheetDocument, workspace: Workspace, section: Section, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.document, self.workspace, self.section = document, workspace, section
        self.columns = {field.key: column for column, field in enumerate(section.fields)}
        self._is_renaming = False

    @property
    def can_rearrange(self) -> bool:
        return self.section.in_play or not self.document.value.locked

    def set_document(self, document: SheetDocument) -> None:
        self.document = document
        # Two characters may share keys, and nothing selected in one must be in the other.
        self.show_rows([], [])

    def entry(self, key: str) -> Entry | None:
        return self.shown[self.keys.index(key)] if key in self.keys else None

    def index_of(self, key: str, field: str = NAME) -> QModelIndex:
        return self.index(self.keys.index(key), self.columns[field]) if key in self.keys else QModelIndex()

    def refresh(self) -> None:
        entries = self.section.entries(*self._sheet_and_rules())
        keys = [entry.key for entry in entries]
        if self._is_renaming and len(keys) == len(self.keys):
            self.keys = list(keys)  # An entry that is keyed by its name is still the same row.
        is_reshaped = keys != self.keys or not keys
        self.show_rows(keys, entries)
        if is_reshaped:
            self.reshaped.emit()
        self.refreshed.emit()

    def report_changes(self, positions: Sequence[int], before: Sequence[Entry]) -> None:
        """Only the columns that differ: a wound changes every chance, and nothing else."""
        pairs = {row: (self.shown[row], before[row]) for row in positions if self.shown[row] != before[row]}
        keys = {key for new, old in pairs.values() for key, _ in new.cells.items() ^ old.cells.items()}
        keys.update(NAME for new, old in pairs.values() if new.depth != old.depth)
        if columns := sorted(self.columns[key] for key in keys):
            if not all(self.section.fields[column].widest for column in columns):
                self.reshaped.emit()
            self.dataChanged.emit(self.index(min(pairs), columns[0]), self.index(max(pairs), columns[-1]))

    def edit_each(
        self, label: str, keys: Sequence[str], change: Callable[[Character, str], Character]
    ) -> None:
        """Change several entries, as one step to undo."""
        self.document.edit(label, lambda sheet: reduce(change, keys, sheet))

    def write_each(self, label: str, keys: Sequence[str], field: str, value: Any) -> None:
        self.edit_each(label, keys, lambda sheet, key: self.section.written(sheet, key, field, value))

    def editing(self, index: Index) -> Editing:
        entry, field = self.shown[index.row()], self.section.fields[index.column()]
        return Editing(
            f"{entry.name}, {field.title}",
            partial(self._read, entry.key, field.key),
            partial(self._write, entry.key, field.key),
            entry.cell(field.key).kind,
            foresee=partial(self._foresee, entry.key, field.key),
        )

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                self.shown[section].name if role == Role.DisplayRole and section < len(self.shown) else None
            )
        field = self.section.fields[section]
        if role == Role.TextAlignmentRole:
            return field.alignment | Qt.AlignmentFlag.AlignVCenter
        texts = {Role.DisplayRole: field.short or field.title, Role.AccessibleTextRole: field.title}
        return (texts | {Role.ToolTipRole: field.tip or None}).get(Role(role))

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        field = self.section.fields[index.column()]
        has_value = self.shown[index.row()].cell(field.key).value is not None
        return EDITABLE if has_value and (field.in_play or not self.document.value.locked) else READ_ONLY

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry, field = self.shown[index.row()], self.section.fields[index.column()]
        if role == Role.DisplayRole:
            return entry.cell(field.key).text
        if role == Role.EditRole:
            return entry.cell(field.key).value
        if role == Role.AccessibleTextRole:
            return _spoken(entry, field.key)
        if role == Role.ToolTipRole:
            return plain_tip(field.tip or self.section.tip(*self._sheet_and_rules(), entry.key, field.key))
        return None

    def _sheet_and_rules(self) -> tuple[Character, HouseRules]:
        workspace = self.workspace
        return workspace.secrecy.shown_sheet(self.document.identified), workspace.rules_for(self.document)

    def _read(self, key: str, field: str) -> str | float | None:
        entry = self.entry(key)
        return entry.cell(field).value if entry else None

    def _write(self, key: str, field: str, value: Any, setting: bool) -> None:
        self._is_renaming = field == NAME
        try:
            self.document.apply(
                self.section.title,
                lambda sheet: self.section.written(sheet, key, field, value),
                setting=setting,
            )
        finally:
            self._is_renaming = False

    def _foresee(self, key: str, field: str, value: Any) -> str:
        sheet, rules = self.document.identified, self.workspace.rules_for(self.document)
        return die_change(sheet, self.section.written(sheet, key, field, value), rules)


def _spoken(entry: Entry, field: str) -> str:
    """What a screen reader says of a cell. The name's cell tells the whole row."""
    is_ticked = entry.cell(TICK) == TICKS[True]
    if field == NAME:
        texts = [cell.text for cell in entry.cells.values() if cell.text]
        return ", ".join(texts + [tr("ticked")] * is_ticked)
    return (tr("yes") if is_ticked else tr("no")) if field == TICK else entry.cell(field).text
