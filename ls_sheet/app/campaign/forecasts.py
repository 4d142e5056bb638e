"""The forecast of the encounter on the table, kept up to date between the MJ's gestures."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.campaign.series import Series, newcomer, series_of
from ls_sheet.messages import UserError
from ls_sheet.rules.fight.fighters import Fighter, fighter
from ls_sheet.rules.fight.forecast.forecaster import Forecast, Forecaster, taking_part
from ls_sheet.rules.fight.forecast.lacks import Lack, lacks
from ls_sheet.rules.fight.forecast.profiles import Profiles
from ls_sheet.rules.fight.tactics import DEFAULT_TACTICS, Tactics
from ls_sheet.rules.house.house_rules import HouseRules

if TYPE_CHECKING:
    from ls_sheet.app.campaign.workspace import CampaignWorkspace

# A variant of the fight: a series' name and a change to its number, or one of these two.
Variant = tuple[str, int]
AS_IT_STANDS: Variant = ("", 0)
SWAPPED: Variant = ("", 1)

MOST_SERIES = 3
# The window handles its events between two slices of work.
_PERIOD_MS, _SLICE_SECONDS, _SHEETS_A_SLICE = 15, 0.012, 25
# A huge fight shows its first figure after this many slices, however rough it still is.
_SLICES_TO_WAIT = 6
# Before the first slice, the gesture that changed the fight has time to be laid out and painted.
_PAUSE_MS = 40
# Shares of the usual number of fights: for a first figure, and for the last one of a mere variant.
_ROUGH, _OF_A_VARIANT = 0.03, 0.25
# With one seed, the same encounter always shows the same figures.
_SEED = 1


class _Question(Struct, frozen=True):
    """All that the figures depend on."""

    fighters: list[Fighter]
    acting: str
    has_attacked: bool
    rules: HouseRules


class _Study(Struct, frozen=True):
    variant: Variant
    fighters: list[Fighter]
    tactics: Tactics = DEFAULT_TACTICS


class Forecasts(QObject):
    """The forecasts of the fight and of its variants.

    They are worked out only while a view follows the fight. Each gets a rough figure before any is refined.
    """

    changed = Signal()

    def __init__(self, workspace: "CampaignWorkspace", parent: QObject) -> None:
        super().__init__(parent)
        self.figures: dict[Variant, Forecast] = {}
        # Those whom the figures count, their series, and what their sheets lack.
        self.fighters: list[Fighter] = []
        self.series: list[Series] = []
        self.lacks: list[tuple[Fighter, Lack]] = []
        # Why there is no figure.
        self.problem: UserError | None = None
        self._workspace = workspace
        self._asked: tuple[_Question, bool] | None = None
        self._work: Iterator[None] = iter(())
        # Kept from one question to the next, since a turn changes few sheets.
        self._profiles: Profiles | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.advance)

    def follow(self, *, with_reinforcements: bool, with_series: bool) -> None:
        """Start again if anything has changed. The old figures stay until the first new ones, moments later."""
        fight = self._workspace.fight
        fighters = [
            fighter(replace(each.participant, aside=False), each.sheet)
            if with_reinforcements and each.participant.aside
            else each
            for each in fight.fighters()
        ]
        acting = fight.encounter.acting if fight.encounter else ""
        question = _Question(fighters, acting, self._workspace.attacks.has_attacked, self._workspace.rules)
        if (question, with_series) != self._asked:
            self._asked, self._work = (question, with_series), self._answer(question, with_series)
            self._timer.start(_PAUSE_MS)

    def stop(self) -> None:
        self._timer.stop()
        self._asked, self._work, self._profiles = None, iter(()), None
        self.figures, self.fighters, self.series, self.lacks, self.problem = {}, [], [], [], None

    def advance(self) -> bool:
        """Do one slice of the work, and say whether there was any."""
        self._timer.start(_PERIOD_MS)
        try:
            next(self._work)
        except StopIteration:
            self._timer.stop()
        return self._timer.isActive()

    def _answer(self, question: _Question, with_series: bool) -> Iterator[None]:
        if not self._profiles or self._profiles.tables.rules != question.rules:
            self._profiles = Profiles(question.rules)
        standing = [each for each in taking_part(question.fighters) if not each.absence]
        found: list[tuple[Fighter, Lack]] = []
        for read, each in enumerate(standing, 1):
            found += [(each, lack) for lack in lacks(each.sheet, question.rules)]
            with suppress(UserError):  # The forecaster reports it.
                self._profiles.of(each.sheet)
            if not read % _SHEETS_A_SLICE:
                yield
        series = series_of(standing)[:MOST_SERIES] if with_series else []
        studies = list(self._studies(question.fighters, series))
        figures: dict[Variant, Forecast] = {}
        for is_rough in (True, False):
            for study in studies:
                yield
                share = _ROUGH if is_rough else 1 if study.variant == AS_IT_STANDS else _OF_A_VARIANT
                try:
                    forecaster = Forecaster(
                        study.fighters,
                        question.rules,
                        study.tactics,
                        acting=question.acting,
                        has_attacked=question.has_attacked,
                        share=share,
                        seed=_SEED,
                        profiles=self._profiles,
                    )
                except UserError as error:
                    if study.variant != AS_IT_STANDS:
                        continue
                    self.figures, self.fighters, self.series = {}, standing, []
                    self.lacks, self.problem = found, error
                    self.changed.emit()
                    return
                slices = 0
                while not forecaster.is_done:
                    yield
                    slices += 1
                    latest, shown = forecaster.refine(_SLICE_SECONDS), figures.get(study.variant)
                    # A figure that moved at every slice could not be read.
                    is_due = latest.fights >= 3 * shown.fights if shown else slices >= _SLICES_TO_WAIT
                    if forecaster.is_done or is_due:
                        figures[study.variant] = latest
                        self.figures, self.fighters, self.series = figures, standing, series
                        self.lacks, self.problem = found, None
                        self.changed.emit()

    def _studies(self, fighters: list[Fighter], series: list[Series]) -> Iterator[_Study]:
        yield _Study(AS_IT_STANDS, fighters)
        yield _Study(SWAPPED, fighters, (DEFAULT_TACTICS[1], DEFAULT_TACTICS[0]))
        for each in series:
            place = fighters.index(each.last)
            before, after = fighters[:place], fighters[place + 1 :]
            yield _Study((each.name, -1), [*before, *after])
            yield _Study((each.name, 1), [*before, each.last, newcomer(self._workspace, each), *after])
