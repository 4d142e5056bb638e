"""A list of moves in words, before it is made."""

from ls_sheet.rules.move_text import FULL, AnyMove, BlowMove, Moves, StateMove, TallyMove
from ls_sheet.rules.rolling.moves import (
    Manner,
    amount_of,
    as_wounds,
    for_sheet,
    item_moves,
    state_of_move,
    tally_of,
    with_move,
)
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally
from ls_sheet.text import shorten
from ls_sheet.wording.dice import dice_formula
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.numbers import number
from ls_sheet.wording.states import state_label

JOINER = "  ·  "


def moves_preview(sheet: Character, moves: Moves, manner: Manner = "effect") -> list[str]:
    """What each move would change on this sheet, as in `Mana: 3 → 12`. Raises `UserError`.

    A move that would change nothing is left out.
    """
    parts = []
    for move in moves:
        if move.dice:
            parts.append(move_text(sheet, move))
        elif (after := with_move(sheet, move, manner)) != sheet:
            parts += move_summary(sheet, move, manner)[-1:]
            sheet = after
    return parts


def item_use_text(sheet: Character, key: str, other: Character | str | None = None) -> str:
    """What using one of this item would do to its owner, or to an `other`, who may be only a name.

    Raises `UserError`.
    """
    item, effect = sheet.items[index_of(sheet.items, key)], item_moves(sheet, key)[1]
    use = tr("Use {name} (×{count})", name=item.name, count=item.quantity)
    if isinstance(other, str):
        return JOINER.join((f"{use} → {shorten(other)}", item.effect))
    target = other or sheet
    parts = moves_preview(target, for_sheet(target, effect)) or [tr("Nothing changes")]
    return JOINER.join((f"{use} → {shorten(other.name)}" if other else use, *parts))


def move_text(sheet: Character, move: AnyMove) -> str:
    """One move without the figures that it leaves: `Wound of 1D6`, or `Fatigue +2`. Raises `UserError`."""
    if isinstance(move, StateMove):
        state = state_of_move(move)
        if not move.is_given:
            return tr("{state} ends", state=state_label(state))
        turns = trn("{count} turn", "{count} turns", state.turns) if state.turns else ""
        details = ", ".join(filter(None, (turns, state.each_round)))
        return f"{state_label(state)} ({details})" if details else state_label(state)
    dice = dice_formula(read_dice(move.dice, sheet)) if move.dice else ""
    if isinstance(move, BlowMove):
        return tr("Blow of {damage}", damage=dice or number(amount_of(move)))
    tally = tally_of(sheet, move)
    if not move.is_setting and (per_point := _wounds_per_point(tally)):
        if dice:
            return _harm_text(per_point * (-1 if move.amount[0] == "-" else 1), dice)
        if wounds := per_point * amount_of(move):
            return _harm_text(wounds, number(abs(wounds)))
    amount = move.amount.removesuffix(move.dice) + (f"({dice})" if " " in dice else dice)
    return f"{say(tally.label)} {tr('in full') if amount == FULL else amount.replace('-', '−')}"


def move_summary(sheet: Character, move: AnyMove, manner: Manner = "typed") -> list[str]:
    """The wound or the healing, then the figures that one move leaves. Raises `UserError`."""
    if move.dice or isinstance(move, StateMove):
        return [move_text(sheet, move)]
    move = as_wounds(sheet, move) if isinstance(move, BlowMove) else move
    tally, after = tally_of(sheet, move), with_move(sheet, move, manner)
    if tally.kind == "hit_points" and not sheet.hit_points:
        move = TallyMove("health", "+0")
        tally = criterion_tally(sheet, "health")
    value = tally_of(after, TallyMove(move.name, "+0", pick=(tally.kind, tally.index))).value
    wounds = (value - tally.value) * _wounds_per_point(tally)
    change = labelled(tally.label, f"{number(tally.value)} → {number(value)}")
    if tally.key == "health" and (most := sheet.hit_points):
        change += JOINER + tr("hit points {left}/{most}", left=number(most - value), most=most)
    return [_harm_text(wounds, number(abs(wounds))), change] if wounds else [change]


def blow_reason(sheet: Character, blow: BlowMove, reason: str) -> str:
    """It shows the subtraction, unless the protection is an NPC's: players read a wound's reason."""
    working = tr(
        "blow of {damage} − protection ({protection})",
        damage=amount_of(blow),
        protection=figures(sheet).protection,
    )
    return reason if sheet.kind == "npc" else ", ".join(filter(None, (reason, working)))


def _harm_text(sign: int, points: str) -> str:
    return tr("Healing of {points}", points=points) if sign < 0 else tr("Wound of {points}", points=points)


def _wounds_per_point(tally: Tally) -> int:
    return -1 if tally.kind == "hit_points" else int(tally.key == "health")
