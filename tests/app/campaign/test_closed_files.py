"""Old copies and clashes in the files of characters whom the MJ has not selected."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.documents.rescue import put_back_where_possible
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import make_table
from ls_sheet.storage.rescue import Rescue, RescueNote
from ls_sheet.storage.versions.history import History
from ls_sheet.storage.versions.tracked import TrackedFile
from tests.stress.sync_tool import Snapshot

PLAYER, GUARD = "players/Maëlle.json", "Garde 1.json"


def set_moral(workspace, link, moral):
    workspace.characters.get(link).edit("Moral", lambda sheet: replace(sheet, moral=moral))
    assert workspace.flush()


def settled(workspace):
    workspace.closed_files.check()
    assert workspace.flush()
    return workspace


@pytest.mark.parametrize("while_running", [True, False])
def test_an_old_copy_at_a_table_is_mended_unasked(open_campaign, opened, folder, qtbot, while_running):
    link = PLAYER
    make_table(folder / "players")
    workspace = open_campaign()
    set_moral(workspace, link, 1)
    old = Snapshot.of(folder / link)
    set_moral(workspace, link, 2)
    workspace = settled(open_campaign()) if while_running else opened.close(folder)
    old.put(folder / link)
    workspace = workspace or open_campaign()
    qtbot.waitUntil(
        lambda: CHARACTER.read(folder / link).value.moral == workspace.roster.rows[link].moral == 2
    )
    assert not workspace.characters.is_open("Garde 2.json")


def test_a_players_save_is_remembered_though_the_mj_never_looked(open_campaign, folder, tmp_path, qtbot):
    hers = TrackedFile(folder / PLAYER, CHARACTER, History(tmp_path / "her computer"))
    hers.save(first := replace(hers.load().value, moral=1))
    old = Snapshot.of(hers.path)
    hers.save(replace(first, moral=2))
    settled(open_campaign())
    old.put(hers.path)
    qtbot.waitUntil(lambda: CHARACTER.read(hers.path).value.moral == 2)


def test_an_untouched_npc_stays_closed_but_its_clash_is_asked(open_campaign, folder):
    workspace = open_campaign()
    for link in (GUARD, "Garde 2.json"):
        set_moral(workspace, link, 1)
    file = workspace.characters.get(GUARD).file
    CHARACTER.write(folder / "Garde 1-DESKTOP-4F7K2QA.json", replace(file.value, moral=2))
    file.poll()
    workspace = settled(open_campaign())
    assert [each.name for each in workspace.watched.with_merges_to_review()] == ["Garde 1"]
    assert not workspace.characters.is_open("Garde 2.json")


def test_rescued_changes_are_not_merged_into_another_character(folder):
    before = (folder / GUARD).read_bytes()
    Rescue(RescueNote((folder / GUARD).as_uri(), CHARACTER.name)).keep(
        CHARACTER.dump(Character(id="b", name="Bran"))
    )
    done, offered = put_back_where_possible()
    assert (len(done), len(offered), (folder / GUARD).read_bytes()) == (0, 1, before)


def test_a_rename_that_comes_with_an_edit_keeps_the_unsaved_work(open_campaign, folder, qtbot):
    workspace = open_campaign()
    document = workspace.characters.get(GUARD)
    CHARACTER.write(folder / "Chef.json", replace(document.value, notes="promu"))
    document.edit("Moral", lambda sheet: replace(sheet, moral=1))
    (folder / GUARD).unlink()
    qtbot.waitUntil(lambda: workspace.characters.link(document) == "Chef.json" and document.file.flush())
    saved = CHARACTER.read(folder / "Chef.json").value
    assert (saved.moral, saved.notes, GUARD in workspace.roster.rows) == (1, "promu", False)
