"""A sheet names its own scores and items in many places. This keeps those names in step with a rename."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from ls_sheet.rules.sheet.abilities import abilities, fold_path
from ls_sheet.rules.sheet.character import LISTS, Character
from ls_sheet.rules.sheet.weapons import item_named

# Each old name with its new one.
Renames = list[tuple[str, str]]


def following_renames(before: Character, after: Character) -> Character:
    """`after`, with the new name wherever it gave the old one of a score, item or counter. Both need their ids."""
    after = _with_tables_following(before, after)
    renamers = {
        "score": _score_renamer(before, after),
        "item": _item_renamer(before, after),
        "moves": _moves_renamer(before, after),
    }
    if not any(renamers.values()):
        return after
    for field, declared in LISTS.items():
        entries = getattr(after, field)
        for path, named in declared.mentions.items():
            if now := renamers[named]:
                entries = tuple(_renamed(entry, path.split("."), now) for entry in entries)
        if entries != getattr(after, field):
            after = replace(after, **{field: entries})
    # A defence that names an item stays with that item, even when a skill has the same name.
    now = renamers["item" if item_named(before, after.defence) else "score"]
    return replace(after, defence=now(after.defence)) if now else after


def _renamed(value: Any, path: list[str], now: Callable[[str], str]) -> Any:
    if not path:
        return now(value) if isinstance(value, str) else tuple(map(now, value))
    step, rest = path[0], path[1:]
    if isinstance(value, dict):
        return value | {step: _renamed(value[step], rest, now)} if step in value else value
    # A link that has an id follows that id, in `with_ids`.
    if getattr(value, f"{step}_id", ""):
        return value
    return replace(value, **{step: _renamed(getattr(value, step), rest, now)})


def _renamer(renames: Renames, in_use: Iterable[str]) -> Callable[[str], str] | None:
    """Gives the new name for an old one. A name that something else still bears is not followed."""
    if not (renames := [(old, new) for old, new in renames if old != new]):
        return None
    kept = set(map(fold_path, in_use))
    new_names = {fold_path(old): new for old, new in renames if fold_path(old) not in kept}

    def now(text: str) -> str:
        # Several materials are listed with commas.
        parts = (new_names.get(fold_path(name), name) for name in text.split(","))
        return new_names.get(fold_path(text)) or ",".join(parts)

    return now


def _item_renamer(before: Character, after: Character) -> Callable[[str], str] | None:
    names = {item.id: item.name for item in after.items if item.id}
    return _renamer([(item.name, names.get(item.id, item.name)) for item in before.items], names.values())


def _moves_renamer(before: Character, after: Character) -> Callable[[str], str] | None:
    old, new = (
        {each.id: each.name for each in sheet.counters} | {each.id: each.name for each in sheet.items}
        for sheet in (before, after)
    )
    if not (now := _renamer([(name, new.get(key, name)) for key, name in old.items()], new.values())):
        return None
    from ls_sheet.rules.move_text import with_names_changed

    return partial(with_names_changed, now=now)


def _score_renamer(before: Character, after: Character) -> Callable[[str], str] | None:
    renames = _renamed_key(before.characteristics, after.characteristics)
    renames += _renamed_key(before.action_skills, after.action_skills)
    if before.skills is not after.skills:
        old = {each.id: each for each in abilities(before) if each.id}
        for each in abilities(after):
            if each.id in old:
                renames += [(old[each.id].name, each.name), (old[each.id].key, each.key)]
    in_use = list(after.action_skills) if after.rulebook.has_bonuses else []
    if renames and after.rulebook.has_skills:
        in_use += [name for each in abilities(after) for name in (each.name, each.key)]
    return _renamer(renames, in_use)


def _with_tables_following(before: Character, after: Character) -> Character:
    """A score's tick, description and bonus follow its new name. Only the bonus outlives the score."""
    for table in ("characteristics", "action_skills"):
        old, new = getattr(before, table), getattr(after, table)
        if not (gone := old.keys() - new.keys()):
            continue
        renamed = dict(_renamed_key(old, new))
        ticked = (renamed.get(name, name) for name in getattr(after.ticks, table))
        after = replace(
            after, ticks=replace(after.ticks, **{table: tuple(n for n in ticked if n not in gone)})
        )
        if table == "action_skills":
            bonuses = {renamed.get(name, name): bonus for name, bonus in after.action_bonuses.items()}
            texts = ((renamed.get(name, name), text) for name, text in after.action_descriptions.items())
            described = {name: text for name, text in texts if name not in gone}
            after = replace(after, action_bonuses=bonuses, action_descriptions=described)
    return after


def _renamed_key(before: dict[str, int], after: dict[str, int]) -> Renames:
    """These scores have no id, so a rename is the one name that changed in its place."""
    changed = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
    return changed if len(before) == len(after) and len(changed) == 1 else []
