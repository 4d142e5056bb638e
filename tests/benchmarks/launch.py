"""Launch until the window is complete: ordinary size, then ten times that.

The frozen figures need `packaging/build.py` and `packaging/build.py --bare` to have run.
"""

import json
import statistics
import sys

from .support import ROOT, SCALES, run, scratch, write_campaign, write_journal, write_sheet

_ROUNDS = 5


def _side_by_side(launches):
    """Taken in turn, so that a busy moment weighs on all alike. The first round only warms the caches."""
    rounds = [
        [json.loads(run(*launch, LS_SHEET_PROBE="paint")) for launch in launches] for _ in range(_ROUNDS + 1)
    ]
    return [
        [
            statistics.median(report[key] or 0 for report in reports)
            for reports in zip(*rounds[1:], strict=True)
        ]
        for key in ("processor_ms", "resident_kib")
    ]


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
    with scratch() as folder:
        opened = [
            (write_sheet(folder / f"{n}.json", n), write_journal(folder / f"home {n}", n)) for n in SCALES
        ]
        opened += [(write_campaign(folder / f"campaign {n}", n), folder / f"MJ {n}") for n in SCALES]
        for kind, (program, bare) in kinds.items():
            launches = [(bare, folder), *(([*program, path], home) for path, home in opened)]
            (bare_ms, *times), (bare_kib, *sizes) = _side_by_side(launches)
            figures[f"{kind}: a bare Qt window, ms and MiB"] = (bare_ms, bare_kib / 1024)
            for name, both in (("a sheet", slice(2)), ("a campaign", slice(2, 4))):
                figures[f"{kind}: {name}, ms"] = times[both]
                figures[f"{kind}: {name}, over the bare window"] = [each / bare_ms for each in times[both]]
                figures[f"{kind}: {name}, MiB"] = [each / 1024 for each in sizes[both]]
    return figures
