"""A sheet that is saved elsewhere, renamed, discarded or restored loses nothing on the way."""

import shutil

import pytest

from ls_sheet.app.documents import drafts
from ls_sheet.app.renames import RenameFollower
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.language import say_error
from tests.app.documents.test_saving import edit, on_disk, problem


@pytest.fixture
def maelle(player):
    return player.characters.documents[0]


def test_saving_as_leaves_the_old_file_and_goes_on_in_the_new_one(player, maelle, tmp_path):
    old, new = maelle.path, tmp_path / "new.json"
    run = player.scenes.start(SCENES["terror"], [member_of(maelle.value, old.as_uri())], {})
    edit(maelle, moral=7)
    player.characters.save_as(maelle, new)
    assert (on_disk(maelle).moral, maelle.file.saved.moral, maelle.file.dirty) == (7, 7, False)
    edit(maelle, moral=8)
    assert player.flush()
    assert [CHARACTER.read(path).value.moral for path in (old, new)] == [60, 8]
    assert player.scenes.run(run.id).members[0].link == new.as_uri()


def test_saving_as_its_own_missing_file_makes_it_again(player, maelle):
    edit(maelle, moral=7)
    maelle.path.unlink()
    assert not player.flush()
    player.characters.save_as(maelle, maelle.path)
    assert (problem(maelle), on_disk(maelle).moral, maelle.file.saved.moral) == (None, 7, 7)


def test_a_draft_that_is_saved_takes_its_history_along(player, tmp_path):
    document = player.characters.add_draft(Character(name="Neuve"))
    draft = document.path
    edit(document, moral=1)
    player.flush()
    edit(document, moral=2)
    player.characters.save_as(document, tmp_path / "Neuve.json")
    assert not draft.exists() and not drafts.is_draft(document)
    assert {2, 1} <= {sheet.moral for _, sheet in document.file.tracked.versions()}


def test_only_the_oldest_discarded_drafts_are_forgotten(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DISCARDED", 2)
    monkeypatch.setattr(drafts.time, "time_ns", iter(range(10**18, 2 * 10**18, 10**9)).__next__)
    for name in "ABC":
        CHARACTER.write(path := drafts.new_draft_path(), Character(name=name))
        drafts.discard_draft(path)
        assert not path.exists()
    (latest, sheet), (_, earlier) = drafts.discarded_drafts()
    assert (sheet.name, earlier.name) == ("C", "B")
    assert CHARACTER.read(drafts.bring_back(latest)).value == sheet


def test_restoring_keeps_the_character_and_what_it_replaces(player, maelle, opened, home):
    edit(maelle, notes="Never saved")
    own_id = maelle.value.id
    maelle.restore(Character(id="other", name="Autre"))
    assert (maelle.value.id, maelle.name) == (own_id, "Autre")
    again = opened(Workspace, home).characters.open(maelle.path)
    assert "Never saved" in [sheet.notes for _, sheet in again.file.tracked.versions()]


def test_a_renamed_sheet_is_saved_under_its_new_name_and_stays_in_its_scene(player, maelle, tmp_path):
    RenameFollower(player)
    old = maelle.path
    run = player.scenes.start(SCENES["terror"], [member_of(maelle.value, old.as_uri())], {})
    edit(maelle, moral=7)
    new = old.rename(tmp_path / "renamed.json")
    player.watched.poll()
    assert (maelle.path, on_disk(maelle).moral, old.exists()) == (new, 7, False)
    assert player.scenes.run(run.id).members[0].link == new.as_uri()


def test_a_lost_sheet_is_not_pointed_at_someone_elses_file(player, maelle, tmp_path):
    follower, path = RenameFollower(player), maelle.path
    CHARACTER.write(other := tmp_path / "other.json", Character(name="Autre"))
    for wrong, cause in ((player.characters.documents[1].path, "open here"), (other, "another character")):
        with pytest.raises(UserError) as refusal:
            follower.follow_sheet(maelle, wrong)
        assert cause in say_error(refusal.value) and wrong.name in say_error(refusal.value)
    assert maelle.path == path


def test_a_lost_campaign_is_not_pointed_at_an_empty_folder(open_campaign, folder, tmp_path):
    workspace = open_campaign()
    follower, guard = RenameFollower(workspace), workspace.characters.get("Garde 1.json")
    (tmp_path / "empty").mkdir()
    edit(guard, moral=7)
    moved = shutil.move(folder, tmp_path / "moved")
    with pytest.raises(UserError) as refusal:
        follower.follow_folder(tmp_path / "empty")
    assert "none of the campaign" in say_error(refusal.value)
    follower.follow_folder(moved)
    assert (guard.path.parent, on_disk(guard).moral) == (moved, 7)
