"""What a panel shows before the roll: the formula, the odds, and any warnings."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.dice.distribution import Distribution
from ls_sheet.messages import UserError
from ls_sheet.rules.checks import Check, Odds
from ls_sheet.rules.declaration import Caution, Plan
from ls_sheet.ui.charts.odds_bar import OddsBar, TotalsChart
from ls_sheet.ui.widgets.background import Background
from ls_sheet.ui.widgets.banners import Banner
from ls_sheet.ui.widgets.basics import clear_layout, column, label, show_text
from ls_sheet.wording.language import say, say_error, tr
from ls_sheet.wording.rolls import formula

_FORMULAS_SHOWN = 4


def _is_slow(check: Check) -> bool:
    return any(not throw.dice.has_quick_odds for throw in check.throws)


def _chances(check: Check) -> Odds | Distribution:
    """With nothing to judge, the totals are the odds."""
    odds = check.odds()
    return check.throws[0].totals() if "rolled" in odds else odds


class Preview(QWidget):
    offer_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._cautions: tuple[Caution, ...] = ()
        self._legend = True
        self._banners = column()
        self.formula = label(role="muted", wrap=True)
        self.bar = OddsBar()
        self.totals = TotalsChart()
        self.note = label(role="muted", wrap=True)
        self._background = Background(self)
        self._background.done.connect(self._show_chances)
        self.setLayout(column(self._banners, self.formula, self.bar, self.totals, self.note, gap=4))
        self.totals.hide()

    def show_plan(self, plan: Plan, cautions: tuple[Caution, ...]) -> None:
        self._show_cautions(cautions)
        throws = plan.check.throws
        named = len({throw.who for throw in throws}) > 1
        lines = [
            f"{throw.who or tr('Opponent')} – {formula(throw)}" if named else formula(throw)
            for throw in throws
        ]
        lines[_FORMULAS_SHOWN:] = ["…"] * (len(lines) > _FORMULAS_SHOWN)
        show_text(self.formula, "" if plan.tiers else "\n".join(lines))
        self._legend = not plan.tiers
        if _is_slow(plan.check):
            self._show_only(self.note, tr("Working out the odds…"))
            self._background.start(partial(_chances, plan.check))
        else:
            self._background.cancel()
            self._show_chances(_chances(plan.check))

    def show_note(self, text: str) -> None:
        """In place of everything else."""
        self._background.cancel()
        self._show_cautions(())
        self.formula.hide()
        self._show_only(self.note, text)

    def _show_chances(self, chances: Odds | Distribution | UserError) -> None:
        if isinstance(chances, UserError):
            self._show_only(self.note, say_error(chances))
        elif isinstance(chances, Distribution):
            self.totals.show_totals(chances)
            self._show_only(self.totals)
        else:
            self.bar.show_odds(chances, legend=self._legend)
            self._show_only(self.bar)

    def _show_only(self, shown: QWidget, note: str = "") -> None:
        self.note.setText(note)
        for widget in (self.bar, self.totals, self.note):
            widget.setVisible(widget is shown)

    def _show_cautions(self, cautions: tuple[Caution, ...]) -> None:
        if cautions != self._cautions:
            self._cautions = cautions
            clear_layout(self._banners)
            for caution in cautions:
                instead = caution.instead
                buttons = [(say(instead.label), partial(self.offer_chosen.emit, instead))] if instead else []
                self._banners.addWidget(Banner(say(caution.text), buttons, serious=bool(buttons)))
