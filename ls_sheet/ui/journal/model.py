"""The journal's newest rolls as a list model."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.rolls import Roll
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import tr

_ROOT = QModelIndex()
Index = QModelIndex | QPersistentModelIndex


class JournalModel(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._journal, self._secrecy = workspace.journal, workspace.secrecy
        self.rolls = self._journal.rolls
        self._journal.added.connect(self._follow_added)
        self._journal.reloaded.connect(self._reload)
        self._journal.amended.connect(self._repaint)
        self._secrecy.mask_changed.connect(self._repaint)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rolls)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        roll = self.shown(index.row())
        if role == Qt.ItemDataRole.DisplayRole:
            return words.headline(roll) if roll else tr("Secret roll")
        lines = (
            (words.headline(roll), *words.working(roll), words.meaning(roll), roll.comment) if roll else ()
        )
        return plain_tip("\n".join(filter(None, lines)))

    def shown(self, row: int) -> Roll | None:
        return self._secrecy.shown_roll(self.rolls[row])

    def _follow_added(self, rolls: Sequence[Roll]) -> None:
        newest = self._journal.rolls
        added = min(len(rolls), len(newest))
        if (kept := len(newest) - added) < len(self.rolls):
            self.beginRemoveRows(_ROOT, kept, len(self.rolls) - 1)
            self.rolls = self.rolls[:kept]
            self.endRemoveRows()
        self.beginInsertRows(_ROOT, 0, added - 1)
        self.rolls = newest
        self.endInsertRows()

    def _reload(self) -> None:
        self.beginResetModel()
        self.rolls = self._journal.rolls
        self.endResetModel()

    def _repaint(self) -> None:
        self.rolls = self._journal.rolls
        if self.rolls:
            self.dataChanged.emit(self.index(0), self.index(len(self.rolls) - 1))
