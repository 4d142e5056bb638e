"""A campaign of 10,000 characters, from opening its window until the roster is whole."""

import json
import os
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ls_sheet.ui.launch.qt_loading import load_qt
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.widgets.theme import STYLE_ARGUMENTS

from .support import run, scratch, write_npcs

_SIZE = 10_000


def measure():
    with scratch() as folder:
        campaign = folder / "campaign"
        campaign.mkdir()
        write_npcs(campaign, _SIZE)
        seconds = json.loads(run([sys.executable, "-m", __name__, campaign], folder / "home"))
    return {"seconds in all; milliseconds a file": (seconds, seconds * 1000 / _SIZE)}


def _open(folder):
    load_qt()
    application = QApplication(["ls-sheet", *STYLE_ARGUMENTS])
    start = time.process_time()
    session = Session(application, seed=1, language="fr")
    roster = session.start([folder]).workspace.roster
    while not roster.is_loaded:
        application.processEvents()
    assert len(roster.rows) == _SIZE
    print(time.process_time() - start, flush=True)
    os._exit(0)


if __name__ == "__main__":
    _open(Path(sys.argv[1]))
