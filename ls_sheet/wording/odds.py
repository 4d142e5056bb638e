"""A chart of totals in a sentence."""

from ls_sheet.rules.exploring import Spread
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import decimal, percent


def spread_note(spread: Spread) -> str:
    note = tr("The mean total is {mean}.", mean=decimal(spread.mean))
    if spread.beyond > 0:
        note += " " + tr(
            "Rarer totals, {chance} in all, lie beyond the chart.", chance=percent(spread.beyond)
        )
    return note
