"""Neither an id nor a path proves who a file is."""

import json
import shutil
import sys

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import make_table
from ls_sheet.storage.versions.tracked import TrackedFile

PLAYER, GUARD, CHEF = "players/Maëlle.json", "Garde 1.json", "Chef.json"


def settled(workspace):
    """After the two looks at the folder that tell a missing file from one that is being replaced."""
    for _ in range(2):
        workspace.roster._work(1000)
        workspace.closed_files.check()
        workspace.watched.poll()
    workspace.twins.look()
    assert workspace.flush()
    return workspace


def wound(document, points):
    assert document.edit("Wound", lambda sheet: with_criterion_moved(sheet, "health", points))
    document.file.flush()


def wounds(workspace, link):
    return workspace.characters.get(link).value.difficulty.health.value


def rename(document, name):
    assert document.edit("Name", lambda sheet: replace(sheet, name=name)) and document.file.flush()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def waiting(workspace):
    return sorted(each.path.name for each in workspace.watched.with_merges_to_review())


# Copies


@pytest.mark.parametrize(("is_move", "is_another"), [(False, True), (True, False)])
def test_a_copy_made_by_save_as_gets_its_own_id_with_its_own_name(player, tmp_path, is_move, is_another):
    document = player.characters.documents[0]
    wound(document, 1)
    original = document.path
    player.characters.save_as(document, tmp_path / "Bran.json", is_move=is_move)
    assert CHARACTER.read(document.path).value.id == CHARACTER.read(original).value.id
    rename(document, "Bran")
    assert (CHARACTER.read(document.path).value.id != CHARACTER.read(original).value.id) == is_another


def test_a_character_that_is_only_renamed_keeps_its_id(player):
    document = player.characters.documents[0]
    before = document.identified.id
    rename(document, "Maëlle la Rousse")
    assert document.value.id == before


@pytest.fixture
def twins(open_campaign, folder):
    """Maëlle has taken 2 wounds in her own file, and 3 in a sync tool's copy of it. Gives the wounds before."""
    workspace = open_campaign()
    wound(maelle := workspace.characters.get(PLAYER), 1)
    copy = TrackedFile(shutil.copy(folder / PLAYER, folder / "players" / "Maëlle (1).json"), CHARACTER)
    copy.save(with_criterion_moved(copy.load().value, "health", 3))
    wound(maelle, 2)
    return wounds(workspace, PLAYER) - 2


def test_two_files_of_one_character_are_merged_on_request(twins, open_campaign, folder):
    assert settled(open_campaign()).twins.pair
    workspace = settled(open_campaign())
    for link, note in ((PLAYER, "espionne"), ("players/Maëlle (1).json", "maudite")):
        workspace.campaign_document.edit(
            "Note", lambda value, link=link, note=note: with_note(value, link, note)
        )
    workspace.twins.merge(workspace.twins.pair)
    assert (wounds(settled(workspace), PLAYER), workspace.twins.pair) == (twins + 5, None)
    assert [path.name for path in (folder / "players").iterdir()] == ["Maëlle.json"]
    assert workspace.campaign.note(PLAYER) == "espionne\nmaudite"
    workspace.undo_stack.undo()
    assert wounds(settled(workspace), PLAYER) == twins + 2 and workspace.twins.pair


def test_two_characters_with_one_id_are_told_apart_for_good(twins, open_campaign, folder):
    before, workspace = (folder / PLAYER).read_bytes(), settled(open_campaign())
    workspace.twins.separate(workspace.twins.pair)
    workspace = settled(open_campaign())
    assert (workspace.twins.pair, (folder / PLAYER).read_bytes()) == (None, before)
    assert wounds(workspace, "players/Maëlle (1).json") == twins + 3


def test_the_player_who_has_the_copy_open_learns_its_new_id(
    twins, open_campaign, opened, folder, monkeypatch
):
    workspace = settled(open_campaign())
    with monkeypatch.context() as patch:
        patch.setenv("LS_SHEET_HOME", str(home := folder.parent / "his home"))
        his = opened(Workspace, home).characters.open(workspace.twins.pair.copy)
    workspace.twins.separate(workspace.twins.pair)
    wound(his, 4)
    assert his.value.id != workspace.characters.get(PLAYER).value.id
    assert (settled(workspace).twins.pair, wounds(workspace, "players/Maëlle (1).json")) == (None, twins + 7)


