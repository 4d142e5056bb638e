"""No way of editing a sheet gives a secret away."""

from functools import partial

from msgspec.structs import replace

from ls_sheet.app import undo
from ls_sheet.rules.character import State
from ls_sheet.rules.edits import with_criterion_moved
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


def test_a_secret_click_does_not_join_the_public_move_before_it(open_campaign, monkeypatch):
    monkeypatch.setattr(undo, "JOIN_SECONDS", 3600)
    campaign = open_campaign()
    guard, wound = campaign.characters.get("Garde 1.json"), partial(with_criterion_moved, key="health", by=1)
    guard.edit("", wound, "health")
    campaign.secrecy.set_rolling(True)
    guard.edit("", wound, "health", reason="poison")
    moves = [(each.amount, each.secret, each.comment) for each in campaign.journal.entries]
    assert moves == [(1, True, "poison"), (1, False, "")]
