"""Who is on stage, which is to say known to the players to be there. All else about NPCs is private."""

from collections.abc import Collection

from msgspec.structs import replace

from ls_sheet.rules.campaign.campaign import Campaign, Shown, with_encounter
from ls_sheet.rules.fight.encounters import with_changed
from ls_sheet.rules.journal.evenings import BREAK_MS


def on_stage(campaign: Campaign, evening_began: int) -> set[str]:
    """The links in the encounter being played, or shown this evening, unless an encounter has them set aside.

    Only showing an NPC afterwards overrules that, and never in the encounter being played.
    """
    shown, played = (
        {each.link: each.despite for each in _still_shown(campaign, evening_began)},
        campaign.played,
    )
    aside = (
        link
        for link, encounter in _set_aside(campaign)
        if encounter not in shown.get(link, ()) or (played and encounter == played.id)
    )
    return {*shown, *(played.links if played else ())}.difference(aside)


def with_shown(campaign: Campaign, links: Collection[str], since: int | None, evening_began: int) -> Campaign:
    """Show these NPCs, or hide them if `since` is `None`. In the fight, they enter or are set aside."""
    shown = [each for each in _still_shown(campaign, evening_began) if each.link not in links]
    if campaign.played:
        campaign = with_encounter(campaign, with_changed(campaign.played, links, aside=since is None))
    if since is not None:
        aside = _set_aside(campaign)
        shown += (Shown(link, since, tuple(id for each, id in aside if each == link)) for link in links)
    return replace(campaign, shown=tuple(shown))


def _set_aside(campaign: Campaign) -> list[tuple[str, str]]:
    """Each link that is set aside, with its encounter's id."""
    return [
        (each.link, fight.id) for fight in campaign.encounters for each in fight.participants if each.aside
    ]


def _still_shown(campaign: Campaign, evening_began: int) -> list[Shown]:
    return [each for each in campaign.shown if each.since > evening_began - BREAK_MS]
