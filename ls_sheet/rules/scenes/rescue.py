"""Bringing up a swimmer who has gone under."""

from msgspec.structs import replace

from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.breath import Breath
from ls_sheet.rules.scenes.scene import Moment


def awaiting_rescue(situation: Situation, moment: Moment) -> list[int]:
    """The members who are under, with nobody helping yet."""
    under = (member for member in range(len(situation.sheets)) if moment.counters.get(f"under.{member}"))
    return [member for member in under if not Breath.read(moment.counters, member).rescued]


def with_rescue(moment: Moment, member: int) -> Moment:
    breath = Breath.read(moment.counters, member)._replace(rescued=True)
    return replace(moment, counters=moment.counters | breath.written(member))
