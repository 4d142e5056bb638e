"""Set-up for a machine that has only Python: system packages, then a virtual environment."""

import hashlib
import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT, PINS = ROOT / "pyproject.toml", ROOT / "packaging" / "pins.txt"


class SetupError(Exception):
    """Its text says what to do."""


def announce(text: str) -> None:
    # Standard output belongs to the command that runs afterwards, and may be piped.
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdout=sys.stderr).returncode == 0


def requirements(*extras: str) -> list[str]:
    """What the project needs to be installed and to run, and these extras."""
    declared = tomllib.loads(PROJECT.read_text("utf-8"))
    project = declared["project"]
    groups = (project["optional-dependencies"][extra] for extra in extras)
    return [*declared["build-system"]["requires"], *project["dependencies"], *chain(*groups)]


def missing_qt_packages(window: bool) -> list[str]:
    module = runpy.run_path(str(ROOT / "ls_sheet" / "ui" / "launch" / "system_libraries.py"))
    return list(module["missing_packages"](window))


def _as_root() -> list[str] | None:
    """The words to put before `apt-get`, or `None` where it cannot run or nobody can type a password."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return None
    if os.geteuid() == 0:
        return ["env", "DEBIAN_FRONTEND=noninteractive"]
    # Hosted CI has no terminal, and its sudo asks for no password.
    return ["sudo"] if shutil.which("sudo") and (os.isatty(0) or os.environ.get("CI")) else None


def install_system_packages(packages: Sequence[str]) -> None:
    if not packages:
        return
    if (prefix := _as_root()) is not None:
        announce(f"Installing system packages: {' '.join(packages)}")
        # One unreachable source fails the update, though the others may have the packages.
        succeeds(*prefix, "apt-get", "update", "-qq")
        if succeeds(*prefix, "apt-get", "install", "-qq", "--no-install-recommends", *packages):
            return
    raise SetupError(
        "System packages are missing. On Debian or Ubuntu, install them with:\n"
        f"    sudo apt-get install {' '.join(packages)}"
    )


class Environment:
    """A virtual environment that is installed again only when one of the `recipes` files changes."""

    def __init__(self, folder: Path, *recipes: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        # An editable install records where the checkout is, so a moved one starts again.
        self._state = hashlib.sha256(
            b"".join(map(Path.read_bytes, recipes)) + os.fsencode(folder)
        ).hexdigest()

    def has(self, part: str) -> bool:
        stamp = self._stamp(part)
        return self.python.exists() and stamp.exists() and stamp.read_text("ascii") == self._state

    def install(self, part: str, *requirements: str | Path) -> None:
        """Run `pip install`, unless it has already succeeded for the part of this name."""
        if self.has(part):
            return
        if not self._has_pip():
            self._create()
        announce(f"Installing {part} in {self.folder}. This is done once.")
        if not succeeds(
            self.python, "-Im", "pip", "install", "-q", "--disable-pip-version-check", *requirements
        ):
            raise SetupError("The packages could not be installed. Check the connection, then try again.")
        self._stamp(part).write_text(self._state, "ascii")

    def install_pinned(self, part: str, *extras: str) -> None:
        """The project's requirements, at the pinned versions."""
        self.install(part, "--constraint", PINS, *requirements(*extras))

    def _stamp(self, part: str) -> Path:
        return self.folder / f"installed-{part}"

    def _has_pip(self) -> bool:
        """False as well after an interrupted set-up, or once the system's Python has been replaced."""
        check = (str(self.python), "-Ic", "import pip")
        return self.python.exists() and subprocess.run(check, capture_output=True).returncode == 0

    def _create(self) -> None:
        if importlib.util.find_spec("ensurepip") is None:
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        try:
            venv.create(self.folder, clear=True, symlinks=sys.platform != "win32", with_pip=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise SetupError(f"{self.folder} could not be created: {error}") from None
