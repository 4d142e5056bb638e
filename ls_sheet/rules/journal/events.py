"""The entries of the journal that are not rolls. Like rolls, they hold identifiers rather than words."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from ls_sheet.records import Text
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.secrets import public_names
from ls_sheet.rules.sheet.character import State

WOUNDS = "health"
HIT_POINTS = "hit_points"
COUNTER = "counter"
EXPERIENCE = "experience"
ITEM = "item"
STATE = "state"
EVENT_PREFIX = "event:"
# The start of the cause of a `Deed` that hands out loot.
LOOT = "loot:"


class Event(Entry, frozen=True, kw_only=True, tag_field="event"):
    """A line of the file names its kind under the key `event`."""


class Move(Event, frozen=True, kw_only=True, tag="move"):
    """A tally went from `before` to `after`. The `comment` is the reason."""

    # A key of `CRITERIA`, or `MORAL`, `HIT_POINTS`, `COUNTER`, `EXPERIENCE`, `ITEM` or `STATE`.
    tally: str
    # The name and id of the counter or the item.
    name: str = ""
    tally_id: str = ""
    before: int = 0
    after: int = 0
    # For wounds, the character's hit points.
    limit: int | None = None
    # Whether the wounds now reach the hit points.
    down: bool = False
    # The id of the roll that this move comes from, such as the attack that spent an arrow.
    cause: str = ""
    # Its id among the tally's moves in the sheet's file. The lines of 2.0.0 have none.
    move_id: str = ""
    # The first and last edits of the sheet's vector clock then, which tell whether a copy has the move yet.
    clock: dict[str, int] = {}
    # For `STATE`, the state that was given (from 0 to 1) or ended (from 1 to 0).
    state: State | None = None
    # Whether the fainting test of this wound waits for a real die.
    faint_due: bool = False

    @property
    def key(self) -> str:
        """Names the tally on its sheet, as `stored_tallies` does."""
        return self.tally_id or self.tally

    @property
    def amount(self) -> int:
        return self.after - self.before

    @property
    def is_void(self) -> bool:
        """Also when it came to nothing, like a number that was typed and put back."""
        return not self.amount or super().is_void


# What each move of a `Deed` keeps. The rest of its fields are the deed's.
_OWN_FIELDS = (
    "who",
    "who_id",
    *(set(Move.__struct_fields__) - {*Entry.__struct_fields__, "cause", "faint_due"}),
)


class Deed(Event, frozen=True, kw_only=True, tag="deed"):
    """Several moves, on any sheets, that are told and withdrawn as one: a rest, a potion, a purchase."""

    name: str = ""
    moves: tuple[Move, ...] = ()
    # The dice of its moves.
    throws: tuple[Thrown, ...] = ()
    cause: str = ""
    # A deed whose moves have several audiences has a line for each. This is the id of the first.
    first_line: str = ""
    # As in a `Move`, for any of its wounds.
    faint_due: bool = False
    # Whether its dice were real ones.
    typed: bool = False


def deed_of(name: str, moves: Sequence[Move], throws: Sequence[Thrown] = ()) -> Deed:
    """One line for moves that have one audience, with the throws that were made for their sheets."""
    first, names = moves[0], dict.fromkeys(move.who for move in moves)
    return Deed(
        name=name,
        moves=tuple(
            Move(id="", time="", **{key: getattr(move, key) for key in _OWN_FIELDS}) for move in moves
        ),
        throws=tuple(each for each in throws if each.who in names),
        cause=first.cause,
        table_key=first.table_key,
        who=first.who,
        who_id=first.who_id,
        others=tuple(names)[1:],
        npcs=tuple(names) if first.about_npc else (),
        secret=first.secret,
        unseen=first.unseen and tuple(dict.fromkeys(name for move in moves for name in move.unseen or ())),
        public_names={name: alias for move in moves for name, alias in move.public_names.items()},
        comment=first.comment,
    )


def moves_of(entry: Entry) -> list[Move]:
    """The moves that an entry tells, each as an entry of its own with that entry's id."""
    if not isinstance(entry, Deed):
        return [entry] if isinstance(entry, Move) else []
    shared = {key: getattr(entry, key) for key in (*Entry.__struct_fields__, "cause") if key != "others"}
    return [Move(**shared | {key: getattr(each, key) for key in _OWN_FIELDS}) for each in entry.moves]


