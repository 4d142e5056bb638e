import platformdirs
import pytest
from platformdirs import macos, unix, windows

from ls_sheet.storage.disk.folders import HOME_VARIABLE, data_folder

_SYSTEMS = {"linux": unix.Unix, "win32": windows.Windows, "darwin": macos.MacOS}
_WINDOWS_FOLDERS = {"CSIDL_LOCAL_APPDATA": "AppData/Local", "CSIDL_APPDATA": "AppData/Roaming"}


@pytest.mark.parametrize(
    ("system", "xdg", "folder"),
    [
        ("linux", "", ".local/share"),
        ("linux", "relative", ".local/share"),
        ("linux", "{home}/data", "data"),
        ("win32", "{home}/data", "AppData/Local"),
        ("darwin", "", "Library/Application Support"),
        ("darwin", "{home}/data", "Library/Application Support"),
    ],
)
def test_the_data_folder_is_where_every_release_has_kept_it(monkeypatch, tmp_path, system, xdg, folder):
    if system == "linux" and tmp_path.drive:
        pytest.skip("Linux has no drive letters")
    monkeypatch.delenv(HOME_VARIABLE)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", xdg.format(home=tmp_path))
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr(platformdirs, "PlatformDirs", _SYSTEMS[system])
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / _WINDOWS_FOLDERS[name]))
    assert data_folder() == tmp_path / folder / "ls-sheet"
