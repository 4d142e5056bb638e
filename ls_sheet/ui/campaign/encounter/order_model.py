"""The order of play as a table: one line for each fighter. Only the lines in view are ever worked out."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QMimeData, Qt, Signal

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.forecaster import Forecast
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally, hit_points_tally, with_tally
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.item_views.model import EDITABLE, READ_ONLY, ROOT, Editing, Index, KeyedModel, Role
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.wording.fight import absence_and_states, health_text
from ls_sheet.wording.forecast import chance_text
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import number, percent
from ls_sheet.wording.states import state_effect, state_label

INITIATIVE, NAME, HEALTH, DIE, FALLS, CHANCES, STATES = COLUMNS = range(7)
_TEXT_ROLES = (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole)


def _health(sheet: Character) -> Tally:
    """What a line shows: the hit points left, or without any the wounds."""
    return hit_points_tally(sheet) or criterion_tally(sheet, "health")


class OrderModel(KeyedModel[Fighter]):
    """The fighters of the encounter in their order, keyed by link. Initiative and health can be edited."""

    # The position that the selected lines were dropped before.
    dropped = Signal(int)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.acting = ""
        # While a weapon is being aimed, this gives its chances against a fighter.
        self.chances: Callable[[Fighter], str] | None = None
        # It gives each fighter's chance to fall. There is none under the mask.
        self.forecast: Forecast | None = None
        self._workspace, self._rules = workspace, workspace.rules
        self._titles = (
            tr("Init."),
            tr("Name"),
            tr("HP"),
            tr("Die"),
            tr("Falls"),
            tr("Hits · downs"),
            tr("States"),
        )

    @property
    def fighters(self) -> list[Fighter]:
        return self.shown

    @property
    def links(self) -> list[str]:
        return self.keys

    def refresh(self) -> None:
        fight = self._workspace.fight
        fighters = fight.shown_fighters()
        acting = fight.encounter.acting if fight.encounter else ""
        turn = {self.acting} ^ {acting}
        rules, self._rules, self.acting = self._rules, self._workspace.rules, acting
        self.show_rows([each.link for each in fighters], fighters)
        # A turn changes two lines that may be far apart, and a span would repaint all between them.
        for row in self.positions(turn if rules is self._rules else self.keys):
            self.dataChanged.emit(self.index(row, 0), self.index(row, STATES))

    def editing(self, index: Index) -> Editing:
        who, workspace = self.shown[index.row()], self._workspace

        def now() -> Fighter:
            return self.shown[self.keys.index(who.link)] if who.link in self.keys else who

        def write_health(value: int, setting: bool) -> None:
            if document := workspace.characters.get(who.link):
                document.apply(
                    tr("Hit points"), lambda sheet: with_tally(sheet, _health(sheet), value), setting=setting
                )

        if index.column() == HEALTH:
            health = _health(who.sheet)
            name = f"{who.sheet.name}, {say(health.label)}"
            return Editing(name, lambda: _health(now().sheet).value, write_health, health.limits)
        return Editing(
            f"{who.sheet.name}, {tr('Initiative')}",
            lambda: workspace.fight.initiative(now()),
            lambda value, _: workspace.fight.set_initiative(who.link, value),
            NumberKind(),
            optional=True,
        )

    def text(self, row: int, column: int) -> str:
        who = self.shown[row]
        if column == INITIATIVE:
            score = self._workspace.fight.initiative(who)
            return "–" if score is None else number(score)
        if column == NAME:
            return who.sheet.name
        if column == HEALTH:
            return health_text(who)
        if column == DIE:
            return self.worsened_die(who)
        if column == FALLS:
            chance = self.fall_chance(who)
            return "" if chance is None else percent(chance, 0)
        if column == CHANCES:
            return self.chances(who) if self.chances else ""
        return absence_and_states(who)

    def worsened_die(self, who: Fighter) -> str:
        """Empty while it is still the die of someone unhurt, and for whoever no longer rolls."""
        standing = who.figures.standing(self._workspace.rules)
        is_told = who.sheet.rulebook.has_difficulty and standing.row and not who.absence
        return str(standing.die).partition(" ")[2] if is_told else ""

    def fall_chance(self, who: Fighter) -> float | None:
        is_out = who.absence in ("down", "unconscious")
        return self.forecast.down.get(who.link) if self.forecast and not is_out else None

    def columnCount(self, parent: Index = ROOT) -> int:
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
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return (
            EDITABLE if index.column() in (INITIATIVE, HEALTH) else READ_ONLY
        ) | Qt.ItemFlag.ItemIsDragEnabled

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
        who = self.shown[row]
        if column == STATES and who.sheet.states:
            effects = (labelled(state_label(each), state_effect(each)) for each in who.sheet.states)
            return "\n".join(effects)
        if column == FALLS and self.forecast and (chance := self.fall_chance(who)) is not None:
            return tr("Falls in {chance} of fights", chance=chance_text(self.forecast, chance))
        if column != NAME:
            return self._titled(row, column)
        name = tr("{name}, playing", name=who.sheet.name) if who.link == self.acting else who.sheet.name
        figures = (self._titled(row, each) for each in COLUMNS if each != NAME)
        return "\n".join(filter(None, (name, say(SIDES[who.participant.side]), *figures)))

    def _titled(self, row: int, column: int) -> str:
        text = self.text(row, column)
        return text and labelled(self._titles[column], text)
