"""What sync tools and other users meet in the players' folder."""

import os
import stat
import sys
from fnmatch import fnmatch

import pytest

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters, move_into
from ls_sheet.storage.campaign.scanning import Scanner
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import TABLE

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")


@pytest.fixture
def private_umask():
    previous = os.umask(0o077)
    yield
    os.umask(previous)


@posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o2770, 0o660), (0o775, 0o664), (0o1777, 0o600)])
def test_a_file_made_in_a_shared_folder_or_moved_there_takes_its_permissions(
    tmp_path, private_umask, folder_mode, file_mode
):
    shared = tmp_path / PLAYERS
    shared.mkdir()
    group = 4242 if os.geteuid() == 0 else max(os.getgroups(), default=os.getegid())
    os.chown(shared, -1, group)
    shared.chmod(folder_mode)
    add_characters(tmp_path, [Character(name="Made")], PLAYERS)
    private = add_characters(tmp_path, [Character(name="Moved"), Character(name="Secret")])
    move_into(tmp_path, private[:1], PLAYERS)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in shared.iterdir()}
    assert modes == {"Made.json": file_mode, "Moved.json": file_mode}
    assert file_mode == 0o600 or {path.stat().st_gid for path in shared.iterdir()} == {group}
    assert stat.S_IMODE((tmp_path / "Secret.json").stat().st_mode) == 0o600


def test_until_they_are_whole_new_files_have_names_that_sync_tools_skip(tmp_path):
    seen = set()
    characters = [Character(name="A"), Character(name="B")]
    add_characters(tmp_path, characters, PLAYERS, progress=lambda _: seen.update(tmp_path.rglob("*")))
    seen.remove(tmp_path / PLAYERS)
    assert [path.parent.name for path in seen] == [PLAYERS] * 2
    assert all(fnmatch(path.name, "~syncthing~*") and fnmatch(path.name, "~*.tmp") for path in seen)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["A.json", "B.json", PLAYERS]


@pytest.mark.parametrize("inside", ["", PLAYERS])
def test_the_shared_table_holds_no_characters(tmp_path, inside):
    table = tmp_path / inside / TABLE
    table.mkdir(parents=True)
    for folder in (table, table.parent):
        CHARACTER.write(folder / "a.json", Character(name=folder.name))
    assert [row.name for row in Scanner(tmp_path).sweep() if row] == [table.parent.name]
