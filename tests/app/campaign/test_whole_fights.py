"""Whole fights through the real tracker, with its sheets, journal and undo, against their forecast."""

import math
import os
import statistics

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.autoplay import play_turn
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.dice.sources import RandomFaces
from ls_sheet.rules.fight.forecast.forecaster import Forecaster
from ls_sheet.rules.fight.tactics import DEFAULT_TACTICS
from ls_sheet.storage.campaign.folder import add_characters
from tests.rules.fight.cast import RULES, sheet
from tests.rules.fight.die_by_die import RealFight
from tests.rules.fight.test_forecast import MATCHES

# Raise it for a finer comparison.
FIGHTS = int(os.environ.get("LS_SHEET_TRACKED_FIGHTS", 12))


def set_up(opened, folder, party, foes, house):
    """The order is by the sheets' own initiative, which rolls no die."""
    folder.mkdir()
    everyone = [("player", each) for each in party] + [("npc", each) for each in foes]
    cast = [
        replace(sheet(who), id=f"n{at}", name=f"N{at}", kind=kind) for at, (kind, who) in enumerate(everyone)
    ]
    cast = [replace(each, characteristics={"Initiative": 9} | each.characteristics) for each in cast]
    links = add_characters(folder, cast)
    workspace = opened(CampaignWorkspace, folder)
    workspace.roster.finish_loading()
    workspace.set_rules(replace(RULES, **house | {"initiative_formula": RULES.initiative_formula}))
    workspace.fight.create("Essai", links)
    return workspace


def played_out(workspace, seed):
    """Whether the players won, the rounds, and who is out. It is all undone afterwards."""
    fight, stack, start = workspace.fight, workspace.undo_stack, workspace.undo_stack.next_undo()
    workspace.roller.reseed(seed)
    fight.next_turn()
    while len(sides := {each.participant.side for each in fight.fighters() if not each.absence}) == 2:
        play_turn(workspace, next(each for each in fight.fighters() if each.link == fight.encounter.acting))
    result = (sides == {"party"}, fight.encounter.round, *(bool(each.absence) for each in fight.fighters()))
    while stack.next_undo() is not start:
        stack.undo()
    return result


@pytest.mark.parametrize(("party", "foes", "house"), MATCHES.values(), ids=MATCHES)
def test_the_tracker_agrees_with_the_forecast(opened, tmp_path, party, foes, house):
    workspace = set_up(opened, tmp_path / "essai", party, foes, house)
    fighters, rules = workspace.fight.fighters(), workspace.rules
    results = [played_out(workspace, seed) for seed in range(FIGHTS)]

    # With the same dice, each fight ends like the bare rules' own, of which far more are set against the forecast.
    for seed, result in enumerate(results):
        bare = RealFight(fighters, rules, DEFAULT_TACTICS, RandomFaces(seed))
        assert result == (*bare.play(), *(bool(each.absence) for each in bare.fighters)), seed

    expected = Forecaster(fighters, rules, fights=4000, seed=1).refine()
    figures = (expected.outcomes["win"], expected.rounds, *expected.down.values())
    for figure, sample in zip(figures, zip(*results, strict=True), strict=True):
        error = statistics.pstdev(sample) * math.sqrt(1 / FIGHTS + 1 / expected.fights)
        assert statistics.fmean(sample) == pytest.approx(figure, abs=3.5 * error + 2 / FIGHTS)
