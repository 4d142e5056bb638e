"""Facing a terrifying creature: a moral test at the start of each round."""

from typing import ClassVar

from ls_sheet.messages import msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.actions.moral import MORAL, moral_throw
from ls_sheet.rules.rolling.checks import Banded, Odds, pass_or_fail
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Cast, Offer, Plan
from ls_sheet.rules.rolling.inputs import OptionalNumber, Situation
from ls_sheet.rules.scenes.scene import (
    MODIFIER,
    ONGOING,
    BareMember,
    Counter,
    Counters,
    Moment,
    Outlook,
    Roller,
    Scene,
    of_member,
)
from ls_sheet.rules.sheet.character import Character, State, StateKind
from ls_sheet.rules.sheet.states import new_state

# It overrules the house rule, for this scene.
PENALTY = OptionalNumber("penalty", msg("Other penalty to react"), low=0, high=100)


def streak_of(counters: Counters, member: int) -> int:
    return counters[f"bonus.{member}"]


def is_terrified(counters: Counters, member: int) -> bool:
    return bool(counters[f"terrified.{member}"])


def terror_check(situation: Situation, counters: Counters, member: int) -> Banded:
    return pass_or_fail(
        moral_throw(situation, situation.sheets[member], streak_of(counters, member), MORAL.names)
    )


class Terror(Scene, frozen=True, kw_only=True):
    managed_states: ClassVar[tuple[StateKind, ...]] = ("terror_streak", "no_attack")
    lasting_states: ClassVar[dict[StateKind, str]] = {"terror_streak": "bonus"}
    unseen_counters: ClassVar[tuple[str, ...]] = ("bonus.",)
    # It goes on beside a fight, which already counts the turns.
    timed_states: ClassVar[tuple[StateKind, ...]] = ()

    def start(self, situation: Situation) -> Counters:
        return {counter.key: 0 for counter in self.counters(situation)}

    def counters(self, situation: Situation) -> list[Counter]:
        return [
            counter
            for member, sheet in enumerate(situation.sheets)
            for counter in (
                Counter(f"bonus.{member}", of_member(msg("Terror streak"), sheet)),
                Counter(f"terrified.{member}", of_member(msg("Terrified"), sheet), is_switch=True),
            )
        ]

    def step(self, situation: Situation, moment: Moment, roll: Roller) -> Counters:
        counters: Counters = {}
        for member in range(len(situation.sheets)):
            held = (
                roll("moral", member, Plan(terror_check(situation, moment.counters, member))).outcome
                == "success"
            )
            streak = min(streak_of(moment.counters, member) + situation.rules.terror_bonus, MAX_NUMBER)
            counters |= {f"bonus.{member}": streak if held else 0, f"terrified.{member}": int(not held)}
        return counters

    def outcome(self, situation: Situation, moment: Moment) -> str:
        return ONGOING

    def fields(self, situation: Situation, moment: Moment) -> dict[str, int]:
        return {"bonus": streak_of(moment.counters, 0), "can_attack": not is_terrified(moment.counters, 0)}

    def states(self, situation: Situation, moment: Moment, member: int) -> tuple[State, ...]:
        streak = streak_of(moment.counters, member)
        return (
            *([new_state("terror_streak", streak)] if streak else []),
            *([new_state("no_attack")] if is_terrified(moment.counters, member) else []),
        )

    def offers(self, situation: Situation, moment: Moment) -> tuple[Offer, ...]:
        other = situation[PENALTY]
        penalty = situation.rules.terror_penalty if other is None else other
        given = {"modifier": max(situation[MODIFIER] - penalty, -MAX_NUMBER)}
        return tuple(
            Offer(of_member(msg("Test to react"), sheet), "moral", given, member)
            for member, sheet in enumerate(situation.sheets)
            if is_terrified(moment.counters, member)
        )

    def outlook(self, situation: Situation, moment: Moment, rounds: int) -> list[Outlook]:
        return [
            Outlook(1, terror_check(situation, moment.counters, member).odds(), sheet.name)
            for member, sheet in enumerate(situation.sheets)
        ]

    def open_odds(self, situation: Situation, moment: Moment, rounds: int) -> Odds:
        """Only the MJ ends this scene."""
        return {ONGOING: 1.0}


TERROR = Terror(
    id="terror",
    title=msg("Terror"),
    help=msg(
        "Each round starts with a moral test. A success adds {terror_bonus} to the next ones. A failure "
        "forbids attacking the creature this round; reacting then takes a moral test with the MJ's penalty. "
        "Any failed moral test clears the streak."
    ),
    aliases=("terreur",),
    cast=Cast(1, MAX_SHEETS, msg("With")),
    inputs=(MODIFIER, PENALTY),
    bare=BareMember(
        msg("Moral"), 50, lambda name, moral: Character(name=name, kind="npc", moral=max(0, min(moral, 100)))
    ),
)
