"""No way of editing a sheet gives a secret away."""

from functools import partial

import pytest
from msgspec.structs import replace

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import PLAYERS


def test_restoring_an_earlier_version_writes_no_secret_state_among_the_players(open_campaign):
    campaign = open_campaign()
    guard = campaign.characters.get("Garde 1.json")
    guard.edit("", lambda sheet: replace(sheet, moral=7, states=(State("dazed", secret=True),)))
    earlier = guard.value
    guard.edit("", lambda sheet: replace(sheet, moral=8))
    campaign.files.move(["Garde 1.json"], PLAYERS)
    guard.restore(earlier)
    for act, moral in ((lambda: None, 7), (campaign.undo_stack.undo, 8), (campaign.undo_stack.redo, 7)):
        act()
        assert campaign.flush()
        assert (guard.value.moral, b"dazed" in guard.path.read_bytes()) == (moral, False)


def test_a_secret_click_does_not_join_the_public_move_before_it(open_campaign):
    campaign = open_campaign()
    guard, wound = campaign.characters.get("Garde 1.json"), partial(with_criterion_moved, key="health", by=1)
    campaign.stage.set_shown(["Garde 1.json"], True)
    guard.edit("", wound, "health")
    campaign.secrecy.set_rolling(True)
    guard.edit("", wound, "health", reason="poison")
    moves = [(each.amount, each.secret, each.comment) for each in campaign.journal.entries]
    assert moves == [(1, True, "poison"), (1, False, "")]


def hidden_flight(campaign):
    """The guard flees, and the MJ then hides that roll. Gives the guard, the roll's id and the sheet as it was."""
    guard = campaign.characters.get("Garde 1.json")
    (result,) = campaign.roller.roll([Request(ACTIONS["fright"], (guard,))], [100])
    public = guard.value
    campaign.chronicle.set_secret([result.roll.id], True)
    return guard, result.roll.id, public


def test_a_roll_that_is_put_back_gives_states_as_secret_as_itself(open_campaign):
    campaign = open_campaign()
    guard, key, _ = hidden_flight(campaign)
    for is_secret in (True, False):
        campaign.chronicle.set_withdrawn([key], True)
        campaign.chronicle.set_secret([key], is_secret)
        campaign.chronicle.set_withdrawn([key], False)
        assert [(each.kind, each.secret) for each in guard.value.states] == [("fleeing", is_secret)]


def test_an_earlier_version_does_not_reveal_a_state_that_was_hidden_since(open_campaign):
    guard, _, public = hidden_flight(open_campaign())
    guard.restore(replace(public, moral=7))
    assert (guard.value.moral, [each.secret for each in guard.value.states]) == (7, [True])


@pytest.mark.parametrize("way", ["saved as", "moved while open", "moved while closed"])
def test_no_way_into_the_players_folder_leaves_a_secret_state_there(open_campaign, qtbot, way):
    campaign = open_campaign()
    guard, _, _ = hidden_flight(campaign)
    assert campaign.flush()
    path, link = campaign.folder / PLAYERS / "Garde 1.json", f"{PLAYERS}/Garde 1.json"
    path.parent.mkdir(exist_ok=True)
    if way == "saved as":
        campaign.characters.save_as(guard, path)
    elif way == "moved while open":
        guard.path.rename(path)
    else:
        guard.path.rename(path)
        campaign = open_campaign()
    qtbot.waitUntil(lambda: way == "saved as" or campaign.characters.is_open(link))
    assert campaign.flush()
    assert b"fleeing" not in path.read_bytes()
