"""What a few typed letters may mean: `discr -2`, `fouille`, `crochetage 15` or `2d6+3`."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ls_sheet.dice.notation import parse_dice
from ls_sheet.rules.abilities import abilities
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.lights_and_shadows import usual_roll
from ls_sheet.rules.character import ACTION_SKILLS, Character
from ls_sheet.rules.inputs import Given, Raw
from ls_sheet.rules.usual_rolls import Call, action_skill_roll, saved_roll
from ls_sheet.text import fold, plain_signs
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import signed

_DICE = re.compile(r"[\s\d+-]*d\s*\d.*|\d+d", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(.*?\S)(?:\s*([+-])\s*|\s+)([0-9]{1,4})")
# The input that an unsigned number fills in.
_FIGURE_KEYS = ("target", "percent", "round")


_UNSEEN = 2


class Suggestion(Struct, frozen=True):
    """A lower `rank` is a closer match."""

    rank: int
    label: str
    action: str
    given: Given


def match_rank(wanted: str, names: Iterable[str]) -> int | None:
    """0 for a whole name, 1 for its start, 2 for the starts of its words, 3 for anywhere.

    `wanted` is folded. Only the first name is shown to the user, so a part of another counts as 2 at best.
    """

    def rank(name: str) -> int | None:
        if name.startswith(wanted):
            return int(name != wanted)
        parts = re.split(r"[\s/'-]+", name)
        if all(any(part.startswith(word) for part in parts) for word in re.split(r"[\s/]+", wanted)):
            return 2
        return 3 if wanted in name else None

    shown, *others = (rank(fold(name)) for name in names)
    found = [shown, *(each and max(each, _UNSEEN) for each in others)]
    return min((each for each in found if each is not None), default=None)


def suggestions(text: str, character: Character | None) -> list[Suggestion]:
    """Closest first. Text that is plainly dice, but wrong, raises `UserError`."""
    typed = fold(plain_signs(text))
    found = [each for reading in _readings(typed) for each in _matches(character, *reading)] if typed else []
    if _DICE.fullmatch(typed) and not any(each.rank == 0 for each in found):
        return [Suggestion(0, str(parse_dice(typed)), "dice", {"expr": text.strip(), "name": ""})]
    return sorted(found, key=lambda each: each.rank)


def _readings(typed: str) -> Iterator[tuple[str, int | None, int | None]]:
    """(name, modifier, figure), first with any numbers taken as part of the name."""
    modifier = figure = None
    yield typed, modifier, figure
    while match := _LAST_NUMBER.fullmatch(typed):
        typed, sign, digits = match.groups()
        if sign:
            modifier = (modifier or 0) + int(sign + digits)
        elif figure is None:
            figure = int(digits)
        else:
            return
        yield typed, modifier, figure


def _rollables(character: Character | None) -> Iterator[tuple[str, tuple[str, ...], Call]]:
    """(label, names, call), in the order that settles ties."""
    if character:
        for ability in abilities(character):
            yield " › ".join(ability.names), (ability.name, ability.key), usual_roll(ability)
        for saved in character.saved_rolls:
            yield f"{saved.name} ({saved.dice})", (saved.name,), saved_roll(saved)
        for key in character.action_skills:
            if key not in ACTION_SKILLS:
                yield key, (key,), action_skill_roll(key)
    for action in ACTIONS.values():
        if character or not action.cast.least:
            yield say(action.title), (say(action.title), action.id, *action.aliases), (action.id, {})


def _matches(
    character: Character | None, wanted: str, modifier: int | None, figure: int | None
) -> Iterator[Suggestion]:
    for label, names, (action, usual) in _rollables(character):
        rank = match_rank(wanted, names)
        if rank is None:
            continue
        keys = [each.key for each in ACTIONS[action].inputs]
        given: dict[str, Raw] = dict(usual)
        if modifier is not None:
            if "expr" in given:
                given["expr"] = f"{given['expr']} {modifier:+d}"
            elif "modifier" in keys:
                given["modifier"] = modifier
            else:
                continue
            label = f"{label} {signed(modifier)}"
        if figure is not None:
            key = next((key for key in _FIGURE_KEYS if key in keys), None)
            if key is None:
                continue
            given[key] = figure
            label = (
                tr("{total} against {goal}", total=label, goal=figure)
                if key == "target"
                else f"{label} {figure}"
            )
        yield Suggestion(rank, label, action, given)
