"""What a panel shows before the roll: the formula, the odds, and any warnings."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.dice.distribution import Distribution
from ls_sheet.messages import UserError
from ls_sheet.rules.rolling.blows import Blow, DamageOdds
from ls_sheet.rules.rolling.checks import Check, Odds, own_throw
from ls_sheet.rules.rolling.declaration import Caution, Plan
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.ui.charts.odds_bar import OddsBar, TotalsChart
from ls_sheet.ui.widgets.background import Background
from ls_sheet.ui.widgets.banners import Banner
from ls_sheet.ui.widgets.basics import clear_layout, column, label, show_text
from ls_sheet.wording.language import first_few, say, say_error, tr
from ls_sheet.wording.odds import attack_note
from ls_sheet.wording.throws import formula_lines

_FORMULAS_SHOWN = 4
# Past this many opponents, even quick dice take too long to compare between two keys.
_QUICK_THROWS = 12

Chances = Odds | Distribution | tuple[Odds, DamageOdds]


def _is_slow(check: Check) -> bool:
    return len(check.throws) > _QUICK_THROWS or any(not throw.dice.has_quick_odds for throw in check.throws)


def _chances(check: Check) -> Chances:
    """With nothing to judge, the totals are the odds."""
    odds = check.odds()
    if "rolled" in odds and (throw := own_throw(check)):
        return throw.totals()
    return (odds, check.damage_odds()) if isinstance(check, Blow) else odds


class Preview(QWidget):
    offer_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._cautions: tuple[Caution, ...] = ()
        self._legend, self._brief = True, False
        self._banners = column()
        self.formula = label(role="muted", wrap=True)
        self.outlook = label(role="strong", wrap=True)
        self.bar = OddsBar()
        self.totals = TotalsChart()
        self.note = label(role="muted", wrap=True)
        self._background = Background(self)
        self._background.done.connect(self._show_chances)
        self.setLayout(
            column(self._banners, self.formula, self.outlook, self.bar, self.totals, self.note, gap=4)
        )
        self.totals.hide()

    def show_plan(self, plan: Plan, cautions: tuple[Caution, ...]) -> None:
        self._show_cautions(cautions)
        lines = formula_lines(plan.check)
        lines = first_few(lines, _FORMULAS_SHOWN)
        if plan.notes:
            lines[-1:] = ["  ·  ".join((*lines[-1:], *map(say, plan.notes)))]
        self.formula.setText("" if plan.tiers else "\n".join(lines))
        self.set_brief(self._brief)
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
        show_text(self.formula, "")
        self._show_only(self.note, text)

    def set_brief(self, brief: bool) -> None:
        """Leave out the formula, which a result that is shown with its working would only repeat."""
        self._brief = brief
        self.formula.setVisible(not brief and bool(self.formula.text()))

    def _show_chances(self, chances: Chances | UserError) -> None:
        if isinstance(chances, UserError):
            self._show_only(self.note, say_error(chances))
        elif isinstance(chances, Distribution):
            self.totals.show_totals(chances)
            self._show_only(self.totals)
        elif isinstance(chances, tuple):
            odds, damage = chances
            self.bar.show_odds(odds, legend=True)
            self._show_only(self.bar)
            show_text(self.outlook, attack_note(success_chance(odds), damage))
        else:
            self.bar.show_odds(chances, legend=self._legend)
            self._show_only(self.bar)

    def _show_only(self, shown: QWidget, note: str = "") -> None:
        self.note.setText(note)
        for widget in (self.outlook, self.bar, self.totals, self.note):
            widget.setVisible(widget is shown)

    def _show_cautions(self, cautions: tuple[Caution, ...]) -> None:
        if cautions != self._cautions:
            self._cautions = cautions
            clear_layout(self._banners)
            for caution in cautions:
                instead = caution.instead
                buttons = [(say(instead.label), partial(self.offer_chosen.emit, instead))] if instead else []
                self._banners.addWidget(
                    Banner(say(caution.text), buttons, serious=caution.serious or bool(buttons))
                )
