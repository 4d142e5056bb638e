"""A chase on land or in water. Every quarry keeps its own gap to every pursuer."""

from collections import defaultdict
from collections.abc import Callable
from typing import ClassVar

from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.actions.movement import SPENT_BY_MOVING, run_throw
from ls_sheet.rules.rolling.checks import Banded, Odds, contest_outcome, possible
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Cast, Plan
from ls_sheet.rules.rolling.inputs import Number, OptionalNumber, Situation, Switch
from ls_sheet.rules.scenes.breath import (
    RESCUE,
    Breath,
    breath_counters,
    breathe,
    first_breath,
)
from ls_sheet.rules.scenes.gaps import Gaps, Pair, Race, gap_change, gap_outcome, walkover
from ls_sheet.rules.scenes.scene import (
    ONGOING,
    BareMember,
    Counter,
    Counters,
    Moment,
    Outlook,
    Roller,
    Scene,
)
from ls_sheet.rules.sheet.character import Bonuses, Character, State, StateKind

GAP = Number("gap", msg("Gap (m)"), low=1, suggested=10)
ESCAPE = OptionalNumber("escape", msg("Escapes at (m)"), low=1)
WATER = Switch("water", msg("In water"))
# The first sheets are the quarries, and the rest pursue them.
QUARRIES = Number("quarries", msg("Quarries"), default=1, low=1, high=MAX_SHEETS)
# Names the counter that holds a pair's gap.
GapKey = Callable[[Pair], str]


def pairs(situation: Situation) -> list[Pair]:
    """Every (quarry, pursuer), as positions among the sheets."""
    count = situation[QUARRIES]
    return [(quarry, pursuer) for quarry in range(count) for pursuer in range(count, len(situation.sheets))]


def check_sides(situation: Situation) -> None:
    if not pairs(situation):
        with problems_in(QUARRIES.key):
            raise UserError(msg("A chase needs at least one quarry and one pursuer."))


def only_pair(situation: Situation) -> Pair:
    if len(situation.sheets) != 2:
        raise UserError(msg("Exact odds of a whole chase need one quarry and one pursuer."))
    return 0, 1


def pair_title(situation: Situation, pair: Pair) -> str:
    return f"{situation.sheets[pair[1]].name} → {situation.sheets[pair[0]].name}"


def gap_key(pair: Pair) -> str:
    return f"gap.{pair[0]}.{pair[1]}"


def quarry_outcomes(situation: Situation, counters: Counters, key: GapKey = gap_key) -> dict[int, str]:
    """One pursuer is enough to catch a quarry, who escapes only by losing them all."""
    escape = situation[ESCAPE]
    seen: defaultdict[int, set[str]] = defaultdict(set)
    for pair in pairs(situation):
        seen[pair[0]].add(gap_outcome(counters[key(pair)], escape))
    return {
        quarry: next(outcome for outcome in ("caught", ONGOING, "escaped") if outcome in outcomes)
        for quarry, outcomes in seen.items()
    }


def open_pairs(situation: Situation, counters: Counters, key: GapKey = gap_key) -> list[Pair]:
    quarries, escape = quarry_outcomes(situation, counters, key), situation[ESCAPE]
    return [
        pair
        for pair in pairs(situation)
        if quarries[pair[0]] == ONGOING == gap_outcome(counters[key(pair)], escape)
    ]


def _runners(situation: Situation, counters: Counters) -> list[int]:
    return sorted({member for pair in open_pairs(situation, counters) for member in pair})


