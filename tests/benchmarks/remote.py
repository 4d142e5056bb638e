"""A shared table after a year of play: launch, the cost of a roll, and how soon a change shows."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ls_sheet.dice.sources import RandomFaces
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.entries import MJ
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.rules.remote.presence import Claim, Notice, Presence
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import TABLE, make_table
from ls_sheet.storage.remote.pages import new_writer, now_ms
from ls_sheet.storage.remote.writing import PageWriter
from ls_sheet.ui.launch.session import Session

from .launch import side_by_side
from .support import EXAMPLE, ROOT, milliseconds

_PEOPLE = (MJ, "Léa", "Paul", "Inès", "Yann", "Noa")
_EVENINGS, _ENTRIES = 50, 50_000
_WEEK_MS = 7 * 24 * 3600 * 1000


def _writer(folder, name, order):
    return PageWriter(folder / TABLE, new_writer(order, is_mj=name == MJ))


def _presence(name, order):
    if name == MJ:
        return Presence(order, notice=Notice(default_rules(), order=order))
    return Presence(order, (Claim(name, name, name),))


def _rolls():
    sheet, source = CHARACTER.read(EXAMPLE).value, RandomFaces(1)
    plan = ACTIONS["test"].plan([sheet], default_rules(), {"skill": "Flûte"})
    return [record_roll("test", sheet.name, plan, plan.check.resolve(source)) for _ in range(100)]


def _write_year(folder):
    make_table(folder)
    rolls = _rolls()
    for evening in range(_EVENINGS):
        start = now_ms() - (_EVENINGS - evening) * _WEEK_MS
        writers = {name: _writer(folder, name, start) for name in _PEOPLE}
        for number in range(_ENTRIES // _EVENINGS):
            name = _PEOPLE[number % len(_PEOPLE)]
            writers[name].add(replace(rolls[number % 100], id=new_id(), order=start + number, author=name))
        for name, writer in writers.items():
            writer.write(_presence(name, start + _ENTRIES))


@contextmanager
def _window(folder):
    os.environ["LS_SHEET_HOME"] = str(folder / "data" / "ls-sheet")
    session = Session(QApplication.instance() or QApplication([]), seed=1, language="fr")
    window = session.start([folder / EXAMPLE.name])
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(500)
    yield window
    session.end()
    QTest.qWait(10)


def _until(holds):
    while not holds():
        QTest.qWait(2)
    QApplication.processEvents()


def _processor_ms(job):
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


def _roll_costs(window):
    """Up to the painted result; then the sending, which the program does a moment later; then a second's rest."""

    def roll():
        window.roll_panels.open_row("test", {"skill": "Flûte"})
        QApplication.processEvents()

    def send():
        for seat in window.workspace.tables.seats:
            seat.send()

    costs = []
    for _ in range(100):
        costs.append((_processor_ms(roll), _processor_ms(send)))
        QTest.qWait(20)
    return *map(statistics.median, zip(*costs, strict=True)), _processor_ms(lambda: QTest.qWait(5000)) / 5


def _delays(window, folder):
    journal, document = window.workspace.journal, window.document
    writer, roll, rolls, wounds = _writer(folder, "Paul", now_ms()), _rolls()[0], [], []
    for number in range(20):
        # Every other one was made before the last that she has seen, as when two people roll at once.
        order = journal.entries[1].order if number % 2 else journal.file.latest_order + 1
        writer.add(sent := replace(roll, id=new_id(), order=order, author="Paul"))
        QTest.qWait(37 * number % 200)
        writer.write(_presence("Paul", journal.file.latest_order + 1))
        rolls.append(
            milliseconds(lambda key=sent.id: _until(lambda: any(each.id == key for each in journal.entries)))
        )
        before = document.value
        QTest.qWait(37 * number % 200)
        CHARACTER.write(document.path, with_criterion_moved(before, "health", 1))
        wounds.append(milliseconds(lambda old=before: _until(lambda: document.value is not old)))
    return max(rolls), max(wounds)


def measure():
    with tempfile.TemporaryDirectory(prefix="ls-sheet-table-") as scratch:
        alone, new, year = folders = [Path(scratch, name) for name in ("alone", "new", "year")]
        for folder in folders:
            folder.mkdir()
            shutil.copy(EXAMPLE, folder)
        make_table(new)
        _write_year(year)
        start = time.process_time()
        with _window(year) as window:
            _until(lambda: not window.workspace.tables.seats[0].is_catching_up)
            figures = {"table: a newcomer reads the year, processor s": time.process_time() - start}
            assert len(window.workspace.journal.file.reader().older(2 * _ENTRIES)) == _ENTRIES
        for folder, name in zip(folders, ("at no table", "at a new table", "after a year"), strict=True):
            with _window(folder) as window:
                shown, sent, idle = _roll_costs(window)
                figures[f"table: a roll {name}, processor ms to its result"] = shown
                figures[f"table: a roll {name}, processor ms to send it"] = sent
                figures[f"table: idle {name}, processor ms a second"] = idle
                if folder is year:
                    rolls, wounds = _delays(window, folder)
        figures["table: from a page's arrival to its roll shown, worst ms"] = rolls
        figures["table: from a sheet's arrival to its change shown, worst ms"] = wounds
        program = [sys.executable, ROOT / "packaging" / "frozen" / "entry.py"]
        found = side_by_side(
            {each.name: ([*program, each / EXAMPLE.name], each / "data" / "ls-sheet") for each in folders}
        )
    figures["table: launch after a year over a new table"] = found[year.name][0] / found[new.name][0]
    figures["table: launch after a year over no table"] = found[year.name][0] / found[alone.name][0]
    return figures
