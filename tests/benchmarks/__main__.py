"""Every speed and memory figure of docs/performance.md, in one run.

python -m tests.benchmarks [launch] [window] [freezes] [odds] [roster] [fight] [importing] [remote]
"""

import importlib
import os
import platform
import sys
from pathlib import Path

PARTS = ("launch", "window", "freezes", "odds", "roster", "fight", "importing", "remote")


def _processor():
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    return next(
        (line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.processor()
    )


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "the real screen")
    print(
        f"{_processor()}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {screen}"
    )
    for part in parts or PARTS:
        for name, value in importlib.import_module(f"tests.benchmarks.{part}").measure().items():
            print(f"{name:<78}{value:>10.2f}", flush=True)


main(sys.argv[1:])
