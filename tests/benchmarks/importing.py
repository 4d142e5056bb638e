"""Importing 1,000 and 10,000 rows with the command, and refusing workbooks that unpack to too much."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from ls_sheet.storage.disk.spreadsheets import write_table
from tests.benchmarks.support import ROOT

_HEADER = (
    "Nom",
    "Type",
    "FOR",
    "CON",
    "Vue",
    "Init",
    "PV",
    "Moral",
    "Épée",
    "Compétences",
    "Dégâts",
    "Secret",
)
_SAMPLES = ROOT / "tests" / "data" / "imports"
_REPEATS = 3


def measure():
    figures = {}
    with tempfile.TemporaryDirectory(prefix="ls-sheet-import-") as scratch:
        for suffix in (".csv", ".xlsx"):
            seconds = {}
            for count in (1_000, 10_000):
                path = Path(scratch, f"{count}{suffix}")
                write_table(path, [_HEADER, *map(_row, range(count))])
                runs = [_run(path, Path(f"{path} {run}"), 0) for run in range(_REPEATS)]
                seconds[count] = statistics.median(run[0] for run in runs)
                figures[f"import {count} rows of {suffix}: s"] = seconds[count]
            figures[f"import of {suffix}, 10,000 rows over 1,000: ratio"] = seconds[10_000] / seconds[1_000]
        for name, path in _bombs(Path(scratch)):
            seconds, memory = _run(path, Path(scratch, "never"), 2)
            figures[f"refusing {name}: s"], figures[f"refusing {name}: peak MiB"] = seconds, memory
    return figures


def _row(number):
    """Every other one has the same name, which makes finding free file names hardest."""
    name, score = "Garde" if number % 2 else f"Brigand {number}", 5 + number % 13
    skills = f"Discrétion {score}, Musique 8 (Cor 3)"
    return (name, "Garde", score, 12, 11, 9, f"{score}/20", 50, score, skills, "1D8+2", f"Doit {number} écus")


def _bombs(folder):
    row = b'<table:table-row table:number-rows-repeated="90000"><table:table-cell table:number-columns-repeated='
    row += b'"1000" office:value-type="float" office:value="1"/></table:table-row>'
    kinds = {
        "a zip bomb of 1 GiB": (".xlsx", b"</sheetData>", [b"<row/>" * 2**20] * 171),
        "a cell in the far corner": (
            ".xlsx",
            b"</sheetData>",
            [b'<row r="99999"><c r="XFD99999"><v>1</v></c></row>'],
        ),
        "90 million repeated cells": (".ods", b"</table:table>", [row]),
    }
    for name, (suffix, end, pieces) in kinds.items():
        path = folder / f"{name}{suffix}"
        with (
            zipfile.ZipFile(_SAMPLES / f"pnj{suffix}") as sample,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as copy,
        ):
            for member in sample.namelist():
                before, found, after = sample.read(member).partition(end)
                with copy.open(member, "w") as out:
                    out.writelines([before, *(pieces if found else ()), found, after])
        yield name, path


def _run(path, folder, status):
    """The seconds that the command takes, and where the system tells it, its largest process in MiB."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "ls_sheet", "import", path, folder]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        memory = float("nan")
        if sys.platform == "linux":
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode, memory = os.waitstatus_to_exitcode(ending), usage.ru_maxrss / 1024
        assert process.wait() == status
    return time.perf_counter() - start, memory
