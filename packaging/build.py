"""Build the standalone ls-sheet for this system in `dist/`, smoke-test it, and archive it."""

import argparse
import ctypes.util
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from bootstrap import (
    PINS,
    PROJECT,
    ROOT,
    Environment,
    SetupError,
    install_system_packages,
    missing_qt_packages,
)
from freezing.installer import make_installer, makensis
from freezing.smoke import SmokeTestError, needs_virtual_screen, smoke_test

HERE, WORK, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
VERSION = runpy.run_path(str(ROOT / "ls_sheet" / "__init__.py"))["__version__"]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# 1.25 times a pruned, bare Qt window on Linux (108 MiB), and 1.35 times on Windows (57 MiB), whose two
# programs each hold all of our code.
_MAX_MIB = {"linux": 135.0, "windows": 77.0}
_MIB = 1024 * 1024


def missing_linux_packages() -> list[str]:
    """The build copies its libraries from this machine, for X11 and Wayland whichever is running."""
    os.environ["QT_QPA_PLATFORM"] = "xcb"
    wayland = [("client", 0), ("cursor", 0), ("egl", 1)]
    missing = [
        f"libwayland-{name}{version}"
        for name, version in wayland
        if not ctypes.util.find_library(f"wayland-{name}")
    ]
    if not shutil.which("objdump"):
        missing.append("binutils")
    if needs_virtual_screen() and not (shutil.which("xvfb-run") and shutil.which("xauth")):
        missing += ["xvfb", "xauth"]
    if sys.base_prefix == "/usr" and not Path(*sysconfig.get_config_vars("LIBDIR", "INSTSONAME")).exists():
        missing.append(f"libpython3.{sys.version_info.minor}")
    return missing + missing_qt_packages(window=True)


def pinned_python() -> Path:
    environment = Environment(WORK / "venv", PROJECT, PINS)
    environment.install_pinned("build-tools", "build")
    return environment.python


def freeze(python: Path, name: str) -> Path:
    options = [
        "--noconfirm",
        "--clean",
        "--log-level=WARN",
        f"--distpath={DIST}",
        f"--workpath={WORK / name}",
    ]
    bare = ["--", "--bare"] if name == "bare-window" else []
    if subprocess.run([python, "-Pm", "PyInstaller", *options, HERE / "ls-sheet.spec", *bare]).returncode:
        raise SetupError("PyInstaller failed: see above.")
    return DIST / (f"{name}.app" if SYSTEM == "macos" and not bare else name)


def add_companions(folder: Path) -> None:
    """What a person should find beside the program. A signed macOS bundle cannot be added to."""
    if SYSTEM != "macos":
        shutil.move(folder / "_internal" / "THIRD-PARTY-NOTICES.txt", folder)
    if SYSTEM == "linux":
        for path in (*(HERE / "linux").iterdir(), ROOT / "resources" / "icons" / "ls-sheet.svg"):
            shutil.copy(path, folder)


def try_out(folder: Path) -> str:
    if SYSTEM == "windows":
        return smoke_test([folder / "ls-sheet.exe"], [folder / "ls-sheet-console.exe"])
    program = folder / ("Contents/MacOS/ls-sheet" if SYSTEM == "macos" else "ls-sheet")
    screen = ["xvfb-run", "--auto-servernum"] if needs_virtual_screen() else []
    return smoke_test(["env", "-u", "QT_QPA_PLATFORM", *screen, program], [program])


def archive(folder: Path) -> Path:
    stem = DIST / f"ls-sheet-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":
        # Python's zip would break the bundle's links, and with them its signature.
        subprocess.run(["ditto", "-ck", "--keepParent", folder, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    return Path(shutil.make_archive(str(stem), "gztar" if SYSTEM == "linux" else "zip", DIST, folder.name))


def files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def check_glibc(folder: Path, oldest: str | None) -> None:
    libraries = [path for path in files_in(folder) if ".so" in path.name]
    headers = subprocess.run(["objdump", "-p", *libraries], capture_output=True, text=True).stdout
    minor = max(map(int, re.findall(r"GLIBC_2[.]([0-9]+)", headers)))
    print(f"It needs glibc 2.{minor} or later.")
    if oldest and minor > int(oldest.partition(".")[2]):
        raise SetupError(f"The build would not start with glibc {oldest}: make it on an older system.")


def show_size(path: Path) -> None:
    print(f"{path}: {path.stat().st_size / _MIB:.1f} MiB")


def check_size(folder: Path) -> None:
    size = sum(path.stat().st_size for path in files_in(folder)) / _MIB
    print(f"{folder}: {size:.1f} MiB")
    if size > _MAX_MIB.get(SYSTEM, size):
        raise SetupError(f"The build is over its limit of {_MAX_MIB[SYSTEM]} MiB: see freezing/pruning.py.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bare", action="store_true", help="freeze the benchmarks' bare window instead")
    parser.add_argument("--folder-only", action="store_true", help="skip the smoke test and the archive")
    parser.add_argument("--this-python", action="store_true", help="use this Python's packages, not the pins")
    parser.add_argument("--glibc", metavar="2.N", help="on Linux, fail if the build needs a later glibc")
    parser.add_argument("--installer", metavar="FOLDER", type=Path, help="only wrap this Windows build")
    options = parser.parse_args()
    if options.installer:
        show_size(make_installer(options.installer, VERSION))
        return
    if SYSTEM == "linux":
        install_system_packages(missing_linux_packages())
    python = Path(sys.executable) if options.this_python else pinned_python()
    folder = freeze(python, "bare-window" if options.bare else "ls-sheet")
    if not options.bare:
        add_companions(folder)
    check_size(folder)
    if SYSTEM == "linux":
        check_glibc(folder, options.glibc)
    if options.bare or options.folder_only:
        return
    print(f"Smoke test passed, in a window on {try_out(folder)}.")
    show_size(archive(folder))
    if SYSTEM == "windows":
        if makensis():
            show_size(make_installer(folder, VERSION))
        else:
            print("No installer was made, since NSIS is not installed.")


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(str(error))
    except SmokeTestError as error:
        sys.exit(f"The smoke test failed: {error}")
