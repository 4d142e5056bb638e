"""What players may see of a chase: who is after whom, and how far behind."""

from collections.abc import Container

from msgspec import Struct

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.scenes import chase, pursuit
from ls_sheet.rules.scenes.gaps import gap_outcome
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.secrets import public_name, public_run

_KEYS: dict[str, chase.GapKey] = {chase.CHASE.id: chase.gap_key, pursuit.PURSUIT.id: pursuit.lead_key}


class PublicGap(Struct, frozen=True):
    """One quarry and one pursuer. An L&S lead is not in metres."""

    quarry: str
    pursuer: str
    gap: int
    in_metres: bool
    outcome: str
    # Whether it is a player's character who is running away.
    player_flees: bool


def public_gaps(run: SceneRun, rules: HouseRules, on_stage: Container[str]) -> list[PublicGap]:
    """As of the last public round, the closest first, without the NPCs whose links are not `on_stage`."""
    if (key := _KEYS.get(run.scene)) is None:
        return []
    run = public_run(run)
    situation, gaps = run.situation(rules), []
    names = [
        public_name(each.sheet)
        if each.sheet.kind == "player" or not each.link or each.link in on_stage
        else ""
        for each in run.members
    ]
    for quarry, pursuer in chase.pairs(situation):
        if names[quarry] and names[pursuer]:
            gap = run.moment.counters[key((quarry, pursuer))]
            outcome = gap_outcome(gap, situation[chase.ESCAPE])
            flees = situation.sheets[quarry].kind == "player"
            gaps.append(PublicGap(names[quarry], names[pursuer], gap, key is chase.gap_key, outcome, flees))
    return sorted(gaps, key=lambda each: each.gap)
