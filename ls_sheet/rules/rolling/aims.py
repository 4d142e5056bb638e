"""What the journal keeps of a blow, so that it can be finished later, or on another computer."""

from typing import Literal

from ls_sheet.records import Record
from ls_sheet.rules.games import Game
from ls_sheet.rules.rolling.throws import Thrown

# What a blow waits for: the attacker's choice of an effect, the defence, or the defence of a player who is
# asked on her own computer. Empty once it is settled.
Wait = Literal["", "effect", "defence", "player"]
# How a blow can be met: a shot is parried only with a shield. Empty for one that allows no defence.
ThreatKind = Literal["", "blow", "shot"]
# What `Roll.answers` holds for an attack or a power that a remote player aims at someone without being asked.
AIMED = "aimed"


class Aim(Record, frozen=True, kw_only=True):
    """A blow's target, and the inputs that it was rolled with."""

    target_id: str = ""
    game: Game = "lights_and_shadows"
    threat: ThreatKind = ""
    given: dict[str, bool | int | str] = {}


class Answer(Record, frozen=True, kw_only=True):
    """A player's choice for a blow that the MJ's program settles: an effect, or else a defence and its dice.

    With neither, she takes the blow.
    """

    effect: Literal["", "multiplier", "gap", "feint"] = ""
    defence: str = ""
    throws: tuple[Thrown, ...] = ()
