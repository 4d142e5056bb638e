"""A character: an immutable value that holds nothing derived."""

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from ls_sheet.messages import Message, UserError, Words, msg
from ls_sheet.records import (
    Count,
    InputText,
    Label,
    MoveText,
    Name,
    Percent,
    Positive,
    Record,
    Score,
    SkillPath,
    Tally,
    Text,
)
from ls_sheet.rules.games import RULEBOOKS, Game, Rulebook
from ls_sheet.rules.sheet.containers import check_containers, placed
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.text import fold, tidy_name

MAX_SKILLS = 2000
MAX_SKILL_DEPTH = 3
MAX_LIST = 500
MAX_PORTRAIT = 1_000_000

BONUSES: dict[str, Message] = {
    "speed": msg("Bvit"),
    "agility": msg("Bagi"),
    "strength": msg("BF"),
    "intelligence": msg("Bintel"),
    "endurance": msg("Bendurance"),
}
ACTION_SKILLS: dict[str, Message] = {
    "acrobatics": msg("Acrobatics"),
    "climbing": msg("Climbing"),
    "lockpicking": msg("Lockpicking"),
    "hacking": msg("Hacking"),
}
# Their French names, folded, which are understood whatever the language.
ACTION_SKILL_ALIASES = {
    "acrobatie": "acrobatics",
    "escalade": "climbing",
    "crochetage": "lockpicking",
    "piratage": "hacking",
}
CRITERIA: dict[str, Message] = {
    "health": msg("Santé"),
    "fatigue": msg("Fatigue"),
    "load": msg("Portées"),
    "armour": msg("Armures"),
}
IDENTITY: dict[str, Message] = {"player": msg("Played by"), "people": msg("People"), "age": msg("Age")}
KINDS: dict[str, Message] = {"player": msg("Player"), "npc": msg("NPC")}
CHARACTERISTICS = (
    *("Force", "Constitution", "Taille", "Pouvoir", "Vivacité", "Agilité", "Intelligence", "Vue", "Ouïe"),
    *("Vitesse", "Initiative"),
)
MATERIALS = {
    "Bois": (),
    "Métal": ("Acier", "Argent", "Bronze", "Fer", "Or"),
    "Pierre": ("Granit", "Marbre"),
    "Tissu et cuir": ("Cuir", "Lin", "Soie"),
}
STARTING_SCORE = 10

Craft = Literal["material", "object"]
StateKind = Literal[
    "off_balance",
    "extra_move",
    "winded",
    "paralysed",
    "knocked_down",
    "dazed",
    "terror_streak",
    "no_attack",
    "immune",
    "engaged",
    "observed",
    "fleeing",
    "attack_cancelled",
    "defended",
    "unconscious",
    "custom",
]
# What a state rules out: its bearer's turns, defences, or whole part in the fight, any test against fear,
# or daring to face a terrifying creature.
Prevented = Literal["turn", "defence", "fight", "fear", "daring"]
Bonus = Literal["speed", "agility", "strength", "intelligence", "endurance"]
Scores = Annotated[dict[Name, Score], Meta(max_length=MAX_LIST)]


class Skill(Record, frozen=True):
    name: Name
    score: Score = 0
    craft: Craft | None = None
    specialisations: Annotated[tuple["Skill", ...], Meta(max_length=MAX_SKILLS)] = ()
    id: Label = ""
    # It went well in play, and may be raised with experience.
    ticked: bool = False
    description: Text = ""

    added_keys: ClassVar = ("id", "ticked", "description")


class Bonuses(Record, frozen=True):
    speed: Score = 0
    agility: Score = 0
    strength: Score = 0
    intelligence: Score = 0
    endurance: Score = 0


class Armour(Record, frozen=True):
    run_modifier: Score = 0
    classes: Scores = {}


class Ticks(Record, frozen=True):
    """The scores that went well in play, apart from skills, which each have their own tick."""

    characteristics: Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)] = ()
    action_skills: Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)] = ()


class Criterion(Record, frozen=True):
    value: Tally = 0
    step: Positive = 10


class Difficulty(Record, frozen=True):
    health: Criterion = field(default_factory=Criterion)
    fatigue: Criterion = field(default_factory=Criterion)
    load: Criterion = field(default_factory=Criterion)
    armour: Criterion = field(default_factory=Criterion)

    def criteria(self) -> dict[str, Criterion]:
        return {key: getattr(self, key) for key in CRITERIA}


