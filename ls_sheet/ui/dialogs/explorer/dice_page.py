"""The odds of any dice: of reaching each total, and of each total."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.dice.notation import MAX_LENGTH
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.exploring import DiceOdds, dice_odds
from ls_sheet.ui.charts.bars import SpreadChart
from ls_sheet.ui.charts.lines import Curve, LineChart
from ls_sheet.ui.widgets.background import Background
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, captioned, column, frame, label, row, show_text
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.wording.language import say_error, tr
from ls_sheet.wording.odds import spread_note


class DicePage(QWidget):
    def __init__(self, workspace: Workspace, document: SheetDocument | None, dice: str) -> None:
        super().__init__()
        self._workspace, self._document = workspace, document
        self.dice = TextField(tr("Dice"), "2D6+3, 1D20 sf.19+", MAX_LENGTH)
        self.dice.setText(dice)
        self.target = NumberField(tr("Total to reach"), optional=True)
        self.problem = label(role="error", wrap=True)
        self.reaching = LineChart(tr("Odds of this total or more"), tr("Total"))
        self.totals = SpreadChart()
        self.note = label(role="muted", wrap=True)
        self._background = Background(self)
        self._charts = frame(
            column(
                frame(column(self.reaching, margin=MARGIN), "card"),
                frame(column(self.totals, self.note, margin=MARGIN), "card"),
            )
        )
        entry = captioned(tr("Dice"), self.dice)
        controls = row(entry, captioned(tr("Total to reach"), Stepper(self.target)), grow=entry, gap=MARGIN)
        layout = column(controls, self.problem, self._charts, STRETCH)
        # The spare room goes to the stretch only while the charts are hidden.
        layout.setStretchFactor(self._charts, 1000)
        self.setLayout(layout)

        self._background.done.connect(self._show_odds)
        self.dice.textChanged.connect(self._work_out)
        self.target.valueChanged.connect(self._work_out)
        self.reaching.clicked.connect(self.target.set_number)
        workspace.house_rules.changed.connect(self._work_out)
        if document:
            document.changed.connect(self._work_out)
        self._work_out()

    def _work_out(self) -> None:
        sheet = self._document.value if self._document else None
        self._background.start(
            partial(
                dice_odds,
                self.dice.text(),
                self.target.number(),
                self._workspace.rules_for(self._document),
                sheet,
            )
        )

    def _show_odds(self, odds: DiceOdds | UserError) -> None:
        self._charts.setHidden(isinstance(odds, UserError))
        show_text(self.problem, say_error(odds) if isinstance(odds, UserError) else "")
        if isinstance(odds, DiceOdds):
            curve = Curve("", list(odds.at_least.values()))
            self.reaching.show_curves(list(odds.at_least), [curve], marked=self.target.number())
            self.totals.show_spread(odds.spread, odds.bands)
            self.note.setText(spread_note(odds.spread))
