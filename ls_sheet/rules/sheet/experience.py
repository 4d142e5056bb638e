"""Spending experience on a score. The games' price lists are not known, so the player gives the cost."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError, Words, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.abilities import Position, abilities
from ls_sheet.rules.sheet.character import BONUSES, Character, action_skill_label
from ls_sheet.rules.sheet.edits import skill_at, with_bonus, with_entry_changed, with_skill_changed
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.text import fold

_NAMES = ("xp", "px", "pex", "exp", "experience", "points d'experience", "experience points")
_TICKED_IN = {"characteristic": "characteristics", "action_skill": "action_skills"}


def is_experience(counter: Counter) -> bool:
    return fold(counter.name) in _NAMES


def experience_counter(character: Character) -> int | None:
    """The place of the counter that holds experience, which is known by its name."""
    return next((index for index, each in enumerate(character.counters) if is_experience(each)), None)


class Raisable(Struct, frozen=True):
    """A score that experience can raise. For a specialisation, `value` leaves its parents out."""

    kind: Literal["characteristic", "skill", "bonus", "action_skill", "athletics_level", "moral"]
    label: Words
    value: int
    key: str = ""
    position: Position = ()

    @property
    def game(self) -> Game:
        return "lights_and_shadows" if self.kind in ("characteristic", "skill") else "other_actions"


def raisable_scores(character: Character) -> list[Raisable]:
    return [
        *(
            Raisable(
                "characteristic" if each.is_characteristic else "skill",
                " › ".join(each.names),
                each.scores[-1],
                each.name,
                each.position,
            )
            for each in abilities(character)
        ),
        *(Raisable("bonus", label, character.bonus(key), key) for key, label in BONUSES.items()),
        *(
            Raisable("action_skill", action_skill_label(key), value, key)
            for key, value in character.all_action_skills().items()
        ),
        Raisable("athletics_level", msg("Athletics"), character.athletics_level),
        Raisable("moral", msg("Moral"), character.moral),
    ]


def is_ticked(character: Character, score: Raisable) -> bool:
    if score.kind == "skill":
        return skill_at(character, score.position).ticked
    return score.kind in _TICKED_IN and score.key in getattr(character.ticks, _TICKED_IN[score.kind])


def with_tick(character: Character, score: Raisable, ticked: bool) -> Character:
    """Bonuses, athletics and moral take no tick."""
    if score.kind == "skill":
        return with_skill_changed(character, score.position, ticked=ticked)
    return (
        with_named_tick(character, _TICKED_IN[score.kind], score.key, ticked)
        if score.kind in _TICKED_IN
        else character
    )


def with_named_tick(character: Character, table: str, key: str, ticked: bool) -> Character:
    """`table` is a field of `Ticks`."""
    names = getattr(character.ticks, table)
    if (key in names) == ticked:
        return character
    names = (*names, key) if ticked else tuple(name for name in names if name != key)
    return replace(character, ticks=replace(character.ticks, **{table: names}))


def with_experience_spent(character: Character, score: Raisable, points: int, cost: int) -> Character:
    """Raise `score` by `points` and take `cost` off the experience. A raised score loses its tick."""
    if cost:
        index = experience_counter(character)
        if index is None:
            raise UserError(msg("Add a counter named “XP” to spend experience."))
        left = character.counters[index].value
        if cost > left:
            raise UserError(
                msg("That costs {cost}, and the experience left is {left}.", cost=cost, left=left)
            )
        character = with_entry_changed(character, "counters", index, value=left - cost)
    value, character = score.value + points, with_tick(character, score, False)
    match score.kind:
        case "characteristic":
            return replace(character, characteristics=character.characteristics | {score.key: value})
        case "skill":
            return with_skill_changed(character, score.position, score=value)
        case "bonus":
            return with_bonus(character, score.key, value)
        case "action_skill":
            return replace(character, action_skills=character.action_skills | {score.key: value})
        case "athletics_level" | "moral":
            return replace(character, **{score.kind: value})
