"""Loot in words: a lot's line, and what a share does to whoever gets it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ls_sheet.rules.fight.loot import Lot
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import shorten
from ls_sheet.wording.gear import die_change, weight_text
from ls_sheet.wording.language import first_few, labelled, say, tr
from ls_sheet.wording.sheet import ITEM_DETAILS, item_uses

_MOST_DICE = 4


def lot_details(lot: Lot) -> str:
    if not isinstance(item := lot.what, Item):
        return ""
    weight = [say(ITEM_DETAILS["weight"](weight_text(item.weight)))] if item.weight else []
    return " · ".join((*item_uses(replace(item, skill="")), *weight))


def consequences(sheets: Sequence[tuple[Character, Character]], rules: HouseRules) -> str:
    """Of sheets before and after: whose die changes, and the counters that some of them did not have."""
    changes = ((before.name, die_change(before, after, rules)) for before, after in sheets)
    told = first_few([labelled(shorten(name), change) for name, change in changes if change], _MOST_DICE)
    new = {each.name: None for before, after in sheets for each in after.counters[len(before.counters) :]}
    if new:
        told.append(tr("Added to the sheets that lack it: {names}", names=tuple(map(shorten, new))))
    return " · ".join(told)
