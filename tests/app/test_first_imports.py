"""A launch pays for every module, so opening a sheet loads only what that takes."""

import shutil
import subprocess
import sys

OPENING = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from ls_sheet.app.documents.rescue import put_back_where_possible
from ls_sheet.app.workspace import Workspace
from ls_sheet.storage.disk.folders import data_folder

application = QCoreApplication([])
put_back_where_possible()
workspace = Workspace(data_folder(), parent=application)
workspace.characters.open(Path(sys.argv[1]))
workspace.watched.poll()
print(*(name for name in sys.modules if name.startswith("ls_sheet.")))
"""


def test_opening_a_sheet_loads_no_merge_campaign_or_seat(data, home, tmp_path):
    sheet = shutil.copy(data / "sheets" / "maelle.json", tmp_path)
    for _ in ("without a history", "with one"):
        loaded = subprocess.check_output([sys.executable, "-c", OPENING, sheet], text=True)
        assert "ls_sheet.storage.versions.tracked" in loaded
        assert [word for word in ("merge", "changes", "union", "campaign", "seat") if word in loaded] == []
