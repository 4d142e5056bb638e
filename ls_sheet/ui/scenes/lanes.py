"""What the picture of each scene shows, as tracks with people on them. Only the ascent has a wall instead."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes import chase, crossing, project, pursuit, terror
from ls_sheet.rules.scenes.breath import Breath
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.scene_status import breath_status, terror_status


class Token(NamedTuple):
    name: str
    status: str = ""
    troubled: bool = False
    sunk: bool = False


class Lane(NamedTuple):
    """A track, filled to `share`. `ahead` stands at that point and `behind` at the start."""

    share: float
    figure: str
    ahead: Token
    behind: Token | None = None
    goal: str = ""
    water: bool = False


def _runner(run: SceneRun, situation: Situation, member: int, *, water: bool) -> Token:
    breath = Breath.read(run.moment.counters, member)
    status = breath_status(run, situation, member, water=water)
    return Token(
        situation.sheets[member].name, status, breath.winded or bool(breath.under), bool(breath.under)
    )


def _widest(run: SceneRun, keys: Iterable[str]) -> float:
    """One scale for all the gaps of a chase with no end, which leaves them room to grow."""
    return max(1, *(step.moment.counters[key] for key in keys for step in run.steps)) * 1.5


def _chase_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    escape, water = situation[chase.ESCAPE], situation[chase.WATER]
    lanes, length = [], escape or _widest(run, map(chase.gap_key, chase.pairs(situation)))
    for pair in chase.pairs(situation):
        gap = run.moment.counters[chase.gap_key(pair)]
        quarry, pursuer = (_runner(run, situation, member, water=water) for member in pair)
        goal = "" if escape is None else f"{escape} m"
        lanes.append(Lane(gap / length, f"{gap} m", quarry, pursuer, goal, water))
    return lanes


def _crossing_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    distance, left = situation[crossing.DISTANCE], run.moment.counters["remaining"]
    swimmer = _runner(run, situation, 0, water=True)
    return [
        Lane(
            1 - left / distance, tr("{count} m to go", count=left), swimmer, goal=f"{distance} m", water=True
        )
    ]


def _pursuit_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    lanes, length = [], _widest(run, map(pursuit.lead_key, chase.pairs(situation)))
    for pair in chase.pairs(situation):
        lead = run.moment.counters[pursuit.lead_key(pair)]
        quarry, pursuer = (Token(situation.sheets[member].name) for member in pair)
        lanes.append(Lane(lead / length, tr("lead of {count}", count=lead), quarry, pursuer))
    return lanes


def _terror_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    counters, lanes = run.moment.counters, []
    for member, sheet in enumerate(situation.sheets):
        moral = terror.terror_check(situation, counters, member).throw.bonus
        token = Token(
            sheet.name, terror_status(run, situation, member), terror.is_terrified(counters, member)
        )
        lanes.append(Lane(moral / 100, tr("moral {value}", value=number(moral)), token, goal="100"))
    return lanes


def _project_lanes(run: SceneRun, situation: Situation) -> list[Lane]:
    counters, stages = run.moment.counters, situation[project.STAGES]
    totals = [step.moment.counters["margin"] for step in run.steps]
    margins = "  ".join(signed(after - before) for before, after in pairwise(totals))
    figure = tr("total margin {margin}", margin=signed(counters["margin"]))
    worker = Token(situation.who, margins, counters["margin"] < 0)
    return [Lane(1 - counters["left"] / stages, figure, worker, goal=f"{stages - counters['left']}/{stages}")]


LANES: dict[str, Callable[[SceneRun, Situation], list[Lane]]] = {
    "chase": _chase_lanes,
    "swim": _crossing_lanes,
    "pursuit": _pursuit_lanes,
    "terror": _terror_lanes,
    "project": _project_lanes,
}
