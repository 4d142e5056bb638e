"""A character: an immutable value that holds nothing derived."""

import os
from collections.abc import Container, Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from ls_sheet.messages import Message, UserError, Words, msg
from ls_sheet.records import Count, Label, Name, Percent, Positive, Record, Score, Tally, Text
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
CRITERIA: dict[str, Message] = {
    "health": msg("Santé"),
    "fatigue": msg("Fatigue"),
    "load": msg("Portées"),
    "armour": msg("Armures"),
}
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
]
Scores = Annotated[dict[Name, Score], Meta(max_length=MAX_LIST)]


class Skill(Record, frozen=True):
    name: Name
    score: Score = 0
    craft: Craft | None = None
    specialisations: Annotated[tuple["Skill", ...], Meta(max_length=MAX_SKILLS)] = ()
    id: Label = ""


class Bonuses(Record, frozen=True):
    speed: Score = 0
    agility: Score = 0
    strength: Score = 0
    intelligence: Score = 0
    endurance: Score = 0


class Armour(Record, frozen=True):
    run_modifier: Score = 0
    classes: Scores = {}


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
    """A temporary state. `turns` counts the changes of turn that end it; without it, it lasts."""

    kind: StateKind
    turns: Positive | None = None
    value: Score = 0
    # A secret roll left it, so players must not see it.
    secret: bool = False


class SavedRoll(Record, frozen=True):
    name: Name
    dice: Name
    id: Label = ""


class Character(Record, frozen=True, kw_only=True):
    id: Label = ""
    name: Name
    kind: Literal["player", "npc"] = "player"
    tags: Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)] = ()
    characteristics: Scores = {}
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_SKILLS)] = ()
    bonuses: Bonuses = field(default_factory=Bonuses)
    action_skills: Annotated[
        dict[Name, Score], Meta(max_length=MAX_LIST, extra={"keywords": tuple(ACTION_SKILLS)})
    ] = {}
    athletics_level: Count = 0
    moral: Percent = 50
    water_breathing: bool = False
    armour: Armour = field(default_factory=Armour)
    difficulty: Difficulty = field(default_factory=Difficulty)
    states: Annotated[tuple[State, ...], Meta(max_length=MAX_LIST)] = ()
    saved_rolls: Annotated[tuple[SavedRoll, ...], Meta(max_length=MAX_LIST)] = ()
    equipment: Text = ""
    notes: Text = ""
    # A JPEG or PNG in base64, so that the file is the whole character.
    portrait: Annotated[str, Meta(max_length=MAX_PORTRAIT)] = ""

    def bonus(self, key: str) -> int:
        return int(getattr(self.bonuses, key))

    def all_action_skills(self) -> dict[str, int]:
        """The game's four, at 0 when the file leaves them out, then the user's own."""
        return dict.fromkeys(ACTION_SKILLS, 0) | self.action_skills

    def check(self) -> None:
        self._check_skills()
        # What follows keeps an edit from making a file that could not be read again.
        tables = (self.characteristics, self.all_action_skills(), self.armour.classes)
        names = (
            self.name,
            *self.tags,
            *(skill.name for skill, _ in _walk(self.skills, 1)),
            *(text for saved in self.saved_rolls for text in (saved.name, saved.dice)),
            *(name for table in tables for name in table),
        )
        if not all(map(tidy_name, names)):
            raise UserError(msg("A name cannot be blank."))
        for table in tables:
            _check_distinct(table, ACTION_SKILLS if table is tables[1] else ())

    def _check_skills(self) -> None:
        for count, (skill, depth) in enumerate(_walk(self.skills, 1), 1):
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


def _check_distinct(names: Iterable[str], keywords: Container[str]) -> None:
    seen: set[str] = set()
    for name in names:
        plain = tidy_name(name).casefold()
        if keywords and fold(plain) in keywords:
            plain = fold(plain)
        if plain in seen:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))
        seen.add(plain)


def _walk(skills: tuple[Skill, ...], depth: int) -> Iterator[tuple[Skill, int]]:
    for skill in skills:
        yield skill, depth
        yield from _walk(skill.specialisations, depth + 1)


def action_skill_label(key: str) -> Words:
    return ACTION_SKILLS.get(key, key)


def new_id() -> str:
    return os.urandom(12).hex()


def new_character(name: str, kind: Literal["player", "npc"] = "player") -> Character:
    return Character(
        id=new_id(), name=name, kind=kind, characteristics=dict.fromkeys(CHARACTERISTICS, STARTING_SCORE)
    )
