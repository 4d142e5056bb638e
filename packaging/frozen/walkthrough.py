"""The inside of the smoke test: an evening in French, between two running copies of the program.

The player opens the example, saves it at a shared table and attacks. The MJ imports a workbook, and strikes back.
Everything is written in the current folder, and `report.json` has what both of them saw.
"""

import importlib
import json
import os
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication

import ls_sheet
from driving import Steps, attack, attackers, choose, drive, write_through_dialog
from ls_sheet.rules.games import GAMES
from ls_sheet.storage.disk.folders import HOME_VARIABLE
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.remote.folder import TABLE
from ls_sheet.ui.dialogs.importing.preview import ImportPreview
from ls_sheet.ui.sheet.portrait_files import PICTURE_SUFFIXES
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.windows.mj.window import CampaignWindow
from ls_sheet.wording.language import say

_CAMPAIGN = Path("campagne")
_SHEET = _CAMPAIGN / "players" / "Maëlle.json"
_MJ_REPORT = Path("report-mj.json")
_WORKBOOK: list[tuple[str | int, ...]] = [
    ("Nom", "Force", "PV", "Épée", "Armes"),
    ("Brunehaut", 14, 20, 12, "Épée 1D8"),
]


def play_as_player(window: MainWindow) -> MainWindow:
    return drive(window, _player(window), Path("report.json"))


def play_as_mj(window: MainWindow) -> MainWindow:
    return drive(window, _mj(window), _MJ_REPORT)


def _player(window: MainWindow) -> Steps:
    yield from choose(window, f"Une fiche {say(GAMES['lights_and_shadows'])}")
    yield lambda: window.document and window.roll_panels.panel
    window.roll_panels.panel.dice_bar.button.click()
    yield lambda: len(window.workspace.journal.rolls)
    (_SHEET.parent / TABLE).mkdir(parents=True)
    yield from write_through_dialog(window, "Enregistrer sous…", _SHEET)
    yield from write_through_dialog(window, "Exporter en PDF…", Path("Maëlle.pdf"))
    title = window.windowTitle()

    with _launched(_CAMPAIGN, **{"LS_SHEET_PROBE": "smoke-mj", HOME_VARIABLE: "données du MJ"}) as mj:
        yield lambda: window.workspace.tables.seat_of(window.document)
        assert window.document
        attack(window, window.document)
        yield lambda: mj.poll() is not None
    seen_by_mj = json.loads(_MJ_REPORT.read_bytes())
    assert mj.returncode == 0, seen_by_mj.get("error")
    yield lambda: len(attackers(window)) > 1

    second = Path("Bran été.json").absolute()
    second.write_text('{"name": "Bran"}', "utf-8")
    with _launched(second, LS_SHEET_PROBE="") as launch:
        yield lambda: launch.poll() is not None and window.workspace.characters.at(second)

    _import_everything()
    readable = {f".{bytes(each.data()).decode()}" for each in QImageReader.supportedImageFormats()}
    return {
        "platform": QApplication.platformName(),
        "title": title,
        "attackers": attackers(window),
        "mj": seen_by_mj,
        "second_launch": launch.returncode,
        "qt_cancel": QCoreApplication.translate("QPlatformTheme", "Cancel"),
        "has_icon": not window.windowIcon().pixmap(32).isNull(),
        "unreadable_pictures": sorted(set(PICTURE_SUFFIXES) - readable),
        "leaked_variables": _leaked_variables(),
    }


def _mj(window: MainWindow) -> Steps:
    workbook, characters = Path("PNJ.xlsx").absolute(), window.workspace.characters
    write_table(workbook, _WORKBOOK)
    QTimer.singleShot(0, lambda: window.open_paths([workbook]))
    yield lambda: isinstance(QApplication.activeModalWidget(), ImportPreview)
    preview = QApplication.activeModalWidget()
    assert isinstance(preview, ImportPreview)
    preview.go.click()
    yield lambda: window.document and window.document.name == "Brunehaut"
    yield lambda: attackers(window)
    npc, target = window.document, characters.get(_SHEET.relative_to(_CAMPAIGN).as_posix())
    assert npc and target
    assert isinstance(window, CampaignWindow)
    window.set_playing(True)
    window.workspace.stage.set_shown([characters.link(npc)], True)
    attack(window, npc, target)
    yield lambda: len(attackers(window)) > 1
    return {"imported_hit_points": npc.value.hit_points, "attackers": attackers(window)}


@contextmanager
def _launched(path: Path, **variables: str) -> Iterator["subprocess.Popen[bytes]"]:
    """This program once more, as a file manager would start it."""
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, sys.argv[0]]
    with subprocess.Popen([*program, path], env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.kill()


def _import_everything() -> None:
    """What is loaded late may need a module or a library that was pruned."""
    for module in pkgutil.walk_packages(ls_sheet.__path__, "ls_sheet."):
        if module.name != "ls_sheet.__main__":
            importlib.import_module(module.name)
    importlib.import_module("chardet").detect("Zoé à l’épée".encode("mac_roman"))


def _leaked_variables() -> list[str]:
    """Those that would lead another program into this build. On Windows, Qt finds its own libraries by `PATH`."""
    inside = getattr(sys, "_MEIPASS", None)
    return [name for name, value in os.environ.items() if inside and inside in value and name != "PATH"]
