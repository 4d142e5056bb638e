"""The encounter's forecast: who should win, how much tactics matter, and what one foe more would change."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from ls_sheet.app.campaign.forecasts import AS_IT_STANDS, MOST_SERIES, SWAPPED, Forecasts
from ls_sheet.app.campaign.series import Series, add_one
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.npcs import series_name
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.forecaster import Forecast
from ls_sheet.rules.fight.forecast.lacks import Lack
from ls_sheet.ui.charts.odds_bar import OddsBar
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    captioned,
    check_box,
    column,
    frame,
    icon_label,
    label,
    plain_tip,
    row,
    show_text,
)
from ls_sheet.ui.widgets.dialogs import run_dialog
from ls_sheet.ui.widgets.elided import ElidedLabel
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.painting import LEFT
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording import forecast as words
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import say, say_error, tr, trn

_LACKS_SHOWN = 3


class _Scenario(QFrame):
    """The players' chance under one pair of tactics, as a figure, a bar and a sentence."""

    def __init__(self, role: str, tactics: str) -> None:
        super().__init__()
        self._tactics = tactics
        self.chance, self.margin, self.bar = label(role=role), label(role="caption"), OddsBar()
        self.caption = label(role="small", wrap=True)
        keep_size(self.chance.setFixedWidth, 5)
        keep_size(self.margin.setMinimumWidth, 2.8)
        self.setLayout(column(row(self.chance, self.bar, self.margin, grow=self.bar), self.caption, gap=0))

    def show_forecast(self, forecast: Forecast | None) -> None:
        self.chance.setText(words.win_text(forecast))
        self.margin.setText(words.margin_text(forecast, forecast.outcomes["win"]) if forecast else "")
        self.caption.setText(f"{self._tactics} {words.stalemate_text(forecast) if forecast else ''}".strip())
        odds = forecast.outcomes if forecast else {"win": 0.0, "stalemate": 1.0, "loss": 0.0}
        bar = {"win": odds["win"], "tie": odds["stalemate"], "loss": odds["loss"]}
        self.bar.show_odds({outcome: chance for outcome, chance in bar.items() if chance}, legend=False)


class _SeriesLine(QFrame):
    """A numbered foe, with the players' chance against one fewer and one more. A click makes it so."""

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._series: Series | None = None
        self.name = ElidedLabel("strong")
        self.name.setAlignment(LEFT)
        self.fewer = button("", partial(self._change, -1))
        self.more = button("", partial(self._change, 1))
        for each, name in ((self.fewer, tr("One fewer")), (self.more, tr("One more"))):
            each.setAccessibleName(name)
            keep_size(each.setMinimumWidth, 6.6)
        self.setLayout(row(self.name, self.fewer, self.more, grow=self.name, gap=4))

    def show_series(self, series: Series, forecasts: Forecasts) -> None:
        self._series = series
        self.name.show_text(f"{series.name} × {len(series.members)}")
        for each, change in ((self.fewer, -1), (self.more, 1)):
            forecast = forecasts.figures.get((series.name, change))
            count = len(series.members) + change
            each.setText(tr("With {count}: {chance}", count=count, chance=words.win_text(forecast)))
            each.setAccessibleName(words.series_text(series.name, change, forecast))
            each.setToolTip(plain_tip(each.accessibleName()))
        # Without its last foe there is no fight.
        self.fewer.setVisible(sum(each.participant.side == "foes" for each in forecasts.fighters) > 1)

    def _change(self, by: int) -> None:
        assert self._series
        # A second click may come before the figures of the first.
        there = set(self._workspace.fight.links)
        members = tuple(each for each in self._series.members if each.link in there)
        try:
            if members and by > 0:
                add_one(self._workspace, replace(self._series, members=members))
            elif members:
                self._workspace.fight.remove([members[-1].link])
        except UserError as error:
            self._workspace.refused.emit(say_error(error))


class _LackLine(QFrame):
    """Something that a sheet lacks, or all the sheets of a series, and the button that mends it."""

    def __init__(self) -> None:
        super().__init__()
        self.fighters: list[Fighter] = []
        self.lack: Lack | None = None
        self.text = label(role="small", wrap=True)
        self.mend = button(tr("Complete…"))
        self.setLayout(row(icon_label("triangle-alert", "bad"), self.text, self.mend, grow=self.text))

    def show_lack(self, lack: Lack, fighters: list[Fighter]) -> None:
        self.fighters, self.lack = fighters, lack
        others = len(fighters) - 1
        alike = (
            trn("The same goes for {count} other.", "The same goes for {count} others.", others)
            if others
            else ""
        )
        self.text.setText(f"{say(lack.text)} {alike}".strip())


