"""D100 rolls that look something up: the lower, the better the find."""

from msgspec.structs import replace

from ls_sheet.dice.expression import D100
from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.house.house_rules import Tier, check_rising
from ls_sheet.rules.rolling.checks import Band, Banded, pass_or_fail
from ls_sheet.rules.rolling.declaration import Action, Cast, Caution, Offer, Plan
from ls_sheet.rules.rolling.inputs import FreeText, Number, Numbers, Placement, Situation
from ls_sheet.rules.rolling.outcomes import TIER_PREFIX
from ls_sheet.rules.rolling.throws import Term, Throw
from ls_sheet.rules.sheet.states import has_state, new_state

SOUGHT = FreeText("sought", msg("Looking for"))
SHIFT = Number(
    "shift", msg("Shift tiers by"), Placement(one_off=True, lasting=True), default=0, low=-99, high=99
)
TIERS = Numbers("tiers", msg("Other tiers"), Placement(advanced=True), low=1, high=100, example="5 10 20 …")
PERCENT = Number("percent", msg("Chance (%)"), low=0, high=100, suggested=50)

_ANYONE = Cast(0, 1)
_TABLE_INPUTS = (SOUGHT, SHIFT, TIERS)


def tier_outcome(tier: Tier) -> str:
    return f"{TIER_PREFIX}{tier.up_to}"


def _tiers_here(situation: Situation, usual: tuple[Tier, ...]) -> tuple[Tier, ...]:
    """The table for this one situation. Tiers that a shift pushes off the die drop out."""
    ends = situation[TIERS] or tuple(tier.up_to for tier in usual)
    with problems_in(TIERS.key):
        if len(ends) != len(usual):
            raise UserError(msg("This table has {count} tiers: give a figure for each.", count=len(usual)))
        check_rising(ends)
    shift = situation[SHIFT]
    tiers: list[Tier] = []
    for tier, end in zip(usual, ends, strict=True):
        if tier is usual[-1] and shift < 0:
            tiers.append(replace(tier, up_to=end))
        elif end + shift >= 1 and not (tiers and tiers[-1].up_to == 100):
            tiers.append(replace(tier, up_to=min(end + shift, 100)))
    return tuple(tiers)


def _table(situation: Situation, usual: tuple[Tier, ...]) -> Plan:
    tiers = _tiers_here(situation, usual)
    bands = tuple(Band(tier_outcome(tier), None if tier is tiers[-1] else tier.up_to) for tier in tiers)
    return Plan(Banded(Throw(situation.who, D100), bands), subject=situation[SOUGHT], tiers=tiers)


def _search(situation: Situation) -> Plan:
    plan = _table(situation, situation.rules.search_tiers)
    if situation.sheets and has_state(situation.sheet, "engaged"):
        instead = Offer(msg("Observe instead"), "observe", {"sought": situation[SOUGHT]})
        return replace(plan, cautions=(Caution(msg("No searching while engaged with an enemy."), instead),))
    return plan


def _observe(situation: Situation) -> Plan:
    usual = situation.rules.observe_tiers
    plan = _table(situation, usual)
    again = situation.sheets and has_state(situation.sheet, "observed")
    detection = Offer(msg("Roll detection for traps"), "free", {"name": "Détection"})
    best = plan.tiers[0]
    return replace(
        plan,
        cautions=(Caution(msg("This turn's free observation is spent.")),) if again else (),
        offers={tier_outcome(best): (detection,)} if best.text == usual[0].text else {},
        gains={tier_outcome(tier): new_state("observed") for tier in plan.tiers},
    )


def _chance(situation: Situation) -> Plan:
    throw = Throw(situation.who, D100, (Term(situation[PERCENT], "percent"),), "<=")
    return Plan(pass_or_fail(throw), subject=situation[SOUGHT])


ACTIONS = (
    Action(
        id="search",
        title=msg("Search"),
        help=msg(
            "Roll a D100: the lower, the better the find. The result is the first tier that reaches the roll "
            "({search_tiers}). Nobody searches while engaged with an enemy."
        ),
        aliases=("fouille",),
        cast=_ANYONE,
        inputs=_TABLE_INPUTS,
        prepare=_search,
    ),
    Action(
        id="observe",
        title=msg("Observation"),
        help=msg(
            "Roll a D100: the lower, the more you see. The result is the first tier that reaches the roll "
            "({observe_tiers}). It is free, once a turn, even in a fight."
        ),
        aliases=("observation",),
        cast=_ANYONE,
        inputs=_TABLE_INPUTS,
        prepare=_observe,
    ),
    Action(
        id="computing",
        title=msg("Computing"),
        help=msg(
            "Search a computer, often after a hack. Roll a D100: the result is the first tier that reaches "
            "the roll ({computing_tiers}). The last tier raises the alarm."
        ),
        aliases=("informatique",),
        cast=_ANYONE,
        inputs=_TABLE_INPUTS,
        prepare=lambda situation: _table(situation, situation.rules.computing_tiers),
    ),
    Action(
        id="chance",
        title=msg("Chance to find"),
        help=msg(
            "The MJ gives the chance of finding one thing. It is there on a D100 at or under that figure."
        ),
        cast=_ANYONE,
        inputs=(PERCENT, SOUGHT),
        prepare=_chance,
        meanings={"success": msg("It is there."), "failure": msg("It is not there.")},
    ),
)
