"""The licences of everything in a build that is not ls-sheet's own, as one text.

They follow from the files that the build holds, and a file whose licence is unknown stops the build.
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePath

from freezing.pruning import Entry
from ls_sheet.resources import resource

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
# The texts that the packages themselves lack. Its README says where each comes from.
_KEPT_HERE = Path(__file__).parent.parent / "licences"
_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}
# What Python brings along on Windows and macOS. Its own notices cover the first kind.
_PYTHON_LIBRARY = re.compile(r"(lib)?(python[\d.]*|ffi[-\d.]*|expat|mpdec|zlib1?|z)(\.|$)", re.IGNORECASE)
_MICROSOFT_LIBRARY = re.compile(r"(concrt|msvcp|vcruntime)140", re.IGNORECASE)
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")

Notice = tuple[str, str]


def text(entries: Iterable[Entry], system: str) -> str:
    packages, libraries = _origins(entries)
    notices = [
        *_qt(system),
        *_python(),
        *(notice for name in sorted(packages - _QT_PACKAGES) for notice in _package(name)),
        ("Lucide icons", _read(resource("icons", "LICENSE-lucide.txt"))),
        *_libraries(libraries),
        ("Apache License 2.0", _kept("Apache-2.0")),
    ]
    if system == "win32":
        notices += [("Microsoft Visual C++ runtime", _kept("Microsoft-runtime"))]
        notices += [("NSIS, in the installer and the uninstaller", _kept("NSIS"))]
    rule = "=" * 78
    return (
        "ls-sheet contient les logiciels suivants, chacun sous sa propre licence.\n"
        "ls-sheet includes the following software, each under its own licence.\n"
    ) + "".join(f"\n{rule}\n{title}\n{rule}\n\n{body.strip(chr(10))}\n" for title, body in notices)


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _kept(name: str) -> str:
    return _read(_KEPT_HERE / f"{name}.txt")


def _origins(entries: Iterable[Entry]) -> tuple[set[str], list[Path]]:
    """The installed packages that the files come from, and the libraries that come from none."""
    owners = {
        Path(str(package.locate_file(file))): name
        for package in metadata.distributions()
        if (name := package.name.lower().replace("-", "_")) != "ls_sheet"
        for file in package.files or ()
    }
    sources = [(Path(source), kind) for _, source, kind in entries]
    return (
        {owners[source] for source, _ in sources if source in owners},
        [source for source, kind in sources if kind == "BINARY" and source not in owners],
    )


def _qt(system: str) -> Iterator[Notice]:
    yield f"Qt, PySide6 and Shiboken6 {metadata.version('PySide6-Essentials')}", _kept("Qt")
    for name in ("LGPL-3.0", "GPL-3.0"):
        yield name, _kept(name)
    yield "Code by others in Qt", _kept("Qt-third-party")
    if system == "linux":
        yield "ICU, the International Components for Unicode", _kept("ICU")


def _python() -> Iterator[Notice]:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = [path for folder in folders for path in folder.glob("LICENSE*.txt")]
    if not found:
        raise SystemExit(f"This Python has no licence file in {sys.base_prefix}.")
    yield f"Python {platform.python_version()}", _read(found[0])
    yield "Code by others in Python", _kept("Python-third-party")
    for name in ("Expat", "libffi"):
        yield f"{name}, in Python", _kept(name)


def _package(name: str) -> Iterator[Notice]:
    package = metadata.distribution(name)
    files = [each for each in package.files or () if each.parts[0].endswith(".dist-info")]
    licences = [each for each in files if re.match("LICEN|COPYING|NOTICE", each.name, re.IGNORECASE)]
    if not licences:
        raise SystemExit(f"The package {name} has no licence file.")
    yield f"{package.name} {package.version}", "\n".join(each.read_text("utf-8") for each in licences)
    for bill in (each for each in files if each.name.endswith(".cyclonedx.json")):
        yield from crates(package.name, bill.read_text("utf-8"))


def crates(package: str, bill_of_materials: str) -> Iterator[Notice]:
    """A wheel written in Rust lists its crates. Where one offers the Apache License, that one text serves."""
    lines, own_texts = ["The Rust standard library, by the Rust Project Developers: MIT OR Apache-2.0"], []
    for crate in json.loads(bill_of_materials)["components"]:
        if crate.get("scope") == "excluded":
            continue
        title, terms = f"{crate['name']} {crate['version']}", crate["licenses"][0]["expression"]
        lines.append(f"{title}{', by ' + crate['author'] if crate.get('author') else ''}: {terms}")
        if "Apache-2.0" in terms and "AND" not in terms:
            continue
        try:
            own_texts.append((f"{title}, in {package}", _kept(f"crates/{crate['name']}")))
        except FileNotFoundError:
            raise SystemExit(f"Add the licence of the crate {title} to packaging/licences/crates.") from None
    lines.append("\nWhere the Apache License 2.0 is offered, it is the one used. Its text is further down.")
    yield f"Rust crates in {package}", "\n".join(lines)
    yield from own_texts


def _libraries(libraries: list[Path]) -> Iterator[Notice]:
    """Debian and Ubuntu keep a notice for each package. Any other library must be one that we know."""
    owners = _debian_packages(libraries)
    for library in libraries:
        if not (
            library in owners or _PYTHON_LIBRARY.match(library.name) or _MICROSOFT_LIBRARY.match(library.name)
        ):
            raise SystemExit(f"No licence is known for {library}: see packaging/licences/README.md.")
    packages_by_text: dict[str, list[str]] = {}
    for package in sorted(set(owners.values())):
        packages_by_text.setdefault(_read(Path("/usr/share/doc", package, "copyright")), []).append(package)
    for body, packages in packages_by_text.items():
        yield ", ".join(packages), body
    for cited in sorted(set(_COMMON_LICENCE.findall("\n".join(packages_by_text)))):
        if Path(cited).exists():
            yield cited, _read(Path(cited))


def _debian_packages(libraries: list[Path]) -> dict[Path, str]:
    def tail(path: PurePath) -> str:
        # A package may list /lib for what is in /usr/lib.
        return f"*/{path.parent.name}/{path.name}"

    if not libraries or not shutil.which("dpkg-query"):
        return {}
    tails = {library: tail(library.resolve()) for library in libraries}
    found = subprocess.run(["dpkg-query", "--search", *tails.values()], capture_output=True, text=True).stdout
    packages = {
        tail(PurePath(line.rpartition(": ")[2])): line.partition(":")[0] for line in found.splitlines()
    }
    return {library: packages[each] for library, each in tails.items() if each in packages}
