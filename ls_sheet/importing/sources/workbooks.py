"""The worksheets of an .xlsx, .ods or .xls file, as grids."""

import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ls_sheet.importing.sources import unpacker
from ls_sheet.importing.tables.grid import MAX_ROWS, SPARE_ROWS, Grid, Row, check_extent, within
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.wording.language import tr

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 256 * 1024 * 1024
_MAX_SECONDS = 30
_POLL_SECONDS = 0.05
_TOO_LARGE = msg(
    "The workbook is too large once unpacked. Copy the characters alone to a new one, and import that."
)
_DAMAGED = msg("This is not a workbook, or it is damaged.")
_UNREAD = {
    "extras": msg("The workbook's pictures, text boxes and cell comments are not imported."),
    "errors": msg("Some cells hold an error, or a formula with no result. They are read as empty."),
    "formats": msg(
        "The cells' formats could not be read: 65 % comes as 0.65, and an error as an empty cell."
    ),
}
_FAILURES = {
    unpacker.DAMAGED: _DAMAGED,
    unpacker.TOO_LARGE: _TOO_LARGE,
    unpacker.LOCKED: msg("The workbook has a password. Save a copy without one, and import that."),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, warnings: list[Message], waiting: Callable[[], None]) -> list[Grid]:
    """`waiting` is called many times a second, and may raise to give up."""
    members = _members(data) if data.startswith(_ZIP) else []
    # Left to guess the format, the library would hide why it refuses an .ods.
    name = "workbook.ods" if "content.xml" in members else "workbook"
    # On Windows, the ended process or an antivirus may still hold one of its files.
    with tempfile.TemporaryDirectory(prefix="ls-sheet-", ignore_cleanup_errors=True) as folder:
        source, cells, errors = (Path(folder, each) for each in (name, "cells", "errors"))
        source.write_bytes(data)
        try:
            status = _run_unpacker(source, cells, errors, waiting)
        except OSError as error:
            raise UserError(_own_fault(str(error))) from error
        if status:
            log = errors.read_text("utf-8", "replace").strip()
            if "memory allocation" in log:
                raise UserError(_TOO_LARGE)
            raise UserError(_FAILURES.get(status) or _own_fault(log.rpartition("\n")[2] or str(status)))
        with cells.open(encoding="utf-8", newline="\n") as lines:
            return _grids(lines, warnings)


def _own_fault(detail: str) -> Message:
    return msg(
        "ls-sheet failed while reading this workbook, which may well be sound. "
        "Save it as .csv, and import that. Details: {detail}",
        detail=detail[:300],
    )


def _members(data: bytes) -> list[str]:
    """The sizes that an archive declares give a quick answer. One that lies meets the cap on memory."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise UserError(_DAMAGED) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise UserError(_TOO_LARGE)
    return [member.filename for member in members]


def _run_unpacker(source: Path, cells: Path, errors: Path, waiting: Callable[[], None]) -> int:
    program = [unpacker.ARGUMENT] if getattr(sys, "frozen", False) else ["-P", unpacker.__file__]
    deadline = time.monotonic() + _MAX_SECONDS
    with (
        errors.open("wb") as log,
        subprocess.Popen(
            [sys.executable, *program, source, cells],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process,
    ):
        try:
            while time.monotonic() < deadline:
                try:
                    return process.wait(_POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    waiting()
            return unpacker.TOO_LARGE
        finally:
            process.kill()


def _grids(lines: Iterator[str], warnings: list[Message]) -> list[Grid]:
    sheets: list[tuple[str, list[Row], list[list[list[int]]]]] = []
    rows = cells = 0
    warnings += [_UNREAD[kind] for kind in json.loads(next(lines))]
    for line in lines:
        found = json.loads(line)
        if isinstance(found, dict):
            sheets.append((found["name"], [], found["merged"]))
            if found["hidden"]:
                warnings.append(
                    within(found["name"], msg("This worksheet is hidden, and is read all the same."))
                )
        elif any(map(str.strip, texts := list(map(_text, found[1:])))):
            rows, cells = rows + 1, cells + len(found)
            check_extent(rows - SPARE_ROWS, len(found) - 1, cells)
            sheets[-1][1].append(Row(found[0], texts))
    return [
        Grid(rows, name if len(sheets) > 1 else "", _merged(rows, ranges))
        for name, rows, ranges in sheets
        if rows
    ]


def _text(cell: str | bool) -> str:
    return cell.replace("\r\n", "\n") if isinstance(cell, str) else tr("yes") if cell else tr("no")


def _merged(rows: list[Row], ranges: list[list[list[int]]]) -> dict[int, dict[int, str]]:
    by_number = {row.number: row for row in rows}
    merged: dict[int, dict[int, str]] = {}
    budget = 50 * MAX_ROWS
    for (top, left), (bottom, _) in ranges:
        if top + 1 in by_number and (text := by_number[top + 1].cell(left)):
            for number in range(top + 2, min(bottom + 1, rows[-1].number) + 1):
                if (budget := budget - 1) < 0:
                    raise UserError(_TOO_LARGE)
                if number in by_number:
                    merged.setdefault(number, {})[left] = text
    return merged
