"""The running window: a frame after a difficulty change, rolling, typing beside odds, and memory over an evening."""

import gc
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ls_sheet.dice import die
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import Member
from ls_sheet.rules.sheet.character import Bonuses, Character, Skill
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.launch.session import Session

from .edits import edit_figures
from .support import EXAMPLE, milliseconds, percentile_95, write_long_journal


def _settle():
    """Until layouts have been redone and everything that changed has been painted."""
    for _ in range(3):
        QApplication.sendPostedEvents()
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def _window(*, long_journal=False):
    with tempfile.TemporaryDirectory(prefix="ls-sheet-window-") as scratch:
        home, path = Path(scratch, "home"), Path(scratch, "sheet.json")
        os.environ["LS_SHEET_HOME"] = str(home)
        if long_journal:
            write_long_journal(home)
        skills = tuple(
            Skill(f"Skill {n}", 3 + n % 25, None, (Skill("Speciality", n % 9),)) for n in range(100)
        )
        items = (
            *(Item(f"Weapon {n}", weight=1, skill=f"Skill {n}", damage="1D8+2") for n in range(4)),
            *(Item(f"Item {n}", 1 + n % 3, 0.02) for n in range(96)),
        )
        CHARACTER.write(path, replace(CHARACTER.read(EXAMPLE).value, skills=skills, items=items))
        session = Session(QApplication.instance() or QApplication([]), seed=1, language="fr")
        window = session.start([path])
        window.resize(1366, 740)
        QTest.qWaitForWindowExposed(window)
        _settle()
        yield window
        session.end()
        _settle()


def _difficulty_changes(window):
    table = window.difficulty

    def click(row):
        point = table.table.visualRect(table.model.index(row, 2)).center()
        QTest.mouseClick(table.table.viewport(), Qt.MouseButton.LeftButton, pos=point)
        _settle()

    times = []
    for turn in range(200):
        die._distribution.cache_clear()
        times.append(milliseconds(lambda row=turn * 2 % 5: click(row)))
    return times


def _roll(window):
    window.roll_panels.open_row("test", {"skill": "Vue"})
    _settle()


def _longest_wait_beside_odds(window):
    members = [
        Member(Character(name="A", bonuses=Bonuses(speed=speed), athletics_level=2)) for speed in (7, 5)
    ]
    window.scenes.show_run(
        window.workspace.scenes.start(SCENES["chase"], members, {"gap": 30, "water": True})
    )
    outlook = window.scenes.panels()[0].outlook
    QTest.qWait(300)
    waits = []
    for rounds in (20, 21) * 10:
        waits.append(milliseconds(lambda rounds=rounds: (outlook.horizon.set_number(rounds), _settle())))
        while str(rounds) not in outlook.heading.text():
            waits.append(milliseconds(_settle))
            time.sleep(0.001)
    return max(waits)


def _resident_mib():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _memory_by_quarter(window):
    actions, readings = list(ACTIONS), []
    for turn in range(200):
        window.roll_panels.open(actions[turn % len(actions)])
        panel = window.roll_panels.detach()
        _settle()
        panel.close()
        for _ in range(50):
            _roll(window)
        if turn % 50 == 49:
            readings.append(_resident_mib())
    return readings


def measure():
    figures = {}
    with _window() as window:
        times = _difficulty_changes(window)
        figures["difficulty change, 200 skills: median, ms"] = statistics.median(times)
        figures["difficulty change, 200 skills: 95th percentile, ms"] = percentile_95(times)
        figures |= edit_figures(window, _settle)
        figures["longest wait for the window beside a 20-round chase's odds: ms"] = _longest_wait_beside_odds(
            window
        )
    with _window() as empty, _window(long_journal=True) as full:
        pairs = [(milliseconds(lambda: _roll(empty)), milliseconds(lambda: _roll(full))) for _ in range(300)]
        short, long = (statistics.median(times) for times in zip(*pairs, strict=True))
        figures["a roll, until painted and written: ms"] = short
        figures["a roll: 100,000 rolls over an empty journal"] = long / short
    if Path("/proc/self/statm").exists():
        with _window() as window:
            for quarter, reading in enumerate(_memory_by_quarter(window), 1):
                figures[f"memory after {2500 * quarter:,} rolls and {50 * quarter} panels: MiB"] = reading
    return figures
