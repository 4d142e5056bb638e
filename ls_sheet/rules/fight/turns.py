"""Whose turn it is. Everyone who can play does so once a round, however the order changes meanwhile.

`able` is always the links of those who can play: not down, fleeing, set aside or deleted.
"""

from collections.abc import Container

from msgspec.structs import replace

from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.fight.encounters import Encounter, with_changed, with_turns_known


def passed_on(encounter: Encounter, able: Container[str]) -> Encounter:
    """Give the turn to the first who is still waiting. When nobody is, a new round begins."""
    encounter = with_turns_known(encounter)
    playing = [each for each in encounter.participants if each.link in able]
    if not playing:
        return encounter
    waiting = next((each for each in playing if not each.played), None)
    if waiting is None:
        return passed_on(_restarted(encounter, min(encounter.round + 1, MAX_NUMBER)), able)
    # Whoever is passed over waits for the next round, even if they get up before this one ends.
    reached = encounter.links[: encounter.links.index(waiting.link) + 1]
    return replace(
        with_changed(encounter, set(reached), played=True), acting=waiting.link, has_attacked=False
    )


def given_to(encounter: Encounter, link: str) -> Encounter:
    """Let someone play out of order. Those who were waiting still get their turn."""
    return replace(
        with_changed(with_turns_known(encounter), {link}, played=True), acting=link, has_attacked=False
    )


def has_played(encounter: Encounter, link: str) -> bool:
    return any(each.played for each in with_turns_known(encounter).participants if each.link == link)


def ended(encounter: Encounter) -> Encounter:
    return replace(_restarted(encounter, 1), ended=min(encounter.ended + bool(encounter.acting), MAX_NUMBER))


def _restarted(encounter: Encounter, round: int) -> Encounter:
    fresh = with_changed(encounter, set(encounter.links), played=False, terror_due=False)
    return replace(fresh, round=round, acting="", has_attacked=False)


def without(encounter: Encounter, links: Container[str], able: Container[str]) -> Encounter:
    """When the one who is acting leaves, the turn passes on, to a new round if they were the last."""
    encounter = with_turns_known(encounter)
    rest = replace(
        encounter, participants=tuple(each for each in encounter.participants if each.link not in links)
    )
    if encounter.acting and encounter.acting in links:
        return passed_on(replace(rest, acting=""), able)
    return rest
