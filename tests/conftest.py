import gc
import json
import os
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pytestqt.qtbot import QtBot

from ls_sheet.cli import main
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.launch.collector import collect_what_is_due
from ls_sheet.wording.language import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # The offscreen platform does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# Covers what runs outside a test, such as a window that closes late.
_STRAY_HOME = tempfile.TemporaryDirectory(prefix="ls-sheet-tests-", ignore_cleanup_errors=True)
os.environ["LS_SHEET_HOME"] = _STRAY_HOME.name

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A wait ends when its condition holds. Its limit only stops a hang, so a busy machine must never reach it.
QtBot.waitUntil = partialmethod(QtBot.waitUntil, timeout=60_000)
QtBot.waitSignal = partialmethod(QtBot.waitSignal, timeout=60_000)

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def qapp_args():
    return ["ls-sheet", "-style", "fusion"]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has its own data folder, and starts in English."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LS_SHEET_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return folder


@pytest.fixture(autouse=True)
def collected_between_tests():
    """As in the program: left to itself, the collector may destroy Qt objects on the thread of slow odds."""
    gc.disable()
    yield
    collect_what_is_due()


@pytest.fixture(autouse=True)
def edits_join(monkeypatch):
    """However slow the machine, the keystrokes and clicks on one field are one undo step."""
    monkeypatch.setattr("ls_sheet.app.documents.undo.JOIN_SECONDS", 3600)


@pytest.fixture
def data():
    return DATA


@pytest.fixture
def sheet():
    """Reads one of the worked cases' characters by name."""
    return lambda name: CHARACTER.read(DATA / "sheets" / f"{name}.json").value


class Run:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `ls-sheet` in this process, in the folder of the worked cases' sheets."""
    monkeypatch.chdir(DATA / "sheets")

    def run(*words):
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run