class Effect(Event, frozen=True, kw_only=True, tag="effect"):
    """What players are told of an NPC's wounds: a word, since the amount would give its armour away."""

    # "wounded", "healed" or "down". Empty when the move came to nothing.
    effect: str = ""
    cause: str = ""

    @property
    def is_void(self) -> bool:
        return not self.effect or super().is_void


class Progress(Event, frozen=True, kw_only=True):
    """Something happened to one of a character's scores."""

    # The user's own name for the score and a skill's id, or else a key of `TERMS`.
    name: str = ""
    skill_id: str = ""
    term: str = ""

    @property
    def score_key(self) -> str:
        """The same for every entry about one score."""
        return self.skill_id or self.term or self.name

    def skills(self) -> tuple[str, ...]:
        return (self.term,) if self.term else (self.name.rpartition(" › ")[2],)


class ScoreRaised(Progress, frozen=True, kw_only=True, tag="raise"):
    """Experience was spent on a score. The experience itself is a `Move`."""

    before: int = 0
    after: int = 0


class SkillTicked(Progress, frozen=True, kw_only=True, tag="tick"):
    """The player noted that a skill went well."""


class NewRound(Event, frozen=True, kw_only=True, tag="round"):
    """A round begins. Its sides give a result to a fight that is never ended."""

    round: int
    # The encounter's name and id.
    name: str = ""
    encounter_id: str = ""
    # Both sides as players see them, under the names that they know, and those who are already out of the fight.
    allies: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    out: tuple[str, ...] = ()


class Entrance(Event, frozen=True, kw_only=True, tag="entrance"):
    """Some enter a fight in the middle of a round, or change sides. They go by the names that players know."""

    allies: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()


class FightEnded(Event, frozen=True, kw_only=True, tag="fight_end"):
    """How a fight stood when the MJ ended it, as players saw it and under the names that they know."""

    round: int = 0
    # "win" or "loss" for the players' side. Empty when neither side had won.
    outcome: str = ""
    foes: tuple[str, ...] = ()
    # On any side.
    fallen: tuple[str, ...] = ()
    fled: tuple[str, ...] = ()


class SceneEnded(Event, frozen=True, kw_only=True, tag="scene_end"):
    """The end of a scene. `outcome` is `ongoing` for a scene that was stopped early."""

    scene: str
    # The id of the scene as it was played, which its rolls have too.
    run: str = ""
    outcome: str
    round: int = 0
    members: tuple[str, ...] = ()

    def actors(self) -> tuple[str, ...]:
        return self.members


class Narration(Event, frozen=True, kw_only=True, tag="narration"):
    text: Text


class Draw(Event, frozen=True, kw_only=True, tag="draw"):
    """A line that was drawn on a random table. Its moves are a `Deed`, whose cause is this entry."""

    # The line, with its dice rolled.
    text: str = ""
    # The table's name, and its dice unless it has weights.
    table: str = ""
    dice: str = ""
    total: int = 0
    moves: str = ""
    # The fumble that it follows: its roll's id, a space, and the name of whoever fumbled.
    answers: str = ""

    def without_secrets(self) -> Self | None:
        """The table's name and its dice would tell what else could have come."""
        return None if self.secret else replace(self, table="", dice="", total=0, moves="")


def fight_outcome(allies: Sequence[str], foes: Sequence[str], out: Sequence[str]) -> str:
    """For the players' side: "win", "loss", or nothing. A side wins when it alone has someone left to fight."""
    left = Counter((*allies, *foes)) - Counter(out)
    allies_stand, foes_stand = (any(name in left for name in side) for side in (allies, foes))
    return "" if allies_stand == foes_stand or not (allies and foes) else "win" if allies_stand else "loss"


AnyEvent = (
    Move
    | Deed
    | Draw
    | Effect
    | ScoreRaised
    | SkillTicked
    | NewRound
    | Entrance
    | FightEnded
    | SceneEnded
    | Narration
)


def scene_ending(run: SceneRun, outcome: str) -> SceneEnded:
    """It is secret when the last round was, since it would tell how that went."""
    sheets = [member.sheet for member in run.members]
    return SceneEnded(
        scene=run.scene,
        run=run.id,
        outcome=outcome,
        round=run.moment.round,
        members=tuple(each.name for each in sheets),
        npcs=tuple(each.name for each in sheets if each.kind == "npc"),
        public_names=public_names(sheets),
        secret=run.steps[-1].secret,
    )


def entry_kind(entry: Entry) -> str:
    """A roll's action, or an event's tag after `EVENT_PREFIX`."""
    return getattr(entry, "action", None) or f"{EVENT_PREFIX}{entry.__struct_config__.tag}"