@pytest.mark.parametrize("is_same", [True, False])
def test_a_player_is_asked_about_a_numbered_copy_beside_her_sheet(twins, opened, home, folder, is_same):
    opened.close(folder)
    workspace = opened(Workspace, home)
    document = workspace.characters.open(folder / PLAYER)
    workspace.twins.look()
    copy = workspace.twins.pair.copy
    (workspace.twins.merge if is_same else workspace.twins.separate)(workspace.twins.pair)
    workspace.twins.look()
    assert document.value.difficulty.health.value == twins + (5 if is_same else 2)
    assert (workspace.twins.pair, copy.exists()) == (None, not is_same)


# Another file at the same path


@pytest.mark.parametrize("moment", ["closed", "open", "after it was removed", "after it was deleted here"])
@pytest.mark.parametrize("moral", [50, 60], ids=["the same bytes", "other bytes"])
def test_a_new_file_inherits_no_wounds(open_campaign, opened, folder, moment, moral):
    (folder / CHEF).write_text(json.dumps({"name": "Chef", "kind": "npc", "moral": 50}))
    wound((workspace := open_campaign()).characters.get(CHEF), 9)
    if moment == "closed":
        opened.close(folder)
    elif moment == "after it was removed":
        (folder / CHEF).unlink()
        assert CHEF not in settled(workspace).roster.rows
    elif moment == "after it was deleted here":
        workspace.delete_characters([CHEF])
    (folder / CHEF).write_text(new := json.dumps({"name": "Chef", "kind": "npc", "moral": moral}))
    workspace = settled(open_campaign() if moment == "closed" else workspace)
    assert (wounds(workspace, CHEF), CHARACTER.read(folder / CHEF).value.difficulty.health.value) == (0, 0)
    assert moral == 60 or (folder / CHEF).read_text() == new


@pytest.mark.parametrize(("is_running", "is_seen_gone"), [(False, False), (True, True), (True, False)])
def test_another_groups_campaign_is_not_merged_with_the_first(
    open_campaign, opened, folder, tmp_path, is_running, is_seen_gone
):
    """Both began with the same guards."""
    if is_running and sys.platform == "win32":
        pytest.skip("Windows cannot delete a folder whose subfolder is being watched.")
    other = shutil.copytree(folder, tmp_path / "other")
    (other / PLAYER).unlink()
    for place, points in ((folder, 9), (other, 2)):
        workspace = settled(opened(CampaignWorkspace, place))
        start = wounds(workspace, GUARD)
        wound(workspace.characters.get(GUARD), points)
        workspace.campaign_document.edit("Note", lambda value, n=points: with_note(value, GUARD, str(n)))
        opened.close(place)
    workspace = settled(open_campaign()) if is_running else None
    assert not workspace or wounds(workspace, GUARD) == start + 9
    shutil.rmtree(folder)
    if is_seen_gone:
        settled(workspace)
    other.rename(folder)
    before, workspace = contents(folder), settled(workspace or open_campaign())
    assert (wounds(workspace, GUARD), workspace.campaign.note(GUARD)) == (start + 2, "2")
    assert (len(workspace.journal.entries), PLAYER in workspace.roster.rows) == (1, is_running)
    assert contents(folder) == before


# Backups


@pytest.fixture
def restored(open_campaign, opened, folder, tmp_path):
    """A backup taken after the first of two evenings is put back. Gives a way to tell which evening shows."""

    def play(number):
        workspace = open_campaign()
        workspace.campaign_document.edit("Note", lambda value: with_note(value, GUARD, str(number)))
        for link in (PLAYER, GUARD):
            wound(workspace.characters.get(link), 1)
        opened.close(folder)

    def evenings(workspace):
        taken = (wounds(workspace, link) - first for link, first in start.items())
        return {*taken, int(workspace.campaign.note(GUARD)), len(workspace.journal.entries) // 2}

    start = {link: CHARACTER.read(folder / link).value.difficulty.health.value for link in (PLAYER, GUARD)}
    play(1)
    shutil.copytree(folder, tmp_path / "backup")
    play(2)
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "backup", folder)
    return evenings


