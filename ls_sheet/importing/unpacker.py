"""Run as a process of its own, under a cap on memory: a workbook's cells, written out as lines of JSON.

A few bytes of workbook can stand for gigabytes of cells, and the library that reads it aborts its whole process
when memory runs out. This module imports nothing of ls-sheet, so that it also runs as a plain script.
"""

import datetime
import json
import os
import pyexpat
import re
import sys
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TextIO

# A standalone build has no script to run, and starts itself with this argument instead.
ARGUMENT = "--unpack-workbook"
MAX_MEMORY = 320 * 1024 * 1024
MAX_TEXT = 48 * 1024 * 1024
DAMAGED, TOO_LARGE, LOCKED = 10, 11, 12
_UNREAD = {"extras": rb"<office:annotation", "errors": rb' t="e"|-type="error"|</f>(?:<v ?/>|</c>)'}
# Worksheet → the top and the bottom cell of each range.
_Merges = dict[str, list[list[tuple[int, int]]]]


def main(source: str, target: str) -> int:
    import python_calamine

    _cap_memory()
    try:
        with Path(target).open("w", encoding="utf-8") as out:
            return _unpack(source, out)
    except MemoryError:
        return TOO_LARGE
    except python_calamine.PasswordError:
        return LOCKED
    except BaseException as error:
        # A panic of the library is no `Exception`. It refuses some huge sheets by itself.
        huge = any(word in str(error).lower() for word in ("capacity", "limit", "exceed", "alloc"))
        return TOO_LARGE if huge else DAMAGED


def _unpack(source: str, out: TextIO) -> int:
    """After a line for what is not read, an object starts each worksheet. A row is its number, then its cells."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    written = 0
    with CalamineWorkbook.from_path(source) as book:
        merges = _ods_merges(source) if source.endswith(".ods") else {}
        print(json.dumps(_passed_over(source)), file=out)
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name) if about.typ == SheetTypeEnum.WorkSheet else None
            if sheet is None or sheet.start is None:
                continue
            heading = {
                "name": about.name,
                "hidden": about.visible != SheetVisibleEnum.Visible,
                "merged": sheet.merged_cell_ranges or merges.get(about.name, []),
            }
            print(json.dumps(heading), file=out)
            margin = [""] * sheet.start[1]
            for number, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values):
                    cells = margin + [value if isinstance(value, str) else _text(value) for value in values]
                    while cells and cells[-1] == "":
                        cells.pop()
                    written += out.write(json.dumps([number, *cells], ensure_ascii=False) + "\n")
                    if written > MAX_TEXT:
                        return TOO_LARGE
            del sheet
    return 0


def _passed_over(source: str) -> list[str]:
    """Which of `_UNREAD` an .xlsx or an .ods holds. The library skips them without a word."""
    found = set()
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(source) as archive:
        for name in archive.namelist():
            if name.startswith(("xl/comments", "xl/media/", "Pictures/")):
                found.add("extras")
            elif name == "content.xml" or name.startswith("xl/worksheets/"):
                with archive.open(name) as xml:
                    text = b""
                    while more := xml.read(2**20):
                        text = text[-100:] + more
                        found |= {kind for kind, sign in _UNREAD.items() if re.search(sign, text)}
    return sorted(found)


def _ods_merges(source: str) -> _Merges:
    """The cells that are merged down the page. The library gives those of the other formats only."""
    merges: _Merges = {}
    sheet, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column
        if tag == "table:table":
            sheet, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag.endswith("table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges.setdefault(sheet, []).append([(row, column), (row + height - 1, column)])
            column += int(attributes.get("table:number-columns-repeated", 1))

    with zipfile.ZipFile(source) as archive, archive.open("content.xml") as xml:
        # The standalone builds leave out the `xml` package, which only wraps this parser.
        parser = pyexpat.ParserCreate()
        parser.StartElementHandler = start
        parser.ParseFile(xml)
    return merges


def _text(value: object) -> str | bool:
    """A tick stays one, to be worded in the user's language."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def _cap_memory() -> None:
    if sys.platform == "win32":
        import ctypes

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows: its flags, then the limit for a process.
        limits = (ctypes.c_uint64 * 18)()
        limits[2], limits[14] = 0x100 | 0x400, MAX_MEMORY
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "darwin":
        # macOS takes the limit below, but doesn't enforce it.
        def watch() -> None:
            while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < MAX_MEMORY:
                time.sleep(0.01)
            os._exit(TOO_LARGE)

        threading.Thread(target=watch, daemon=True).start()
    # This fails only where a lower limit is already in force.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
