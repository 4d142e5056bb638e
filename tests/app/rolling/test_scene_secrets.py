"""What a scene's rounds leave in the journal and on the sheets, in the open and in secret."""

import pytest

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.scenes.scene import Moment
from ls_sheet.rules.secrets import public_run
from ls_sheet.rules.sheet.character import State
from tests.app.campaign.test_fight import BRAN, CELIA, FIRST, SECOND, Table
from tests.fighters import write_bridge


@pytest.fixture
def table(opened, tmp_path):
    """Bran and a guard have held in a first, public round of terror. Both fail the second, in secret."""
    write_bridge(tmp_path / "pont")
    table = Table(opened(CampaignWorkspace, tmp_path / "pont"))
    table.scenes, table.secrecy = table.workspace.scenes, table.workspace.secrecy
    table.workspace.stage.set_shown([FIRST], True)
    members = [member_of(table.sheet(link), link) for link in (BRAN, FIRST)]
    table.key = table.scenes.start(SCENES["terror"], members, {}).id
    table.scenes.play_round(table.key, [1, 1])
    table.secrecy.toggle_rolling()
    table.scenes.play_round(table.key, [100, 100])
    table.secrecy.toggle_rolling()
    return table


def states(sheet):
    return [(each.kind, each.secret) for each in sheet.states]


def test_each_roll_names_its_scene_its_round_and_its_roller(table):
    rolls = table.workspace.journal.rolls[::-1]
    assert [(each.who, each.round, each.secret, each.npcs) for each in rolls] == [
        *(("Bran", 1, False, ()), ("Garde 1", 1, False, ("Garde 1",))),
        *(("Bran", 2, True, ()), ("Garde 1", 2, True, ("Garde 1",))),
    ]
    assert {(each.scene, each.run, each.table_key) for each in rolls} == {("terror", table.key, "")}


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_secret_round_shows_neither_on_a_players_sheet_nor_under_the_mask(table, is_corrected):
    if is_corrected:
        counters = table.scenes.run(table.key).moment.counters
        table.scenes.correct(table.key, Moment(3, counters))
    assert states(table.sheet(BRAN)) == [("terror_streak", False)]
    assert states(table.sheet(FIRST)) == [("no_attack", True)]
    table.secrecy.toggle_mask()
    shown = table.secrecy.shown_run(table.scenes.run(table.key))
    assert shown.moment.round == 1
    assert [states(each.sheet) for each in shown.members] == [[("terror_streak", False)], []]


@pytest.mark.parametrize("secret_face", [1, 100])
def test_a_public_round_tells_nothing_of_the_secret_round_before_it(table, secret_face):
    table.scenes.step_back(table.key)
    with table.secrecy.switched(True):
        table.scenes.play_round(table.key, [secret_face, secret_face])
    for streak in (10, 15):
        assert table.scenes.play_round(table.key, [1, 1])[0].secret_score
        assert [each.value for each in table.sheet(BRAN).states] == [streak]
        assert public_run(table.scenes.run(table.key)).moment.counters["bonus.0"] == streak
    assert table.scenes.run(table.key).moment.counters["bonus.0"] == (20 if secret_face == 1 else 10)
    table.scenes.play_round(table.key, [100, 100])
    assert not table.scenes.play_round(table.key, [1, 1])[0].secret_score


def test_a_player_has_no_secret_switch(player):
    player.secrecy.toggle_rolling()
    player.chronicle.narrate("Le pont craque.")
    assert not player.journal.entries[0].secret


def test_the_next_public_round_tells_how_things_stand(table):
    table.scenes.play_round(table.key, [100, 1])
    assert states(table.sheet(BRAN)) == [("no_attack", False)]
    # Its streak would tell that the secret round broke the earlier one.
    assert states(table.sheet(FIRST)) == [("terror_streak", True)]


def test_a_secret_roll_hides_the_state_that_it_gives_an_npc_and_gives_a_player_none(table):
    table.fight.give_state([SECOND], State("engaged"))
    table.secrecy.toggle_rolling()
    for link in (CELIA, SECOND):
        table.roll("fright", link, faces=[100])
    assert states(table.sheet(CELIA)) == []
    assert states(table.sheet(SECOND)) == [("engaged", False), ("fleeing", True)]
