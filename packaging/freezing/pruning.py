"""What a build keeps: the listed Qt plugins, and only the libraries that something kept links to."""

import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath

# PyInstaller's own row: the path in the build, the source (or a link's target), and the kind.
Entry = tuple[str, str, str]
# A binary → the libraries that it links to, each with its path if it was found.
Imports = Callable[[str], Iterable[tuple[str, str | None]]]

UNUSED_MODULES = (
    *("PySide6.QtDBus", "PySide6.QtOpenGL"),
    # OpenSSL. Python has the hashes that we use built in.
    *("_hashlib", "_ssl", "ssl"),
    # Workbooks are zip files, which only ever use zlib.
    *("bz2", "lzma"),
    # Python names these in code that ls-sheet never reaches.
    *("_pydecimal", "email", "ftplib", "http", "importlib.metadata", "tarfile", "urllib.request"),
    *("pydoc", "readline", "setuptools", "tkinter", "unittest"),
)
# QtNetwork serves only the local socket of a second launch, which needs none of its plugins.
_PLUGINS = {
    "iconengines": {"qsvgicon"},
    "imageformats": {"qgif", "qjpeg", "qsvg", "qtiff", "qwebp"},
    # Dead keys (ê, ï) go through one of these two.
    "platforminputcontexts": {"composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"},
    # `ls-sheet export` writes its PDFs offscreen.
    "platforms": {"qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"},
    "platformthemes": {"qxdgdesktopportal"},
    "printsupport": {"cupsprintersupport"},
    "styles": {"qmacstyle", "qmodernwindowsstyle"},
    "wayland-decoration-client": {"adwaita", "bradient"},
    "wayland-shell-integration": {"xdg-shell"},
}
_TRANSLATIONS = {"qtbase_fr.qm"}
# A system that can print has its own CUPS, which must match its server.
_LINKS_TO_THE_SYSTEM = {"libcupsprintersupport.so"}
_C_LIBRARY = re.compile(
    r"(ld-linux|linux-vdso|lib(c|dl|m|pthread|resolv|rt|util)\.so|api-ms-win-|ucrtbase\.)"
)


def prune(entries: Sequence[Entry], imports: Imports, platform: str) -> list[Entry]:
    wanted = [entry for entry in entries if _is_wanted(PurePath(entry[0]))]
    needed = _linked_libraries(wanted, imports)
    kept = [entry for entry in wanted if entry[2] != "BINARY" or _is_root(entry) or _name(entry[0]) in needed]
    if platform == "linux":
        kept += _left_to_the_system(kept, needed)
    dropped = {_name(path) for path, _, kind in entries if kind == "BINARY"}
    dropped -= {_name(path) for path, _, kind in kept if kind == "BINARY"}
    return [entry for entry in kept if not _belongs_to(entry, dropped)]


def without_python_symbols(entries: Iterable[Entry], work: Path) -> list[Entry]:
    """A Python built from source is mostly debugging symbols. Wheels are left alone: `strip` can break them."""
    result = []
    for path, source, kind in entries:
        if kind in ("BINARY", "EXTENSION") and (
            "lib-dynload" in source or _name(path).startswith("libpython")
        ):
            stripped = work / PurePath(path).name
            subprocess.run(["strip", "--strip-unneeded", "-o", stripped, source], check=True)
            source = str(stripped)
        result.append((path, source, kind))
    return result


def _name(path: str) -> str:
    return PurePath(path).name.lower()


def _is_plugin(path: PurePath) -> bool:
    return path.parts[0] == "PySide6" and "plugins" in path.parts


def _is_wanted(path: PurePath) -> bool:
    if _is_plugin(path):
        return path.stem.removeprefix("lib") in _PLUGINS.get(path.parent.name, ())
    return path.name in _TRANSLATIONS if path.suffix == ".qm" else path.suffix != ".po"


def _is_root(entry: Entry) -> bool:
    """Whether it is loaded by name, rather than linked to."""
    path, _, kind = entry
    is_python = _name(path).startswith(("python", "libpython"))
    return kind == "EXTENSION" or (kind == "BINARY" and (is_python or _is_plugin(PurePath(path))))


def _linked_libraries(entries: Sequence[Entry], imports: Imports) -> dict[str, tuple[str, str | None]]:
    """By lower-case name: the name as it is written, and where the library was found."""
    sources = {_name(path): source for path, source, kind in entries if kind == "BINARY"}
    pending = [each[1] for each in entries if _is_root(each) and _name(each[0]) not in _LINKS_TO_THE_SYSTEM]
    needed: dict[str, tuple[str, str | None]] = {}
    while pending:
        for library, found in imports(pending.pop()):
            name = _name(library)
            if name not in needed and not _C_LIBRARY.match(name):
                needed[name] = library, found
                pending += [sources[name]] if name in sources else []
    return needed


def _left_to_the_system(kept: Sequence[Entry], needed: dict[str, tuple[str, str | None]]) -> list[Entry]:
    """PyInstaller leaves out libxcb, Wayland's and OpenGL's libraries, lest they clash with a graphics driver.

    No OpenGL plugin is kept, so no driver is ever loaded, and the build can need nothing but glibc.
    """
    present = {_name(path) for path, _, _ in kept}
    absent = sorted(library for name, library in needed.items() if name not in present)
    if lacking := [name for name, found in absent if found is None]:
        raise SystemExit(f"The build would not start: install {', '.join(lacking)} on this machine first.")
    return [(name, found, "BINARY") for name, found in absent if found]


def _belongs_to(entry: Entry, libraries: set[str]) -> bool:
    """A link to one of these libraries, or a part of its macOS framework."""
    path, source, kind = entry
    frameworks = (part.removesuffix(".framework") for part in PurePath(path).parts if ".framework" in part)
    return any(each.lower() in libraries for each in frameworks) or (
        kind == "SYMLINK" and _name(source) in libraries
    )
