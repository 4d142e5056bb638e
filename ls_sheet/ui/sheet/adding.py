"""What each ready row makes of the text typed into it. The readers are those of importing."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.saved_rolls import to_save
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import MATERIALS, Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.typed_numbers import read_number
from ls_sheet.text import fold, shorten, tidy_name
from ls_sheet.ui.sheet.sections.other_actions import action_skill_key
from ls_sheet.ui.sheet.sections.personal import identity_key

Added = tuple[Character, Sequence[Message]]


def with_skills(sheet: Character, text: str) -> Added:
    from ls_sheet.importing import typed_lines

    changed, warnings = typed_lines.with_skills(sheet, text)
    # A new skill that is one of the game's materials is for crafting.
    added = (
        replace(skill, craft="material") if skill.name in MATERIALS and not skill.craft else skill
        for skill in changed.skills[len(sheet.skills) :]
    )
    return replace(changed, skills=(*changed.skills[: len(sheet.skills)], *added)), warnings


def with_items(sheet: Character, text: str) -> Added:
    from ls_sheet.importing import typed_lines

    return typed_lines.with_items(sheet, text)


def with_gear(sheet: Character, text: str) -> Added:
    """More of something that is at hand goes onto its line, unless it is described as different."""
    from ls_sheet.importing.typed_lines import with_quantity_moved

    if moved := with_quantity_moved(sheet, text):
        return moved, ()
    changed, warnings = with_items(sheet, text)
    items = list(sheet.items)
    for new in changed.items[len(sheet.items) :]:
        place = next((at for at, old in enumerate(items) if _is_more_of(new, old)), None)
        if place is None:
            items.append(new)
        else:
            items[place] = replace(items[place], quantity=items[place].quantity + new.quantity)
    return replace(changed, items=tuple(items)), warnings


def _is_more_of(new: Item, old: Item) -> bool:
    is_plain = new == Item(new.name, new.quantity, new.weight) and new.weight in (0, old.weight)
    return is_plain and old.place == "carried" and fold(new.name) == fold(old.name)


def with_weapons(sheet: Character, text: str) -> Added:
    changed, warnings = with_items(sheet, text)
    for item in changed.items[len(sheet.items) :]:
        if not item.is_weapon:
            raise UserError(msg("Give the damage of “{name}” too, as in “{name} 1D8+2”.", name=item.name))
    return changed, warnings


def with_action_skills(sheet: Character, text: str) -> Added:
    scores, warnings = _scores(text, sheet.action_skills, action_skill_key)
    return replace(sheet, action_skills=sheet.action_skills | scores), warnings


def with_armour_classes(sheet: Character, text: str) -> Added:
    scores, warnings = _scores(text, sheet.armour.classes)
    return edits.with_armour(sheet, classes=sheet.armour.classes | scores), warnings


def with_identity_lines(sheet: Character, text: str) -> Added:
    lines: dict[str, str] = {}
    for name, words in (_named(line) for line in text.splitlines() if line.strip()):
        if not name:
            raise UserError(msg("Type the name of the line, a colon, then its text."))
        edits.check_free(name, lines)
        lines[name] = words
    spelled = {fold(key): key for key in sheet.identity}
    keys = {name: spelled.get(fold(name), identity_key(name)) for name in lines}
    # As with a score, a name alone leaves what the sheet has.
    added = {key: lines[name] or sheet.identity.get(key, "") for name, key in keys.items()}
    return replace(sheet, identity=sheet.identity | added), ()


def with_saved_rolls(sheet: Character, text: str) -> Added:
    """Each line is a name, a colon, then whatever the quick line could roll."""
    from ls_sheet.wording.quick_roll import suggestions

    rolls = list(sheet.saved_rolls)
    for name, wanted in (_named(line) for line in text.splitlines() if line.strip()):
        found = suggestions(wanted, sheet)
        if not found:
            raise UserError(
                msg(
                    "“{text}” is no roll. Type a name, a colon, then dice or an action.", text=shorten(wanted)
                )
            )
        edits.check_free(name or wanted, (each.name for each in rolls))
        action = ACTIONS[found[0].action]
        rolls.append(
            to_save(name or wanted, action, action.situation([sheet], default_rules(), found[0].given))
        )
    return replace(sheet, saved_rolls=tuple(rolls)), ()


def _named(line: str) -> tuple[str, str]:
    name, colon, rest = line.partition(":")
    return (tidy_name(name), tidy_name(rest)) if colon else ("", tidy_name(name))


def _scores(
    text: str, existing: dict[str, int], key_of: Callable[[str], str] = str
) -> tuple[dict[str, int], list[Message]]:
    """A name that the table already has keeps its spelling, and its score if none is typed."""
    from ls_sheet.importing.phrases import not_understood
    from ls_sheet.importing.typed_lines import SIGNED, typed_scores

    scores, unread = typed_scores(text, lambda _, amount: read_number(amount, SIGNED))
    spelled = {fold(name): name for name in existing}
    found: dict[str, int] = {}
    for score in scores:
        name = key_of("/".join(score.path))
        name = spelled.setdefault(fold(name), name)
        if name in found:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))
        found[name] = existing.get(name, 0) if score.value is None else score.value
    return found, [not_understood(each) for each in unread]
