"""Gives an NPC that is copied the gear and coins that play took from the original."""

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.stored_tallies import stored_tallies, with_stored_tallies
from ls_sheet.storage.json.lineage import Lineage
from ls_sheet.storage.versions.accounts import before_spending, total


def restocked(sheet: Character, lineage: Lineage | None) -> Character:
    """A quantity that was changed in a text editor no longer matches its moves, and stays as it is."""
    accounts, stored = lineage.tallies if lineage else {}, stored_tallies(sheet)
    keys = [each.id for each in sheet.items] + [each.id for each in sheet.counters]
    known = (key for key in keys if key in accounts and total(accounts[key]) == stored[key].value)
    return with_stored_tallies(sheet, {key: before_spending(accounts[key]) for key in known})
