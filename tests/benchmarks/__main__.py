"""Every figure of docs/performance.md, in processor time.

python -m tests.benchmarks [PART...]

A part is a module of this folder. Its `measure` gives a name for each figure, and one value or several.
"""

import compileall
import importlib
import os
import platform
import sys
from pathlib import Path

PARTS = sorted({path.stem for path in Path(__file__).parent.glob("[a-z]*.py")} - {"support", "gestures"})


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "the real screen")
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {screen}")
    # An installed program has its bytecode.
    compileall.compile_dir(Path(__file__).parents[2] / "ls_sheet", quiet=1)
    for part in parts or PARTS:
        module = importlib.import_module(f"tests.benchmarks.{part}")
        print(f"\n{module.__doc__.splitlines()[0]}", flush=True)
        for name, values in module.measure().items():
            columns = values if isinstance(values, tuple | list) else [values]
            print(f"  {name:<66}", *(f"{each:9.{2 if each < 10 else 0}f}" for each in columns))


main(sys.argv[1:])
