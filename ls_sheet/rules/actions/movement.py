"""Jumping, climbing, running and keeping one's breath."""

from collections.abc import Sequence

from msgspec.structs import replace

from ls_sheet.dice.expression import D20, D100
from ls_sheet.messages import msg
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import AllOf, Band, Banded, Check, Foregone, pass_or_fail
from ls_sheet.rules.rolling.custom_states import with_state_terms
from ls_sheet.rules.rolling.declaration import Action, Caution, Offer, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, Number, OptionalNumber, Placement, Situation, Switch
from ls_sheet.rules.rolling.throws import Term, Throw, action_skill_term, bonus_term, optional_term
from ls_sheet.rules.sheet.character import Character, State, StateKind
from ls_sheet.rules.sheet.states import has_state, new_state

RUN_UP = Switch("run_up", msg("With a run-up"))
OBSTACLE = OptionalNumber(
    "obstacle", msg("Obstacle, in body heights"), Placement(one_off=True, lasting=True), low=0
)
WINDED = Switch("winded", msg("Winded"), from_sheet=lambda sheet: has_state(sheet, "winded"))
ROUND = Number("round", msg("Round"), default=1, low=1)

SPENT_BY_MOVING: tuple[StateKind, ...] = ("off_balance", "extra_move")
_TOO_HIGH_TO_JUMP = 2
_CATCH = Offer(msg("Try to catch hold"), "catch")
_SOFTEN = Offer(msg("Soften the fall"), "agility")


def _banded(throw: Throw, outcomes: Sequence[str], ends: Sequence[int]) -> Banded:
    return Banded(throw, tuple(map(Band, outcomes, (*ends, None))))


