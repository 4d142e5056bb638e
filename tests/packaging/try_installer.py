"""Installs, starts, upgrades and uninstalls ls-sheet for the current user of Windows or Wine.

    python tests/packaging/try_installer.py SETUP.exe

Use a machine or a Wine prefix that can be thrown away. It refuses one where ls-sheet has been used.
"""

import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

LOCAL = Path(os.environ["LOCALAPPDATA"])
PROGRAM, DATA = LOCAL / "Programs" / "ls-sheet", LOCAL / "ls-sheet"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/ls-sheet.lnk")
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\ls-sheet"
REFUSED = 2


def registered(name):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, UNINSTALL_KEY) as key:
            return winreg.QueryValueEx(key, name)[0]
    except FileNotFoundError:
        return None


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"Never happened: {what}"
        time.sleep(0.2)


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def main(setup):
    assert not (PROGRAM.exists() or DATA.exists() or registered("DisplayName")), "ls-sheet is already here"
    assert b'level="asInvoker"' in setup.read_bytes(), "It would ask for administrator rights"
    subprocess.run([setup, "/S"], check=True)
    installed = files_in(PROGRAM)
    assert SHORTCUT.exists() and Path("THIRD-PARTY-NOTICES.txt") in installed
    version = subprocess.check_output([PROGRAM / "ls-sheet-console.exe", "--version"], text=True)
    assert version.split() == ["ls-sheet", registered("DisplayVersion")]

    with subprocess.Popen([PROGRAM / "ls-sheet.exe"]) as window:
        try:
            wait_for((DATA / "running.address").exists, "the first frame")
            assert subprocess.run([setup, "/S"]).returncode == REFUSED
            assert files_in(PROGRAM) == installed, "A refused upgrade removed files"
        finally:
            window.kill()

    sheet, stale = PROGRAM / "Maëlle.json", PROGRAM / "_internal" / "old.dll"
    for path in (sheet, stale, DATA / "kept.json"):
        path.write_text("{}")
    data = files_in(DATA)
    subprocess.run([setup, "/S"], check=True)
    assert files_in(PROGRAM) == installed | {Path(sheet.name)}

    # The uninstaller returns at once, and goes on from a copy of itself.
    subprocess.run(registered("QuietUninstallString"), check=True)
    wait_for(lambda: not registered("DisplayName"), "the end of the uninstaller")
    assert files_in(PROGRAM) == {Path(sheet.name)} and files_in(DATA) == data and not SHORTCUT.exists()
    print(
        "Passed: install, start, no upgrade while it runs, upgrade, and uninstall with the user's files kept."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
