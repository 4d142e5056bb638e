"""Run ls-sheet from a checkout, after setting up whatever is missing. It needs only Python 3.11+.

python3 packaging/run.py [ARGS]                   ls-sheet ARGS, in the current folder
python3 packaging/run.py --tests [PYTEST ARGS]    the tests
python3 packaging/run.py --benchmarks [ARGS]      the benchmarks
"""

import os
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked the version yet)
    sys.exit("ls-sheet needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ".")

from bootstrap import (
    PINS,
    PROJECT,
    ROOT,
    Environment,
    SetupError,
    announce,
    install_system_packages,
    missing_qt_packages,
)

_TOOLS = {"--tests": ("pytest", "-n", "auto"), "--benchmarks": ("tests.benchmarks",)}


def prepare_program(environment: Environment) -> None:
    if not environment.has("libraries"):
        try:
            install_system_packages(missing_qt_packages(window=True))
        except SetupError as error:
            # Most commands need no Qt, and the window names these packages again.
            announce(str(error))
    _install(environment, "libraries")


def prepare_tools(environment: Environment, window: bool) -> None:
    install_system_packages(missing_qt_packages(window))
    _install(environment, "test-tools", "test")


def _install(environment: Environment, part: str, *extras: str) -> None:
    environment.install_pinned(part, *extras)
    # With build isolation, pip would fetch the build tools' own requirements with no regard for the pins.
    environment.install("ls-sheet", "--no-deps", "--no-build-isolation", "--editable", ROOT)


def hand_over(*command: str) -> int:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows' exec would return to the prompt at once, and lose the exit status.
    return subprocess.run(command).returncode


def main(words: list[str]) -> int:
    environment = Environment(ROOT / ".venv", PROJECT, PINS)
    if words and words[0] in _TOOLS:
        prepare_tools(environment, window=words[0] == "--benchmarks")
        os.chdir(ROOT)
        return hand_over(str(environment.python), "-m", *_TOOLS[words[0]], *words[1:])
    prepare_program(environment)
    # -P: a Python file in the caller's folder is not one of ours.
    return hand_over(str(environment.python), "-P", "-m", "ls_sheet", *words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
