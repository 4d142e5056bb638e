"""What every scene declares, and the play and odds that follow from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import Message, UserError, Words, msg
from ls_sheet.records import MAX_NUMBER, Count, Record
from ls_sheet.rules.rolling.checks import Odds, Resolution, possible
from ls_sheet.rules.rolling.declaration import Declaration, Offer, Plan
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.sheet.character import Character, State, StateKind
from ls_sheet.rules.sheet.states import next_turn, with_states

MAX_ROUNDS = 200
ONGOING = "ongoing"
ROUNDS = Number("rounds", msg("Rounds"), default=1, low=1, high=MAX_ROUNDS)
# Unlike an action's, it holds for every round.
MODIFIER = Number("modifier", msg("Modifier"), default=0)

# All that a scene remembers is named whole numbers, so that the MJ can correct any of them.
Counters = dict[str, int]
# Rolls a plan for (action, member). Odds pass one that picks outcomes instead of rolling dice.
Roller = Callable[[str, int, Plan], Resolution]


class Moment(Record, frozen=True):
    """A scene between two rounds. `round` counts those already played."""

    round: Count = 0
    counters: Counters = {}


class Counter(Struct, frozen=True):
    """How to show and correct one counter. A `minor` one goes unmentioned while it is 0."""

    key: str
    label: Message
    low: int = 0
    high: int = MAX_NUMBER
    is_switch: bool = False
    minor: bool = False


class Outlook(Struct, frozen=True):
    """The odds within the next `rounds`, for the whole scene or for the part that `title` names."""

    rounds: int
    odds: Odds
    title: Words = ""


class Rolled(Struct, frozen=True):
    action: str
    member: int
    plan: Plan
    resolution: Resolution


class BareMember(Struct, frozen=True):
    """How someone with no sheet takes part: the one figure to ask for, and the sheet it makes."""

    label: Message
    suggested: int
    sheet: Callable[[str, int], Character]


class Scene(Declaration, frozen=True, kw_only=True):
    bare: BareMember | None = None
    meanings: dict[str, Message] = {}

    # The states that this scene puts on its members' sheets, and clears when it ends.
    managed_states: ClassVar[tuple[StateKind, ...]] = ()
    # Those of them that later rounds read, each with the name of its counter.
    lasting_states: ClassVar[dict[StateKind, str]] = {}
    # The prefixes of the counters that no onlooker could work out, whose gains in a secret round stay secret.
    unseen_counters: ClassVar[tuple[str, ...]] = ()
    # The states that one round uses up.
    spent_states: ClassVar[tuple[StateKind, ...]] = ()
    # The states whose turns a round counts down. There are none when its rounds are not its members' turns.
    timed_states: ClassVar[tuple[StateKind, ...]] = ("custom",)

    def start(self, situation: Situation) -> Counters:
        raise NotImplementedError

    def counters(self, situation: Situation) -> list[Counter]:
        raise NotImplementedError

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        """Play round `moment.round + 1`."""
        raise NotImplementedError

    def outcome(self, situation: Situation, moment: Moment) -> str:
        """Derived from the counters, so that a correction can end or reopen the scene."""
        raise NotImplementedError

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        """What the command line reports."""
        raise NotImplementedError

    def states(self, situation: Situation, moment: Moment, member: int) -> tuple[State, ...]:
        return ()

    def with_state_value(self, moment: Moment, member: int, kind: StateKind, value: int) -> Moment:
        """The moment once a member's state has changed outside the scene. 0 is a state that has ended."""
        if kind not in self.lasting_states:
            return moment
        return replace(moment, counters=moment.counters | {f"{self.lasting_states[kind]}.{member}": value})

    def offers(self, situation: Situation, moment: Moment) -> tuple[Offer, ...]:
        return ()

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        """What a panel shows before the next round."""
        return [Outlook(rounds, self.odds(situation, moment, rounds))]

    def odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        """The chance of each ending within the next `rounds`. Raises `UserError`."""
        outcome = self.outcome(situation, moment)
        return self.open_odds(situation, moment, rounds) if outcome == ONGOING else {outcome: 1.0}

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        """Follow every branch of `step`, merging the moments that they share.

        This serves scenes whose step reads only outcomes. One that reads totals or the round's number has
        its own odds.
        """
        ended: defaultdict[str, float] = defaultdict(float)
        live = {tuple(moment.counters.items()): 1.0}
        known: dict[tuple[tuple[str, int], ...], list[tuple[tuple[tuple[str, int], ...], str, float]]] = {}
        for played in range(moment.round, moment.round + rounds):
            following: defaultdict[tuple[tuple[str, int], ...], float] = defaultdict(float)
            for key, chance in live.items():
                if key not in known:
                    known[key] = [
                        (
                            tuple(counters.items()),
                            self.outcome(situation, Moment(played + 1, counters)),
                            share,
                        )
                        for counters, share in self._branches(situation, Moment(played, dict(key)), ())
                    ]
                for after, outcome, share in known[key]:
                    if outcome == ONGOING:
                        following[after] += chance * share
                    else:
                        ended[outcome] += chance * share
            live, before, situation = following, situation, self.after_round(situation)
            if situation.sheets != before.sheets:
                known.clear()
        return possible({**dict(sorted(ended.items())), ONGOING: sum(live.values())})

    def _branches(
        self, situation: Situation, moment: Moment, chosen: tuple[str, ...]
    ) -> Iterator[tuple[Counters, float]]:
        """Replay the round with the `chosen` outcomes, and fork at the first roll after them."""
        script = iter(chosen)

        def scripted(_action: str, _member: int, plan: Plan) -> Resolution:
            if outcome := next(script, None):
                return Resolution(outcome)
            raise _Fork(plan.check.odds())

        try:
            yield self.step(situation, moment, scripted), 1.0
        except _Fork as fork:
            for outcome, chance in fork.odds.items():
                for counters, share in self._branches(situation, moment, (*chosen, outcome)):
                    yield counters, chance * share

    def play_round(
        self, situation: Situation, moment: Moment, source: FaceSource
    ) -> tuple[Moment, list[Rolled]]:
        rolled: list[Rolled] = []

        def roll(action: str, member: int, plan: Plan) -> Resolution:
            rolled.append(Rolled(action, member, plan, plan.check.resolve(source)))
            return rolled[-1].resolution

        return Moment(moment.round + 1, self.step(situation, moment, roll)), rolled

    def after_round(self, situation: Situation) -> Situation:
        """The next round's, with the states that a state such as a poison gives or ends at each round.

        Its wounds are left out. They change only L&S rolls, for which a panel looks a single round ahead.
        """
        sheets = map(_with_round_states, situation.sheets) if self.timed_states else situation.sheets
        return replace(situation, sheets=tuple(map(self.sheet_after_round, sheets)))

    def sheet_after_round(self, sheet: Character) -> Character:
        """A member once a round has used up its one-round states, and a turn of its own states.

        The penalty for defending in the fight that led here ends with the round too.
        """
        return next_turn(with_states(sheet, lost=(*self.spent_states, "defended")), self.timed_states)

    def mirrored(self, situation: Situation, moment: Moment, member: int, sheet: Character) -> Character:
        """`sheet` with this scene's states as they stand, or with none once the scene is over."""
        going = self.outcome(situation, moment) == ONGOING
        return with_states(
            sheet, self.states(situation, moment, member) if going else (), self.managed_states
        )


class _Fork(Exception):
    def __init__(self, odds: Odds) -> None:
        self.odds = odds


def _with_round_states(sheet: Character) -> Character:
    for state in [each for each in sheet.states if each.each_round]:
        from ls_sheet.rules.move_text import StateMove  # Not needed at start.
        from ls_sheet.rules.rolling.moves import round_moves, with_moves

        sheet = with_moves(sheet, tuple(m for m in round_moves(sheet, state) if isinstance(m, StateMove)))
    return sheet


def check_effort(steps: int, limit: int) -> None:
    """Extreme house rules can give a long scene too many paths to follow."""
    if steps > limit:
        raise UserError(msg("These odds would take too long to work out: ask for fewer rounds."))


def of_member(label: Message, sheet: Character) -> Message:
    return msg("{label} ({name})", label=label, name=sheet.name)
