"""Saved rolls and custom states name skills and weapons. This keeps those names in step."""

from msgspec.structs import replace

from ls_sheet.rules.abilities import abilities, fold_path
from ls_sheet.rules.character import Character

_NAMING_INPUTS = ("skill", "material", "object", "weapon")


def following_renames(before: Character, after: Character) -> Character:
    """`after`, with the new name wherever it gave the old one of a skill or an item. Both need their ids."""
    if before.skills is after.skills and before.items is after.items:
        return after
    if not any(saved.inputs for saved in after.saved_rolls) and not any(each.only for each in after.states):
        return after
    old, new = _names(before), _names(after)
    still_there = {fold_path(name) for name in new.values()}
    renamed = {fold_path(name): new[key] for key, name in old.items() if key in new}
    renamed = {name: now for name, now in renamed.items() if name not in still_there}
    if not renamed:
        return after

    def now(name: str) -> str:
        return renamed.get(fold_path(name), name)

    def now_each(text: str) -> str:
        """Several materials are listed with commas."""
        return renamed.get(fold_path(text)) or ",".join(map(now, text.split(",")))

    saved_rolls = (
        replace(
            saved,
            inputs={
                key: now_each(text) if key in _NAMING_INPUTS else text for key, text in saved.inputs.items()
            },
        )
        for saved in after.saved_rolls
    )
    states = (replace(state, only=tuple(map(now, state.only))) for state in after.states)
    return replace(after, saved_rolls=tuple(saved_rolls), states=tuple(states))


def _names(character: Character) -> dict[tuple[str, str], str]:
    skills = [ability for ability in abilities(character) if ability.id]
    return {
        **{(ability.id, "name"): ability.name for ability in skills},
        **{(ability.id, "path"): ability.key for ability in skills},
        **{(item.id, "name"): item.name for item in character.items if item.id},
    }
