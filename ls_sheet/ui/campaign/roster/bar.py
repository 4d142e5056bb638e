"""Under the roster: what to do with the selection, how many are selected, and how much of it is loaded."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QProgressBar, QSizePolicy

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.ui.campaign.dialogs import offer_rest
from ls_sheet.ui.campaign.roster.points_field import PointsField
from ls_sheet.ui.campaign.roster.view import RosterTable
from ls_sheet.ui.widgets.basics import button, menu_button, row
from ls_sheet.ui.widgets.elided import ElidedButton, ElidedLabel
from ls_sheet.ui.widgets.number_fields import Stepper
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.ui.widgets.theme import digits, em
from ls_sheet.wording.language import tr, trn

# Under this width, in lines, the roster's buttons keep only their icons and its counts are short.
NARROW_LINES = 56
_GIVE_DIGITS = 78


class _ThinBar(QProgressBar):
    def sizeHint(self) -> QSize:
        return QSize(em(6), em(0.6))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(2), em(0.6))


class RosterBar(QFrame):
    # A menu to fill with the other commands on the selection.
    menu_wanted = Signal(QMenu)

    def __init__(self, workspace: CampaignWorkspace, table: RosterTable) -> None:
        super().__init__()
        self._workspace, self._table = workspace, table
        self.progress = _ThinBar(textVisible=False, maximum=0)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.count = ElidedLabel("muted")
        self.amount = PointsField(tr("Points"))
        self.amount.setToolTip(tr("How many points to add or remove. Enter wounds."))
        moves = [
            button(text, partial(self._move_criterion, text, key, sign), "chip", kind=ElidedButton)
            for text, key, sign in (
                (tr("Wound"), "health", 1),
                (tr("Heal"), "health", -1),
                (tr("Tire"), "fatigue", 1),
            )
        ]
        self._tire_button = moves[2]
        self._give_button = button(tr("Give…"), self._give, "chip")
        self._selection_parts = [
            Stepper(self.amount),
            *moves,
            button(tr("Rest…"), self._offer_rest, "chip", kind=ElidedButton),
            self._give_button,
            menu_button(tr("Selection"), self.menu_wanted.emit, "flat"),
        ]
        self.setLayout(row(*self._selection_parts, self.count, self.progress, grow=self.count, gap=4))
        for signal in (table.selection_changed, table.rows.arranged, workspace.roster.loaded):
            signal.connect(self._show_count)
        workspace.roster.progressed.connect(self._show_progress)
        workspace.campaign_changed.connect(self._follow_game)
        self._follow_game()
        self._show_count()

    def wound(self) -> None:
        self._move_criterion(tr("Wound"), "health", 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.focusWidget() is self.amount:
            self.wound()
            self._table.setFocus()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The Selection menu has it too.
        self._give_button.setHidden(self.width() < digits(_GIVE_DIGITS))
        self._show_count()

    def _move_criterion(self, name: str, key: str, sign: int) -> None:
        if self.amount.enter():
            change = partial(with_criterion_moved, key=key, by=sign * self.amount.value())
            self._workspace.characters.edit_each(name, self._table.selection, change)
        else:
            self.amount.setFocus()

    def _offer_rest(self) -> None:
        offer_rest(self, self._workspace, self._table.selection)

    def _give(self) -> None:
        from ls_sheet.ui.campaign.gift_dialog import give

        give(self, self._workspace, self._table.selection)

    def _follow_game(self) -> None:
        self._tire_button.setHidden(not self._workspace.campaign.rulebook.has_difficulty)

    def _show_progress(self, done: int, total: int) -> None:
        # The bar would paint at once, with all that waits in the window, on top of the slice just done.
        self.progress.setUpdatesEnabled(False)
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.setUpdatesEnabled(True)

    def _show_count(self) -> None:
        roster, chosen = self._workspace.roster, len(self._table.selection)
        shown, total = len(self._table.rows.shown), len(roster.rows)
        parts = [trn("{count} selected", "{count} selected", chosen)] if chosen else []
        if shown == total:
            parts.append(trn("{count} character", "{count} characters", total))
        else:
            parts.append(tr("{shown} of {total}", shown=shown, total=total))
        self.progress.setVisible(not roster.is_loaded)
        self.count.show_text(" · ".join(parts if self.width() >= em(NARROW_LINES) else parts[:1]))
        for part in self._selection_parts:
            part.setEnabled(bool(chosen))
