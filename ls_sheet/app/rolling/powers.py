"""What using a power or an item does to the sheets: the cost is paid, and the effect lands."""

from collections.abc import Callable, Sequence

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.moves import Share, apply_shares, check_shares, make_shares, rolled_shares
from ls_sheet.app.rolling.playing import PlayedAction
from ls_sheet.app.rolling.roller import Faces, Request, Roller
from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.power_plans import effect_percent
from ls_sheet.rules.actions.usual_rolls import ITEM_POWER, POWER
from ls_sheet.rules.journal.entries import amendment_between
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.blows import Blow, dealt
from ls_sheet.rules.rolling.declaration import Use
from ls_sheet.rules.rolling.moves import for_sheet, item_moves, throws_of, with_totals
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.wording.language import say_error


def begin_use(
    roller: Roller, request: Request, played: PlayedAction, source: FaceSource
) -> Callable[[Roll], None]:
    """Check a power that has just been rolled, and give what finishes it once its roll is in the journal.

    Raises `FaceNeeded` or another `UserError`, and changes nothing.
    """
    use, (caster, *others) = played.plan.use, request.documents
    assert use
    shares, thrown = rolled_shares(roller, [Share(caster, use.cost, "cost")], source)
    if not isinstance(played.plan.check, Blow):
        shares += _effect_shares(use, played.roll, [caster] if use.on_self else others)
    check_shares(shares)

    def finish(roll: Roll) -> None:
        roller.characters.undo_stack.add(use.name, roller.journal.withdrawal_on_undo([roll.id]))
        _apply(roller, use.name, roll, shares, thrown, source)

    return finish


def _effect_shares(use: Use, roll: Roll, targets: Sequence[SheetDocument]) -> list[Share]:
    """The effect's dice are the roll's last throws."""
    if not (percent := effect_percent(roll.outcome)):
        return []
    dice = roll.throws[len(roll.throws) - sum(bool(each.dice) for each in use.effect) :]
    effect = with_totals(use.effect, dice, percent)
    return [Share(each, for_sheet(each.value, effect)) for each in targets]


def receive_power(
    roller: Roller, roll: Roll, aimed: Roll, caster: SheetDocument, target: SheetDocument
) -> bool:
    """Make the effect of a remote player's power, whose roll `aimed` repeats with its target.

    Gives `False` for a blow, which belongs in the queue.
    """
    assert aimed.aim
    try:
        plan = ACTIONS[POWER].plan([caster.value, target.value], roller.rules, aimed.aim.given)
        if isinstance(plan.check, Blow) or not plan.use:
            return False
        if effect_percent(roll.outcome) and len(roll.throws) != len(plan.check.throws):
            raise UserError(
                msg(
                    "“{power}” has changed since it was rolled: make its effect by hand.", power=plan.use.name
                )
            )
        shares = _effect_shares(plan.use, roll, [target])
        check_shares(shares)
    except UserError as error:
        if roll.damage or roll.waits:
            return False
        target.refused.emit(say_error(error))
        return True
    roller.journal.amend([amendment_between(roll, aimed)])
    _apply(roller, plan.use.name, roll, shares, (), roller.source(None))
    return True


def follow_blow(roller: Roller, roll: Roll, caster: SheetDocument | None, target: SheetDocument) -> None:
    """The rest of a power's effect, once its blow is settled and has not been turned aside."""
    percent, rules = effect_percent(roll.outcome), roller.rules_for(caster, target)
    if not (caster and roll.aim and percent) or (roll.damage and roll.damage.blocked and not dealt(roll)):
        return
    try:
        use = ACTIONS[POWER].plan([caster.value, target.value], rules, roll.aim.given).use
    except UserError as error:
        target.refused.emit(say_error(error))
        return
    assert use
    source = roller.source(None)
    thrown = [each.roll(source) for each in throws_of(caster.value, use.effect, rules, percent)]
    effect = for_sheet(target.value, with_totals(use.effect, thrown, percent))
    _apply(roller, use.name, roll, [Share(target, effect)], thrown, source)


def _apply(
    roller: Roller,
    name: str,
    roll: Roll,
    shares: Sequence[Share],
    thrown: Sequence[Thrown],
    source: FaceSource,
) -> None:
    """The line names the power, so it is as secret as the roll."""
    with roller.secrecy.switched(roll.secret):
        apply_shares(roller, name, shares, thrown, source, cause=roll.id)


def use_item(
    roller: Roller, owner: SheetDocument, key: str, target: SheetDocument | str, faces: Faces = None
) -> None:
    """Spend one, and make its effect. Raises `FaceNeeded` or another `UserError`, with nothing changed.

    A `target` that is a name is someone else at a shared table, on whom the MJ's program makes the effect.
    """
    sheet = owner.identified
    cost, effect = item_moves(sheet, key)
    if isinstance(target, str):
        given = {POWER: ITEM_POWER + key, "on": "other"}
        roller.roll([Request(ACTIONS[POWER], (owner,), given, mate=target)], faces)
        return
    shares = [Share(owner, cost, "cost"), Share(target, for_sheet(target.value, effect))]
    make_shares(roller, sheet.items[index_of(sheet.items, key)].name, shares, faces=faces)
