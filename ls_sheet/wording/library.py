"""Library entries in words."""

from msgspec.structs import replace

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.library.random_tables import RandomTable
from ls_sheet.wording.language import labelled, tr, trn
from ls_sheet.wording.powers import power_line
from ls_sheet.wording.sheet import item_line, sheet_post


def listed_name(name: str, origin: str) -> str:
    if origin == "campaign":
        return tr("{name} (this campaign's template)", name=name)
    return tr("{name} (ready-made)", name=name) if origin == "bundled" else name


def preview_text(entry: LibraryEntry, rules: HouseRules, *, masked: bool) -> str:
    """Empty for a skill or a table, which are all in their own text."""
    if entry.npc:
        notes = labelled(tr("MJ's notes"), entry.notes) if entry.notes and not masked else ""
        sheet = sheet_post(replace(entry.npc, name=entry.name), rules, "text")
        return "\n\n".join(filter(None, (notes, sheet)))
    return entry_line(entry)


def entry_line(entry: LibraryEntry, quantity: int = 1) -> str:
    """An item or a power, on one line."""
    if entry.item:
        return item_line(replace(entry.item, name=entry.name, quantity=quantity))
    return power_line(replace(entry.power, name=entry.name)) if entry.power else ""


def table_summary(table: RandomTable) -> str:
    lines = trn("{count} line", "{count} lines", len(table.lines))
    if table.has_ranges:
        return tr("{lines}, drawn with {dice}.", lines=lines, dice=str(table.dice))
    if all(line.low == line.high for line in table.lines):
        return tr("{lines}, all as likely.", lines=lines)
    return tr("{lines}, whose weights add up to {total}.", lines=lines, total=table.lines[-1].high)
