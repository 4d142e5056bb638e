"""Library entries in words."""

from msgspec.structs import replace

from ls_sheet.rules.games import GAMES
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.library.random_tables import RandomTable
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.powers import power_line
from ls_sheet.wording.sheet import brief_lists, facts_line, item_line, tally_facts


def listed_name(name: str, origin: str) -> str:
    if origin == "campaign":
        return tr("{name} (this campaign's template)", name=name)
    return tr("{name} (ready-made)", name=name) if origin == "bundled" else name


def preview_text(entry: LibraryEntry, *, with_notes: bool) -> str:
    """Empty for a skill or a table, which are all in their own text."""
    if not (sheet := entry.npc):
        return entry_line(entry)
    game = say(GAMES[sheet.game]) if sheet.game != "both" else ""
    sections = {
        **brief_lists(sheet),
        tr("Inventory"): " · ".join(f"{each.name} {each.damage}".strip() for each in sheet.items),
        tr("Notes"): sheet.notes,
        tr("MJ's notes"): entry.notes if with_notes else "",
    }
    heading = (" · ".join(filter(None, (game, *sheet.tags))), facts_line(tally_facts(sheet)))
    blocks = (
        "\n".join(filter(None, heading)),
        *(labelled(name, text) for name, text in sections.items() if text),
    )
    return "\n\n".join(filter(None, blocks))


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
