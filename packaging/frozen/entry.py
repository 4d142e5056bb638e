"""What a standalone build runs. With an installed ls-sheet, it also runs as a plain script."""

import io
import os
import sys

from ls_sheet.cli import main

_WARNING_ICON, _INFORMATION_ICON = 0x30, 0x40


def _attach_probe(name: str) -> None:
    """Builds are checked and timed from the inside, once the window is up."""
    from ls_sheet.ui.launch.qt_loading import load_qt

    load_qt()
    from ls_sheet.ui.launch.session import Session

    if name == "paint":
        from first_paint import exit_when_sheet_is_painted as probe
    elif name == "smoke":
        from walkthrough import play_as_player as probe
    elif name == "smoke-mj":
        from walkthrough import play_as_mj as probe
    else:
        sys.exit(f"LS_SHEET_PROBE is “paint” or “smoke”, not “{name}”.")
    start = Session.start
    Session.start = lambda self, paths=(): probe(start(self, paths))  # type: ignore[method-assign]


def _clean_environment() -> None:
    """A program that this one opens, such as a file manager, must not load this build's libraries or plugins.

    Qt finds its plugins without these variables. Without the `_PYI_` ones, the process that unpacks a workbook
    sets up its own libraries, instead of counting on the path that is removed here.
    """
    for name in list(os.environ):
        if name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH") or name.startswith("_PYI_"):
            del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _show_box(text: str, failed: bool) -> None:
    """Windows' own box, which works even when Qt is what failed. No other system takes the console away."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(
            None, text, "ls-sheet", _WARNING_ICON if failed else _INFORMATION_ICON
        )


def _run_without_console() -> int:
    """What would have been printed is shown in a box."""
    output = sys.stdout = io.StringIO()
    problems = sys.stderr = io.StringIO()
    status = main()
    if text := output.getvalue() + (problems.getvalue() if status else ""):
        _show_box(text, failed=status != 0)
    return status


def _unpack_workbook(source: str, target: str) -> int | str:
    """Without a console, PyInstaller would show an exception in a box, and the import would wait for it."""
    from ls_sheet.importing.sources import unpacker

    try:
        return unpacker.main(source, target)
    except Exception as error:
        return repr(error)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--unpack-workbook"]:
        sys.exit(_unpack_workbook(*sys.argv[2:]))
    if getattr(sys, "frozen", False):
        _clean_environment()
    if probe_name := os.environ.get("LS_SHEET_PROBE"):
        _attach_probe(probe_name)
    sys.exit(main() if sys.stderr else _run_without_console())