class Chase(Scene, frozen=True, kw_only=True):
    managed_states: ClassVar[tuple[StateKind, ...]] = ("winded",)
    lasting_states: ClassVar[dict[StateKind, str]] = {"winded": "winded"}
    spent_states: ClassVar[tuple[StateKind, ...]] = SPENT_BY_MOVING

    def start(self, situation: Situation) -> Counters:
        gap, escape = situation[GAP], situation[ESCAPE]
        check_sides(situation)
        if escape is not None and escape <= gap:
            with problems_in(ESCAPE.key):
                raise UserError(msg("The escape distance must be more than the gap."))
        counters = {gap_key(pair): gap for pair in pairs(situation)}
        for member, sheet in enumerate(situation.sheets):
            counters |= first_breath(sheet).written(member)
        return counters

    def counters(self, situation: Situation) -> list[Counter]:
        names = [sheet.name for sheet in situation.sheets]
        counters = [
            Counter(
                gap_key(pair),
                msg("Metres between {pursuer} and {quarry}", quarry=names[pair[0]], pursuer=names[pair[1]]),
            )
            for pair in pairs(situation)
        ]
        for member in range(len(names)):
            counters += breath_counters(situation, member, water=situation[WATER])
        return counters

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        counters = dict(moment.counters)
        breaths, totals = {}, {}
        for member in _runners(situation, counters):
            before = Breath.read(counters, member)
            breath = breathe(situation, member, before, moment.round + 1, roll, water=situation[WATER])
            breaths[member] = breath
            counters |= breath.written(member)
            if not breath.under:
                throw = run_throw(situation, member, winded=breath.winded)
                totals[member] = roll("run", member, Plan(Banded(throw))).fields["total"]
        for pair in open_pairs(situation, moment.counters):
            quarry, pursuer = pair
            outcome = walkover(breaths[quarry], breaths[pursuer]) or contest_outcome(
                totals[quarry] - totals[pursuer]
            )
            counters[gap_key(pair)] = max(0, counters[gap_key(pair)] + gap_change(situation, pair, outcome))
        return counters

    def outcome(self, situation: Situation, moment: Moment) -> str:
        fates = set(quarry_outcomes(situation, moment.counters).values())
        if ONGOING not in fates:
            return fates.pop() if len(fates) == 1 else "split"
        breaths = (Breath.read(moment.counters, member) for member in _runners(situation, moment.counters))
        return "drowning" if any(breath.drowning(situation.rules) for breath in breaths) else ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"gap": min(moment.counters[gap_key(pair)] for pair in pairs(situation))}

    def states(self, situation: Situation, moment: Moment, member: int) -> tuple[State, ...]:
        return Breath.read(moment.counters, member).states()

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        if len(situation.sheets) == 2:
            return super().outlook(situation, moment, rounds)
        return [
            Outlook(1, self._next_round(situation, moment, pair), pair_title(situation, pair))
            for pair in open_pairs(situation, moment.counters)
        ]

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        ended, live = self._follow_pair(situation, moment, only_pair(situation), rounds)
        return possible({**ended, ONGOING: sum(sum(gaps.values()) for gaps in live.values())})

    def _next_round(self, situation: Situation, moment: Moment, pair: Pair) -> Odds:
        """One round seldom ends a chase, so this also says which way the gap goes."""
        ended, live = self._follow_pair(situation, moment, pair, 1)
        odds = dict.fromkeys(("escaped", "widens", "holds", "closes"), 0.0) | ended
        before = moment.counters[gap_key(pair)]
        for gaps in live.values():
            for gap, chance in gaps.items():
                odds["widens" if gap > before else "closes" if gap < before else "holds"] += chance
        return possible(odds)

    def _follow_pair(
        self, situation: Situation, moment: Moment, pair: Pair, rounds: int
    ) -> tuple[Odds, Gaps]:
        breaths = (Breath.read(moment.counters, pair[0]), Breath.read(moment.counters, pair[1]))
        race = Race(pair, situation[WATER], situation[ESCAPE], self.after_round)
        numbers = range(moment.round + 1, moment.round + rounds + 1)
        return race.follow(situation, {breaths: {moment.counters[gap_key(pair)]: 1.0}}, numbers)


CHASE = Chase(
    id="chase",
    title=msg("Chase"),
    help=msg(
        "Each round everyone tests stamina, then runs. The higher total moves the gap by its runner's Bvit. "
        "A failed test winds a runner. It sinks a swimmer, who loses the round, and drowns after "
        "{drowning_failures} more failures in a row unless a comrade helps."
    ),
    aliases=("course-poursuite",),
    cast=Cast(2, MAX_SHEETS, msg("Pursuers")),
    inputs=(GAP, ESCAPE, WATER, QUARRIES, RESCUE),
    bare=BareMember(
        msg("Bvit"), 3, lambda name, speed: Character(name=name, kind="npc", bonuses=Bonuses(speed=speed))
    ),
    meanings={
        "caught": msg("The gap is closed."),
        "escaped": msg("The pursuers have lost the trail."),
        "drowning": msg("Someone is drowning: the MJ takes over."),
    },
)
