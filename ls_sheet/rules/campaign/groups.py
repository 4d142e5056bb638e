"""One action rolled by many, and how their results compare."""

from collections.abc import Iterable

from msgspec import Struct

from ls_sheet.rules.checks import contest_outcome
from ls_sheet.rules.outcomes import outcome_tone
from ls_sheet.rules.rolls import Roll
from ls_sheet.rules.throws import Thrown

_TONES = ("great", "good", "neutral", "bad", "awful")


class Placing(Struct, frozen=True):
    """One line of a group's results. `member` counts the sheets in the order that they were given."""

    member: int
    who: str
    outcome: str
    thrown: Thrown | None
    margin: int | None

    def rank(self) -> tuple[int, int]:
        """Best first."""
        merit = self.margin if self.margin is not None else self.thrown.merit if self.thrown else 0
        # Percentile tables have no goal, and reward the lowest roll.
        low_wins = self.outcome.startswith("tier_")
        return _TONES.index(outcome_tone(self.outcome)), merit if low_wins else -merit


def placings(rolls: Iterable[Roll]) -> list[Placing]:
    """One line for each roll."""
    lines = []
    for member, roll in enumerate(rolls):
        thrown = roll.throws[0] if roll.throws else None
        margin = thrown.margin if thrown else None
        if thrown and roll.outcome in ("win", "draw", "loss"):
            margin = thrown.merit - max(rival.merit for rival in roll.throws[1:])
        lines.append(Placing(member, roll.who, roll.outcome, thrown, margin))
    return sorted(lines, key=Placing.rank)


def rival_placings(contest: Roll) -> list[Placing]:
    """How each opponent of one roller did against that roll. The roller is member 0."""
    first, *rivals = contest.throws
    lines = (
        Placing(
            member, rival.who, contest_outcome(rival.merit - first.merit), rival, rival.merit - first.merit
        )
        for member, rival in enumerate(rivals, 1)
    )
    return sorted(lines, key=Placing.rank)
