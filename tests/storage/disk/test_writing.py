"""A write is all or nothing, whichever step of it fails."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk import atomic
from ls_sheet.storage.disk.atomic import temporary_path
from ls_sheet.storage.disk.file_names import free_file_name, safe_stem
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.wording.language import say_error
from tests.stress import kill_saves

OLD, NEW = Character(name="Old"), Character(name="New")
posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX only")


@pytest.fixture
def path(tmp_path):
    CHARACTER.write(tmp_path / "Maëlle d'Orvède.JSON", OLD)
    return tmp_path / "Maëlle d'Orvède.JSON"


class Steps:
    """Notes each step of a write, and fails the one that it is told to."""

    def __init__(self, monkeypatch, failing=None, error=None):
        self.done, self.failing, self.error = [], failing, error
        opened, synced, replaced = Path.open, os.fsync, Path.replace
        steps = self

        class File:
            def __init__(self, file):
                self.file, self.fileno = file, file.fileno

            def __enter__(self):
                return self

            def __exit__(self, *_):
                self.file.close()
                steps.take("close")

            def write(self, data):
                self.file.write(data[:9])
                steps.take("write")
                self.file.write(data[9:])

            def flush(self):
                steps.take("flush")
                self.file.flush()

        def open_(file, mode="r", *rest, **options):
            if mode != "xb":
                return opened(file, mode, *rest, **options)
            steps.take("create")
            return File(opened(file, mode))

        def sync(descriptor):
            steps.take("sync folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "sync")
            synced(descriptor)

        def replace(file, target):
            steps.take("rename")
            return replaced(file, target)

        monkeypatch.setattr(Path, "open", open_)
        monkeypatch.setattr(Path, "replace", replace)
        monkeypatch.setattr(os, "fsync", sync)

    def take(self, step):
        if step == self.failing:
            raise self.error
        self.done.append(step)


BEFORE_THE_CHANGE = ["create", "write", "flush", "sync", "close", "rename"]


def test_the_data_is_synced_before_the_rename_and_the_folder_after(path, monkeypatch):
    steps = Steps(monkeypatch)
    CHARACTER.write(path, NEW)
    assert steps.done == BEFORE_THE_CHANGE + ["sync folder"] * (sys.platform != "win32")
    assert CHARACTER.read(path).value == NEW


@pytest.mark.parametrize("step", BEFORE_THE_CHANGE)
@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EIO, "removed")]
)
def test_a_failed_step_leaves_the_old_file_and_nothing_else(path, monkeypatch, step, code, cause):
    Steps(monkeypatch, step, OSError(code, "failed"))
    with pytest.raises(UserError) as failure:
        CHARACTER.write(path, NEW)
    assert say_error(failure.value).startswith(str(path))
    assert cause in say_error(failure.value)
    assert (CHARACTER.read(path).value, list(path.parent.iterdir())) == (OLD, [path])


def test_an_interruption_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    Steps(monkeypatch, "write", KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        CHARACTER.write(path, NEW)
    assert (CHARACTER.read(path).value, list(path.parent.iterdir())) == (OLD, [path])


@posix
def test_a_folder_that_fails_to_sync_is_reported(path, monkeypatch):
    Steps(monkeypatch, "sync folder", OSError(errno.EIO, "failed"))
    with pytest.raises(UserError, match="did not answer"):
        CHARACTER.write(path, NEW)
    assert CHARACTER.read(path).value == NEW


@posix
def test_a_file_system_that_never_syncs_folders_is_no_failure(path, monkeypatch):
    Steps(monkeypatch, "sync folder", OSError(errno.EINVAL, "unsupported"))
    CHARACTER.write(path, NEW)
    assert CHARACTER.read(path).value == NEW


def test_a_rename_that_is_blocked_for_a_moment_is_tried_again(path, monkeypatch):
    steps = Steps(monkeypatch, "rename", PermissionError(errno.EACCES, "held"))
    monkeypatch.setattr(atomic, "_REPLACE_PAUSES", (0, 0))
    monkeypatch.setattr(atomic.time, "sleep", lambda _: setattr(steps, "failing", None))
    CHARACTER.write(path, NEW)
    assert CHARACTER.read(path).value == NEW


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_permissions_are_kept(path, mode):
    path.chmod(mode)
    CHARACTER.write(path, NEW)
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    # Root may write anything, so the system's answer is given here.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(UserError, match="read-only"):
        CHARACTER.write(path, NEW)
    assert CHARACTER.read(path).value == OLD


@posix
def test_a_symlink_is_followed(path, tmp_path):
    link = tmp_path / "links" / "link.json"
    link.parent.mkdir()
    link.symlink_to(Path("..") / path.name)
    CHARACTER.write(link, NEW)
    assert link.is_symlink()
    assert CHARACTER.read(path).value == NEW


@posix
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    with pytest.raises(UserError, match="not an ordinary file"):
        CHARACTER.read(tmp_path / "pipe.json")
    with pytest.raises(UserError, match="denied"):
        CHARACTER.write(tmp_path / "pipe.json", NEW)
    assert (tmp_path / "pipe.json").is_fifo()


def test_a_missing_folder_is_not_made_again(tmp_path):
    with pytest.raises(UserError, match="drive removed"):
        CHARACTER.write(tmp_path / "stick" / "a.json", NEW)
    with pytest.raises(UserError, match="a folder, not a file"):
        CHARACTER.write(tmp_path, NEW)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("extra", ["x" * 2**22, [0] * 100_001], ids=["size", "values"])
def test_what_could_not_be_read_again_is_not_written(path, extra):
    with pytest.raises(UserError, match="the limit is"):
        CHARACTER.write(path, Character(name="Huge", unknown={"extra": extra}))
    assert CHARACTER.read(path).value == OLD


def test_only_old_temporary_files_are_cleared(path):
    old, recent = temporary_path(path.parent), temporary_path(path.parent)
    for each in (old, recent):
        each.touch()
    for each in (old, path):
        os.utime(each, (1e9, 1e9))
    TrackedFile(path, CHARACTER).overwrite(NEW)
    assert set(path.parent.iterdir()) == {path, recent}


def test_a_killed_save_leaves_a_whole_character(tmp_path):
    found = kill_saves.run(tmp_path, kills=10, seed=4)
    assert found["old"] + found["new"] == 10


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../a/b: c?", "a b c"), ("CON", "_CON"), ("nul.txt", "_nul.txt"), ("...", "_"), ("é" * 80, "é" * 50)],
)
def test_file_names_are_safe_on_every_system(name, stem):
    assert safe_stem(name) == stem


def test_a_free_file_name_differs_by_more_than_case_and_accents():
    assert free_file_name("Maëlle", {"maelle.json", "maelle (2).json"}) == "Maëlle (3).json"


@pytest.mark.parametrize("refused", [False, True])
def test_a_mac_is_asked_to_empty_the_drives_cache(path, monkeypatch, refused):
    asked = []

    def control(descriptor, command):
        asked.append((command, "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"))
        if refused:
            raise OSError(errno.ENOTSUP, "a network drive")

    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr("sys.platform", "darwin")
    CHARACTER.write(path, NEW)
    assert CHARACTER.read(path).value == NEW
    assert asked == [("full", "file"), ("full", "folder")]
