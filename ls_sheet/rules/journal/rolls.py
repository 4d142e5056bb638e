"""A roll as the journal keeps it: all that explains it, in identifiers rather than words."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from ls_sheet.messages import msg
from ls_sheet.rules.actions.percentile import tier_outcome
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.rolling.aims import Aim, Answer, Wait
from ls_sheet.rules.rolling.checks import Resolution
from ls_sheet.rules.rolling.declaration import Caution, Plan
from ls_sheet.rules.rolling.throws import DEFENCE, OWN, Thrown, damage_in, optional_term, sum_terms, with_role
from ls_sheet.rules.sheet.character import ACTION_SKILLS, Character, State, StateKind
from ls_sheet.rules.sheet.states import STATES, has_state

# The remark of a blow that the MJ has ruled a hit or a miss.
OVERRULED = "overruled"
# That of a power's blow on each target but the first, which repeats the dice that were rolled for all.
SAME_DICE = "same_dice"
_DISABLING: tuple[StateKind, ...] = ("paralysed", "knocked_down", "dazed", "unconscious")


class Roll(Entry, frozen=True, kw_only=True):
    action: str
    subject: str = ""
    outcome: str
    throws: tuple[Thrown, ...] = ()
    remarks: tuple[str, ...] = ()
    # The text of the tier that was hit, by language: house rules may change afterwards.
    finding: dict[str, str] = {}
    typed: bool = False
    secret_target: bool = False
    # Whether a secret state counted in the score.
    secret_score: bool = False
    # "down" for a blow that felled its target. The public form of a hit on an NPC adds "wounded" and "unharmed".
    effect: str = ""
    # The kind of scene, the id of that scene as it was played, and its round.
    scene: str = ""
    run: str = ""
    round: int = 0
    # The states that the roll put on the roller's sheet and took off it, so that it can be withdrawn.
    gained: tuple[State, ...] = ()
    lost: tuple[State, ...] = ()
    # At a shared table, the id of the MJ's request.
    answers: str = ""
    # For a blow: whom it goes to, what it still waits for, and what a player has chosen on her own computer.
    aim: Aim | None = None
    waits: Wait = ""
    answer: Answer | None = None
    # For a fainting test, the cause of its wound, such as a blow's id.
    cause: str = ""

    @property
    def own(self) -> Thrown | None:
        """The roller's own throw: in an attack, the roll to hit."""
        return with_role(self.throws, OWN)

    @property
    def damage(self) -> Thrown | None:
        """The damage of an attack that hit."""
        return damage_in(self.throws)

    @property
    def defence(self) -> Thrown | None:
        return with_role(self.throws, DEFENCE)

    @property
    def rivals(self) -> tuple[Thrown, ...]:
        """The opponents' throws in a contest."""
        return tuple(each for each in self.throws[1:] if each.role == OWN and not each.is_damage)

    @property
    def is_contest(self) -> bool:
        return self.outcome in ("win", "draw", "loss") and len(self.throws) > 1

    def names(self) -> tuple[str, ...]:
        """An opponent with no sheet has an empty name."""
        throwers = (thrown.who for thrown in self.throws if self.who or thrown.who)
        helping = (name for thrown in self.throws for name in helpers(thrown))
        return tuple(dict.fromkeys((*super().names(), *throwers, *helping)))

    def skills(self) -> tuple[str, ...]:
        """The roller's skills and characteristics that counted: the user's names, or keys of `ACTION_SKILLS`."""
        terms = self.own.terms if self.own else ()
        return tuple(term.kind or term.name for term in terms if not term.kind or term.kind in ACTION_SKILLS)

    def actors(self) -> tuple[str, ...]:
        parts = self.throws if self.is_contest else filter(None, [self.defence])
        return (self.who, *(thrown.who for thrown in parts))

    def without_secrets(self) -> Self | None:
        """Nothing of a secret roll, and no trace of a secret target or of a secret state's part in a score."""
        if self.secret:
            return None
        # An L&S lock's secret is a modifier, which is part of the score.
        hides_score = self.secret_score or (self.secret_target and self.action == "test")
        roll = replace(self, throws=tuple(map(_unscored, self.throws))) if hides_score else self
        if not roll.secret_target:
            return roll
        throws = tuple(replace(thrown, goal=None, comparison="") for thrown in roll.throws)
        # The MJ's comment may well mention the target.
        return replace(roll, throws=throws, remarks=(), comment="")


def _unscored(thrown: Thrown) -> Thrown:
    if thrown.under:
        return replace(thrown, terms=(), under=False, goal=None, comparison="")
    return replace(thrown, terms=optional_term("modifier", sum_terms(thrown.terms)))


def helpers(thrown: Thrown) -> list[str]:
    """A group that pushes together adds up its BF, each under its owner's name."""
    return [term.name for term in thrown.terms if term.kind == "strength" and term.name]


def with_secret_states_noted(roll: Roll, sheets: Iterable[Character]) -> Roll:
    """Keep a roll from telling of the secret states on these sheets, such as a terror streak or an immunity."""
    secret = {(sheet.name, state.kind) for sheet in sheets for state in sheet.states if state.secret}
    if not roll.throws and any(name == roll.who for name, _ in secret):
        return replace(roll, secret=True)
    counted = ((thrown.who, term.kind) for thrown in roll.throws for term in thrown.terms)
    return roll if secret.isdisjoint(counted) else replace(roll, secret_score=True)


def record_roll(action: str, who: str, plan: Plan, resolution: Resolution) -> Roll:
    return Roll(
        who=who,
        action=action,
        subject=plan.subject,
        outcome=resolution.outcome,
        throws=resolution.throws,
        remarks=plan.remarks,
        finding=next((tier.text for tier in plan.tiers if tier_outcome(tier) == resolution.outcome), {}),
    )


def cautions(character: Character | None, plan: Plan) -> tuple[Caution, ...]:
    """The action's own warnings, and one for each state that should keep the roller from acting."""
    disabled = (
        Caution(msg("{place}: {problem}", place=STATES[kind].label, problem=STATES[kind].effect))
        for kind in _DISABLING
        if character and has_state(character, kind)
    )
    return (*plan.cautions, *disabled)