@pytest.mark.parametrize(("bring_back", "evening"), [(False, 1), (True, 2)])
def test_a_backup_is_left_untouched_until_the_answer(restored, open_campaign, folder, bring_back, evening):
    before = contents(folder)
    for _ in ("start", "restart"):
        workspace = settled(open_campaign())
        assert waiting(workspace) == [GUARD, "Maëlle.json", "campaign.json"]
        assert workspace.journal.file.has_later_lines
        assert (restored(workspace), contents(folder)) == ({1}, before)
    workspace.settle_older_files(bring_back=bring_back)
    assert restored(workspace) == {evening}
    workspace = settled(open_campaign())
    assert (restored(workspace), waiting(workspace)) == ({evening}, [])
    assert not workspace.journal.file.has_later_lines


def test_play_goes_on_before_the_answer_and_nothing_of_it_is_lost(restored, open_campaign):
    workspace = settled(open_campaign())
    before = wounds(workspace, GUARD)
    wound(workspace.characters.get(GUARD), 5)
    workspace = settled(open_campaign())
    workspace.settle_older_files(bring_back=True)
    assert (wounds(workspace, GUARD), len(workspace.journal.entries)) == (before + 6, 5)


def test_the_question_goes_when_the_later_files_come_back(open_campaign, opened, folder):
    """As after `git checkout` of an old commit, then of the branch."""
    states = []
    for _ in range(2):
        wound(open_campaign().characters.get(GUARD), 1)
        opened.close(folder)
        states.append(contents(folder))
    for state, is_asked in zip(states, (True, False), strict=True):
        for path, data in state.items():
            path.write_bytes(data)
        workspace = settled(open_campaign())
        assert (bool(waiting(workspace)), workspace.journal.file.has_later_lines) == (is_asked, is_asked)
        opened.close(folder)


def test_at_a_table_an_older_sheet_is_mended_and_the_way_back_survives_a_restart(
    restored, open_campaign, folder
):
    make_table(folder / "players")
    old = CHARACTER.read(folder / PLAYER).value.difficulty.health.value
    assert wounds(settled(open_campaign()), PLAYER) == old + 1
    workspace = settled(open_campaign())
    workspace.settle_old_copies(go_back=True)
    assert wounds(workspace, PLAYER) == old


# The shared folder


@pytest.mark.parametrize("is_running", [True, False])
@pytest.mark.parametrize("put_back", [True, False])
def test_the_sheets_of_an_emptied_shared_folder_are_kept(open_campaign, opened, folder, is_running, put_back):
    workspace = settled(open_campaign())
    wound(workspace.characters.get(PLAYER), 3)
    sheet = workspace.characters.get(PLAYER).value
    if not is_running:
        opened.close(folder)
    shutil.rmtree(folder / "players")
    if is_running:
        assert PLAYER in settled(workspace).roster.rows and workspace.vanished_sheets()
    for _ in ("start", "restart"):
        workspace = settled(open_campaign())
        assert [each.value for each in workspace.vanished_sheets()] == [
            sheet
        ] and PLAYER in workspace.roster.rows
    workspace.settle_vanished(put_back=put_back)
    (path,) = folder.rglob("Maëlle.json")
    assert (CHARACTER.read(path).value, path.is_relative_to(folder / "trash")) == (sheet, not put_back)
    workspace = settled(open_campaign())
    assert (PLAYER in workspace.roster.rows, workspace.vanished_sheets()) == (put_back, [])


@pytest.mark.parametrize("link", [PLAYER, "players/La Rousse.json"])
def test_a_sheet_that_comes_back_under_any_name_is_no_longer_missing(open_campaign, folder, link):
    workspace = settled(open_campaign())
    wound(workspace.characters.get(PLAYER), 3)
    workspace.campaign_document.edit("Note", lambda value: with_note(value, PLAYER, "espionne"))
    data = (folder / PLAYER).read_bytes()
    (folder / PLAYER).unlink()
    assert settled(workspace).vanished_sheets()
    (folder / link).write_bytes(data)
    assert (settled(workspace).vanished_sheets(), workspace.twins.pair) == ([], None)
    assert [each for each in workspace.roster.rows if each.startswith("players")] == [link]
    assert workspace.campaign.note(link) == "espionne"
