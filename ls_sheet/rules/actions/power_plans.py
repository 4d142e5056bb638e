"""The plan of a power: the plan of its test, with the dice of its effect and the moves that follow."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import Message, UserError, msg, problems_in
from ls_sheet.records import MAX_MOVE_TEXT
from ls_sheet.rules.actions.attack import aimed_at
from ls_sheet.rules.actions.defending import Threat, usable_defence
from ls_sheet.rules.actions.usual_rolls import ITEM_POWER, own_roll
from ls_sheet.rules.move_text import AnyMove, BlowMove, TallyMove, leading_moves, read_moves
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.checks import Banded, Check, Foregone, Odds, Resolution
from ls_sheet.rules.rolling.declaration import Action, Caution, Plan, Use
from ls_sheet.rules.rolling.defences import EFFECTS, Defence
from ls_sheet.rules.rolling.inputs import MODIFIER, Situation
from ls_sheet.rules.rolling.moves import check_moves, for_sheet, harm_of, one_spent, tally_named, throws_of
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.rules.rolling.throws import DAMAGE, OWN, Throw
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.text import shorten, tidy_name, whole_number

_UNSIGNED = re.compile(r"(?:^|(?<=[,;]\s)|(?<=[^\d\s][,;]))\d\S*\s+(?P<name>[^\d,;+=−-]+)(?=[,;]|$)")


def effect_percent(outcome: str) -> int:
    """How much of its effect a power has after this outcome: 0 after a failure."""
    return EFFECTS.get(
        outcome, 100 if outcome == "rolled" or outcome_tone(outcome) in ("good", "great") else 0
    )


class Casting(Struct, frozen=True):
    """A power's test, then the dice of its effect if it succeeds."""

    test: Check
    effect: tuple[Throw, ...]

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (*self.test.throws, *self.effect)

    def resolve(self, source: FaceSource) -> Resolution:
        tested = self.test.resolve(source)
        percent = effect_percent(tested.outcome)
        thrown = [replace(each, percent=percent).roll(source) for each in self.effect if percent]
        return replace(tested, throws=(*tested.throws, *thrown))

    def odds(self) -> Odds:
        return self.test.odds()


def harms(effect: str) -> bool:
    """Whether this text, which may be half typed, has a blow or a wound."""
    try:
        return any(map(harm_of, leading_moves(effect)[0]))
    except UserError:
        return False


def signed_cost(cost: str, sheet: Character) -> str:
    """A cost as it is stored. `3 mana` takes from a counter, and `1 fatigue` adds to a criterion."""

    def signed(match: re.Match[str]) -> str:
        tally = tally_named(sheet, TallyMove(match["name"], "+0"))
        return ("+" if tally and tally.kind == "criterion" else "-") + match[0]

    return _UNSIGNED.sub(signed, tidy_name(cost)[: MAX_MOVE_TEXT + 1])


def lacking_in_cost(cost: str, sheet: Character) -> list[str]:
    """The names in this text, which may be half typed, that the sheet has no tally for."""
    moves = for_sheet(sheet, leading_moves(cost[:MAX_MOVE_TEXT])[0])
    return [each.name for each in moves if isinstance(each, TallyMove) and not tally_named(sheet, each)]


def check_power(power: SavedRoll, sheet: Character) -> None:
    """Raise `UserError` for a cost or an effect that could never be made. Having too little left is no fault."""
    with problems_in(msg("Cost")):
        check_moves(sheet, for_sheet(sheet, read_moves(power.cost)))
    with problems_in(msg("Effect")):
        check_moves(sheet, for_sheet(sheet, read_moves(power.effect), skip_missing=power.aimed))


