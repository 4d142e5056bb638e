"""Rolls an action or a scene's round, for windows and commands alike. It loads no Qt and changes nothing."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.rules.journal.rolls import SAME_DICE, Roll, record_roll
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.checks import Resolution
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.scene import ONGOING, Moment, Scene
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.ids import with_ids


class PlayedAction(Struct, frozen=True):
    plan: Plan
    resolution: Resolution
    roll: Roll


class PlayedRound(Struct, frozen=True):
    """One round of a scene, as it went.

    `moment` is the scene after the round. `rolls` include the checks that needed no die.
    """

    moment: Moment
    rolls: list[Roll]


def play_action(action: Action, situation: Situation, source: FaceSource) -> PlayedAction:
    plan = action.prepare(situation)
    return _played(action, situation, plan, plan.check.resolve(source))


def begin_action(
    action: Action, situation: Situation, source: FaceSource, struck: Resolution | None = None
) -> PlayedAction:
    """As `play_action`, but a blow stops at the first choice that someone has to make.

    `struck` is the attacker's dice, if they were rolled for another target, or for the first of several.
    """
    plan = action.prepare(situation)
    if not isinstance(blow := plan.check, Blow):
        return _played(action, situation, plan, struck or plan.check.resolve(source))
    from ls_sheet.rules.fight.pending import aim_of, pending_blow

    attacker, target = (*situation.sheets, None)[:2]
    if struck:
        plan = replace(plan, remarks=(*plan.remarks, SAME_DICE))
    struck = struck or blow.strike(source)
    roll = _recorded(action.id, situation.sheets, plan, struck)
    roll = replace(roll, aim=aim_of(blow, target, situation.given))
    return PlayedAction(plan, struck, pending_blow(roll, attacker, target, situation.rules).begun(source))


def play_round(scene: Scene, situation: Situation, moment: Moment, source: FaceSource) -> PlayedRound:
    after, rolled = scene.play_round(situation, moment, source)
    rolls = (
        _recorded(each.action, [situation.sheets[each.member]], each.plan, each.resolution) for each in rolled
    )
    return PlayedRound(after, [replace(roll, scene=scene.id, round=after.round) for roll in rolls])


def play_scene(scene: Scene, situation: Situation, rounds: int, source: FaceSource) -> Iterator[PlayedRound]:
    """From the scene's start, until it ends or `rounds` have passed."""
    moment = Moment(0, scene.start(situation))
    while moment.round < rounds and scene.outcome(situation, moment) == ONGOING:
        played = play_round(scene, situation, moment, source)
        yield played
        moment, situation = played.moment, scene.after_round(situation)


def _played(action: Action, situation: Situation, plan: Plan, resolution: Resolution) -> PlayedAction:
    return PlayedAction(plan, resolution, _recorded(action.id, situation.sheets, plan, resolution))


def _recorded(action: str, sheets: Sequence[Character], plan: Plan, resolution: Resolution) -> Roll:
    roll = record_roll(action, "", plan, resolution)
    return roll.about(map(with_ids, sheets)) if sheets else roll
