"""Files that others change too, and their earlier versions."""

import errno
import sys
from datetime import datetime
from types import SimpleNamespace

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk import atomic
from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.storage.json.formats import CHARACTER, TooNew
from ls_sheet.storage.preferences import Preferences, load_preferences, save_preferences
from ls_sheet.storage.versions import guarded, history
from ls_sheet.storage.versions.guarded import ChangedOutside, FileMissing
from ls_sheet.storage.versions.tracked import TrackedFile

FIRST = b'{"name": "first",} // as its owner wrote it'


def named(name):
    return Character(name=str(name))


def names(file):
    return [value.name for _, value in file.versions()]


def failing(code):
    def fail(*_, **__):
        raise OSError(code, "failed")

    return fail


@pytest.fixture
def file(tmp_path):
    (tmp_path / "sheet.json").write_bytes(FIRST)
    file = TrackedFile(tmp_path / "sheet.json", CHARACTER)
    file.load()
    return file


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=int(datetime(2040, 1, 1, 12).timestamp()))
    monkeypatch.setattr(history, "time", SimpleNamespace(time_ns=lambda: clock.seconds * 10**9))
    return clock


def test_opening_rewrites_nothing_and_the_history_is_elsewhere(file, home):
    assert (file.path.read_bytes(), list(file.path.parent.iterdir())) == (FIRST, [file.path])
    ((version, _),) = file.versions()
    assert version.path.is_relative_to(home)
    assert not file.changed_outside()


def test_a_change_from_outside_is_never_overwritten_unseen(file):
    CHARACTER.write(file.path, named("theirs"))
    assert file.changed_outside()
    with pytest.raises(ChangedOutside):
        file.save(named("ours"))
    assert file.load().value.name == "theirs"
    assert names(file) == ["theirs", "ours", "first"]
    file.save(named("next"))
    assert not file.changed_outside()


def test_choosing_ours_keeps_theirs(file):
    CHARACTER.write(file.path, named("theirs"))
    file.overwrite(named("ours"))
    for number in range(5):
        file.save(named(number))
    assert names(file) == ["4", "ours", "theirs", "first"]


def test_a_second_window_cannot_save_over_the_first(file):
    second = TrackedFile(file.path, CHARACTER)
    with pytest.raises(ChangedOutside):
        second.save(named("never read"))
    second.load()
    file.save(named("one"))
    with pytest.raises(ChangedOutside):
        second.save(named("two"))
    assert CHARACTER.read(file.path).value.name == "one"


def test_a_file_that_cannot_be_read_is_not_replaced(file, monkeypatch):
    monkeypatch.setattr(guarded, "read_limited", failing(errno.EIO))
    with pytest.raises(UserError, match="did not answer"):
        file.save(named("ours"))
    assert file.path.read_bytes() == FIRST


def test_a_deleted_file_is_written_again_only_on_request(file):
    file.path.unlink()
    assert not file.changed_outside()
    with pytest.raises(FileMissing):
        file.save(named("back"))
    assert not file.path.exists()
    file.overwrite(named("back"))
    assert CHARACTER.read(file.path).value.name == "back"


def test_edits_outlive_a_removed_drive(file):
    file.path.unlink()
    file.path.parent.rmdir()
    with pytest.raises(UserError, match="drive removed"):
        file.save(named("edited"))
    assert names(file) == ["edited", "first"]


def test_a_failed_folder_sync_is_not_taken_for_someone_elses_change(file, monkeypatch):
    monkeypatch.setattr(atomic, "sync_folder", failing(errno.EIO))
    with pytest.raises(UserError):
        file.save(named("ours"))
    assert not file.changed_outside()


def test_a_damaged_file_offers_its_last_good_version_and_is_kept(file):
    file.save(named("good"))
    file.path.write_bytes(b'{"name": "go')
    reopened = TrackedFile(file.path, CHARACTER)
    with pytest.raises(UserError, match="cut short"):
        reopened.load()
    reopened.overwrite(reopened.versions()[0][1])
    (damaged,) = file.path.parent.glob("*.damaged")
    assert (damaged.read_bytes(), reopened.load().value.name) == (b'{"name": "go', "good")


def test_a_newer_file_is_left_untouched(file):
    newer = b'{"version": 99, "name": {"given": "A"}}'
    file.path.write_bytes(newer)
    with pytest.raises(TooNew):
        file.load()
    with pytest.raises(ChangedOutside):
        file.save(named("ours"))
    with pytest.raises(TooNew):
        file.overwrite(named("ours"))
    assert (file.path.read_bytes(), list(file.path.parent.iterdir())) == (newer, [file.path])


def test_a_broken_history_stops_neither_reading_nor_saving(file, monkeypatch):
    file.save(named("one"))
    file.versions()[0][0].path.write_bytes(b"\0\0")
    assert names(file) == ["first"]
    monkeypatch.setattr(history, "write_atomically", failing(errno.ENOSPC))
    file.save(named("two"))
    assert file.load().value.name == "two"


def test_autosaves_leave_one_version_every_five_minutes(file, clock):
    for minute in range(12):
        file.save(named(minute))
        clock.seconds += 60
    assert names(file) == ["11", "10", "5", "0", "first"]


def test_the_history_is_the_latest_versions_then_one_a_day(file, clock, monkeypatch):
    monkeypatch.setattr(history, "RECENT_VERSIONS", 4)
    monkeypatch.setattr(history, "DAILY_VERSIONS", 3)
    for day in range(8):
        for hour in range(2):
            file.keep_version(named(f"{day}.{hour}"))
            clock.seconds += 3600
        clock.seconds += 22 * 3600
    # What the file holds now always stays.
    assert names(file) == ["7.1", "7.0", "6.1", "6.0", "5.1", "4.1", "3.1", "first"]


def test_a_clock_set_back_keeps_the_order(file, clock):
    file.keep_version(named("earlier"))
    clock.seconds -= 10**6
    file.keep_version(named("later"))
    assert names(file) == ["later", "earlier", "first"]


def test_namesakes_in_two_folders_have_their_own_history(file, tmp_path):
    assert TrackedFile(tmp_path / "other" / "sheet.json", CHARACTER).versions() == []


@pytest.mark.skipif(sys.platform != "linux", reason="XDG folders")
def test_the_data_folder(home, monkeypatch, tmp_path):
    assert data_folder() == home
    monkeypatch.delenv("LS_SHEET_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert data_folder() == tmp_path / "ls-sheet"


def test_preferences_fall_back_to_defaults_and_spare_a_newer_file(home):
    path = home / "preferences.json"
    path.write_bytes(b"{")
    assert load_preferences() == Preferences()
    save_preferences(Preferences(zoom=150))
    assert load_preferences().zoom == 150
    path.write_bytes(b'{"version": 9}')
    save_preferences(Preferences(zoom=80))
    assert path.read_bytes() == b'{"version": 9}'
