"""A roll as the journal keeps it: all that explains it, in identifiers rather than words."""

from datetime import datetime

from msgspec.structs import replace

from ls_sheet.messages import msg
from ls_sheet.records import Record, Text
from ls_sheet.rules.actions.percentile import tier_outcome
from ls_sheet.rules.character import Character, StateKind, new_id
from ls_sheet.rules.checks import Resolution
from ls_sheet.rules.declaration import Caution, Plan
from ls_sheet.rules.states import STATES, has_state, with_states
from ls_sheet.rules.throws import Thrown

_DISABLING: tuple[StateKind, ...] = ("paralysed", "knocked_down", "dazed")


class Roll(Record, frozen=True, kw_only=True):
    id: str
    # ISO 8601, with the offset of the table's clock.
    time: str
    who: str = ""
    # The id of the roller's sheet, which outlives a change of name.
    who_id: str = ""
    action: str
    subject: str = ""
    outcome: str
    throws: tuple[Thrown, ...] = ()
    remarks: tuple[str, ...] = ()
    # The text of the tier that was hit, by language: house rules may change afterwards.
    finding: dict[str, str] = {}
    typed: bool = False
    secret: bool = False
    secret_target: bool = False
    scene: str = ""
    round: int = 0
    withdrawn: bool = False
    comment: Text = ""

    def public(self) -> "Roll | None":
        """What players may see: nothing of a secret roll, and no trace of a secret target."""
        if self.secret:
            return None
        if not self.secret_target:
            return self
        throws = tuple(replace(thrown, goal=None, comparison="") for thrown in self.throws)
        # The MJ's comment may well mention the target.
        return replace(self, throws=throws, remarks=(), comment="")


def record_roll(action: str, who: str, plan: Plan, resolution: Resolution) -> Roll:
    return Roll(
        id=new_id(),
        time=datetime.now().astimezone().isoformat(timespec="seconds"),
        who=who,
        action=action,
        subject=plan.subject,
        outcome=resolution.outcome,
        throws=resolution.throws,
        remarks=plan.remarks,
        finding=next((tier.text for tier in plan.tiers if tier_outcome(tier) == resolution.outcome), {}),
    )


def after_roll(character: Character, plan: Plan, outcome: str) -> Character:
    """The roller, with the states that the roll spent and brought."""
    gained = [plan.gains[outcome]] if outcome in plan.gains else []
    return with_states(character, gained, plan.spends)


def cautions(character: Character | None, plan: Plan) -> tuple[Caution, ...]:
    """The action's own warnings, and one for each state that should keep the roller from acting."""
    disabled = (
        Caution(msg("{place}: {problem}", place=STATES[kind].label, problem=STATES[kind].effect))
        for kind in _DISABLING
        if character and has_state(character, kind)
    )
    return (*plan.cautions, *disabled)
