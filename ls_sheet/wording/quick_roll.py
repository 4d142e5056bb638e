"""The rolls that a few typed letters may mean: `discr -2`, `fouille`, `crochetage 15` or `2d6+3`."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ls_sheet.rules.actions import ACTIONS, COMMON_ACTIONS
from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.actions.defending import parrying_items
from ls_sheet.rules.actions.lights_and_shadows import CRAFT, TEST, usual_roll
from ls_sheet.rules.actions.usual_rolls import (
    POWER,
    Call,
    action_skill_roll,
    damage_roll,
    saved_roll,
    weapon_roll,
)
from ls_sheet.rules.games import plays
from ls_sheet.rules.rolling.inputs import Given, Raw
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import ACTION_SKILLS, Character
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import game_of, weapons
from ls_sheet.text import fold, plain_signs, whole_number
from ls_sheet.wording.dice import dice_formula
from ls_sheet.wording.games import shared_names, with_game
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import signed
from ls_sheet.wording.powers import keyed_powers

_DICE = r"/r.*|(?:.*[\s\d(+*×/-])?d\s*[\d%].*|\d+d"
_LAST_NUMBER = r"(.*?\S)(?:\s*([+-])\s*|\s+)([0-9]{1,4})"
# `attaque rapiere`, `attaquer a la rapiere` or `test de discretion`.
_KIND_AND_NAME = (
    r"(?P<kind>\w{3,}) (?:(?:avec|with|au|a|de|du) |d')?(?:(?:la|le|sa|son|ma|mon|the|my) |l')?(?P<name>.+)"
)
# The input that an unsigned number fills in.
_FIGURE_KEYS = ("target", "percent", "round")
_UNSEEN = 2


class Suggestion(Struct, frozen=True):
    """A lower `rank` is a closer match."""

    rank: int
    label: str
    action: str
    given: Given


class _Rollable(Struct, frozen=True):
    label: str
    names: tuple[str, ...]
    call: Call
    # False for an L&S weapon, whose attack has no total to beat.
    takes_figure: bool = True


def match_rank(wanted: str, names: Iterable[str]) -> int | None:
    """0 for a whole name, 1 for its start, 2 for the starts of its words, 3 for anywhere.

    `wanted` is folded. Only the first name is shown to the user, so a part of another counts as 2 at best.
    """

    words = wanted.replace("/", " ").split()

    def rank(name: str) -> int | None:
        if not all(word in name for word in words):
            return None
        if name.startswith(wanted):
            return int(name != wanted)
        parts = re.split(r"[\s/'-]+", name)
        if all(any(part.startswith(word) for part in parts) for word in words):
            return 2
        return 3 if wanted in name else None

    shown, *others = (rank(fold(name)) for name in names)
    found = [shown, *(each and max(each, _UNSEEN) for each in others)]
    return min((each for each in found if each is not None), default=None)


def suggestions(text: str, character: Character | None) -> list[Suggestion]:
    """Closest first, from the sheet's own game. Text that is plainly dice, but wrong, raises `UserError`."""
    typed = fold(plain_signs(text))
    if not typed:
        return []
    rollables = list(_of_the_game(character))
    found = [each for reading in _readings(typed) for each in _matches(rollables, *reading)]
    if not found and (named := re.fullmatch(_KIND_AND_NAME, typed)):
        rollables = _of_kind(named["kind"], character)
        found = [each for reading in _readings(named["name"]) for each in _matches(rollables, *reading)]
    if re.fullmatch(_DICE, typed) and not any(each.rank == 0 for each in found):
        dice = read_dice(text, character)
        label = " · ".join(filter(None, (dice_formula(dice), dice.name)))
        return [Suggestion(0, label, "dice", {"expr": text.strip(), "name": ""})]
    return sorted(found, key=lambda each: each.rank)


def _readings(typed: str) -> Iterator[tuple[str, int | None, int | None]]:
    """(name, modifier, figure), first with any numbers taken as part of the name."""
    modifier = figure = None
    yield typed, modifier, figure
    while match := re.fullmatch(_LAST_NUMBER, typed):
        typed, sign, digits = match.groups()
        if sign:
            modifier = (modifier or 0) + int(sign + digits)
        elif figure is None:
            figure = int(digits)
        else:
            return
        yield typed, modifier, figure


