"""The journal's newest entries as a list model."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.blow_lines import without_parts_of_blows
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Deed
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.item_views.model import ROOT, Index, KeyedModel
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.entries import clock, entry_words, headline, marks
from ls_sheet.wording.language import tr
from ls_sheet.wording.rolls import meaning
from ls_sheet.wording.throws import working


class JournalModel(KeyedModel[Entry]):
    """The rows of the side list. A blow or a power is one row, with its moves."""

    # The rows were brought up to date.
    followed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._journal, self._secrecy = workspace.journal, workspace.secrecy
        self._tables, self._workspace = workspace.tables, workspace
        self._follow()
        self._tables.view_changed.connect(self._follow)
        for signal in (self._journal.added, self._journal.amended, self._journal.reloaded):
            signal.connect(self._follow)
        if not workspace.is_campaign:
            workspace.characters.changed.connect(self._follow)
        self._secrecy.mask_changed.connect(self._follow)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        entry = self.entry(index.row())
        if entry is None:
            return tr("Secret roll") if isinstance(self.shown[index.row()], Roll) else tr("Secret entry")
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

    def entry(self, row: int) -> Entry | None:
        """As the screen may show it: `None` if the mask hides it."""
        return self._secrecy.shown_entry(self.shown[row])

    def name_on(self, entry: Entry) -> str:
        """Nothing for a player's own entry, while that is the only sheet open. Nor for a deed that names several."""
        if isinstance(entry, Deed) and entry.others:
            return ""
        sheets = () if self._workspace.is_campaign else self._workspace.characters.documents
        return "" if len(sheets) == 1 and sheets[0].identified.id == entry.who_id else entry.who

    def _follow(self) -> None:
        if self._workspace.undo_stack.gesture.puts_off(self._follow):
            return
        elsewhere = self._tables.elsewhere
        entries = without_parts_of_blows(
            [each for each in self._journal.entries if each.table_key not in elsewhere]
        )
        self.show_rows([entry.id for entry in entries], entries)
        if entries:
            # The mask and the open sheets change how the same entry reads.
            self.report_changes(range(len(entries)), entries)
        self.followed.emit()
