"""A campaign in words: the chances of a group."""

from collections.abc import Sequence

from ls_sheet.rules.campaign.groups import GroupOdds
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import first_few, tr
from ls_sheet.wording.numbers import percent

_NAMES_SHOWN = 6
_HIDING = ("discretion", "camouflage")


def names_list(names: Sequence[str]) -> str:
    return ", ".join(map(shorten, first_few(names, _NAMES_SHOWN)))


def group_chances(odds: GroupOdds, first: Plan, *, facing: bool) -> str:
    """With `facing`, the odds are those of one roll against the whole group."""
    if not facing:
        return tr(
            "All succeed: {all} · None succeeds: {none}",
            all=percent(odds.all_succeed),
            none=percent(odds.none_succeeds),
        )
    if fold(first.subject) in _HIDING:
        return tr("Nobody notices: {chance}", chance=percent(odds.all_succeed))
    return tr("Beats them all: {chance}", chance=percent(odds.all_succeed))