def _off_balance(sheet: Character, bonus: str) -> tuple[Term, ...]:
    if not has_state(sheet, "off_balance"):
        return ()
    return optional_term("off_balance", -max(0, sheet.bonus(bonus) // 2))


def _climb_terms(sheet: Character) -> tuple[Term, ...]:
    return bonus_term(sheet, "strength"), action_skill_term(sheet, "climbing")


def _d20(
    situation: Situation, sheet: Character, action: Action, terms: Sequence[Term], modifier: int = 0
) -> Throw:
    """In a scene, a custom state counts when it lists the scene or the action."""
    terms = with_state_terms(sheet, terms, (*situation.names, *action.names))
    return Throw(sheet.name, D20, (*terms, *optional_term("modifier", modifier)))


def climb_check(situation: Situation) -> Banded:
    throw = _d20(situation, situation.sheet, CLIMB, _climb_terms(situation.sheet), situation[MODIFIER])
    return _banded(throw, ("fall", "stay", "up_one", "up_two"), situation.rules.climb_bands)


def catch_check(situation: Situation) -> AllOf:
    sheet, rules = situation.sheet, situation.rules

    def above(target: int, terms: Sequence[Term]) -> Banded:
        return pass_or_fail(replace(_d20(situation, sheet, CATCH, terms), comparison=">", target=target))

    reach = above(rules.catch_agility, (bonus_term(sheet, "agility"),))
    return AllOf((reach, above(rules.catch_climb, _climb_terms(sheet))))


def run_throw(situation: Situation, member: int, *, winded: bool, modifier: int = 0) -> Throw:
    sheet = situation.sheets[member]
    parts = (
        bonus_term(sheet, "speed"),
        *optional_term("athletics", sheet.athletics_level * situation.rules.athletics_run_bonus),
        *optional_term("armour", sheet.armour.run_modifier),
    )
    lost = sum(part.value for part in parts if winded and part.value > 0)
    terms = (*parts, *optional_term("winded", -lost), *_off_balance(sheet, "speed"))
    return _d20(situation, sheet, RUN, terms, modifier)


def as_own_states(sheet: Character, state: State, rules: HouseRules) -> list[State]:
    """Nameless states that take as much off a run and a jump as this one of the game's own does."""
    bearer = replace(sheet, states=(state,))
    run = run_throw(Situation((bearer,), rules), 0, winded=state.kind == "winded")
    lost = ((RUN, run.terms), (JUMP, _off_balance(bearer, "agility")))
    return [
        State("custom", state.turns, term.value, only=(action.id,))
        for action, terms in lost
        for term in terms
        if term.kind == state.kind
    ]


def _stamina_terms(sheet: Character, rules: HouseRules, round_number: int) -> tuple[Term, ...]:
    terms = (
        Term(rules.stamina_start, "stamina"),
        *optional_term("tiring", -rules.stamina_drop * (round_number - 1)),
        *optional_term("athletics", rules.stamina_per_level * sheet.athletics_level),
    )
    target = sum(term.value for term in terms)
    return (*terms, *optional_term("cap", max(0, min(target, 100)) - target))


def stamina_target(sheet: Character, rules: HouseRules, round_number: int) -> int:
    return sum(term.value for term in _stamina_terms(sheet, rules, round_number))


def stamina_check(sheet: Character, rules: HouseRules, round_number: int) -> Check:
    throw = Throw(sheet.name, D100, _stamina_terms(sheet, rules, round_number), "<=")
    return Foregone("success") if throw.goal == 100 else pass_or_fail(throw)


def _jump(situation: Situation) -> Plan:
    sheet = situation.sheet
    terms = (
        bonus_term(sheet, "agility"),
        action_skill_term(sheet, "acrobatics"),
        *([bonus_term(sheet, "speed")] if situation[RUN_UP] else []),
        *_off_balance(sheet, "agility"),
    )
    throw = _d20(situation, sheet, JUMP, terms, situation[MODIFIER])
    offers = {
        "fall": (_SOFTEN,),
        "hang": (Offer(msg("Pull yourself up"), "strength"), Offer(msg("Jump down"), "jump")),
    }
    gains = {"clear": new_state("off_balance")}
    is_extra = has_state(sheet, "extra_move")
    if not is_extra:
        offers["perfect"] = (Offer(msg("One last run"), "run"), Offer(msg("One last jump"), "jump"))
        gains["perfect"] = new_state("extra_move")
    too_high = Caution(msg("Twice one's height is too high to jump."), Offer(msg("Climb instead"), "climb"))
    return Plan(
        _banded(throw, ("fall", "hang", "clear", "perfect"), situation.rules.jump_bands),
        cautions=(too_high,) if (situation[OBSTACLE] or 0) >= _TOO_HIGH_TO_JUMP else (),
        remarks=("extra",) if is_extra else (),
        offers=offers,
        gains=gains,
        spends=SPENT_BY_MOVING,
    )


def _climb(situation: Situation) -> Plan:
    return Plan(climb_check(situation), offers={"fall": (_CATCH, _SOFTEN)})


def _run(situation: Situation) -> Plan:
    throw = run_throw(situation, 0, winded=situation[WINDED], modifier=situation[MODIFIER])
    return Plan(Banded(throw), spends=SPENT_BY_MOVING)


def _stamina(situation: Situation) -> Plan:
    number = situation[ROUND]
    already = Caution(msg("Already winded: no more stamina is rolled in this scene."))
    return Plan(
        stamina_check(situation.sheet, situation.rules, number),
        cautions=(already,) if has_state(situation.sheet, "winded") else (),
        offers={"success": (Offer(msg("Next round"), "stamina", {"round": min(number + 1, ROUND.high)}),)},
        gains={"failure": new_state("winded")},
    )


JUMP = Action(
    id="jump",
    title=msg("Jump"),
    help=msg(
        "D20 + Bagi + acrobatics, and Bvit with a run-up. The bands end at {jump_bands}: a fall, hanging "
        "on, over, and above that a perfect jump. Twice one's height must be climbed, and the MJ may rule "
        "a gap too wide."
    ),
    aliases=("saut", "acrobatie"),
    inputs=(MODIFIER, OBSTACLE, RUN_UP),
    prepare=_jump,
    meanings={
        "fall": msg("Into the wall, or into the gap."),
        "hang": msg("Clinging to the edge: a strength roll to go on, or drop. From a low wall, jump down."),
        "clear": msg("Over, but off balance for next round's run or jump."),
        "perfect": msg("Flawless. It allows one more run or jump this turn, the last, with no penalty."),
        "perfect.extra": msg("Flawless, but this was the extra jump: the turn's moves are over."),
    },
)
CLIMB = Action(
    id="climb",
    title=msg("Climb"),
    help=msg(
        "D20 + BF + climbing. The bands end at {climb_bands}: a fall, no progress, one body height, and "
        "above that two. For a whole wall, start an ascent."
    ),
    aliases=("escalade",),
    inputs=(MODIFIER,),
    prepare=_climb,
    meanings={
        "fall": msg("The grip gives way. From high up, there is a chance to catch hold."),
        "stay": msg("No hold to be found this round."),
        "up_one": msg("Up by one body height."),
        "up_two": msg("Up by two body heights."),
    },
)
CATCH = Action(
    id="catch",
    title=msg("Catch hold"),
    help=msg(
        "After falling {fall_heights} body heights, both rolls must succeed: D20 + Bagi above "
        "{catch_agility}, and D20 + BF + climbing above {catch_climb}."
    ),
    aliases=("rattrapage",),
    prepare=lambda situation: Plan(catch_check(situation), offers={"failure": (_SOFTEN,)}),
    meanings={"success": msg("A hold, just in time."), "failure": msg("Still falling.")},
)
RUN = Action(
    id="run",
    title=msg("Run"),
    help=msg(
        "D20 + Bvit + {athletics_run_bonus} for each level of athletics + the armour's modifier. Once "
        "winded, each positive part counts as 0. For several rounds, start a chase."
    ),
    aliases=("course", "natation"),
    inputs=(MODIFIER, WINDED),
    prepare=_run,
    meanings={"rolled": msg("The higher total gains its runner's Bvit in metres.")},
)
STAMINA = Action(
    id="stamina",
    title=msg("Stamina"),
    help=msg(
        "Roll a D100 at or under {stamina_start}, less {stamina_drop} for each round after the first, plus "
        "{stamina_per_level} for each level of athletics. At 100, no die is needed."
    ),
    aliases=("endurance",),
    inputs=(ROUND,),
    prepare=_stamina,
    meanings={
        "success": msg("Breath holds for this round."),
        "failure": msg("Winded on land; in water, the swimmer goes under."),
    },
)
ACTIONS = (JUMP, CLIMB, CATCH, RUN, STAMINA)