class State(Record, frozen=True):
    """A temporary state. It lasts `turns` more turns, or without any until it is removed."""

    kind: StateKind
    turns: Positive | None = None
    value: Score = 0
    # A secret roll left it, so players must not see it.
    secret: bool = False
    # A `custom` state has a name, and with `only` counts just for those skills, characteristics or actions.
    name: Label = ""
    only: Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)] = ()
    id: Label = ""
    # What it does to its bearer once a round, as a poison does.
    each_round: MoveText = ""
    # In a fight, the bearer's turn under way is one of its `turns`. It is not, for a state given during that turn.
    counting: bool = False
    # A `custom` state that stands for a secret one of the game's own rules out the same things.
    prevents: Annotated[tuple[Prevented, ...], Meta(max_length=MAX_LIST)] = ()

    added_keys: ClassVar = ("secret", "name", "only", "id", "each_round", "counting", "prevents")

    def check(self) -> None:
        _check_named(*self.only)
        if self.kind == "custom" and not tidy_name(self.name):
            raise UserError(msg("A custom state needs a name."))


class SavedRoll(Record, frozen=True):
    """A saved roll, or a power. Its test is dice text, or an action with its inputs, or nothing."""

    name: Name
    dice: Label = ""
    id: Label = ""
    action: Label = ""
    inputs: Annotated[dict[Name, InputText], Meta(max_length=MAX_LIST)] = {}
    cost: MoveText = ""
    effect: MoveText = ""
    # Its effect is usually for someone else.
    aimed: bool = False
    description: Text = ""

    added_keys: ClassVar = ("id", "action", "inputs", "cost", "effect", "aimed", "description")

    def __post_init__(self) -> None:
        # Release 2.0.0 stored this word beside every action: in sheets, scenes, drafts and rescued changes.
        if self.action and self.dice == "[action]":
            force_setattr(self, "dice", "")

    @property
    def is_power(self) -> bool:
        """Whether there is more to using it than making a roll."""
        return bool(self.cost or self.effect or not (self.dice or self.action))


class SheetList(Struct, frozen=True):
    """A list of entries that each have a `name` and an `id`. `LISTS` declares one for each such field of a sheet.

    Ids, name checks, renames, differences, merges and updates by import all follow from that.
    """

    title: Message
    # The paths in an entry that hold the name of a score or of an item, or a list of moves.
    mentions: dict[str, Literal["score", "item", "moves"]] = {}


LISTS = {
    "items": SheetList(msg("Items"), {"skill": "score", "effect": "moves"}),
    "counters": SheetList(msg("Counters")),
    "saved_rolls": SheetList(
        msg("Powers and rolls"),
        {
            "cost": "moves",
            "effect": "moves",
            "inputs.weapon": "item",
            "inputs.skill": "score",
            "inputs.material": "score",
            "inputs.object": "score",
        },
    ),
    "states": SheetList(msg("States"), {"only": "score", "each_round": "moves"}),
    "pages": SheetList(msg("Notebook")),
}


