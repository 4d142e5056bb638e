"""Items, powers and skills on their way between a sheet and the library."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from ls_sheet.app.library.library import Library, matching
from ls_sheet.importing.building.draft_gear import for_new_owner
from ls_sheet.importing.building.typed import Typed
from ls_sheet.rules.library.entries import Kind, LibraryEntry, item_entry, own_text, power_entry, skill_entry
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import ACTION_SKILLS, Character
from ls_sheet.rules.sheet.descriptions import Subject, descriptions, with_descriptions
from ls_sheet.rules.sheet.edits import check_free
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.library import entry_line

# At each key, no more files than this are read to find the weapons among items.
_SUGGESTED, _READ = 8, 200


def entries_on(sheet: Character, kind: Kind, keys: Collection[str] | None = None) -> list[LibraryEntry]:
    """What the sheet has of that kind: all of it, or the rows of its list that have these `keys`."""
    if kind == "item":
        return [item_entry(each) for each in sheet.items if keys is None or each.id in keys]
    if kind == "power":
        return [power_entry(each) for each in sheet.saved_rolls if keys is None or each.id in keys]
    texts = descriptions(sheet)
    return [
        skill_entry(subject[1], texts.get(subject, ""))
        for subject, key in _skills(sheet).items()
        if keys is None or key in keys
    ]


def with_entry(sheet: Character, entry: LibraryEntry, quantity: int = 1) -> Character:
    """The sheet with the entry's item or power. More of an item that it has goes onto that line."""
    if entry.power:
        check_free(entry.name, (each.name for each in sheet.saved_rolls))
        return replace(sheet, saved_rolls=(*sheet.saved_rolls, replace(entry.power, name=entry.name)))
    if not entry.item:
        return sheet
    item, items = (
        for_new_owner(replace(entry.item, name=entry.name, quantity=quantity), sheet),
        list(sheet.items),
    )
    for at, old in enumerate(items):
        if sheet.placed_items[at].place != "stored" and item_entry(old) == item_entry(item):
            items[at] = replace(old, quantity=old.quantity + quantity)
            return replace(sheet, items=tuple(items))
    return replace(sheet, items=(*items, item))


def suggested_names(library: Library, kind: Kind, text: str, *, weapons: bool = False) -> list[str]:
    """The names that a ready row offers for what is typed. `weapons` keeps to those."""
    listed = matching(library.listed(kind), text, from_start=True) if text.strip() else []
    return [each.name for each in islice(_fitting(library.readable(listed[:_READ]), weapons), _SUGGESTED)]


def add_with_library(
    library: Library,
    kind: Kind,
    add: Callable[[Character, str], Typed],
    sheet: Character,
    text: str,
    *,
    weapons: bool = False,
) -> Typed:
    """What `add` makes of the text, completed by the library wherever a name was typed with no details."""
    find = library.finder(kind)

    def entry_named(name: str) -> LibraryEntry | None:
        return next(_fitting(library.readable(filter(None, [find(name)])), weapons), None)

    if kind != "skill" and (entry := entry_named(text)):
        return Typed(with_entry(sheet, entry), [entry_line(entry)])
    typed = add(sheet, text)
    if kind == "skill":
        new = set(_skills(typed.sheet)).difference(_skills(sheet), descriptions(typed.sheet))
        texts = {each: own_text(entry) for each in new if (entry := entry_named(each[1]))}
        return typed._replace(sheet=with_descriptions(typed.sheet, texts)[0]) if texts else typed
    kept, readings = len(sheet.items), list(typed.readings)
    after = replace(typed.sheet, items=typed.sheet.items[:kept])
    for item in typed.sheet.items[kept:]:
        if item == Item(item.name, item.quantity) and (entry := entry_named(item.name)):
            after = with_entry(after, entry, item.quantity)
            known = entry_line(entry, item.quantity)
            readings = [
                known if each == entry_line(item_entry(item), item.quantity) else each for each in readings
            ]
        else:
            after = replace(after, items=(*after.items, item))
    return typed._replace(sheet=after, readings=readings)


def as_known(library: Library, item: Item) -> Item:
    """The library's item of that name, if this one has nothing but a name and a quantity."""
    listed = library.finder("item")(item.name) if item == Item(item.name, item.quantity) else None
    entry = library.read(listed) if listed else None
    return replace(entry.item, name=entry.name, quantity=item.quantity) if entry and entry.item else item


def _fitting(entries: Iterable[LibraryEntry], weapons: bool) -> Iterator[LibraryEntry]:
    return (each for each in entries if not weapons or (each.item and each.item.is_weapon))


def _skills(sheet: Character) -> dict[Subject, str]:
    """The user's own skills, each with the key of its row."""
    skills = (each for each in abilities(sheet) if not each.is_characteristic)
    found: dict[Subject, str] = {("skill", each.key): each.id for each in skills}
    return found | {("action_skill", name): name for name in sheet.action_skills if name not in ACTION_SKILLS}
