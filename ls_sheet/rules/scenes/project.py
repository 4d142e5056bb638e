"""Crafting that takes several rolls, with the running total of their margins."""

from typing import ClassVar

from ls_sheet.messages import msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.actions.lights_and_shadows import MATERIAL, OBJECT, plan_craft
from ls_sheet.rules.rolling.checks import Odds
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.scenes.scene import (
    MAX_ROUNDS,
    MODIFIER,
    ONGOING,
    Counter,
    Counters,
    Moment,
    Outlook,
    Roller,
    Scene,
)
from ls_sheet.rules.sheet.abilities import abilities, matching_abilities
from ls_sheet.rules.sheet.character import StateKind

STAGES = Number("stages", msg("Rolls needed"), low=1, high=MAX_ROUNDS, suggested=3)
_SUPPORTING_SKILL = "Mécanique"


class Project(Scene, frozen=True, kw_only=True):
    # A stage of the work is no turn of play.
    timed_states: ClassVar[tuple[StateKind, ...]] = ()

    def start(self, situation: Situation) -> Counters:
        plan_craft(situation)  # Refuses work with neither material nor object before anything is rolled.
        return {"margin": 0, "left": situation[STAGES]}

    def counters(self, situation: Situation) -> list[Counter]:
        return [
            Counter("margin", msg("Total of margins"), low=-MAX_NUMBER),
            Counter("left", msg("Rolls left")),
        ]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        margin = roll("craft", 0, plan_craft(situation)).fields["margin"]
        return {"margin": moment.counters["margin"] + margin, "left": moment.counters["left"] - 1}

    def outcome(self, situation: Situation, moment: Moment) -> str:
        return "finished" if moment.counters["left"] <= 0 else ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"margin": moment.counters["margin"]}

    def offers(self, situation: Situation, moment: Moment) -> tuple[Offer, ...]:
        return tuple(
            Offer(msg("Test {skill}", skill=ability.name), "test", {"skill": ability.key})
            for ability in matching_abilities(abilities(situation.sheet), _SUPPORTING_SKILL)
        )

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        return [Outlook(1, plan_craft(situation).check.odds())]

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        return {"finished" if rounds >= moment.counters["left"] else ONGOING: 1.0}


PROJECT = Project(
    id="project",
    title=msg("Long crafting"),
    help=msg(
        "Complex work takes as many crafting rolls as the MJ says, perhaps with a test of another skill such "
        "as Mécanique. The total of the margins gives the quality."
    ),
    game="lights_and_shadows",
    aliases=("ouvrage",),
    inputs=(MATERIAL, OBJECT, STAGES, MODIFIER),
    meanings={"finished": msg("The work is done: the total of the margins gives its quality.")},
)
