"""The program as a whole process: signals, and a second launch."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# The real program. Once it listens, it makes an edit that autosave will never write, and says what it has open.
PROGRAM = """
import json, sys
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ls_sheet.app.documents import autosave
from ls_sheet.cli import main
from ls_sheet.ui.launch.single_instance import SingleInstance
from ls_sheet.ui.widgets.dialogs import ask

autosave.AUTOSAVE_MS = 10**8
listen = SingleInstance.listen

def report():
    workspace = QApplication.instance().session.window.workspace
    names = [each.name for each in workspace.characters.documents]
    faces = [workspace.roller.source(None).face(1000) for _ in range(3)]
    print(json.dumps([names, workspace.rules.terror_bonus, faces]), flush=True)

def ready(self):
    listen(self)
    self.asked.connect(lambda _: QTimer.singleShot(0, report))
    window = QApplication.instance().session.window
    window.document.edit("", lambda sheet: replace(sheet, moral=7))
    for seat in window.workspace.tables.seats:
        seat.send()
    QTimer.singleShot(0, report)
    if "garde" in window.document.path.name:
        ask(window, "An open question", ["Yes"])

SingleInstance.listen = lambda self: QTimer.singleShot(0, lambda: ready(self))
sys.exit(main())
"""
ROOT = Path(__file__).parents[3]


@pytest.fixture
def start():
    processes = []

    def run(*words, program=PROGRAM):
        command = [sys.executable, "-c", program, *map(str, words)]
        processes.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal.")
@pytest.mark.parametrize(("name", "sheet"), [("SIGTERM", "maelle"), ("SIGHUP", "garde")])
def test_a_signal_saves_and_leaves_the_table_even_under_a_dialog(start, copy_of, name, sheet):
    path = copy_of(sheet)
    (table := path.with_name("ls-sheet-table")).mkdir()
    program = start(path)
    program.stdout.readline()
    assert json.loads(path.read_bytes())["moral"] != 7
    os.kill(program.pid, getattr(signal, name))
    assert program.wait(30) == 0
    assert [b'"left":true' in page.read_bytes() for page in table.iterdir()] == [True]
    assert json.loads(path.read_bytes())["moral"] == 7


def test_a_second_launch_hands_over_its_files_rules_and_seed(start, copy_of, tmp_path):
    from ls_sheet.dice.sources import RandomFaces

    first = start(copy_of("maelle"))
    first.stdout.readline()
    rules = tmp_path / "règles.json"
    rules.write_text('{"terror_bonus": 9}', encoding="utf-8")
    assert start(copy_of("ondine"), "--rules", rules, "--seed", "4").wait(30) == 0
    names, terror_bonus, faces = json.loads(first.stdout.readline())
    seeded = RandomFaces(4)
    assert (len(names), terror_bonus, faces) == (2, 9, [seeded.face(1000) for _ in range(3)])
    assert json.loads((tmp_path / "maelle.json").read_bytes())["moral"] == 7


def test_a_program_that_was_killed_does_not_keep_the_next_from_starting(start, copy_of):
    for _ in range(2):
        program = start(copy_of("maelle"))
        assert len(json.loads(program.stdout.readline())[0]) == 1
        program.kill()
        program.wait()


# The real program, which says when it asks what to do with a sheet.
CAMPAIGN_PROGRAM = """
import sys
from ls_sheet.cli import main
from ls_sheet.ui.launch import outside_files
from ls_sheet.ui.launch.single_instance import SingleInstance

listen, read = SingleInstance.listen, SingleInstance._read
reading = []

def ask(*_):
    print("asked while reading" if reading else "asked", flush=True)

def reads(self, socket):
    reading.append(socket)
    read(self, socket)
    reading.pop()

def ready(self):
    listen(self)
    print("ready", flush=True)

outside_files.ask, SingleInstance.listen, SingleInstance._read = ask, ready, reads
sys.exit(main())
"""


def test_a_second_launch_opens_no_dialog_while_its_socket_is_being_read(start, copy_of, tmp_path):
    """The socket would be deleted during the dialog, and the program would crash at the answer."""
    (tmp_path / "campagne").mkdir()
    first = start(tmp_path / "campagne", program=CAMPAIGN_PROGRAM)
    first.stdout.readline()
    assert start(copy_of("ondine")).wait(30) == 0
    assert first.stdout.readline() == "asked\n"


def test_loading_the_window_reads_no_source_file():
    """PySide's import hook would, for each module, and add a tenth to the launch."""
    program = """
from ls_sheet.ui.launch.qt_loading import load_qt
load_qt()
import ls_sheet.ui.launch.application
import linecache
print([name for name in linecache.cache if name.endswith("session.py")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "[]\n"
