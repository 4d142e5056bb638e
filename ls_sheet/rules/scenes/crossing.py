"""Swimming across, with nobody in pursuit."""

from typing import ClassVar

from ls_sheet.messages import msg
from ls_sheet.rules.rolling.checks import Odds, possible
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.scenes.breath import (
    RESCUE,
    Breath,
    after_stamina,
    breath_counters,
    breathe,
    first_breath,
    metres,
    sinks,
    stamina_plan,
)
from ls_sheet.rules.scenes.scene import ONGOING, Counter, Counters, Moment, Roller, Scene
from ls_sheet.rules.sheet.character import State, StateKind

DISTANCE = Number("distance", msg("Distance (m)"), low=1, suggested=20)


class Crossing(Scene, frozen=True, kw_only=True):
    managed_states: ClassVar[tuple[StateKind, ...]] = ("winded",)
    lasting_states: ClassVar[dict[StateKind, str]] = {"winded": "winded"}

    def start(self, situation: Situation) -> Counters:
        return {"remaining": situation[DISTANCE], **first_breath(situation.sheet).written(0)}

    def counters(self, situation: Situation) -> list[Counter]:
        return [Counter("remaining", msg("Metres left")), *breath_counters(situation, 0, water=True)]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        breath = breathe(situation, 0, Breath.read(moment.counters, 0), moment.round + 1, roll, water=True)
        covered = 0 if breath.under else metres(situation.sheet)
        return {"remaining": max(0, moment.counters["remaining"] - covered), **breath.written(0)}

    def outcome(self, situation: Situation, moment: Moment) -> str:
        if moment.counters["remaining"] <= 0:
            return "arrived"
        return "drowning" if Breath.read(moment.counters, 0).drowning(situation.rules) else ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"remaining": moment.counters["remaining"]}

    def states(self, situation: Situation, moment: Moment, member: int) -> tuple[State, ...]:
        return Breath.read(moment.counters, 0).states()

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        sinking, stroke = sinks(situation.sheet, water=True), metres(situation.sheet)
        live = {Breath.read(moment.counters, 0): {moment.counters["remaining"]: 1.0}}
        ended = {"arrived": 0.0, "drowning": 0.0}
        for number in range(moment.round + 1, moment.round + rounds + 1):
            following: dict[Breath, dict[int, float]] = {}
            for before, distances in live.items():
                plan = stamina_plan(situation, 0, before, number, water=True)
                for result, share in (plan.check.odds() if plan else {"success": 1.0}).items():
                    breath = after_stamina(before, result, sinking=sinking)
                    if breath.drowning(situation.rules):
                        ended["drowning"] += share * sum(distances.values())
                        continue
                    for remaining, chance in distances.items():
                        left = remaining if breath.under else remaining - stroke
                        if left <= 0:
                            ended["arrived"] += chance * share
                        else:
                            merged = following.setdefault(breath, {})
                            merged[left] = merged.get(left, 0.0) + chance * share
            live = following
        return possible({**ended, ONGOING: sum(sum(each.values()) for each in live.values())})


SWIM = Crossing(
    id="swim",
    title=msg("Crossing"),
    help=msg(
        "With nobody in pursuit, the swimmer tests stamina and covers Bvit metres a round. A failure sinks "
        "them until a success or a comrade brings them up; {drowning_failures} more in a row mean drowning. "
        "Someone who breathes water is only winded."
    ),
    aliases=("traversee", "nage"),
    inputs=(DISTANCE, RESCUE),
    meanings={
        "arrived": msg("The far bank is reached."),
        "drowning": msg("Someone is drowning: the MJ takes over."),
    },
)
