"""One action rolled by many, and how their results compare."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions.attack import DEFENCE
from ls_sheet.rules.actions.defending import defence_keys
from ls_sheet.rules.actions.lights_and_shadows import (
    AGAINST,
    AGAINST_MARGIN,
    AGAINST_MODIFIER,
    OPPOSED,
    SKILL,
)
from ls_sheet.rules.actions.moral import ENEMIES
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.checks import Odds, contest_outcome
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import (
    MODIFIER,
    AnyInput,
    Cascades,
    Choice,
    Given,
    Options,
    OwnAbility,
    Pick,
    Situation,
    Switch,
    Weapon,
)
from ls_sheet.rules.rolling.outcomes import TIER_PREFIX, outcome_tone, success_chance
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold

_TONES = ("great", "good", "neutral", "bad", "awful")
# What a group's opposition asks for, with an opponent's sheet and without. There is no bare score: one roll
# must face all of theirs, and a score would be rolled once for each.
_OPPOSITION_LABELS = {
    True: {
        SKILL.key: SKILL.label,
        MODIFIER.key: MODIFIER.label,
        AGAINST.key: msg("The group's skill"),
        AGAINST_MODIFIER.key: msg("The group's modifier"),
    },
    False: {
        SKILL.key: msg("The group's skill"),
        MODIFIER.key: msg("The group's modifier"),
        AGAINST_MARGIN.key: msg("Announced margin"),
    },
}
_OPPONENTS_DEFENCE = Choice(
    DEFENCE.key,
    DEFENCE.label,
    DEFENCE.placement,
    blank=DEFENCE.blank,
    listing=lambda situation: [(key, key) for key in defence_keys(situation.sheet)],
    usual=lambda situation: situation.sheet.defence,
)


class GroupRoll(Struct, frozen=True):
    """One roll of a group. `cast` counts the group's members, after whom comes their opponent."""

    cast: tuple[int, ...]
    given: Given
    plan: Plan


class GroupPlan(Struct, frozen=True):
    """The rolls that a group is about to make.

    `left_out` are those whose sheet cannot make the roll: a missing skill is never a 0.
    """

    entries: list[GroupRoll]
    left_out: list[tuple[str, UserError]]


def can_pool(action: Action) -> bool:
    return action.id == "strength"


def has_opponent(action: Action) -> bool:
    return action.cast.most > 1 and not can_pool(action)


def is_one_against_many(action: Action, opponent: object) -> bool:
    return action is OPPOSED and opponent is not None


def lacks_opposition(action: Action, opponent: object, given: Given) -> bool:
    return action is OPPOSED and opponent is None and AGAINST_MARGIN.key not in given


def counts_heads(action: Action) -> bool:
    """Whether an encounter's sides can give this action its inputs."""
    return ENEMIES in action.inputs


def _offered_by_any(wanted: Pick[Any], situation: Situation, skipped: int = 0) -> Options:
    """By name, without the scores, which differ from one sheet to the next. The commonest weapon comes first."""
    offered = [
        option
        for sheet in situation.sheets[skipped:]
        for option in wanted.options(replace(situation, sheets=(sheet, sheet)))
    ]
    labels = {key: key.replace("/", " › ") if isinstance(label, str) else label for key, label in offered}
    holders = Counter(key for key, _ in offered if isinstance(wanted, Weapon))
    return sorted(
        labels.items(),
        key=lambda option: (-holders[option[0]], fold(option[1]) if isinstance(option[1], str) else ""),
    )


class _AnyonesCascades(Cascades, frozen=True):
    def options(self, situation: Situation) -> Options:
        return _offered_by_any(Cascades(**asdict(self)), situation)


def group_inputs(action: Action, *, with_opponent: bool) -> list[AnyInput]:
    """An action's inputs, offering what any sheet has. An opponent's sheet comes first in their situation."""
    inputs: list[AnyInput] = []
    for each in action.inputs:
        labels = _OPPOSITION_LABELS[with_opponent] if action is OPPOSED else {each.key: each.label}
        if each.key not in labels or each.placement.company == ("alone" if with_opponent else "others"):
            continue
        each = replace(each, label=labels[each.key])
        if isinstance(each, Cascades):
            each = _AnyonesCascades(**asdict(each))
        elif each.key == DEFENCE.key and with_opponent:
            each = _OPPONENTS_DEFENCE
        elif isinstance(each, Pick) and not (with_opponent and isinstance(each, OwnAbility)):
            listing = partial(_offered_by_any, each, skipped=int(with_opponent))
            each = Choice(each.key, each.label, each.placement, blank=each.blank, listing=listing)
        elif isinstance(each, Switch):
            each = replace(each, from_sheet=None)
        inputs.append(replace(each, placement=replace(each.placement, company="any", replaces="")))
    return inputs


def plan_group(
    action: Action,
    members: Sequence[tuple[Character, Given]],
    rules: HouseRules,
    opponent: Character | None = None,
    *,
    pooled: bool = False,
) -> GroupPlan:
    """A roll for each, or a single one when they pool their strength or all face one roll."""
    sheets = [*(sheet for sheet, _ in members), *([opponent] if opponent else [])]
    against = (len(members),) if opponent else ()
    facing = is_one_against_many(action, opponent)

    def entry(cast: tuple[int, ...], given: Given) -> GroupRoll:
        # An unticked switch leaves each sheet its own say.
        given = {key: raw for key, raw in given.items() if raw is not False}
        return GroupRoll(cast, given, action.plan([sheets[member] for member in cast], rules, given))

    entries, able, left_out = [], [], []
    for member, (sheet, given) in enumerate(members):
        try:
            entries.append(entry((*against, member) if facing else (member, *against), given))
            able.append(member)
        except UserError as error:
            left_out.append((sheet.name, error))
    if entries and (facing or pooled):
        entries = [entry((*against, *able), entries[0].given)]
    return GroupPlan(entries, left_out)


class GroupOdds(Struct, frozen=True):
    """The odds of a group. `average` is the share of the group to expect in each outcome."""

    average: Odds
    all_succeed: float
    none_succeeds: float


def group_odds(plans: Sequence[Plan]) -> GroupOdds:
    average: defaultdict[str, float] = defaultdict(float)
    successes = []
    for plan in plans:
        odds = plan.check.odds()
        for outcome, chance in odds.items():
            average[outcome] += chance / len(plans)
        successes.append(success_chance(odds))
    ordered = dict(sorted(average.items(), key=lambda item: _TONES.index(outcome_tone(item[0]))))
    return GroupOdds(ordered, math.prod(successes), math.prod(max(0.0, 1 - each) for each in successes))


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
        low_wins = self.outcome.startswith(TIER_PREFIX)
        return _TONES.index(outcome_tone(self.outcome)), merit if low_wins else -merit


def placings(rolls: Iterable[Roll]) -> list[Placing]:
    """One line for each roll."""
    lines = []
    for member, roll in enumerate(rolls):
        thrown = roll.own
        margin = thrown.margin if thrown else None
        if thrown and roll.is_contest:
            margin = thrown.merit - max(rival.merit for rival in roll.rivals)
        lines.append(Placing(member, roll.who, roll.outcome, thrown, margin))
    return sorted(lines, key=Placing.rank)


def rival_placings(contest: Roll) -> list[Placing]:
    """How each opponent of one roller did against that roll. The roller is member 0."""
    first, *rivals = contest.throws
    lines = (
        Placing(member, rival.who, contest_outcome(rival.merit - first.merit), rival, rival.merit)
        for member, rival in enumerate(rivals, 1)
    )
    return sorted(lines, key=Placing.rank)