class Character(Record, frozen=True, kw_only=True):
    id: Label = ""
    name: Name
    # What players are told that an NPC is called, when it is not its name.
    public_name: Label = ""
    kind: Literal["player", "npc"] = "player"
    game: Game = "both"
    identity: Annotated[
        dict[Name, Label], Meta(max_length=MAX_LIST, extra={"keywords": tuple(IDENTITY)})
    ] = {}
    tags: Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)] = ()
    characteristics: Scores = {}
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_SKILLS)] = ()
    bonuses: Bonuses = field(default_factory=Bonuses)
    action_skills: Annotated[
        dict[Name, Score], Meta(max_length=MAX_LIST, extra={"keywords": tuple(ACTION_SKILLS)})
    ] = {}
    # The bonus that goes with each of the user's action skills.
    action_bonuses: Annotated[dict[Name, Bonus], Meta(max_length=MAX_LIST)] = {}
    # The descriptions of action skills, by name.
    action_descriptions: Annotated[dict[Name, Text], Meta(max_length=MAX_LIST)] = {}
    ticks: Ticks = field(default_factory=Ticks)
    athletics_level: Count = 0
    moral: Percent = 50
    water_breathing: bool = False
    armour: Armour = field(default_factory=Armour)
    difficulty: Difficulty = field(default_factory=Difficulty)
    hit_points: Positive | None = None
    # The seuil d'évanouissement of L&S: with fewer hit points left, a wound calls for a fainting test.
    faint_threshold: Positive | None = None
    # The name of the item, skill or characteristic that it defends with.
    defence: SkillPath = ""
    # Facing it takes a terror test in each round.
    terrifying: bool = False
    counters: Annotated[tuple[Counter, ...], Meta(max_length=MAX_LIST)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_LIST)] = ()
    states: Annotated[tuple[State, ...], Meta(max_length=MAX_LIST)] = ()
    saved_rolls: Annotated[tuple[SavedRoll, ...], Meta(max_length=MAX_LIST)] = ()
    equipment: Text = ""
    # The first page of the notebook, and the others.
    notes: Text = ""
    pages: Annotated[tuple[NotePage, ...], Meta(max_length=MAX_LIST)] = ()
    # Locked for play: scores cannot be typed over, while tallies and states still move.
    locked: bool = False
    # A JPEG or PNG in base64, so that the file is the whole character.
    portrait: Annotated[str, Meta(max_length=MAX_PORTRAIT)] = ""

    # The other keys of the first release are figures. Read as their default, they would change rolls.
    lenient_keys: ClassVar = ("tags", "saved_rolls", "equipment", "notes", "portrait")
    added_keys: ClassVar = (
        *("game", "identity", "action_bonuses", "action_descriptions", "ticks"),
        *("hit_points", "counters", "items", "locked"),
        *("faint_threshold", "defence", "terrifying", "public_name", "pages"),
    )

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.game]

    @property
    def placed_items(self) -> tuple[Item, ...]:
        """The items, each with the place that its containers give it."""
        return placed(self.items)

    def bonus(self, key: str) -> int:
        return int(getattr(self.bonuses, key))

    def all_action_skills(self) -> dict[str, int]:
        """The game's four, at 0 when the file leaves them out, then the user's own."""
        return dict.fromkeys(ACTION_SKILLS, 0) | self.action_skills

    def named_entries(self) -> list[Any]:
        return [entry for name in LISTS for entry in getattr(self, name) if is_named(entry)]

    def check(self) -> None:
        self._check_skills()
        check_containers(self.items)
        for name in LISTS:
            for entry in getattr(self, name):
                entry.check()
        tables = (self.characteristics, self.all_action_skills(), self.armour.classes)
        _check_named(self.name, *self.tags, *[entry.name for entry in self.named_entries()])
        for table in tables:
            _check_keys(tuple(table), tuple(ACTION_SKILLS) if table is tables[1] else ())
        _check_keys(tuple(self.identity), tuple(IDENTITY))

    def _check_skills(self) -> None:
        for count, (skill, depth) in enumerate(walk_skills(self.skills), 1):
            _check_named(skill.name)
            if count > MAX_SKILLS:
                raise UserError(msg("A sheet holds at most {limit} skills.", limit=MAX_SKILLS))
            if depth > MAX_SKILL_DEPTH:
                raise UserError(
                    msg(
                        "“{name}” is too deep: skills go {limit} levels at most.",
                        name=skill.name,
                        limit=MAX_SKILL_DEPTH,
                    )
                )
            if depth > 1 and skill.craft:
                raise UserError(
                    msg(
                        "“{name}” is a specialisation: only its root skill can have “craft”.", name=skill.name
                    )
                )


def is_named(entry: Record) -> bool:
    """The game's own states have no name and no id: a sheet has one of each kind at most."""
    return not isinstance(entry, State) or entry.kind == "custom"


def _check_named(*names: str) -> None:
    """Keep an edit from making a file that could not be read again."""
    for name in names:
        if not name[:1].isalnum() and not tidy_name(name):
            raise UserError(msg("A name cannot be blank."))


@lru_cache(maxsize=256)
def _check_keys(names: tuple[str, ...], keywords: tuple[str, ...]) -> None:
    """They must be named and distinct. A campaign's thousands of sheets share a few sets of them."""
    _check_named(*names)
    seen: set[str] = set()
    for name in names:
        plain = tidy_name(name).casefold()
        if keywords and fold(plain) in keywords:
            plain = fold(plain)
        if plain in seen:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))
        seen.add(plain)


def walk_skills(skills: tuple[Skill, ...], depth: int = 1) -> Iterator[tuple[Skill, int]]:
    """Every skill of a tree, parents first, with its depth."""
    for skill in skills:
        yield skill, depth
        if skill.specialisations:
            yield from walk_skills(skill.specialisations, depth + 1)


def action_skill_label(key: str) -> Words:
    return ACTION_SKILLS.get(key, key)


def identity_label(key: str) -> Words:
    return IDENTITY.get(key, key)


def new_id() -> str:
    return os.urandom(12).hex()


def new_character(name: str, kind: Literal["player", "npc"] = "player") -> Character:
    return Character(
        id=new_id(), name=name, kind=kind, characteristics=dict.fromkeys(CHARACTERISTICS, STARTING_SCORE)
    )
