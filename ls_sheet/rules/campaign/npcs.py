"""NPCs in numbers: copies, and edits that apply to many at once."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ls_sheet.dice.sources import FaceSource
from ls_sheet.records import MAX_NAME, MAX_NUMBER
from ls_sheet.rules.games import RULEBOOKS, Game
from ls_sheet.rules.sheet.character import BONUSES, Character, Skill, Ticks, new_character, new_id
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.text import fold

MAX_COPIES = 200
MAX_SPREAD = 5
MAX_SERIAL = 10**9
_NUMBERED = re.compile(r"(.*\S)\s+([0-9]{1,9})")
_MORAL_PER_POINT = 3


def split_number(name: str) -> tuple[str, int]:
    """`Garde 3` gives `Garde` and 3. A name without a number gives 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def series_name(name: str) -> str:
    """What copies are called before their number, with room left for it."""
    return split_number(name)[0][: MAX_NAME - len(f" {MAX_SERIAL}")].rstrip()


def rested(character: Character) -> Character:
    """Without what play did to it: wounds, fatigue and states. A lasting immunity is its nature, and stays."""
    healed = with_criterion(with_criterion(character, "health", value=0), "fatigue", value=0)
    kept = (each for each in character.states if each.kind == "immune" and not each.turns)
    return replace(healed, states=tuple(kept))


def fresh(character: Character) -> Character:
    """As it enters another story: rested, its reserves full, with no tick for experience, and open to edits."""

    def unticked(skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        return tuple(
            replace(each, ticked=False, specialisations=unticked(each.specialisations)) for each in skills
        )

    counters = tuple(
        replace(each, value=each.max) if each.refills and each.max is not None else each
        for each in character.counters
    )
    return replace(
        rested(character), counters=counters, skills=unticked(character.skills), ticks=Ticks(), locked=False
    )


def for_campaign(model: Character | None, game: Game) -> Character:
    """What new NPCs are copied from: `model` or a blank sheet, of the campaign's game unless it has its own."""
    if model is None:
        blank = replace(new_character("NPC", "npc"), game=game)
        return blank if RULEBOOKS[game].has_difficulty else replace(blank, characteristics={})
    return replace(model, game=game) if model.game == "both" else model


def copy_of(model: Character, name: str, spread: int, source: FaceSource) -> Character:
    """A new NPC. Characteristics and root skills vary by up to `spread`, bonuses by half, moral by triple."""

    def shift(reach: int) -> int:
        return source.face(2 * reach + 1) - reach - 1 if reach else 0

    def bonus(value: int) -> int:
        return max(-MAX_NUMBER, min(value + shift(spread // 2), MAX_NUMBER))

    def score(value: int) -> int:
        # Chance never takes an ability away, nor gives one that the model lacks.
        return max(1, min(value + shift(spread), MAX_NUMBER)) if value > 0 else value

    return replace(
        model,
        id=new_id(),
        name=name,
        kind="npc",
        characteristics={key: score(value) for key, value in model.characteristics.items()},
        skills=tuple(replace(skill, score=score(skill.score)) for skill in model.skills),
        bonuses=replace(model.bonuses, **{key: bonus(model.bonus(key)) for key in BONUSES}),
        moral=max(0, min(model.moral + shift(spread * _MORAL_PER_POINT), 100)),
    )


def with_tags(character: Character, added: Iterable[str] = (), removed: Iterable[str] = ()) -> Character:
    """Tags that differ only by case or accents are one tag."""
    gone = set(map(fold, removed))
    tags = [tag for tag in character.tags if fold(tag) not in gone]
    for tag in added:
        if fold(tag) not in map(fold, tags):
            tags.append(tag)
    return replace(character, tags=tuple(tags))