def _rollables(character: Character | None) -> Iterator[_Rollable]:
    """In the order that settles ties."""
    if character:
        for weapon in weapons(character):
            label = f"{weapon.name} ({weapon.damage})" if weapon.damage else weapon.name
            rolls_high = game_of(character, weapon) == "other_actions"
            yield _Rollable(label, (weapon.name,), weapon_roll(character, weapon), rolls_high)
        for ability in abilities(character):
            yield _Rollable(" › ".join(ability.names), (ability.name, ability.key), usual_roll(ability))
        for key, saved in keyed_powers(character).items():
            detail = saved.cost or saved.dice
            label = f"{saved.name} ({detail})" if detail else saved.name
            yield _Rollable(label, (saved.name,), saved_roll(key, saved))
        for key in character.action_skills:
            if key not in ACTION_SKILLS:
                yield _Rollable(key, (key,), action_skill_roll(key))
        for item in parrying_items(character):
            call: Call = ("defend", {"defence": item.name})
            yield _Rollable(tr("Parry with {name}", name=item.name), ("parade", "parer", "parry"), call)
    for action in COMMON_ACTIONS.values():
        if character or not action.cast.least:
            yield _Rollable(say(action.title), (say(action.title), *action.names), (action.id, {}))


def _of_the_game(character: Character | None) -> Iterator[_Rollable]:
    shared = shared_names(character)
    for each in _rollables(character):
        action = ACTIONS.get(each.call[0])
        if action and plays(character.game if character else "both", action.game):
            is_shared = action.game != "both" and fold(each.names[0]) in shared
            yield _Rollable(with_game(each.label, action.game), each.names, each.call) if is_shared else each


def _of_kind(word: str, character: Character | None) -> list[_Rollable]:
    """What may follow a word that names a kind of roll, or starts its name."""

    def means(*names: str) -> bool:
        return any(name.startswith(word) for name in names)

    if not character:
        return []
    own = list(_of_the_game(character))
    if means(*ATTACK.names, "attaquer"):
        return [each for each in own if "weapon" in each.call[1]]
    if means("degats", "damage"):
        armed = (each for each in weapons(character) if each.damage)
        return [_Rollable(f"{each.name} ({each.damage})", (each.name,), damage_roll(each)) for each in armed]
    if means(*CRAFT.names, "fabriquer"):
        return [each for each in own if each.call[0] == CRAFT.id]
    if means(*TEST.names):
        return [each for each in own if "weapon" not in each.call[1]]
    if means("lancer", "sort", "pouvoir", "cast", "spell", "power"):
        return [each for each in own if each.call[0] == POWER]
    return own if means("jet", "roll") else []


def _matches(
    rollables: list[_Rollable], wanted: str, modifier: int | None, figure: int | None
) -> Iterator[Suggestion]:
    for rollable in rollables:
        rank = match_rank(wanted, rollable.names)
        if rank is None:
            continue
        label, (action, usual) = rollable.label, rollable.call
        keys = [each.key for each in ACTIONS[action].inputs]
        given: dict[str, Raw] = dict(usual)
        if modifier is not None:
            if "expr" in given:
                dice, mark, name = str(given["expr"]).partition("#")
                given["expr"] = f"{dice.strip()} {modifier:+d} {mark}{name}".strip()
            elif "modifier" in keys:
                given["modifier"] = (whole_number(str(given.get("modifier"))) or 0) + modifier
            else:
                continue
            label = f"{label} {signed(modifier)}"
        if figure is not None:
            key = next((key for key in _FIGURE_KEYS if key in keys), None)
            if key is None or not rollable.takes_figure:
                continue
            given[key] = figure
            label = (
                tr("{total} against {goal}", total=label, goal=figure)
                if key == "target"
                else f"{label} {figure}"
            )
        yield Suggestion(rank, label, action, given)
