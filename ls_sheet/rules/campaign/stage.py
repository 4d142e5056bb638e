"""Who is on stage, which is to say known to the players to be there. All else about NPCs is private."""

from collections.abc import Collection

from msgspec.structs import replace

from ls_sheet.rules.campaign.campaign import Campaign, Shown, with_encounter
from ls_sheet.rules.fight.encounters import with_changed
from ls_sheet.rules.journal.evenings import BREAK_MS


def on_stage(campaign: Campaign, evening_began: int) -> set[str]:
    """The links in the encounter being played, or shown this evening, unless an encounter has them set aside."""
    shown = {each.link for each in _still_shown(campaign, evening_began)}
    aside = (each.link for encounter in campaign.encounters for each in encounter.participants if each.aside)
    return shown.union(campaign.played.links if campaign.played else ()).difference(aside)


def with_shown(campaign: Campaign, links: Collection[str], since: int | None, evening_began: int) -> Campaign:
    """Show these NPCs, or hide them if `since` is `None`. In the fight, they enter or are set aside."""
    shown = [each for each in _still_shown(campaign, evening_began) if each.link not in links]
    if since is not None:
        shown += (Shown(link, since) for link in links)
    if campaign.played:
        campaign = with_encounter(campaign, with_changed(campaign.played, links, aside=since is None))
    return replace(campaign, shown=tuple(shown))


def _still_shown(campaign: Campaign, evening_began: int) -> list[Shown]:
    return [each for each in campaign.shown if each.since > evening_began - BREAK_MS]
