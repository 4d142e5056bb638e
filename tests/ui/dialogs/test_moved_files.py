"""Files and folders that are renamed, moved or unwritable while open, and what is rescued from them."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import CAMPAIGN
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.rescue import Rescue, RescueNote, waiting_rescues
from ls_sheet.ui.launch.single_instance import Launch


def wounds(path):
    return CHARACTER.read(path).value.difficulty.health.value


def wound(document):
    document.edit("Santé", lambda sheet: with_criterion_moved(sheet, "health", 4))


def settle(window):
    """What a few seconds bring."""
    window.workspace.flush()
    for _ in range(2):
        window.workspace.watched.poll()


@pytest.fixture
def choose(monkeypatch):
    def answer(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return answer


@pytest.fixture
def path(copy_of, tmp_path):
    """The guard's sheet, unwounded, alone in a folder. `tmp_path / "far"` is too far for a rename."""
    (tmp_path / "far").mkdir()
    (tmp_path / "jeu").mkdir()
    path = copy_of("garde").rename(tmp_path / "jeu" / "garde.json")
    sheet = with_criterion_moved(CHARACTER.read(path).value, "health", -999)
    CHARACTER.write(path, sheet)
    return path


def play_a_little(window):
    workspace = window.workspace
    wound(workspace.characters.get("garde.json"))
    workspace.campaign_document.edit("Note", lambda each: with_note(each, "garde.json", "Traître"))
    workspace.roller.roll([Request(ACTIONS["search"], ())])


def check_played(folder):
    assert wounds(folder / "garde.json") == 4
    assert CAMPAIGN.read(folder / "campaign.json").value.note("garde.json") == "Traître"
    assert [
        each.action for each in Journal(folder / "journal.jsonl").reader() if hasattr(each, "action")
    ] == ["search"]


@pytest.mark.parametrize("renamed", ["file", "folder"])
def test_a_renamed_sheet_is_followed(launch, path, renamed):
    window = launch(path)
    wound(window.document)
    window.workspace.flush()
    wound(window.document)
    if renamed == "file":
        new = path.rename(path.with_name("sergent.json"))
    else:
        new = path.parent.rename(path.parent.with_name("partie")) / path.name
    settle(window)
    assert (window.document.path, wounds(new), path.exists(), window.banners.texts()) == (new, 8, False, [])
    assert window.session.recent_paths() == [new]
    window.close()
    assert launch().document.path == new


def test_a_sheet_that_was_moved_further_is_asked_for(launch, user, path, tmp_path, choose, copy_of):
    window = launch(path)
    new = path.rename(tmp_path / "far" / "garde.json")
    wound(window.document)
    settle(window)
    assert not path.exists() and "is gone" in window.banners.texts()[0]
    choose(copy_of("maelle"))
    refusal = user.in_dialog(lambda: user.press(window.banners, "Find the file…"), lambda box: box.text())
    assert "another character" in refusal
    choose(new)
    user.press(window.banners, "Find the file…")
    assert (wounds(new), window.banners.texts()) == (4, [])


def test_a_renamed_campaign_is_followed_with_its_rolls_and_notes(launch, qtbot, path):
    window = launch(path.parent)
    session, new = window.session, path.parent.with_name("campagne")
    window.workspace.characters.get("garde.json")
    path.parent.rename(new)
    play_a_little(window)
    settle(window)
    qtbot.waitUntil(lambda: session.window is not window)
    assert session.window.workspace.roster.folder == new and not path.parent.exists()
    assert session.recent_paths() == [new]
    check_played(new)


@pytest.mark.parametrize("reopened", ["player's window", "campaign"])
def test_closing_anyway_rescues_a_lost_campaigns_work(launch, user, path, tmp_path, choose, home, reopened):
    window = launch(path.parent)
    window.workspace.characters.get("garde.json")
    new = path.parent.rename(tmp_path / "far" / "jeu")
    play_a_little(window)
    settle(window)
    assert any("no longer at" in text for text in window.banners.texts())
    user.in_dialog(window.close, lambda box: user.press(box, "Close anyway"))
    window = launch(*([new] if reopened == "campaign" else []))
    choose(new)
    user.press(window.banners, "Put them back…")
    settle(window)
    check_played(new)
    assert list((home / "rescued").iterdir()) == [] and not path.parent.exists()