def power_plan(
    power: SavedRoll, situation: Situation, actions: Mapping[str, Action], modifier: int, *, on_self: bool
) -> Plan:
    """Raises `UserError`. A cost that is too high is no error here, since a blow is planned again once it is paid."""
    caster, *others = situation.sheets
    with problems_in(msg("Cost")):
        cost = for_sheet(caster, read_moves(power.cost))
        if power.id.startswith(ITEM_POWER):
            cost = one_spent(caster, power.id.removeprefix(ITEM_POWER))
        check_moves(caster, cost)
    with problems_in(msg("Effect")):
        effect = read_moves(power.effect)
        for target in [caster] if on_self else others:
            with problems_in(target.name):
                check_moves(target, for_sheet(target, effect), roller=caster)
    plan = _test_plan(power, situation, actions, modifier)
    check, harm = plan.check, next(filter(harm_of, effect), None)
    if harm and not on_self and not others[1:] and _can_strike(check):
        assert isinstance(check, Banded | Foregone)
        check, effect = _blow(check, harm, situation), tuple(each for each in effect if each is not harm)
    if not isinstance(check, Blow):
        check = _casting(check, throws_of(caster, effect, situation.rules))
    unpaid = None
    try:
        check_moves(caster, cost, "cost")
    except UserError as error:
        unpaid = error.problems[0]
    return replace(
        plan,
        check=check,
        subject=" → ".join(filter(None, (power.name, ", ".join(each.name for each in others)))),
        cautions=(*plan.cautions, *([Caution(unpaid, serious=True)] if unpaid else [])),
        offers={} if power.effect else plan.offers,
        notes=(*plan.notes, *_notes(power)),
        use=Use(power.name, cost, effect, on_self, unpaid),
    )


def _notes(power: SavedRoll) -> Iterator[Message]:
    if power.cost:
        yield msg("cost {moves}", moves=power.cost)
    if power.effect:
        yield msg("effect {moves}", moves=power.effect)


def _test_plan(power: SavedRoll, situation: Situation, actions: Mapping[str, Action], modifier: int) -> Plan:
    if (call := own_roll(power)) is None:
        return Plan(Foregone("success"))
    key, given = call
    if key not in actions:
        raise UserError(msg("There is no action “{name}”.", name=shorten(key)))
    action = actions[key]
    if modifier and MODIFIER in action.inputs:
        given = {**given, MODIFIER.key: modifier + (whole_number(str(given.get(MODIFIER.key))) or 0)}
    elif modifier and power.dice:
        given = {**given, "expr": f"{power.dice.partition('#')[0]} {modifier:+d}"}
    return action.plan(situation.sheets[: action.cast.most], situation.rules, given)


def _can_strike(test: Check) -> bool:
    """Whether a blow can be made of it: no test at all, or one that plainly succeeds or fails."""
    if isinstance(test, Banded):
        return all(each.outcome in (*EFFECTS, "failure", "fumble") for each in test.bands)
    return isinstance(test, Foregone) and test.outcome in EFFECTS


def _casting(test: Check, effect: list[Throw]) -> Check:
    if test != Foregone("success"):
        return Casting(test, tuple(effect))
    if not effect:
        return Foregone("used")
    # With no test, the first dice of the effect are the roll.
    return Casting(Banded(replace(effect[0], role=OWN)), tuple(effect[1:]))


def _blow(hit: Banded | Foregone, harm: AnyMove, situation: Situation) -> Blow:
    """`coup 2d6` meets armour and a defence, as a shot does. `pv -2d6` meets neither."""
    caster, rules = situation.sheet, situation.rules
    damage = Throw(caster.name, read_dice(harm_of(harm), caster, rules), role=DAMAGE)
    is_met = isinstance(harm, BlowMove)
    can_defend = is_met and isinstance(hit, Banded) and hit.throw.under
    blow = Blow(hit=hit, damage=damage, threat="shot" if can_defend else "")
    for target in situation.sheets[1:]:
        blow = aimed_at(blow, target, rules)
        if can_defend and target.defence:
            defence = usable_defence(target, target.defence, Threat("lights_and_shadows", True), rules)
            blow = replace(blow, defence=defence) if isinstance(defence, Defence) else blow
    return blow if is_met else replace(blow, protection=0)
