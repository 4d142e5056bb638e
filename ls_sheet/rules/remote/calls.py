"""Rolls that the MJ asks for. A player rolls her own side alone, and all that is secret is judged by the MJ."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import Label, Name, Record, SkillPath
from ls_sheet.rules.actions.attack import ATTACK, DEFENDERS_KEYS, WEAPON
from ls_sheet.rules.actions.lights_and_shadows import (
    AGAINST,
    AGAINST_MARGIN,
    AGAINST_MODIFIER,
    OPPOSED,
    SKILL,
)
from ls_sheet.rules.actions.targets import AGAINST_BONUS
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.public import SOMEONE
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.aims import Aim
from ls_sheet.rules.rolling.checks import Banded, Contest, contest_outcome, own_throw
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, Given, Situation
from ls_sheet.rules.rolling.throws import Thrown, own_in, sum_terms
from ls_sheet.rules.secrets import public_name, public_names
from ls_sheet.rules.sheet.character import Character, new_id

MAX_PLAYERS = 40
MAX_CALLS = 12

_Texts = Annotated[tuple[SkillPath, ...], Meta(max_length=20)]
Inputs = Annotated[dict[Name, bool | int | SkillPath | _Texts], Meta(max_length=20)]


class Call(Record, frozen=True):
    """A request as players get it. `parts` gives the inputs for each sheet that has yet to answer, by its id."""

    id: Name
    action: Name
    parts: Annotated[dict[Name, Inputs], Meta(max_length=MAX_PLAYERS)] = {}
    context: Label = ""
    # The public name of the opponent or the target, if players know of them.
    rival: Label = ""
    # Whether the MJ's program gives the outcome.
    judged: bool = False


class Asked(Record, frozen=True):
    """A request as the MJ keeps it. Only its `call` may leave his computer."""

    call: Call
    # The names of those who were asked, by the id of their sheet.
    names: dict[str, str] = {}
    subject: str = ""
    secrets: Inputs = {}
    rival_id: str = ""
    rival_is_npc: bool = False
    # How the answers name the opponent: as in an entry, and settled when the request is made.
    unseen: tuple[str, ...] = ()
    public_names: dict[str, str] = {}
    # One roll of the opponent faces all of theirs.
    rival_throw: Thrown | None = None
    # The id of the one roll that counts for each sheet.
    counted: dict[str, str] = {}
    closed: bool = False

    @property
    def waiting(self) -> list[str]:
        return [key for key in self.call.parts if key not in self.counted]

    def public(self) -> Call:
        return replace(self.call, parts={key: self.call.parts[key] for key in self.waiting})


def is_contest(action: Action) -> bool:
    return action is OPPOSED or AGAINST_BONUS in action.inputs


def is_rivals(key: str) -> bool:
    """Whether an input describes the other side of a contest."""
    return key.startswith("against")


def takes_rival(action: Action) -> bool:
    return is_contest(action) or action is ATTACK


def own_side(action: Action) -> Action:
    """The action without its opponent's throw, for a player who must not know that opponent's score."""

    def prepare(situation: Situation) -> Plan:
        nobody = AGAINST_MARGIN if action is OPPOSED else AGAINST_BONUS
        plan = action.prepare(replace(situation, given={**situation.given, nobody.key: 0}))
        own = own_throw(plan.check)
        assert own
        return Plan(Banded(own), subject=plan.subject)

    return replace(action, prepare=prepare) if is_contest(action) else action


def new_request(
    action: Action,
    sheets: Mapping[str, Character],
    given: Given,
    rules: HouseRules,
    *,
    context: str = "",
    rival: Character | None = None,
    rival_rolls: bool = False,
    rival_is_unseen: bool = False,
    secret_target: bool = True,
) -> tuple[Asked, Plan]:
    """The request for these sheets, by id, and its whole plan for the first of them.

    A `rival` who `rival_rolls` is a player at the table, and is asked for her side too. A sheet that cannot
    make the roll is left out, as in a group roll. Raises `UserError` if none can.
    """
    if not sheets:
        raise UserError(msg("Choose at least one player."))
    given = {key: raw for key, raw in given.items() if raw is not False}
    plans, refusals = {}, []
    for key, sheet in sheets.items():
        try:
            plans[key] = action.plan([sheet, *([rival] if rival else [])], rules, given)
        except UserError as error:
            refusals.append(error)
    if not plans:
        raise refusals[0]
    plan = next(iter(plans.values()))
    hidden = {
        *(action.secret_keys if secret_target else ()),
        *(DEFENDERS_KEYS if rival and action is ATTACK else ()),
    }
    secrets = {key: raw for key, raw in given.items() if key in hidden}
    inputs = {key: raw for key, raw in given.items() if key not in hidden and not is_rivals(key)}
    parts, names = dict.fromkeys(plans, inputs), {key: sheets[key].name for key in plans}
    if rival and rival_rolls and is_contest(action):
        parts[rival.id], names[rival.id] = _rivals_inputs(action, given), rival.name
    judged = bool(secrets or rival or is_contest(action))
    asked = Asked(
        Call(new_id(), action.id, parts, context, "", judged), names, plan.subject, secrets, "", True
    )
    if rival:
        asked = replace(
            asked,
            call=replace(asked.call, rival=SOMEONE if rival_is_unseen else public_name(rival)),
            rival_id=rival.id,
            rival_is_npc=rival.kind == "npc",
            unseen=(rival.name,) if rival_is_unseen else (),
            public_names=public_names([rival]),
        )
    return asked, plan


def _rivals_inputs(action: Action, given: Given) -> Inputs:
    if action is not OPPOSED:
        return {}
    skill = given.get(AGAINST.key) or given[SKILL.key]
    return {SKILL.key: skill, MODIFIER.key: given.get(AGAINST_MODIFIER.key, 0)}


def rivals_check(asked: Asked, plan: Plan) -> Banded | None:
    """What the MJ rolls himself as he asks: the opponent's side, unless a player holds it."""
    if isinstance(plan.check, Contest) and asked.rival_id not in asked.call.parts:
        _, rival = plan.check.throws
        return Banded(rival)
    return None