def test_rescued_changes_go_back_by_themselves_and_count_once(launch, user, path, tmp_path, home):
    window = launch(path)
    away = path.parent.rename(tmp_path / "far" / "jeu")
    wound(window.document)
    user.in_dialog(window.close, lambda box: user.press(box, "Close anyway"))
    away.rename(path.parent)
    CHARACTER.write(path, with_criterion_moved(CHARACTER.read(path).value, "health", 1))
    window = launch()
    settle(window)
    assert wounds(path) == window.document.value.difficulty.health.value == 5
    assert "back in their files" in window.banners.texts()[0] and list((home / "rescued").iterdir()) == []


def test_changes_that_a_newer_file_refused_can_go_to_a_new_file(launch, user, path, tmp_path, choose):
    window = launch(path)
    wound(window.document)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 99}), encoding="utf-8")
    user.in_dialog(window.close, lambda box: user.press(box, "Close anyway"))
    windows = []
    assert "newer ls-sheet" in user.in_dialog(lambda: windows.append(launch()), lambda box: box.text())
    choose(tmp_path / "copie.json")
    user.in_dialog(
        lambda: user.press(windows[0].banners, "Put them back…"),
        lambda box: user.press(box, "Make a new file…"),
    )
    assert wounds(tmp_path / "copie.json") == 4 and windows[0].document.path.name == "copie.json"
    assert json.loads(path.read_bytes())["version"] == 99


def test_a_draft_that_the_first_release_rescued_still_opens(launch, home, sheet):
    (home / "drafts").mkdir()
    CHARACTER.write(home / "drafts" / "1-abcdef-rescued.json", replace(sheet("maelle"), moral=7))
    window = launch()
    assert window.document.value.moral == 7 and window.tabs.count() == 1


def test_a_draft_that_the_first_release_rescued_is_merged_into_its_file(launch, home, copy_of, sheet):
    path = copy_of("maelle")
    assert launch(path).close()
    rescued = replace(sheet("maelle"), id="given", moral=7, tags=("hers",))
    (home / "drafts").mkdir(exist_ok=True)
    CHARACTER.write(home / "drafts" / "1-abcdef-rescued.json", rescued)
    CHARACTER.write(path, replace(sheet("maelle"), tags=("his",)))
    window = launch()
    (clash,) = window.document.file.clashes
    assert (window.tabs.count(), sorted(CHARACTER.read(path).value.tags)) == (1, ["hers", "his"])
    assert {clash.kept, clash.other} == {7, 60} and not any((home / "drafts").iterdir())


@pytest.mark.parametrize(("answer", "shared"), [("Cancel", False), ("Add it to the campaign", True)])
def test_a_sheet_opened_from_outside_joins_a_campaign_only_when_asked(
    launch, user, path, copy_of, answer, shared
):
    window = launch(path.parent)
    opening = Launch((copy_of("maelle").as_uri(),))
    user.in_dialog(lambda: window.session.take_launch(opening), lambda box: user.press(box, answer))
    assert any(path.parent.glob("players/*.json")) == shared


def test_a_campaign_that_is_missing_at_the_start_is_asked_for(launch, user, path, tmp_path):
    folder = path.parent
    assert launch(folder).close()
    away = folder.rename(tmp_path / "ailleurs")
    window = launch()
    assert "The last campaign is no longer at" in window.banners.texts()[0]
    away.rename(folder)
    user.press(window.banners, "Find the folder…")
    assert window.session.window.workspace.folder == folder


def test_rescued_changes_go_back_when_their_campaign_is_found(launch, user, path, tmp_path):
    folder = path.parent
    assert launch(folder).close()
    note = RescueNote(path.as_uri(), CHARACTER.name, "Maëlle", folder.as_uri())
    Rescue(note).keep(CHARACTER.dump(replace(CHARACTER.read(path).value, tags=("sauvée",))))
    away = folder.rename(tmp_path / "ailleurs")
    window = launch()
    away.rename(folder)
    user.press(window.banners, "Find the folder…")
    assert CHARACTER.read(path).value.tags == ("sauvée",) and not waiting_rescues()
