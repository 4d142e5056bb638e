"""Saving a roll on the sheet: dice text, or any action with its inputs."""

from contextlib import suppress

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.rolling.declaration import Action
from ls_sheet.rules.rolling.inputs import Raw, Situation
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.edits import same_name
from ls_sheet.text import tidy_name


def to_save(name: str, action: Action, situation: Situation) -> SavedRoll:
    """An input that is at its default is left out, so that it goes on following the sheet."""
    name = tidy_name(name)[:MAX_NAME]
    inputs = {key: _as_text(raw) for key, raw in situation.given.items()}
    for each in action.inputs:
        with suppress(UserError):  # A required input has no default.
            if situation[each] == each.default_in(situation):
                inputs.pop(each.key, None)
    if action.id == "dice" and inputs.keys() <= {"expr", "name"}:
        return SavedRoll(name, inputs["expr"].strip())
    return SavedRoll(name, action=action.id, inputs=inputs)


def _as_text(raw: Raw) -> str:
    if isinstance(raw, bool):
        return str(raw).lower()
    return ",".join(raw) if isinstance(raw, tuple) else str(raw)


def with_saved(saved: SavedRoll, character: Character) -> Character:
    """A roll of the same name is replaced, in its place."""
    rolls = character.saved_rolls
    if not any(same_name(each.name, saved.name) for each in rolls):
        return replace(character, saved_rolls=(*rolls, saved))
    changes = {"dice": saved.dice, "action": saved.action, "inputs": saved.inputs}
    updated = (replace(each, **changes) if same_name(each.name, saved.name) else each for each in rolls)
    return replace(character, saved_rolls=tuple(updated))
