"""What each ready row makes of the text typed into it. The grammar is loaded at the first key."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import placed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.tallies import Tally, counter_tally, with_tally
from ls_sheet.text import fold, tidy_name
from ls_sheet.ui.sheet.sections.personal import identity_key
from ls_sheet.wording.language import labelled
from ls_sheet.wording.numbers import number
from ls_sheet.wording.sheet import item_line

if TYPE_CHECKING:
    from ls_sheet.importing.building.typed import Typed


def with_skills(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building import typed

    return typed.with_scores(sheet, text)


def with_action_skills(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building import typed

    return typed.with_scores(sheet, text, typed.ACTION_SKILLS)


def with_armour_classes(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building import typed

    return typed.with_scores(sheet, text, typed.ARMOUR_CLASSES)


def with_weapons(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building import typed
    from ls_sheet.importing.lexicon.fields import WEAPONS

    return typed.with_items(sheet, text, WEAPONS)


def with_gear(sheet: Character, text: str) -> "Typed":
    """More of something that is at hand goes onto its line or its counter, unless it is described as different."""
    from ls_sheet.importing.building import typed

    if moved := typed.with_quantity_moved(sheet, text):
        return typed.Typed(moved, [item_line(each) for each in moved.items if each not in sheet.items])
    found, items = typed.with_items(sheet, text), list(sheet.items)
    readings, after = list(found.readings), found.sheet
    for index, new in enumerate(found.sheet.items[len(sheet.items) :]):
        place = next((at for at, old in enumerate(placed(tuple(items))) if _is_more_of(new, old)), None)
        if place is not None:
            items[place] = replace(items[place], quantity=items[place].quantity + new.quantity)
            readings[index] = item_line(items[place])
        elif purse := _counter_for(new, after):
            after = with_tally(after, purse, purse.value + new.quantity)
            total = after.counters[purse.index].value
            readings[index] = labelled(purse.label, f"{number(purse.value)} → {number(total)}")
        else:
            items.append(new)
    return found._replace(sheet=replace(after, items=tuple(items)), readings=readings)


def _counter_for(new: Item, sheet: Character) -> Tally | None:
    """The counter that a bare amount names, as `35 po` does the gold. One with a maximum could not take it all."""
    from ls_sheet.rules.rolling.moves import names_of

    counters = (counter_tally(sheet, at) for at, each in enumerate(sheet.counters) if each.max is None)
    named = (each for each in counters if fold(new.name) in names_of(each))
    return next(named, None) if new == Item(new.name, new.quantity) else None


def _is_more_of(new: Item, old: Item) -> bool:
    is_plain = replace(new, inside="", inside_id="") == Item(new.name, new.quantity, new.weight)
    is_there = (
        (old.inside, old.inside_id) == (new.inside, new.inside_id) if new.inside else old.place == "carried"
    )
    return is_plain and is_there and new.weight in (0, old.weight) and fold(new.name) == fold(old.name)


def with_identity_lines(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building.typed import Typed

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
    return Typed(replace(sheet, identity=sheet.identity | added))


def with_saved_rolls(sheet: Character, text: str) -> "Typed":
    from ls_sheet.importing.building.typed_powers import with_powers

    return with_powers(sheet, text)


def _named(line: str) -> tuple[str, str]:
    name, colon, rest = line.partition(":")
    return (tidy_name(name), tidy_name(rest)) if colon else ("", tidy_name(name))
