"""Which character a file holds once it is replaced or renamed, and what its history then gives back."""

import os
import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.rows import damaged_row, known_as, row_of
from ls_sheet.storage.disk.text_files import MAX_FILE_BYTES
from ls_sheet.storage.disk.whereabouts import Whereabouts
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.json.lineage import Lineage
from ls_sheet.storage.versions import history
from ls_sheet.storage.versions.history import History, trim_histories
from ls_sheet.storage.versions.replica import needs_opening
from ls_sheet.storage.versions.revisions import Revision
from ls_sheet.storage.versions.sightings import Sighting
from ls_sheet.storage.versions.tracked import TrackedFile

SHEET = Character(id="m", name="Maëlle")
OURS, STRANGERS = (Lineage(clock={writer: 1}) for writer in ("us", "them"))


@pytest.fixture
def file(tmp_path):
    CHARACTER.write(path := tmp_path / "Maëlle.json", SHEET)
    file = TrackedFile(path, CHARACTER)
    file.load()
    return file


@pytest.mark.parametrize(
    ("id", "name", "lineage", "is_another"),
    [
        ("m", "Renamed", STRANGERS, False),
        ("x", "Maëlle", OURS, False),
        ("", "Renamed", OURS, False),
        ("x", "Autre", OURS, True),
        ("x", "Maëlle", STRANGERS, True),
        ("x", "Maëlle", None, True),
        ("", "Maëlle", None, False),
        ("", "Autre", None, True),
    ],
)
def test_a_file_holds_someone_else_when_nothing_ties_it_to_ours(id, name, lineage, is_another):
    found = Sighting(Character(id=id, name=name), lineage, "digest")
    assert found.is_another_than(Revision(SHEET, OURS)) is is_another


def test_the_file_as_it_first_was_holds_nobody_else():
    current = Revision(SHEET, Lineage(clock={"~digest": 1, "us": 2}))
    assert not Sighting(Character(name="First name"), None, "digest").is_another_than(current)


def test_a_version_kept_aside_is_never_taken_for_the_last_one(file):
    file.save(replace(SHEET, moral=7))
    file.keep_version(replace(SHEET, moral=99))
    assert not needs_opening(file.path)
    file.path.write_text("{")
    assert needs_opening(file.path)
    assert TrackedFile(file.path, CHARACTER).last_known().moral == 7


def test_a_file_too_large_to_read_is_not_replaced(file):
    os.truncate(file.path, MAX_FILE_BYTES + 1)
    assert file.changed_outside()
    with pytest.raises(UserError):
        file.save(replace(SHEET, moral=7))
    assert file.path.stat().st_size == MAX_FILE_BYTES + 1


def test_autosaves_replace_only_autosaves(tmp_path):
    past = History(tmp_path / "sheet.json")
    for data, kind in zip("abcdeef", ("kept", "auto", "aside", "auto", "auto", "kept", "auto"), strict=True):
        past.record(data.encode(), kind)
    kinds = {each.path.read_text(): each.kind for each in past.versions()}
    assert kinds == {"f": "auto", "e": "kept", "c": "aside", "b": "auto", "a": "kept"}


def test_an_edit_by_hand_stays_in_the_history_however_soon_we_save_over_it(file):
    CHARACTER.write(file.path, by_hand := replace(SHEET, moral=7))
    file.load()
    file.save(replace(by_hand, moral=8))
    assert [sheet.moral for _, sheet in file.versions()] == [8, 7, 50]
    assert {each.kind for each in file.history.versions()} <= {"auto", "kept", "aside"}


def test_the_present_version_outlasts_any_number_kept_aside(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "RECENT_VERSIONS", 2)
    monkeypatch.setattr(history, "MAX_BYTES_PER_FILE", 2)
    past = History(tmp_path / "sheet.json")
    past.record(b"present", "kept")
    for data in (b"a", b"b", b"c"):
        past.record(data, "aside")
    assert [each.path.read_bytes() for each in past.versions()] == [b"c", b"b", b"present"]


def test_a_file_moved_onto_a_name_does_not_take_that_names_past_for_its_own(tmp_path):
    ours, theirs = History(tmp_path / "ours.json"), History(tmp_path / "theirs.json")
    ours.record(b"ours", "kept")
    theirs.record(b"theirs", "kept")
    ours.move_to(tmp_path / "theirs.json")
    assert {each.path.read_text(): each.kind for each in ours.versions()} == {
        "ours": "kept",
        "theirs": "aside",
    }
    assert History(tmp_path / "ours.json").versions() == []


def test_a_copy_does_not_take_the_history_of_a_file_that_is_still_there(file, tmp_path):
    file.save(replace(SHEET, moral=7))
    TrackedFile(shutil.copy(file.path, tmp_path / "copy.json"), CHARACTER).load()
    assert [sheet.moral for _, sheet in file.versions()] == [7, 50]


def test_trimming_drops_the_history_that_has_rested_longest_and_then_waits_a_day(tmp_path, monkeypatch):
    pasts = [History(tmp_path / name) for name in "abc"]
    for date, past in zip((2000, 1000, 3000), pasts, strict=True):
        past.record(b"12345")
        os.utime(past.folder, (date, date))
    for bound in (10, 0):
        monkeypatch.setattr(history, "MAX_BYTES_IN_ALL", bound)
        trim_histories()
        assert [bool(past.versions()) for past in pasts] == [True, False, True]


@pytest.mark.parametrize(("name", "is_followed"), [("new.JSON", True), ("Maëlle.json~", False)])
def test_a_rename_is_followed_unless_an_editor_has_moved_the_file_aside(file, tmp_path, name, is_followed):
    whereabouts = Whereabouts(file.path)
    shutil.copy2(file.path, tmp_path / "copy.json")
    new = file.path.rename(tmp_path / name)
    assert whereabouts.look() == (new if is_followed else None)


def test_a_file_is_found_in_a_renamed_folder_unless_it_was_replaced_there(tmp_path):
    (tmp_path / "old" / "inner").mkdir(parents=True)
    (path := tmp_path / "old" / "inner" / "sheet.json").write_text("ours")
    whereabouts = Whereabouts(path)
    moved = (tmp_path / "old").rename(tmp_path / "new") / "inner" / "sheet.json"
    assert whereabouts.look() == moved
    moved.write_text("someone else's")
    assert whereabouts.look() is None


@pytest.mark.parametrize("kind", ["player", "npc"])
def test_of_two_namesakes_a_copy_is_the_one_of_its_kind(kind):
    rows = [row_of(each, Character(name="Maëlle", kind=each)) for each in ("player", "npc")]
    assert known_as([damaged_row("maelle", ["?"]), *rows], Character(name="maelle", kind=kind)).link == kind
    assert known_as(rows, Character(name="Autre", kind=kind)) is None


def test_the_history_follows_a_moved_file_that_is_not_the_first_one_known(file, tmp_path):
    CHARACTER.write(path := tmp_path / "Bran.json", bran := Character(id="b", name="Bran"))
    second = TrackedFile(path, CHARACTER)
    second.load()
    second.save(replace(bran, moral=7))
    moved = TrackedFile(path.rename(tmp_path / "moved.json"), CHARACTER)
    moved.load()
    assert [sheet.moral for _, sheet in moved.versions()] == [7, 50]
