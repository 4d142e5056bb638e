"""What an import does to a campaign that exists: newer values for its characters, and the MJ's notes."""

from collections.abc import Collection, Mapping
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from ls_sheet.importing.building.reading import Imported
from ls_sheet.importing.building.values import spelled, with_value
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.rules.campaign.campaign import Campaign, SecretNote
from ls_sheet.rules.campaign.npcs import with_tags
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import LISTS, Character
from ls_sheet.rules.sheet.descriptions import descriptions, with_descriptions
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.text import fold

# What play has done to a character, or the MJ has decided about it, is not a table's to change.
_KEPT = (fields.NAME, fields.KIND, fields.WOUNDS, fields.FATIGUE, fields.NOTES, fields.EQUIPMENT)


def updated(old: Character, imported: Imported) -> Character:
    """`old` with the values that the import gives. It keeps its wounds, its states and all that is not given."""
    new, sheet = imported.character, old
    values = {
        column: attrgetter(".".join(column.path))(new) for column in imported.given & fields.SHAPES.keys()
    }
    for kind, path in fields.TABLES.items():
        values |= {Column(kind, (name,)): value for name, value in attrgetter(".".join(path))(new).items()}
    for ability in (each for each in abilities(new) if not each.is_characteristic):
        # A parent at 0 may stand there only to hold its specialisation.
        column = Column(ability.craft or "skill", ability.names)
        values[column] = ability.scores[-1] or (0 if column in imported.given else None)
    for column, value in values.items():
        sheet = sheet if column in _KEPT else with_value(sheet, spelled(sheet, column), value)
    bonuses = {
        spelled(sheet, Column("action", (name,))).path[0]: key for name, key in new.action_bonuses.items()
    }
    lists, written = LISTS.keys() - {"states"}, {"items": imported.item_details}
    sheet = replace(
        with_tags(sheet, new.tags),
        action_bonuses=old.action_bonuses | bonuses,
        equipment=_with_lines(old.equipment, new.equipment),
        notes=_with_lines(old.notes, new.notes),
        **{
            name: _with_entries(getattr(old, name), getattr(new, name), written.get(name, {}))
            for name in lists
        },
    )
    skill_texts = {
        subject: text for subject, text in descriptions(new).items() if subject[0] not in ("item", "power")
    }
    return with_descriptions(sheet, skill_texts)[0]


def with_secrets(campaign: Campaign, secrets: Mapping[str, str]) -> Campaign:
    """`secrets` are by link. They join what the MJ has already noted."""
    waiting = {link: text for link, text in secrets.items() if text}
    notes = [
        replace(each, text=_with_lines(each.text, waiting.pop(each.link, ""))) for each in campaign.notes
    ]
    return replace(campaign, notes=(*notes, *(SecretNote(link, text) for link, text in waiting.items())))


def _with_entries(
    old: tuple[Any, ...], new: tuple[Any, ...], written: Mapping[str, Collection[str]]
) -> tuple[Any, ...]:
    """An entry of the same name takes the new one's values, but a default only where it was `written`."""
    merged, free = list(old), [fold(each.name) for each in old]
    for entry in new:
        if fold(entry.name) not in free:
            merged.append(entry)
            continue
        place, blank = free.index(fold(entry.name)), type(entry)(entry.name)
        stated = {
            key: value
            for key in entry.__struct_fields__
            if (value := getattr(entry, key)) != getattr(blank, key) or key in written.get(entry.name, ())
        }
        stated |= {"value": entry.value} if isinstance(entry, Counter) else {}
        stated |= {"text": _with_lines(old[place].text, entry.text)} if isinstance(entry, NotePage) else {}
        stated |= {f"{key}_id": "" for key in ("skill", "ammunition", "inside") if key in stated}
        merged[place], free[place] = replace(old[place], **stated), ""
    return tuple(merged)


def _with_lines(old: str, new: str) -> str:
    """Nothing that was written is removed: lines that are new come after it."""
    known = set(old.split("\n"))
    added = [line for line in new.split("\n") if line.strip() and line not in known]
    return "\n".join((old, *added)) if old else new
