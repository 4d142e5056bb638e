"""The bundled example campaigns, opened from the welcome page."""

import re

import pytest
from PySide6.QtCore import QStandardPaths

from ls_sheet.app.campaign.scenario import scenario_of
from ls_sheet.app.notebook.notebook import roll_meant
from ls_sheet.resources import resource
from ls_sheet.rules.fight.forecast.forecaster import Forecaster
from ls_sheet.rules.fight.forecast.lacks import lacks
from ls_sheet.rules.fight.loot import lots
from ls_sheet.rules.fight.tactics import DEFAULT_TACTICS
from ls_sheet.rules.games import EXAMPLES


@pytest.fixture
def open_example(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))

    def start(game):
        session = launch().session
        session.open_sheets().welcome.example_campaigns[game].click()
        session.window.workspace.roster.finish_loading()
        return session.window

    return start


@pytest.mark.parametrize("game", EXAMPLES)
def test_its_ambush_is_close_and_has_loot(open_example, cli, game):
    workspace = open_example(game).workspace
    checked = cli("check", *resource("examples", game).rglob("*.json"))
    assert (checked.status, checked.err, workspace.campaign.game) == (0, "", game)
    (ambush,) = workspace.campaign.encounters
    workspace.fight.choose(ambush.id)
    fighters = workspace.fight.fighters()
    assert len(fighters) == len(ambush.participants) and len(lots(ambush.loot)) == len(ambush.loot.finds) > 2
    assert not [lack for each in fighters for lack in lacks(each.sheet, workspace.rules)]
    forecast = Forecaster(fighters, workspace.rules, DEFAULT_TACTICS, fights=500, seed=1).refine()
    assert 0.6 < forecast.outcomes["win"] < 0.85


@pytest.mark.parametrize("game", EXAMPLES)
def test_its_scenario_opens_first_links_to_everything_and_its_tests_can_be_rolled(open_example, game):
    window = open_example(game)
    workspace, scenario = window.workspace, scenario_of(window.workspace)
    assert window.scenario.isVisible()
    text = "\n".join(each.text for each in scenario.contents())
    targets = [link.target for line in text.splitlines() for link in scenario.finder.links(line)]
    campaign, party = workspace.campaign, workspace.characters.get_all(workspace.characters.party())
    named = {each.id for each in (*campaign.pages, *campaign.encounters, *campaign.locks)}
    assert named <= {each.key for each in targets} and "dice" in {each.kind for each in targets}
    tests = [each for each in targets if each.kind == "test"]
    assert len(tests) == len(re.findall("test d", text))
    assert len(party) == 3 and all(roll_meant(test, [each.value]) for test in tests for each in party)


def test_each_copy_is_the_users_own(open_example, tmp_path):
    copies = []
    for _ in range(2):
        workspace = open_example("other_actions").workspace
        copies.append((workspace.folder, workspace.characters.sheet("players/ilan.json").id))
    (first, first_id), (second, second_id) = copies
    assert (first, second) == (tmp_path / "Le silence de Valhalla", tmp_path / "Le silence de Valhalla (2)")
    assert first_id != second_id
