"""The journal's newest entries as a list model."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.blow_lines import without_parts_of_blows
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Deed
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.item_views.model import ROOT, Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.entries import clock, entry_words, headline, marks
from ls_sheet.wording.language import tr
from ls_sheet.wording.rolls import meaning
from ls_sheet.wording.throws import working


class JournalModel(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._journal, self._secrecy = workspace.journal, workspace.secrecy
        self._tables, self._workspace = workspace.tables, workspace
        self.entries = self._in_view()
        self._tables.view_changed.connect(self._follow)
        for signal in (self._journal.added, self._journal.amended, self._journal.reloaded):
            signal.connect(self._follow)
        if not workspace.is_campaign:
            workspace.characters.changed.connect(self._follow)
        self._secrecy.mask_changed.connect(self._follow)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        entry = self.shown(index.row())
        if entry is None:
            return tr("Secret roll") if isinstance(self.entries[index.row()], Roll) else tr("Secret entry")
        words = entry_words(entry)
        if role == Qt.ItemDataRole.DisplayRole:
            return headline(entry.who, words)
        details = (*working(entry), meaning(entry)) if isinstance(entry, Roll) else (words.figures,)
        lines = (
            headline(entry.who, words),
            *details,
            entry.comment,
            " · ".join((clock(entry), *marks(entry))),
        )
        return plain_tip("\n".join(filter(None, lines)))

    def shown(self, row: int) -> Entry | None:
        return self._secrecy.shown_entry(self.entries[row])

    def name_on(self, entry: Entry) -> str:
        """Nothing for a player's own entry, while that is the only sheet open. Nor for a deed that names several."""
        if isinstance(entry, Deed) and entry.others:
            return ""
        sheets = () if self._workspace.is_campaign else self._workspace.characters.documents
        return "" if len(sheets) == 1 and sheets[0].identified.id == entry.who_id else entry.who

    def _in_view(self) -> list[Entry]:
        elsewhere = self._tables.elsewhere
        return without_parts_of_blows(
            [each for each in self._journal.entries if each.table_key not in elsewhere]
        )

    def _follow(self) -> None:
        """Selections and the scroll position follow their entries, so what arrives disturbs neither."""
        old, new = self.entries, self._in_view()
        kept = {entry.id for entry in old} & {entry.id for entry in new}
        self.entries = list(old)
        for row in reversed(range(len(old))):
            if old[row].id not in kept:
                self.beginRemoveRows(ROOT, row, row)
                del self.entries[row]
                self.endRemoveRows()
        for row, entry in enumerate(new):
            if entry.id not in kept:
                self.beginInsertRows(ROOT, row, row)
                self.entries.insert(row, entry)
                self.endInsertRows()
        self.entries = new
        if new:
            self.dataChanged.emit(self.index(0), self.index(len(new) - 1))
