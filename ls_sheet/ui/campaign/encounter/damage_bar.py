"""The line that applies a total: an attack's damage to its target, or any total to the selection."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from ls_sheet.app.campaign.damage import Pending
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.tallies import wounds_of_blow
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import (
    GAP,
    button,
    check_box,
    column,
    icon_menu_button,
    label,
    literal,
    row,
    show_text,
)
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.ui.widgets.theme import digits, follow_look
from ls_sheet.wording.fight import damage_source_text, wound_outlook
from ls_sheet.wording.language import tr, trn

# Past this many selected, their sheets are not opened just to see whether any wears armour.
_LOOKED_AT = 12


class DamageBar(QFrame):
    # The argument tells what was done.
    applied = Signal(str)

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._damage, self._selection = workspace, workspace.damage, selection
        self.source = label(wrap=True)
        # What was just applied stays in sight until the next turn or total, so the roll above doesn't jump.
        self._done = ""
        self.amount = NumberField(tr("Total to apply"), 0, optional=True)
        self.amount.setToolTip(tr("Type a total that was announced, or adjust the one that was rolled."))
        self.amount.valueChanged.connect(self._damage.adjust)
        stepper = Stepper(self.amount)
        follow_look(stepper, lambda: stepper.setFixedWidth(digits(10)))
        self.button = button(tr("Wound"), self._wound, "primary")
        # A click must not take the focus from a field whose text is refused.
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.more = icon_menu_button("ellipsis", tr("Heal, tire or rest"), self._fill_menu)
        self.less_protection = check_box(tr("Less the protection"))
        self.less_protection.toggled.connect(self.refresh)
        self.setProperty("role", "card")
        line = row(stepper, self.button, self.more, grow=self.button, gap=4)
        self.setLayout(column(self.source, self.less_protection, line, gap=3, margin=GAP))
        secrecy = workspace.secrecy
        for signal in (
            self._damage.changed,
            workspace.roster.changed,
            secrecy.mask_changed,
            secrecy.rolling_changed,
        ):
            signal.connect(self.refresh)
        for signal in (workspace.fight.turn_began, secrecy.mask_changed, workspace.journal.amended):
            signal.connect(self._forget_done)
        self.refresh()

    def start(self) -> None:
        self.amount.setFocus()
        self.amount.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._wound()
        elif event.key() == Qt.Key.Key_Escape:
            self._damage.clear()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        pending, workspace = self._damage.pending, self._workspace
        rolls = [shown for each in pending.rolls if (shown := workspace.secrecy.shown_entry(each))]
        hidden = len(rolls) < len(pending.rolls)
        amount, links = (
            None if hidden else pending.amount,
            self._links() if pending.amount and not hidden else [],
        )
        sheets = [each.value for each in workspace.characters.get_all(links[:_LOOKED_AT])]
        self.amount.show_number(amount)
        self.amount.setEnabled(not hidden)
        armoured = any(figures(each).protection for each in sheets) or len(links) > _LOOKED_AT
        self.less_protection.setVisible(bool(amount) and armoured and not pending.is_net)
        self.button.setEnabled(bool(amount and sheets))
        self.more.setEnabled(bool(amount and sheets))
        dealt = self._dealt(amount, sheets[0]) if amount and len(links) == len(sheets) == 1 else None
        if not amount or not sheets:
            text = tr("Select who takes it") if amount else tr("Apply a total")
        elif dealt is None:
            text = trn(
                "Apply {amount} to {count}", "Apply {amount} to all {count}", len(links), amount=amount
            )
        else:
            text = tr("Apply {amount} to {name}", amount=dealt, name=shorten(sheets[0].name, 18))
        self.button.setText(literal(text))
        self.button.setAccessibleName(text)
        outlook = "" if dealt is None else wound_outlook(sheets[0], dealt)
        mark = tr("in secret") if amount and workspace.secrecy.rolling else ""
        self._outlook = ", ".join(filter(None, (outlook, mark)))
        source = damage_source_text(rolls) if amount is not None and not pending.is_volley else ""
        self._origin = source
        if pending != Pending():
            self._done = ""
        count = self._damage.queued
        queued = trn("{count} more hit waits", "{count} more hits wait", count) if count else ""
        show_text(self.source, "\n".join(filter(None, (source, self._outlook, queued))) or self._done)

    def _forget_done(self) -> None:
        if self._done:
            self._done = ""
            self.refresh()

    def _links(self) -> list[str]:
        target = self._damage.pending.target
        return [target] if target else list(self._selection())

    def _takes_off_protection(self) -> bool:
        return self.less_protection.isChecked() and not self.less_protection.isHidden()

    def _dealt(self, amount: int, sheet: Character) -> int:
        return wounds_of_blow(sheet, amount) if self._takes_off_protection() else amount

    def _wound(self) -> None:
        if self.amount.enter() and self.button.isEnabled():
            done = f"{self.button.accessibleName()}. {self._outlook}"
            lines = (self._origin, self._outlook and tr("Applied: {outlook}", outlook=self._outlook))
            self._damage.apply(tr("Wound"), self._selection(), less_protection=self._takes_off_protection())
            self._done = "\n".join(filter(None, lines))
            self.refresh()
            self.applied.emit(done)

    def _apply(self, text: str, criterion: str, healing: bool) -> None:
        if self.amount.enter():
            self._damage.apply(text, self._selection(), criterion, healing=healing)
            self.applied.emit(text)

    def _fill_menu(self, menu: QMenu) -> None:
        for text, criterion, healing in (
            (tr("Heal"), "health", True),
            (tr("Tire"), "fatigue", False),
            (tr("Rest"), "fatigue", True),
        ):
            menu.addAction(text, partial(self._apply, text, criterion, healing))
        menu.addSeparator()
        menu.addAction(tr("Apply nothing"), self._damage.clear)