class ForecastCard(QFrame):
    """The forecast's card. In play it folds into `summary`, a button that its owner places. The mask hides both."""

    # The links of those whose sheets lack something, and that `Lack`: of a weapon or a defence.
    mend_wanted = Signal(list, object)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._playing = self._is_wanted = False
        self.forecasts = Forecasts(workspace, self)
        self.summary = button(tr("Forecast"), self.refresh, "flat", "scale")
        self.summary.setCheckable(True)
        self.length = label(role="small")
        self.usual = _Scenario("title", tr("If they gang up on the weakest, and the foes strike at random."))
        self.swapped = _Scenario("heading", tr("If they strike at random, and the foes gang up."))
        self.series = [_SeriesLine(workspace) for _ in range(MOST_SERIES)]
        self.reinforcements = check_box(tr("Count the reinforcements"))
        self.reinforcements.toggled.connect(self.refresh)
        self.problem = label(role="muted", wrap=True)
        self.lacks = [_LackLine() for _ in range(_LACKS_SHOWN)]
        for line in self.lacks:
            line.mend.clicked.connect(partial(self._mend, line))
        self.left_out = label(role="caption", wrap=True)
        title = row(label(tr("The players win"), "strong"), STRETCH, self.length)
        self._figures = frame(column(title, self.usual, self.swapped, *self.series, gap=4))
        parts = (self._figures, self.problem, self.reinforcements, *self.lacks, self.left_out)
        self.setLayout(column(*parts, gap=4, margin=GAP + 2))
        self.setProperty("role", "inset")
        self.setAccessibleName(tr("Forecast"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.forecasts.changed.connect(self._show)
        # An attack that misses changes no sheet, and yet uses up a turn.
        workspace.undo_stack.changed.connect(self.refresh)

    def set_wanted(self, wanted: bool, *, playing: bool) -> None:
        """It is `wanted` while its panel is in view with the sheets open."""
        self._is_wanted, self._playing = wanted, playing
        self.refresh()

    def refresh(self) -> None:
        if self._workspace.undo_stack.gesture.puts_off(self.refresh):
            return
        if self._is_on:
            counted = self.reinforcements.isChecked()
            self.forecasts.follow(with_reinforcements=counted, with_series=self._is_unfolded)
            self._show()
        else:
            self.forecasts.stop()
            self.forecasts.changed.emit()

    @property
    def _is_on(self) -> bool:
        workspace = self._workspace
        return self._is_wanted and not workspace.secrecy.masked and bool(workspace.fight.links)

    @property
    def _is_unfolded(self) -> bool:
        return self.summary.isChecked() or not self._playing

    def _show(self) -> None:
        forecasts = self.forecasts
        usual, swapped = forecasts.figures.get(AS_IT_STANDS), forecasts.figures.get(SWAPPED)
        self.summary.setVisible(self._is_on and self._playing)
        self.summary.setText(words.summary_text(usual, swapped))
        self.summary.setAccessibleName(self.summary.text())
        # When no fight can end for want of a weapon, "0 %" would be no answer.
        is_stuck = bool(forecasts.lacks and usual and usual.outcomes["stalemate"] == 1)
        self._figures.setVisible(not (forecasts.problem or is_stuck))
        self.length.setText(words.length_text(usual) if usual else "")
        self.usual.show_forecast(usual)
        self.swapped.show_forecast(swapped)
        for place, line in enumerate(self.series):
            line.setVisible(place < len(forecasts.series))
            if place < len(forecasts.series):
                line.show_series(forecasts.series[place], forecasts)
        self._show_lacks(is_stuck)
        encounter = self._workspace.fight.encounter
        self.reinforcements.setVisible(bool(encounter and any(each.aside for each in encounter.participants)))
        show_text(self.left_out, "" if self._figures.isHidden() else words.left_out_text(forecasts.fighters))
        self.setVisible(self._is_on and self._is_unfolded)

    def _show_lacks(self, is_stuck: bool) -> None:
        """Those that stop the forecast come first, and say so in place of its refusal."""
        forecasts = self.forecasts
        groups: dict[object, tuple[Lack, dict[str, Fighter]]] = {}
        for who, lack in sorted(forecasts.lacks, key=lambda each: not each[1].is_fatal):
            groups.setdefault((lack.what, series_name(who.sheet.name)), (lack, {}))[1][who.link] = who
        found = list(groups.values())
        for place, line in enumerate(self.lacks):
            line.setVisible(place < len(found))
            if place < len(found):
                line.show_lack(found[place][0], list(found[place][1].values()))
        text = say_error(forecasts.problem) if forecasts.problem else ""
        if is_stuck or (found and text.startswith(say(found[0][0].text))):
            text = tr("The forecast is waiting for this:")
        show_text(self.problem, text)

    def _mend(self, line: _LackLine) -> None:
        links = [each.link for each in line.fighters]
        if line.lack and line.lack.what != "hit_points":
            self.mend_wanted.emit(links, line.lack)
            return
        dialog, field = (
            FormDialog(self, tr("Hit points"), tr("OK")),
            NumberField(tr("Hit points"), 1, optional=True),
        )
        dialog.lay_out(captioned(names_list([each.sheet.name for each in line.fighters]), field))
        field.setFocus()
        if run_dialog(dialog) and (points := field.number()):
            self._workspace.characters.edit_each(tr("Hit points"), links, partial(replace, hit_points=points))
