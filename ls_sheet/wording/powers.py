"""A sheet's powers and saved rolls in words. The importer reads `power_line` back."""

from collections.abc import Callable, Mapping, Sequence

from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.free_d20 import ACTION_SKILL, BONUS
from ls_sheet.rules.actions.usual_rolls import powers_by_key
from ls_sheet.rules.games import plays
from ls_sheet.rules.rolling.inputs import AnyInput, Switch
from ls_sheet.rules.sheet.character import ACTION_SKILLS, BONUSES, Character, SavedRoll
from ls_sheet.text import whole_number
from ls_sheet.wording.language import labelled, say
from ls_sheet.wording.markup import one_line
from ls_sheet.wording.numbers import signed
from ls_sheet.wording.rolls import action_title

POWER_DETAILS: dict[str, Callable[[str], Message]] = {
    "dice": lambda value: msg("dice {dice}", dice=value),
    "action": lambda value: msg("test {name}", name=value),
    "cost": lambda value: msg("cost {moves}", moves=value),
    "effect": lambda value: msg("effect {moves}", moves=value),
    "aimed": lambda _: msg("on someone else"),
}
NO_ROLL = msg("no roll")


def keyed_powers(sheet: Character) -> dict[str, SavedRoll]:
    """The powers and saved rolls of the sheet's own game, by the key that the action `power` takes."""
    return {
        key: each
        for key, each in powers_by_key(sheet).items()
        if each.dice
        or not each.action
        or (each.action in ACTIONS and plays(sheet.game, ACTIONS[each.action].game))
    }


def shown_powers(sheet: Character) -> list[SavedRoll]:
    return list(keyed_powers(sheet).values())


def roll_label(saved: SavedRoll) -> str:
    """Its dice, its skill or its action, with its modifier. Empty for a power that needs no roll."""
    if saved.dice or not saved.action:
        return saved.dice
    skill = saved.inputs.get("skill", "") if saved.action == "test" else ""
    modifier = whole_number(saved.inputs.get("modifier", ""))
    return (skill or action_title(saved.action)) + (f" {signed(modifier)}" if modifier else "")


def power_details(saved: SavedRoll) -> list[str]:
    """Its test, its cost, its effect and whom it is for."""
    values = {
        "dice": saved.dice,
        "action": "" if saved.dice or not saved.action else _whole_test(saved),
        "cost": saved.cost,
        "effect": saved.effect,
        "aimed": "yes" if saved.aimed else "",
    }
    return [say(POWER_DETAILS[key](one_line(value))) for key, value in values.items() if value]


def power_line(saved: SavedRoll) -> str:
    if saved.dice and not saved.is_power:
        return labelled(saved.name, saved.dice)
    return f"{saved.name} — {' · '.join(power_details(saved)) or say(NO_ROLL)}"


def _whole_test(saved: SavedRoll) -> str:
    """Any roll but a skill's test is an action in brackets, then its inputs as its panel labels them."""
    if saved.action == "test" and "skill" in saved.inputs and saved.inputs.keys() <= {"skill", "modifier"}:
        return roll_label(saved)
    labels, told = input_labels(saved.action), []
    for key, value in saved.inputs.items():
        told.append(labelled(labels.get(key, key), input_words(saved.action, key).get(value, value)))
    return f"[{action_title(saved.action)}] {' ; '.join(told)}".strip()


def input_labels(action: str) -> dict[str, Message]:
    return {each.key: each.label for each in _inputs(action)}


def input_words(action: str, key: str) -> Mapping[str, Message]:
    """The words for those of an input's values that are keywords, and not the user's own text."""
    wanted = next((each for each in _inputs(action) if each.key == key), None)
    if isinstance(wanted, Switch):
        return {"true": msg("yes"), "false": msg("no")}
    return BONUSES if wanted is BONUS else ACTION_SKILLS if wanted is ACTION_SKILL else {}


def _inputs(action: str) -> Sequence[AnyInput]:
    return ACTIONS[action].inputs if action in ACTIONS else ()
