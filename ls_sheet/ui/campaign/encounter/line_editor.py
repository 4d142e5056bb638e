"""The field that opens on a fighter's line, for the initiative or the hit points."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeView

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally, hit_points_tally, with_tally
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.campaign.encounter.order_model import INITIATIVE, OrderModel
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import say, tr


def _health(sheet: Character) -> Tally:
    """What the line shows: the hit points left, or without any the wounds."""
    return hit_points_tally(sheet) or criterion_tally(sheet, "health")


class LineEditor(NumberField):
    # An initiative was entered: the argument is the link that was on the next line, to be typed next.
    moved_on = Signal(str)

    def __init__(self, workspace: CampaignWorkspace, table: QTreeView) -> None:
        super().__init__(tr("Initiative"), optional=True)
        self._workspace, self._table = workspace, table
        self._link = self._next = ""
        self._column = INITIATIVE
        self._start: int | None = None
        self.setParent(table.viewport())
        self.hide()

    def open(self, row: int, column: int, typed: str = "") -> None:
        lines = self._table.model()
        assert isinstance(lines, OrderModel)
        who, health = lines.fighters[row], _health(lines.fighters[row].sheet)
        on_initiative = column == INITIATIVE
        self.kind = NumberKind() if on_initiative else health.limits
        self._start = self._workspace.fight.initiative(who) if on_initiative else health.value
        self.set_number(self._start)
        self._link, self._column = who.link, column
        self._next = "".join(lines.links[row + 1 : row + 2]) if on_initiative else ""
        self.setAccessibleName(
            f"{who.sheet.name}, {tr('Initiative') if on_initiative else say(health.label)}"
        )
        box = self._table.visualRect(lines.index(row, column))
        box.setWidth(max(box.width(), em(3)))
        self.setGeometry(box)
        self.show()
        self.setFocus()
        self.selectAll()
        if typed:
            self.insert(typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        following = self._next
        super().keyPressEvent(event)
        event.accept()
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape) and not self.is_typing:
            self._finish(keep=event.key() in ENTER_KEYS)
            if following and event.key() in ENTER_KEYS:
                self.moved_on.emit(following)

    def leave(self) -> None:
        if self._link and not self.enter():
            self._workspace.refused.emit(self.hint.text())
            self.give_up()
        self._finish(keep=True)

    def _finish(self, *, keep: bool) -> None:
        link, self._link = self._link, ""
        value, start = self.number(), self._start
        if self.hasFocus():
            self._table.setFocus()
        self.hide()
        if not link or not keep or value == start:
            return
        if self._column == INITIATIVE:
            self._workspace.fight.set_initiative(link, value)
        elif value is not None:
            # As a move, so that wounds that arrived during the typing still count.
            move = value - (start or 0)
            self._workspace.characters.edit_each(
                tr("Hit points"),
                [link],
                lambda sheet: with_tally(sheet, _health(sheet), _health(sheet).value + move),
            )
