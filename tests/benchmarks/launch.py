"""From starting the process to a painted sheet, beside a bare Qt table window.

The frozen figures need `packaging/build.py` and `packaging/build.py --bare` to have run.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER

from .support import EXAMPLE, ROOT, write_long_journal

_ROUNDS = 15


def _launch(command, home):
    environment = os.environ | {"LS_SHEET_PROBE": "paint", "LS_SHEET_HOME": str(home), "LANGUAGE": "fr"}
    if sys.platform == "linux":
        # Through the usual look-up of the data folder, which a real start pays for too.
        del environment["LS_SHEET_HOME"]
        environment["XDG_DATA_HOME"] = str(home.parent)
    # An installed program has its bytecode.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.time()
    printed = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=60).stdout
    report = json.loads(printed.splitlines()[-1])
    return (report["painted_at"] - started) * 1000, (report["resident_kib"] or 0) / 1024


def side_by_side(candidates):
    """Taken in turn, so that a busy moment weighs on all alike. The first round only warms the caches."""
    runs = [
        {name: _launch(*candidate) for name, candidate in candidates.items()} for _ in range(_ROUNDS + 1)
    ][1:]
    return {
        name: [statistics.median(run[name][part] for run in runs) for part in (0, 1)] for name in candidates
    }


def measure():
    scripts, built = ROOT / "packaging" / "frozen", ROOT / "dist"
    frozen = built / "ls-sheet" / ("ls-sheet-console.exe" if sys.platform == "win32" else "ls-sheet")
    frozen_bare = built / "bare-window" / ("bare-window.exe" if sys.platform == "win32" else "bare-window")
    kinds = {
        "installed": ([sys.executable, scripts / "entry.py"], [sys.executable, scripts / "bare_window.py"])
    }
    if frozen.exists() and frozen_bare.exists():
        kinds["frozen"] = ([frozen], [frozen_bare])
    figures = {}
    with tempfile.TemporaryDirectory(prefix="ls-sheet-launch-") as scratch:
        empty, full = Path(scratch, "empty", "ls-sheet"), Path(scratch, "full", "ls-sheet")
        write_long_journal(full)
        # With its ids, as any sheet is once it has been edited.
        saved = Path(scratch, "sheet.json")
        CHARACTER.write(saved, with_ids(CHARACTER.read(EXAMPLE).value))
        for kind, (program, bare) in kinds.items():
            sheet = [*program, saved]
            found = side_by_side({"bare": (bare, empty), "sheet": (sheet, empty), "journal": (sheet, full)})
            figures |= {
                f"launch, {kind}: bare window, ms": found["bare"][0],
                f"launch, {kind}: sheet, ms": found["sheet"][0],
                f"launch, {kind}: sheet over bare window": found["sheet"][0] / found["bare"][0],
                f"launch, {kind}: 100,000 rolls over an empty journal": found["journal"][0]
                / found["sheet"][0],
            }
            if found["bare"][1]:
                figures[f"memory, {kind}: sheet, MiB"] = found["sheet"][1]
                figures[f"memory, {kind}: sheet over bare window"] = found["sheet"][1] / found["bare"][1]
    return figures
