"""Windows neither replaces nor moves a file that another program has open, such as a sync tool."""

import sys

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters, move_into
from ls_sheet.storage.campaign.trash import discard
from ls_sheet.storage.disk import atomic
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, an open file blocks nothing")
OLD, NEW = Character(name="Maëlle"), Character(name="Ouïe fine")


@pytest.fixture
def path(tmp_path):
    return tmp_path / add_characters(tmp_path, [OLD])[0]


def files(folder):
    return [each for each in folder.rglob("*") if each.is_file()]


def test_a_save_waits_for_a_file_that_is_open_for_a_moment(path, monkeypatch):
    with path.open("rb") as reader:
        monkeypatch.setattr(atomic.time, "sleep", lambda _: reader.close())
        CHARACTER.write(path, NEW)
        assert reader.closed
    assert CHARACTER.read(path).value == NEW


def test_a_file_that_stays_open_is_kept_whole_and_saved_later(path):
    tracked = TrackedFile(path, CHARACTER)
    tracked.load()
    with path.open("rb"), pytest.raises(UserError, match="another program holds it"):
        tracked.save(NEW)
    assert (CHARACTER.read(path).value, files(path.parent)) == (OLD, [path])
    tracked.save(NEW)
    assert CHARACTER.read(path).value == NEW


@pytest.mark.parametrize("move", [discard, lambda folder, links: move_into(folder, links, PLAYERS)])
def test_an_open_file_that_cannot_be_moved_leaves_no_copy(path, move):
    with path.open("rb"), pytest.raises(UserError, match="another program holds it"):
        move(path.parent, [path.name])
    assert files(path.parent) == [path]


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(UserError, match="read-only"):
        CHARACTER.write(path, NEW)
    path.chmod(0o666)
    assert (CHARACTER.read(path).value, files(path.parent)) == (OLD, [path])
