"""Run the tests with the newest release of every package, in `build/newest`. Other arguments go to pytest."""

import argparse
import re
import shutil
import subprocess
import sys

from bootstrap import (
    PINS,
    PROJECT,
    ROOT,
    Environment,
    SetupError,
    install_system_packages,
    missing_qt_packages,
    requirements,
)

_PIN = re.compile(r"([\w.-]+)==([\w.]+)")


def versions_in(text: str) -> dict[str, str]:
    """Each `name==version`, by the package's normalised name."""
    return {_normalised(name): version for name, version in _PIN.findall(text)}


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def with_versions(text: str, versions: dict[str, str]) -> str:
    return _PIN.sub(lambda pin: f"{pin[1]}=={versions.get(_normalised(pin[1]), pin[2])}", text)


def keep(versions: dict[str, str]) -> None:
    """Packages that only other systems need keep their pins."""
    PROJECT.write_text(with_versions(PROJECT.read_text("utf-8"), versions), "utf-8", newline="\n")
    listed = PINS.read_text("utf-8")
    heading = [line for line in listed.splitlines() if line.startswith("#")]
    pins = [f"{name}=={version}" for name, version in sorted((versions_in(listed) | versions).items())]
    PINS.write_text("\n".join([*heading, *pins, ""]), "utf-8", newline="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--keep", action="store_true", help="if the tests pass, pin these versions")
    options, pytest_words = parser.parse_known_args()
    install_system_packages(missing_qt_packages(window=False))
    folder = ROOT / "build" / "newest"
    shutil.rmtree(folder, ignore_errors=True)
    environment = Environment(folder)
    names = versions_in("\n".join(requirements("test", "lint", "build")))
    environment.install("the-newest", "--upgrade", "--upgrade-strategy=eager", *names)
    environment.install("ls-sheet", "--no-deps", "--no-build-isolation", "--editable", ROOT)
    freeze = [
        str(environment.python),
        "-Im",
        "pip",
        "list",
        "--format=freeze",
        "--exclude=pip",
        "--exclude-editable",
    ]
    newest = versions_in(subprocess.run(freeze, capture_output=True, text=True, check=True).stdout)
    status = subprocess.run(
        [environment.python, "-m", "pytest", "-n", "auto", *pytest_words], cwd=ROOT
    ).returncode
    pinned = versions_in(PINS.read_text("utf-8"))
    moved = [
        f"{name}: {pinned.get(name, 'none')} -> {new}"
        for name, new in newest.items()
        if pinned.get(name) != new
    ]
    print("\n".join(moved) or "Every pin is the newest release.")
    if options.keep and not status:
        keep(newest)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(str(error))
