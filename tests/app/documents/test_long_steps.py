"""One step on many characters: whole or cancelled, and saved at once."""

from functools import partial

import pytest

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import add_characters
from ls_sheet.storage.json.formats import CHARACTER

COUNT = 40
WOUND = partial(with_criterion_moved, key="health", by=4)


@pytest.fixture
def rats(folder):
    return add_characters(folder, [Character(name=f"Rat {number}", kind="npc") for number in range(COUNT)])


@pytest.fixture
def campaign(rats, open_campaign):
    return open_campaign()


def saved_wounds(folder, links):
    return [CHARACTER.read(folder / link).value.difficulty.health.value for link in links]


def test_it_is_saved_at_once_and_so_are_its_undo_and_redo(campaign, folder, rats, qtbot):
    stack = campaign.undo_stack
    campaign.characters.for_each("Wound", rats, lambda rat: rat.edit("Wound", WOUND, reason="Feu"))
    assert saved_wounds(folder, rats) == [4] * COUNT
    assert [entry.comment for entry in campaign.journal.entries] == ["Feu"] * COUNT
    for act, wounds in ((stack.undo, 0), (stack.redo, 4)):
        act()
        qtbot.waitUntil(lambda wounds=wounds: saved_wounds(folder, rats) == [wounds] * COUNT)
        assert {campaign.roster.rows[link].difficulty.health.value for link in rats} == {wounds}
        assert (stack.next_undo() is None) == (not wounds)


def test_saving_an_npc_waits_for_the_disk_for_its_own_file_only(campaign, folder, rats, monkeypatch):
    synced = []
    monkeypatch.setattr("ls_sheet.storage.disk.atomic.sync_folder", synced.append)
    document = campaign.characters.get(rats[0])
    document.edit("Wound", WOUND)
    assert document.file.flush() and synced == [folder.resolve()]
    assert [sheet.difficulty.health.value for _, sheet in document.file.tracked.versions()] == [4, 0]


def test_cancelling_it_leaves_no_trace(campaign, folder, rats):
    campaign.characters.show_progress = lambda name, share, may_cancel: share < 0.4
    campaign.characters.edit_each("Wound", rats, WOUND)
    assert campaign.flush() and saved_wounds(folder, rats) == [0] * COUNT
    assert campaign.undo_stack.next_undo() is None and not campaign.journal.entries


def test_once_made_it_is_saved_whole(campaign, folder, rats):
    campaign.characters.show_progress = lambda name, share, may_cancel: may_cancel
    campaign.characters.edit_each("Wound", rats, WOUND)
    assert saved_wounds(folder, rats) == [4] * COUNT


def test_inside_another_step_it_cannot_be_cancelled_apart(campaign, folder, rats):
    campaign.characters.show_progress = lambda *_: False
    with campaign.undo_stack.step("Next round"):
        campaign.characters.edit_each("Wound", rats, WOUND)
    assert campaign.flush() and saved_wounds(folder, rats) == [4] * COUNT


def test_one_that_changes_nobody_leaves_no_step(campaign, rats):
    campaign.characters.edit_each("Heal", rats, partial(with_criterion_moved, key="health", by=-4))
    campaign.flush()
    assert campaign.undo_stack.next_undo() is None
