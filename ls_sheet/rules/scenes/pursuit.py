"""The L&S pursuit: a Vitesse opposition every round, until the lead is made up."""

from ls_sheet.dice.walks import Walk
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions.lights_and_shadows import OPPOSED, ability_throw
from ls_sheet.rules.rolling.checks import Contest, Odds, possible
from ls_sheet.rules.rolling.declaration import Cast, Plan
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.scenes.scene import (
    ONGOING,
    BareMember,
    Counter,
    Counters,
    Moment,
    Outlook,
    Roller,
    Scene,
    check_effort,
)
from ls_sheet.rules.sheet.abilities import Ability, abilities, find_ability, matching_abilities
from ls_sheet.rules.sheet.character import STARTING_SCORE, Character

LEAD = Number("lead", msg("Lead to make up"), low=1, suggested=10)
_SPEED = "Vitesse"
# Totals of a round, times rounds. The default rules stay under it.
_MAX_EFFORT = 1_500_000


def _speed_of(sheet: Character) -> Ability:
    if not matching_abilities(abilities(sheet), _SPEED):
        raise UserError(msg("{name} has no Vitesse. Add that characteristic to the sheet.", name=sheet.name))
    return find_ability(sheet, _SPEED)


def _contest(situation: Situation) -> Contest:
    return Contest(
        tuple(
            ability_throw(situation, sheet, _speed_of(sheet), names=OPPOSED.names)
            for sheet in situation.sheets
        )
    )


class Pursuit(Scene, frozen=True, kw_only=True):
    def start(self, situation: Situation) -> Counters:
        _contest(situation)  # Refuses a sheet without Vitesse before anything is rolled.
        return {"lead": situation[LEAD]}

    def counters(self, situation: Situation) -> list[Counter]:
        return [Counter("lead", LEAD.label)]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        margin = roll("opposed", 0, Plan(_contest(situation), subject=_SPEED)).fields["margin"]
        return {"lead": max(0, moment.counters["lead"] + margin)}

    def outcome(self, situation: Situation, moment: Moment) -> str:
        return "caught" if moment.counters["lead"] <= 0 else ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"lead": moment.counters["lead"]}

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        return super().outlook(situation, moment, 1)

    def odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        if (outcome := self.outcome(situation, moment)) != ONGOING:
            return {outcome: 1.0}
        edges: list[int] = []
        sheets = None
        while len(edges) < max(1, rounds) and situation.sheets != sheets:
            quarry, pursuer = _contest(situation).throws
            edges.append(pursuer.bonus - quarry.bonus)
            sheets, situation = situation.sheets, self.after_round(situation)
        # Both roll under, so the quarry's die helps the pursuer.
        walk = Walk(quarry.dice.pools[0].die, pursuer.dice.pools[0].die, edges[-1], edges[:-1])
        check_effort(len(walk.step.chances) * rounds, _MAX_EFFORT)
        caught = walk.chance_to_reach(moment.counters["lead"], rounds)
        return possible({"caught": caught, ONGOING: 1 - caught})


PURSUIT = Pursuit(
    id="pursuit",
    title=msg("Vitesse pursuit"),
    help=msg(
        "Every round of six seconds, both roll under their Vitesse. The lead drops by the pursuer's margin "
        "less the quarry's, so it can also grow. At 0 the quarry is caught."
    ),
    game="lights_and_shadows",
    aliases=("poursuite",),
    cast=Cast(2, 2, msg("Pursuer")),
    inputs=(LEAD,),
    bare=BareMember(
        msg("Vitesse"),
        STARTING_SCORE,
        lambda name, score: Character(name=name, kind="npc", characteristics={_SPEED: score}),
    ),
    meanings={"caught": msg("The gap is closed.")},
)