def judged_contest(roll: Roll, rival: Thrown, asked: Asked) -> Roll:
    own, is_npc = own_in(roll.throws), asked.rival_is_npc and asked.rival_id not in asked.call.parts
    return replace(
        roll,
        outcome=contest_outcome(own.merit - rival.merit),
        throws=(own, rival),
        others=(rival.who,) if rival.who else (),
        npcs=(rival.who,) if is_npc else (),
        unseen=asked.unseen,
        public_names=asked.public_names,
    )


def aimed_attack(roll: Roll, target: Character, secrets: Given, *, unseen: bool = False) -> Roll:
    """A player's own dice, now at this target. Only the MJ's `secrets` say how the target is protected."""
    aim = roll.aim or Aim(threat="blow", given={WEAPON.key: roll.subject})
    hers = {key: raw for key, raw in aim.given.items() if key not in DEFENDERS_KEYS}
    his = {key: raw for key, raw in secrets.items() if isinstance(raw, int | str)}
    return replace(
        roll,
        aim=replace(aim, target_id=target.id, given=hers | his),
        subject=f"{roll.subject} → {target.name}",
        others=(target.name,),
        npcs=(target.name,) if target.kind == "npc" else (),
        unseen=(target.name,) if unseen else (),
        public_names=public_names([target]),
    )


def judged_target(
    roll: Roll, action: Action, sheet: Character, secrets: Given, rules: HouseRules
) -> tuple[Roll, Plan]:
    """Judge her total by the action's own check, with her bonus: the MJ's copy of her sheet may be behind.

    Raises `UserError`.
    """
    own, planned = own_in(roll.throws), own_throw(action.plan([sheet], rules, secrets).check)
    assert planned
    missing = sum_terms(own.terms) - planned.bonus
    plan = action.plan([sheet], rules, {**secrets, MODIFIER.key: missing})
    assert isinstance(plan.check, Banded)
    goal = plan.check.throw.goal
    thrown = replace(own, goal=goal, comparison="" if goal is None else plan.check.throw.comparison)
    outcome, remarks = plan.check.judge(own.total), (*plan.remarks, *roll.remarks)
    return replace(roll, outcome=outcome, throws=(thrown,), remarks=remarks, secret_target=True), plan
