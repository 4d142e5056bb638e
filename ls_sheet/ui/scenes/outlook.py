"""The exact chances of how a scene ends, from where it stands. They are worked out off the main thread."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ls_sheet.messages import UserError
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.scene import MAX_ROUNDS, Moment, Outlook, Scene
from ls_sheet.ui.charts.odds_bar import OddsBar
from ls_sheet.ui.widgets.background import Background
from ls_sheet.ui.widgets.basics import clear_layout, column, label, row
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.wording.language import say, say_error, tr, trn

_FIRST_HORIZON = 6
_BARS_SHOWN = 12


class OutlookView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: list[OddsBar] = []
        self._basis: tuple[Scene, Situation, Moment] | None = None
        self.heading = label(role="strong", wrap=True)
        self.horizon = NumberField(tr("Rounds ahead"), 1, MAX_ROUNDS)
        self.horizon.set_number(_FIRST_HORIZON)
        self.horizon.valueChanged.connect(self._compute)
        self._stepper = Stepper.narrow(self.horizon)
        self._list = column(gap=2)
        self._background = Background(self)
        self._background.done.connect(self._show)
        self.setLayout(column(row(self.heading, self._stepper, grow=self.heading), self._list, gap=4))

    def follow(self, scene: Scene, situation: Situation, moment: Moment) -> None:
        if (scene, situation, moment) != self._basis:
            self._basis = (scene, situation, moment)
            self._compute()

    def _compute(self) -> None:
        if self._basis:
            scene, situation, moment = self._basis
            self.heading.setText(tr("Working out the odds…"))
            self._background.start(partial(scene.outlook, situation, moment, self.horizon.value()))

    def _show(self, outlooks: list[Outlook] | UserError) -> None:
        clear_layout(self._list)
        self.bars = []
        if isinstance(outlooks, UserError):
            self.heading.setText(say_error(outlooks))
            return
        rounds = outlooks[0].rounds if outlooks else 1
        # Some scenes look only one round ahead, whatever is asked.
        self._stepper.setVisible(rounds == self.horizon.value())
        self.heading.setText(trn("Chances in the next round", "Chances within {count} rounds", rounds))
        for outlook in outlooks[:_BARS_SHOWN]:
            if outlook.title:
                self._list.addWidget(label(say(outlook.title), "caption", wrap=True))
            self.bars.append(OddsBar())
            self.bars[-1].show_odds(outlook.odds)
            self._list.addWidget(self.bars[-1])
        if outlooks[_BARS_SHOWN:]:
            self._list.addWidget(label("…", "muted"))
