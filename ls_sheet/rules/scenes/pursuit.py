"""The L&S pursuit: a Vitesse opposition every round, until the lead is made up."""

from ls_sheet.dice.walks import Walk
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions.lights_and_shadows import OPPOSED, ability_throw
from ls_sheet.rules.rolling.checks import Contest, Odds, pass_or_fail, possible
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Cast, Plan
from ls_sheet.rules.rolling.inputs import Number, Situation
from ls_sheet.rules.rolling.throws import Throw, own_in
from ls_sheet.rules.scenes.chase import QUARRIES, check_sides, only_pair, open_pairs, pair_title, pairs
from ls_sheet.rules.scenes.gaps import Pair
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


def lead_key(pair: Pair) -> str:
    """A pursuit of two has always stored its one lead under this plain name."""
    return "lead" if pair == (0, 1) else f"lead.{pair[0]}.{pair[1]}"


def _throw(situation: Situation, member: int) -> Throw:
    sheet = situation.sheets[member]
    return ability_throw(situation, sheet, _speed_of(sheet), names=OPPOSED.names)


class Pursuit(Scene, frozen=True, kw_only=True):
    def start(self, situation: Situation) -> Counters:
        check_sides(situation)
        for sheet in situation.sheets:
            _speed_of(sheet)  # Refuses a sheet without Vitesse before anything is rolled.
        return {lead_key(pair): situation[LEAD] for pair in pairs(situation)}

    def counters(self, situation: Situation) -> list[Counter]:
        if len(situation.sheets) == 2:
            return [Counter("lead", LEAD.label)]
        return [
            Counter(
                lead_key(pair), msg("{label} ({name})", label=LEAD.label, name=pair_title(situation, pair))
            )
            for pair in pairs(situation)
        ]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        """Two oppose their rolls. Among more, each rolls once, and that roll counts in all their pairs."""
        counters, going = dict(moment.counters), open_pairs(situation, moment.counters, lead_key)
        if not going:
            return counters
        throws = {each: _throw(situation, each) for each in sorted({each for pair in going for each in pair})}
        if len(situation.sheets) == 2:
            thrown = roll("opposed", 0, Plan(Contest(tuple(throws.values())), subject=_SPEED)).throws
        else:
            plans = {each: Plan(pass_or_fail(throw), subject=_SPEED) for each, throw in throws.items()}
            thrown = tuple(own_in(roll("test", each, plan).throws) for each, plan in plans.items())
        merits = {each: own.merit for each, own in zip(throws, thrown, strict=True)}
        for pair in going:
            counters[lead_key(pair)] = max(0, counters[lead_key(pair)] + merits[pair[0]] - merits[pair[1]])
        return counters

    def outcome(self, situation: Situation, moment: Moment) -> str:
        return ONGOING if open_pairs(situation, moment.counters, lead_key) else "caught"

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"lead": min(moment.counters[lead_key(pair)] for pair in pairs(situation))}

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        if len(situation.sheets) == 2:
            return super().outlook(situation, moment, 1)
        return [
            Outlook(1, self._pair_odds(situation, moment, pair, 1), pair_title(situation, pair))
            for pair in open_pairs(situation, moment.counters, lead_key)
        ]

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        return self._pair_odds(situation, moment, only_pair(situation), rounds)

    def _pair_odds(self, situation: Situation, moment: Moment, pair: Pair, rounds: int) -> Odds:
        edges: list[int] = []
        sheets = None
        while len(edges) < max(1, rounds) and situation.sheets != sheets:
            quarry, pursuer = (_throw(situation, each) for each in pair)
            edges.append(pursuer.bonus - quarry.bonus)
            sheets, situation = situation.sheets, self.after_round(situation)
        # Both roll under, so the quarry's die helps the pursuer.
        walk = Walk(quarry.dice.pools[0].die, pursuer.dice.pools[0].die, edges[-1], edges[:-1])
        check_effort(len(walk.step.chances) * rounds, _MAX_EFFORT)
        caught = walk.chance_to_reach(moment.counters[lead_key(pair)], rounds)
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
    cast=Cast(2, MAX_SHEETS, msg("Pursuers")),
    inputs=(LEAD, QUARRIES),
    bare=BareMember(
        msg("Vitesse"),
        STARTING_SCORE,
        lambda name, score: Character(name=name, kind="npc", characteristics={_SPEED: score}),
    ),
    meanings={"caught": msg("The gap is closed.")},
)
