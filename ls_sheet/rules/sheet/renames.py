"""Saved rolls, custom states, weapons and the defence name scores and items. This keeps those names in step."""

from msgspec.structs import replace

from ls_sheet.rules.sheet.abilities import abilities, fold_path
from ls_sheet.rules.sheet.character import Character, walk_skills
from ls_sheet.rules.sheet.weapons import item_named

_NAMING_INPUTS = ("skill", "material", "object", "weapon")


def following_renames(before: Character, after: Character) -> Character:
    """`after`, with the new name wherever it gave the old one of a score or an item. Both need their ids."""
    after = _with_ticks_following(before, after)
    after = _with_parry_following(before, after)
    if not (after.items or after.saved_rolls or after.states or after.defence):
        return after
    same_skills = before.skills is after.skills or _skill_names(before) == _skill_names(after)
    if same_skills and _named(before) == _named(after):
        return after
    old, new = _names(before), _names(after)
    pairs = [
        *((name, new[key]) for key, name in old.items() if key in new),
        *_renamed_key(before.characteristics, after.characteristics),
        *_renamed_key(before.action_skills, after.action_skills),
    ]
    # Only a name that some score has given up can need following, and folding every name is slow.
    given_up = {fold_path(name) for name, now in pairs if name != now}
    if given_up.isdisjoint(map(fold_path, _mentions(after))):
        return after
    still_there = {fold_path(name) for name in (*new.values(), *after.characteristics, *after.action_skills)}
    renamed = {
        fold_path(name): now for name, now in pairs if name != now and fold_path(name) not in still_there
    }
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
    items = (item if item.skill_id else replace(item, skill=now(item.skill)) for item in after.items)
    return replace(
        after,
        saved_rolls=tuple(saved_rolls),
        states=tuple(states),
        items=tuple(items),
        defence=now(after.defence),
    )


def _with_parry_following(before: Character, after: Character) -> Character:
    """A defence that names an item stays with that item, even when a skill has the item's old name."""
    if not after.defence or after.defence != before.defence or after.items is before.items:
        return after
    parry = item_named(before, before.defence)
    if not parry or not parry.id:
        return after
    name = next((item.name for item in after.items if item.id == parry.id), parry.name)
    return after if name == parry.name else replace(after, defence=name)


def _with_ticks_following(before: Character, after: Character) -> Character:
    """A tick follows its score's new name, and goes when the score is deleted."""
    for table in ("characteristics", "action_skills"):
        old, new = getattr(before, table), getattr(after, table)
        ticked = getattr(after.ticks, table)
        if any(name in old and name not in new for name in ticked):
            renamed = dict(_renamed_key(old, new))
            kept = (
                renamed.get(name, name)
                for name in ticked
                if name in new or name in renamed or name not in old
            )
            after = replace(after, ticks=replace(after.ticks, **{table: tuple(kept)}))
    return after


def _mentions(character: Character) -> list[str]:
    texts = [saved.inputs.get(key, "") for saved in character.saved_rolls for key in _NAMING_INPUTS]
    return [
        *texts,
        character.defence,
        *(name for text in texts for name in text.split(",")),
        *(name for state in character.states for name in state.only),
        *(item.skill for item in character.items if item.skill and not item.skill_id),
    ]


def _named(character: Character) -> tuple[object, ...]:
    items = [item.name for item in character.items]
    return items, list(character.characteristics), list(character.action_skills)


def _skill_names(character: Character) -> list[tuple[str, int]]:
    return [(skill.name, depth) for skill, depth in walk_skills(character.skills)]


def _renamed_key(before: dict[str, int], after: dict[str, int]) -> list[tuple[str, str]]:
    """These scores have no id, so a rename is the one name that changed in its place."""
    changed = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
    return changed if len(before) == len(after) and len(changed) == 1 else []


def _names(character: Character) -> dict[tuple[str, str], str]:
    skills = [ability for ability in abilities(character) if ability.id]
    return {
        **{(ability.id, "name"): ability.name for ability in skills},
        **{(ability.id, "path"): ability.key for ability in skills},
        **{(item.id, "name"): item.name for item in character.items if item.id},
    }
