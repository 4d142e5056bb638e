"""Climbing a wall, with its falls and catches."""

from ls_sheet.messages import msg
from ls_sheet.rules.actions.movement import catch_check, climb_check
from ls_sheet.rules.rolling.declaration import Offer, Plan
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.scenes.scene import MODIFIER, ONGOING, Counter, Counters, Moment, Roller, Scene

HEIGHT = Number("height", msg("Height, in body heights"), low=1, suggested=6)

_PROGRESS = {"stay": 0, "up_one": 1, "up_two": 2}


def _at(altitude: int, *, falling: bool = False, fallen: bool = False) -> Counters:
    return {"altitude": altitude, "falling": int(falling), "fallen": int(fallen)}


class Ascent(Scene, frozen=True, kw_only=True):
    def start(self, situation: Situation) -> Counters:
        return _at(0)

    def counters(self, situation: Situation) -> list[Counter]:
        return [
            Counter("altitude", msg("Altitude"), high=situation[HEIGHT]),
            Counter("falling", msg("Falling"), is_switch=True),
            Counter("fallen", msg("Fallen"), is_switch=True),
        ]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        rules, altitude = situation.rules, moment.counters["altitude"]
        if not moment.counters["falling"]:
            outcome = roll("climb", 0, Plan(climb_check(situation))).outcome
            if outcome != "fall":
                return _at(min(altitude + _PROGRESS[outcome], situation[HEIGHT]))
        if altitude <= rules.fall_heights:
            return _at(0, fallen=True)
        caught = roll("catch", 0, Plan(catch_check(situation))).outcome == "success"
        return _at(altitude - rules.fall_heights, falling=not caught)

    def outcome(self, situation: Situation, moment: Moment) -> str:
        if moment.counters["altitude"] >= situation[HEIGHT]:
            return "arrived"
        return "fallen" if moment.counters["fallen"] else ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"altitude": moment.counters["altitude"]}

    def offers(self, situation: Situation, moment: Moment) -> tuple[Offer, ...]:
        return (Offer(msg("Soften the fall"), "agility"),) if moment.counters["fallen"] else ()


ASCENT = Ascent(
    id="ascent",
    title=msg("Ascent"),
    help=msg(
        "One climb roll a round. A fall from {fall_heights} body heights or less ends on the ground. From "
        "higher, the climber drops that far and tries to catch hold; a miss means another fall next round."
    ),
    aliases=("ascension",),
    inputs=(HEIGHT, MODIFIER),
    meanings={
        "arrived": msg("The top is reached."),
        "fallen": msg("On the ground: the MJ rules on the injuries."),
    },
)
