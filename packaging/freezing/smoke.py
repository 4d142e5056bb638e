"""The outside of the smoke test: start a program in another folder, and check what it leaves there."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

_TIME_LIMIT_SECONDS = 300
_DATA = Path(__file__).parents[2] / "tests" / "data"
_SHEET = "campagne/players/Maëlle.json"
_ATTACKERS = ["Brunehaut", "Maëlle d'Orvède"]
_EXPECTED = {
    "attackers": _ATTACKERS,
    "mj": {"imported_hit_points": 20, "attackers": _ATTACKERS},
    "second_launch": 0,
    "qt_cancel": "Annuler",
    "has_icon": True,
    "unreadable_pictures": [],
    "leaked_variables": [],
}
REAL_PLATFORMS = ("xcb", "wayland", "windows", "cocoa")

Command = Sequence[str | Path]


class SmokeTestError(Exception):
    pass


def smoke_test(window: Command, console: Command, platforms: Sequence[str] = REAL_PLATFORMS) -> str:
    """Return the Qt platform that the window opened on."""
    with tempfile.TemporaryDirectory(prefix="ls-sheet été ") as name:
        folder = Path(name)
        _run(window, folder, LS_SHEET_PROBE="smoke")
        report = _read_report(folder)
        _require(report.get("platform") in platforms, f"no real window opened: {report}")
        _require(report | _EXPECTED == report, f"expected {_EXPECTED}, got {report}")
        _require("Maëlle.json" in str(report["title"]), f"the sheet was not saved: {report}")

        verdict = _run([*console, "check", _SHEET], folder)
        _require("Maëlle.json" in verdict and "valide" in verdict, f"`check` said: {verdict}")
        _run([*console, "export", _SHEET, "commande.pdf"], folder)
        for pdf in ("Maëlle.pdf", "commande.pdf"):
            data = (folder / pdf).read_bytes()
            _require(data.startswith(b"%PDF") and b"/FontFile" in data, f"{pdf} has no text")
        _run([*console, "import", _DATA / "imports" / "pnj.ods", "importés"], folder)
        _require(any((folder / "importés").rglob("Brunehaut.json")), "the .ods gave no character")
        sheets = _DATA / "fight"
        duel = (sheets / "guenievre.json", "--against", sheets / "spadassin.json")
        forecast = json.loads(_run([*console, "forecast", *duel, "--seed", "1", "--json"], folder))
        _require(abs(forecast["outcomes"]["win"] - 0.94) < 0.02, f"the forecast said: {forecast}")
        return str(report["platform"])


def needs_virtual_screen() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _run(command: Command, folder: Path, **variables: str) -> str:
    environment = os.environ | {"LANGUAGE": "fr", "LS_SHEET_HOME": str(folder / "données")} | variables
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIME_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        left = sorted(each.name for each in folder.iterdir())
        raise SmokeTestError(
            f"it was still running after {_TIME_LIMIT_SECONDS} s, having written {left}"
        ) from None
    error = _read_report(folder).get("error", "")
    _require(done.returncode == 0, f"it ended with status {done.returncode}\n{done.stderr}{error}")
    return done.stdout


def _read_report(folder: Path) -> dict[str, object]:
    path = folder / "report.json"
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise SmokeTestError(problem)
