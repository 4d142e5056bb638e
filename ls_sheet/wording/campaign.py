"""A campaign in words: the chances of a group, and what differs between two versions of its file."""

from collections.abc import Sequence

from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.campaign.encounters import SIDES
from ls_sheet.rules.campaign.groups import GroupOdds
from ls_sheet.rules.declaration import Plan
from ls_sheet.text import fold, shorten
from ls_sheet.wording.differences import Difference
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, percent

_NAMES_SHOWN = 6
_HIDING = ("discretion", "camouflage")


def names_list(names: Sequence[str]) -> str:
    return ", ".join([*map(shorten, names[:_NAMES_SHOWN]), *["…"] * (len(names) > _NAMES_SHOWN)])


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


def campaign_differences(first: Campaign, second: Campaign) -> list[Difference]:
    one, other = _fields(first), _fields(second)
    return [
        Difference(key[1], one.get(key, ""), other.get(key, ""))
        for key in one | other
        if one.get(key) != other.get(key)
    ]


def _fields(campaign: Campaign) -> dict[tuple[str, str], str]:
    """By (id, label), since two encounters or locks may share a name."""
    fields = {}
    for encounter in campaign.encounters:
        people = (f"{each.link} ({say(SIDES[each.side])})" for each in encounter.participants)
        fields[encounter.id, encounter.name] = ", ".join(
            (tr("Round {round}", round=encounter.round), *people)
        )
    for lock in campaign.locks:
        fields[lock.id, lock.name] = tr("Inviolable") if lock.inviolable else number(lock.target)
    for note in campaign.notes:
        fields["", tr("{place}: {problem}", place=tr("MJ's notes"), problem=note.link)] = note.text
    for series in campaign.numbers:
        fields["", tr("Last number given to {name}", name=series.name)] = str(series.last)
    return fields
