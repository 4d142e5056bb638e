"""One step on more characters than fit between two events."""

from functools import partial

import pytest

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters
from ls_sheet.storage.json.formats import CHARACTER

COUNT = 40
WOUND = partial(with_criterion_moved, key="health", by=4)


@pytest.fixture
def rats(folder):
    return add_characters(folder, [Character(name=f"Rat {number}", kind="npc") for number in range(COUNT)])


@pytest.fixture
def campaign(rats, open_campaign, monkeypatch):
    # With no time to spare, each slice does one item.
    monkeypatch.setattr("ls_sheet.app.documents.sliced_work._SLICE_SECONDS", -1)
    return open_campaign()


def saved_wounds(folder, links):
    return [CHARACTER.read(folder / link).value.difficulty.health.value for link in links]


def test_it_goes_on_between_events_and_so_do_its_undo_and_redo(campaign, folder, rats, qtbot):
    stack = campaign.undo_stack
    for act, wounds in (
        (lambda: campaign.characters.edit_each("Wound", rats, WOUND), 4),
        (stack.undo, 0),
        (stack.redo, 4),
    ):
        act()
        assert stack.work.is_busy and 0 < stack.work.done < COUNT
        qtbot.waitUntil(lambda: not stack.work.is_busy and not campaign.characters.saving.is_busy)
        assert saved_wounds(folder, rats) == [wounds] * COUNT
        assert {campaign.roster.rows[link].difficulty.health.value for link in rats} == {wounds}
        assert (stack.next_undo() is None) == (not wounds)


def test_saving_an_npc_waits_for_the_disk_for_its_own_file_only(campaign, folder, rats, monkeypatch):
    synced = []
    monkeypatch.setattr("ls_sheet.storage.disk.atomic.sync_folder", synced.append)
    document = campaign.characters.get(rats[0])
    document.edit("Wound", WOUND)
    assert document.file.flush() and synced == [folder.resolve()]
    assert [sheet.difficulty.health.value for _, sheet in document.file.tracked.versions()] == [4, 0]


def test_quitting_half_way_saves_it_whole_with_its_journal(campaign, folder, rats, opened, open_campaign):
    campaign.characters.edit_each("Wound", rats, WOUND, "Feu")
    assert campaign.undo_stack.work.is_busy
    opened.close(folder)
    assert saved_wounds(folder, rats) == [4] * COUNT
    assert [entry.comment for entry in open_campaign().journal.entries] == ["Feu"] * COUNT


def test_undoing_it_half_way_takes_it_all_back(campaign, folder, rats):
    campaign.characters.edit_each("Wound", rats, WOUND)
    campaign.undo_stack.undo()
    assert campaign.flush() and saved_wounds(folder, rats) == [0] * COUNT
    campaign.undo_stack.redo()
    assert campaign.flush() and saved_wounds(folder, rats) == [4] * COUNT


def test_an_edit_made_meanwhile_is_a_step_of_its_own(campaign, folder, rats):
    campaign.characters.edit_each("Wound", rats, WOUND)
    campaign.characters.get(rats[-1]).edit("One more", WOUND)
    assert campaign.flush() and saved_wounds(folder, rats[-2:]) == [4, 8]
    campaign.undo_stack.undo()
    assert campaign.flush() and saved_wounds(folder, rats) == [4] * COUNT


def test_a_character_that_is_moved_meanwhile_is_not_left_out(campaign, folder, rats):
    campaign.characters.edit_each("Wound", rats, WOUND)
    moved = campaign.files.move(rats[-1:], PLAYERS)
    assert campaign.flush() and saved_wounds(folder, moved) == [4]


def test_one_that_changes_nobody_leaves_no_step(campaign, rats):
    campaign.characters.edit_each("Heal", rats, partial(with_criterion_moved, key="health", by=-4))
    campaign.flush()
    assert campaign.undo_stack.next_undo() is None
