"""The moves of a tally that a typed line may mean: `pv -6`, `or -12 auberge` or `fatigue = 0`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_AMOUNT, MAX_NUMBER
from ls_sheet.rules.games import plays
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.tallies import Tally, criterion_tally, tallies, with_tally, wounds_of_blow
from ls_sheet.rules.typed_numbers import NumberKind, is_move, read_number
from ls_sheet.text import fold, plain_signs
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import number
from ls_sheet.wording.quick_roll import match_rank

_LINE = r"(?P<name>.+?)\s*(?P<amount>(?:=\s*[+-]?|[+-])\s*\d(?:[\s.,+-]*\d)*+)(?:[\s,;:#]+(?P<reason>.*))?"
_BLOW = (
    r"(?i)(?:coup|blow|hit)\s+(?P<damage>[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}){0,9})(?:\s+(?P<reason>[^\W\d].*))?"
)
_ANY_SUM = NumberKind(-MAX_AMOUNT, MAX_AMOUNT)
_ALIASES = {
    "health": ("health", "blessures", "wounds"),
    "load": ("load", "charge"),
    "armour": ("armour",),
    "hit_points": ("pv", "hp", "points de vie", "hit points"),
}
_COINS = {"piece", "pieces", "coin", "coins"}
# Letters from the middle of a name are too weak a reason to change a sheet.
_LOOSEST_RANK = 2


class TypedMove(Struct, frozen=True):
    name: str
    amount: str
    reason: str


def typed_move(text: str) -> TypedMove | None:
    text = text.strip()
    match = re.fullmatch(_LINE, plain_signs(text))
    if not match:
        return None
    return TypedMove(
        fold(match["name"]), match["amount"], text[match.start("reason") :] if match["reason"] else ""
    )


def typed_blow(text: str, character: Character) -> TypedMove | None:
    """`coup 9 hache` stands for the wounds that get past this character's protection."""
    match = re.fullmatch(_BLOW, text.strip())
    if not match:
        return None
    return blow_move(character, read_number(match["damage"], _ANY_SUM), match["reason"] or "")


def blow_move(character: Character, damage: int, reason: str) -> TypedMove:
    """Its reason shows the subtraction, unless the protection is an NPC's: players read a wound's reason."""
    working = tr(
        "blow of {damage} − protection ({protection})",
        damage=damage,
        protection=figures(character).protection,
    )
    if character.kind != "npc":
        reason = ", ".join(filter(None, (reason, working)))
    return TypedMove("health", f"+{wounds_of_blow(character, damage)}", reason)


def _movable(character: Character, amount: str) -> list[Tally]:
    """A sheet with no maximum of hit points still takes `pv -6`, as six wounds."""
    found, wounds = tallies(character), criterion_tally(character, "health").value
    unbounded = Tally("hit_points", msg("Hit points"), -wounds, NumberKind(-MAX_NUMBER, 0))
    return found if character.hit_points or amount.startswith("=") else [*found, unbounded]


def matching_tallies(move: TypedMove, character: Character) -> list[tuple[int, Tally]]:
    """The tallies of the sheet's game that answer to the name, with their ranks, closest first."""
    found = []
    for tally in _movable(character, move.amount):
        # `moral -10` is a test with a modifier, whatever follows it.
        if not plays(character.game, tally.game) or (
            tally.kind == "moral" and is_move(move.amount, tally.limits)
        ):
            continue
        label = say(tally.label)
        rank = match_rank(move.name, (label, f"{label}s", *_ALIASES.get(tally.key or tally.kind, ())))
        if rank is not None and rank <= _LOOSEST_RANK:
            found.append((rank, tally))
    return sorted(found, key=lambda each: each[0])


def is_owned(move: TypedMove, tally: Tally) -> bool:
    """Whether the move plainly names something that the character has, as `or` does a purse of gold."""
    name = fold(say(tally.label))
    words = re.findall(r"\w+", name)
    # One gold ring is not a purse.
    is_stock = tally.kind == "counter" or tally.value > 1 or not _COINS.isdisjoint(words)
    return tally.kind in ("counter", "item") and (move.name == name or (is_stock and move.name in words))


def moved_value(tally: Tally, amount: str) -> int:
    """Raises `UserError`. Healing or resting by more than there is simply ends at the limit."""
    limits = tally.limits
    if tally.kind in ("criterion", "hit_points") and is_move(amount, limits):
        wanted = read_number(amount, replace(limits, low=-MAX_AMOUNT, high=MAX_AMOUNT), tally.value)
        return max(limits.low, min(wanted, limits.high))
    return read_number(amount, limits, tally.value)


def with_move(tally: Tally, amount: str, character: Character) -> Character:
    """Make the move on this sheet's tally of the same kind and name, at the same place if it can be.

    Raises `UserError`.
    """
    name = fold(say(tally.label))
    alike = [
        each
        for each in _movable(character, amount)
        if (each.kind, fold(say(each.label))) == (tally.kind, name)
    ]
    if not alike:
        raise UserError(msg("The sheet has no “{name}”.", name=tally.label))
    own = min(alike, key=lambda each: each.index != tally.index)
    return with_tally(character, own, moved_value(own, amount))


def _harm_text(wounds: int) -> str:
    if wounds < 0:
        return tr("Healing of {points}", points=number(-wounds))
    return tr("Wound of {points}", points=number(wounds)) if wounds else ""


def _wounds_per_point(tally: Tally) -> int:
    return -1 if tally.kind == "hit_points" else int(tally.key == "health")


def move_text(tally: Tally, amount: str) -> str:
    """A move that is made on several sheets, whose values differ: `Wound of 6`, or `Fatigue +2`."""
    by = 0 if amount.startswith("=") else read_number(amount, _ANY_SUM)
    return _harm_text(by * _wounds_per_point(tally)) or f"{say(tally.label)} {amount.replace('-', '−')}"


def move_summary(character: Character, tally: Tally, move: TypedMove) -> list[str]:
    """The wound or the healing, the figures that it leaves, and the reason. Raises `UserError`."""
    value = moved_value(tally, move.amount)
    parts = [_harm_text((value - tally.value) * _wounds_per_point(tally))]
    if tally.kind == "hit_points" and not character.hit_points:
        tally, value = criterion_tally(character, "health"), -value
    parts.append(labelled(tally.label, f"{number(tally.value)} → {number(value)}"))
    if tally.key == "health" and (most := character.hit_points):
        parts.append(tr("hit points {left}/{most}", left=number(most - value), most=most))
    return list(filter(None, (*parts, move.reason)))
