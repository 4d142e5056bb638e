"""The moves of a tally that a typed line may mean: `sante +6`, `or -12 auberge` or `fatigue = 0`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_AMOUNT
from ls_sheet.rules.games import plays
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.tallies import Tally, tallies, with_tally, wounds_of_blow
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


def matching_tallies(move: TypedMove, character: Character) -> list[tuple[int, Tally]]:
    """The tallies of the sheet's game that answer to the name, with their ranks, closest first."""
    found = []
    for tally in tallies(character):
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
    if tally.kind == "counter":
        return move.name == name or move.name in re.findall(r"\w+", name)
    return tally.kind == "item" and move.name == name


def namesake(character: Character, tally: Tally) -> Tally | None:
    """The tally that stands for `tally` on this sheet: of the same kind and name, and in its place if it can be."""
    name = fold(say(tally.label))
    alike = [each for each in tallies(character) if each.kind == tally.kind and fold(say(each.label)) == name]
    return min(alike, key=lambda each: each.index != tally.index, default=None)


def moved_value(tally: Tally, amount: str) -> int:
    """Raises `UserError`. Healing or resting by more than there is simply ends at the limit."""
    limits = tally.limits
    if tally.kind in ("criterion", "hit_points") and is_move(amount, limits):
        wanted = read_number(amount, replace(limits, low=-MAX_AMOUNT, high=MAX_AMOUNT), tally.value)
        return max(limits.low, min(wanted, limits.high))
    return read_number(amount, limits, tally.value)


def with_move(tally: Tally, amount: str, character: Character) -> Character:
    """The move, made on this sheet's own `namesake` of `tally`. Raises `UserError`."""
    own = namesake(character, tally)
    if not own:
        raise UserError(msg("The sheet has no “{name}”.", name=tally.label))
    return with_tally(character, own, moved_value(own, amount))


def move_text(tally: Tally, amount: str) -> str:
    """`Santé: 7 → 13`. Raises `UserError`."""
    change = f"{number(tally.value)} → {number(moved_value(tally, amount))}"
    return labelled(tally.label, change)


def move_summary(character: Character, tally: Tally, move: TypedMove) -> list[str]:
    """The move, the hit points that wounds would leave, and the reason. Raises `UserError`."""
    parts = [move_text(tally, move.amount)]
    left = (
        figures(with_move(tally, move.amount, character)).hit_points_left if tally.key == "health" else None
    )
    if left is not None:
        parts.append(tr("hit points {left}/{most}", left=number(left), most=character.hit_points))
    return [*parts, move.reason] if move.reason else parts
