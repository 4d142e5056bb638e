"""The licences of everything in a build that is not ls-sheet's own, as one text."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from ls_sheet.resources import resource

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
# Qt's wheels carry no licence text.
_KEPT_HERE = Path(__file__).parent.parent / "licences"
_DISTRIBUTIONS = ("charset-normalizer", "msgspec", "python-calamine", "pyinstaller", "xlsxwriter")
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")

Notice = tuple[str, str]


def text(libraries: Iterable[str]) -> str:
    """`libraries` are the paths that the build's shared libraries were copied from."""
    notices = [*_qt(), _python(), *map(_distribution, _DISTRIBUTIONS), _icons(), *_system(list(libraries))]
    rule = "=" * 78
    return "ls-sheet includes the following software, each under its own licence.\n" + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{body.strip()}\n" for title, body in notices
    )


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _qt() -> Iterator[Notice]:
    yield f"Qt, PySide6 and Shiboken6 {metadata.version('PySide6-Essentials')}", _read(_KEPT_HERE / "Qt.txt")
    for name in ("LGPL-3.0", "GPL-3.0", "ICU"):
        yield name, _read(_KEPT_HERE / f"{name}.txt")


def _python() -> Notice:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = [path for folder in folders for path in folder.glob("LICENSE*.txt")]
    if not found:
        raise SystemExit(f"This Python has no licence file in {sys.base_prefix}.")
    return f"Python {platform.python_version()}", _read(found[0])


def _distribution(name: str) -> Notice:
    files = [each for each in metadata.files(name) or () if "licenses" in each.parts]
    if not files:
        raise SystemExit(f"The package {name} has no licence file.")
    return f"{name} {metadata.version(name)}", "\n".join(each.read_text("utf-8") for each in files)


def _icons() -> Notice:
    return "Lucide icons", _read(resource("icons", "LICENSE-lucide.txt"))


def _system(libraries: list[str]) -> Iterator[Notice]:
    """Debian and Ubuntu keep a notice for each package. Elsewhere, the libraries can only be named."""
    borrowed = [Path(each) for each in libraries if each.startswith(("/lib", "/usr/lib"))]
    if not borrowed:
        return
    yield "Libraries of the system that made this build", "\n".join(sorted(each.name for each in borrowed))
    if not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{each.resolve().parent.name}/{each.resolve().name}" for each in borrowed]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    packages_by_text: dict[str, list[str]] = {}
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            packages_by_text.setdefault(_read(path), []).append(package)
    for body, packages in packages_by_text.items():
        yield ", ".join(packages), body
    for cited in sorted(set(_COMMON_LICENCE.findall("\n".join(packages_by_text)))):
        if Path(cited).exists():
            yield cited, _read(Path(cited))
