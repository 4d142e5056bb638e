"""The order of play as a table: one line for each fighter. Only the lines in view are ever worked out."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, Qt, Signal

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.fight.fighters import Fighter, fighter
from ls_sheet.ui.campaign.lists import Index
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.fight import absence_and_states, health_text
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import number
from ls_sheet.wording.states import state_effect, state_label

Role = Qt.ItemDataRole
INITIATIVE, NAME, HEALTH, DIE, CHANCES, STATES = COLUMNS = range(6)
_NO_PARENT = QModelIndex()
_TEXT_ROLES = (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class OrderModel(QAbstractTableModel):
    # The position that the selected lines were dropped before.
    dropped = Signal(int)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.fighters: list[Fighter] = []
        self.links: list[str] = []
        self.acting = ""
        # While a weapon is being aimed, this gives its chances against a fighter.
        self.chances: Callable[[Fighter], str] | None = None
        self._workspace, self._rules = workspace, workspace.rules
        self._titles = (tr("Init."), tr("Name"), tr("HP"), tr("Die"), tr("Hits · downs"), tr("States"))

    def refresh(self) -> None:
        fight, secrecy = self._workspace.fight, self._workspace.secrecy
        fighters = fight.fighters()
        if secrecy.masked:
            in_sight = (each for each in fighters if each.absence != "aside")
            fighters = [fighter(each.participant, secrecy.shown_sheet(each.sheet)) for each in in_sight]
        acting = fight.encounter.acting if fight.encounter else ""
        turn = {self.acting} ^ {acting}
        rules, self._rules, self.acting = self._rules, self._workspace.rules, acting
        links, before = [each.link for each in fighters], self.fighters
        if links != self.links:
            self.beginResetModel()
            self.fighters, self.links = fighters, links
            self.endResetModel()
            return
        self.fighters = fighters
        changed = [
            row
            for row, each in enumerate(fighters)
            if each is not before[row] or each.link in turn or rules is not self._rules
        ]
        # A turn changes two lines that may be far apart, and a span would repaint all between them.
        for first, last in [(changed[0], changed[-1])] if changed[2:] else zip(changed, changed, strict=True):
            self.dataChanged.emit(self.index(first, 0), self.index(last, STATES))

    def text(self, row: int, column: int) -> str:
        who = self.fighters[row]
        if column == INITIATIVE:
            score = self._workspace.fight.initiative(who)
            return "–" if score is None else number(score)
        if column == NAME:
            return who.sheet.name
        if column == HEALTH:
            return health_text(who)
        if column == DIE:
            has_die = who.sheet.rulebook.has_difficulty
            return str(who.figures.standing(self._workspace.rules).die).partition(" ")[2] if has_die else ""
        if column == CHANCES:
            return self.chances(who) if self.chances else ""
        return absence_and_states(who)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.fighters)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._titles[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        description = self._description(index.row(), index.column())
        return plain_tip(description) if role == Role.ToolTipRole else description

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """The order changes through the campaign, so to Qt nothing was dropped."""
        self.dropped.emit(parent.row() if parent.isValid() else row if row >= 0 else self.rowCount())
        return False

    def _description(self, row: int, column: int) -> str:
        """The name's cell tells the whole line, with what its colours and shapes mean."""
        who = self.fighters[row]
        if column == STATES and who.sheet.states:
            effects = (labelled(state_label(each), state_effect(each)) for each in who.sheet.states)
            return "\n".join(effects)
        if column != NAME:
            return self._titled(row, column)
        name = tr("{name}, playing", name=who.sheet.name) if who.link == self.acting else who.sheet.name
        figures = (self._titled(row, each) for each in COLUMNS if each != NAME)
        return "\n".join(filter(None, (name, say(SIDES[who.participant.side]), *figures)))

    def _titled(self, row: int, column: int) -> str:
        text = self.text(row, column)
        return text and labelled(self._titles[column], text)
