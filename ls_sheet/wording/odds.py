"""Odds in a sentence."""

from typing import TypeGuard

from ls_sheet.rules.actions.exploring import Spread
from ls_sheet.rules.rolling.blows import DamageOdds
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import decimal, percent


def spread_note(spread: Spread) -> str:
    note = tr("The mean total is {mean}.", mean=decimal(spread.mean))
    if spread.beyond > 0:
        note += " " + tr(
            "Rarer totals, {chance} in all, lie beyond the chart.", chance=percent(spread.beyond)
        )
    return note


def is_worth_telling(fall: float | None) -> TypeGuard[float]:
    """A chance to put someone down that rounds to nothing is left out."""
    return fall is not None and fall >= 0.005


def attack_note(hit: float, damage: DamageOdds) -> str:
    parts = [tr("Hits {chance}", chance=percent(hit, 0))]
    if damage.mean:
        parts.append(tr("{mean} damage to expect", mean=decimal(damage.mean)))
    if is_worth_telling(damage.down):
        parts.append(tr("downs the target {chance}", chance=percent(damage.down, 0)))
    return " · ".join(parts)
