import importlib.util
import json
import shutil
import subprocess
import sys

import pytest
from PySide6.QtGui import QImageReader

from bootstrap import ROOT
from freezing.branding import write_icon
from freezing.pruning import prune
from ls_sheet import __version__

FROZEN = ROOT / "packaging" / "frozen"


def pruned(platform, kinds, links, found=lambda name: f"/usr/lib/{name}"):
    """`kinds` maps each path to its kind, or a link to its target."""
    entries = [
        (path, path, kind) if kind.isupper() else (path, kind, "SYMLINK") for path, kind in kinds.items()
    ]
    result = prune(entries, lambda source: [(name, found(name)) for name in links.get(source, ())], platform)
    return {path for path, _, _ in result}


def test_linux_keeps_what_a_kept_plugin_links_to_and_adds_what_a_system_may_lack():
    xcb, vnc, cups = (
        f"PySide6/Qt/plugins/{name}.so"
        for name in ("platforms/libqxcb", "platforms/libqvnc", "printsupport/libcupsprintersupport")
    )
    kept = dict.fromkeys(
        (xcb, cups, "libQt6XcbQpa.so.6", "libxcb-icccm.so.4", "libpython3.11.so.1.0"), "BINARY"
    )
    kept["PySide6/Qt/translations/qtbase_fr.qm"] = "DATA"
    dropped = dict.fromkeys((vnc, "PySide6/Qt/lib/libQt6Network.so.6", "libcups.so.2"), "BINARY")
    dropped["libQt6Network.so.6"] = "PySide6/Qt/lib/libQt6Network.so.6"
    dropped["PySide6/Qt/translations/qtbase_de.qm"] = "DATA"
    links = {
        xcb: ["libQt6XcbQpa.so.6", "libc.so.6"],
        "libQt6XcbQpa.so.6": ["libxcb-icccm.so.4", "libxcb.so.1"],
        vnc: ["libQt6Network.so.6"],
        cups: ["libcups.so.2"],
    }
    assert pruned("linux", kept | dropped, links) == {*kept, "libxcb.so.1"}


def test_a_library_that_the_builder_lacks_stops_the_build():
    plugin = "PySide6/Qt/plugins/platforms/libqxcb.so"
    with pytest.raises(SystemExit, match=r"libxcb-keysyms\.so\.1"):
        pruned("linux", {plugin: "BINARY"}, {plugin: ["libxcb-keysyms.so.1"]}, found=lambda _: None)


def test_windows_names_match_in_any_case():
    kept = {"PySide6/QtGui.pyd": "EXTENSION", "MSVCP140.dll": "BINARY"}
    dropped = {"PySide6/opengl32sw.dll": "BINARY", "ucrtbase.dll": "BINARY"}
    assert pruned("win32", kept | dropped, {"PySide6/QtGui.pyd": ["msvcp140.dll", "ucrtbase.dll"]}) == set(
        kept
    )


def test_a_macos_framework_stays_or_goes_whole():
    def framework(name):
        folder = f"PySide6/Qt/lib/{name}.framework"
        return {
            f"{folder}/Versions/A/{name}": "BINARY",
            f"{folder}/Versions/A/Resources/Info.plist": "DATA",
            f"{folder}/Versions/Current": "./A/",
            name: f"{folder}/Versions/A/{name}",
        }

    kept = {"PySide6/QtGui.abi3.so": "EXTENSION", **framework("QtGui")}
    links = {"PySide6/QtGui.abi3.so": ["@rpath/QtGui.framework/Versions/A/QtGui"]}
    assert pruned("darwin", kept | framework("QtQuick"), links) == set(kept)


@pytest.mark.parametrize(("platform", "sides"), [("win32", {16, 32, 48, 256}), ("darwin", {128, 512, 1024})])
def test_qt_reads_the_icon_back_at_each_size(qapp, tmp_path, platform, sides):
    reader = QImageReader(str(write_icon(tmp_path, platform)))
    images = [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
    assert {image.width() for image in images} >= sides
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)


@pytest.mark.parametrize(
    ("script", "opened"), [("bare_window.py", "."), ("entry.py", "maelle.json"), ("entry.py", ".")]
)
def test_the_paint_probe_reports_and_exits(script, opened, data, tmp_path, monkeypatch):
    monkeypatch.setenv("LS_SHEET_PROBE", "paint")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shutil.copy(data / "sheets" / "maelle.json", tmp_path)
    command = [sys.executable, FROZEN / script, tmp_path / opened]
    report = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=120).stdout)
    assert report["processor_ms"] > 0
    assert sys.platform != "linux" or report["resident_kib"] > 10_000


@pytest.fixture
def entry():
    spec = importlib.util.spec_from_file_location("entry", FROZEN / "entry.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("own_path", [{}, {"LD_LIBRARY_PATH_ORIG": "/opt/mine"}])
def test_other_programs_get_no_path_into_the_build(entry, monkeypatch, own_path):
    names = ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "_PYI_ARCHIVE_FILE")
    environment = dict.fromkeys(names, "/opt/ls-sheet/_internal") | own_path | {"LANG": "fr"}
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", environment)
        patch.setattr(sys, "platform", "linux")
        entry._clean_environment()
    assert environment == {"LANG": "fr"} | ({"LD_LIBRARY_PATH": "/opt/mine"} if own_path else {})


@pytest.mark.parametrize(
    ("words", "status", "shown"),
    [(["check", "absent.json"], 2, "absent.json"), (["--version"], 0, f"ls-sheet {__version__}")],
)
def test_without_a_console_the_output_goes_to_a_box(entry, monkeypatch, words, status, shown):
    boxes = []
    monkeypatch.setattr(entry, "_show_box", lambda text, failed: boxes.append((shown in text, failed)))
    monkeypatch.setattr(sys, "argv", ["ls-sheet", *words])
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert entry._run_without_console() == status
    assert boxes == [(True, bool(status))]


def test_a_fault_of_the_unpacker_is_printed_and_not_raised(entry, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "python_calamine" in entry._unpack_workbook("workbook", "cells")
