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
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from itertools import product
from pathlib import Path
from typing import NamedTuple, TextIO

# A standalone build has no script to run, and starts itself with this argument instead.
ARGUMENT = "--unpack-workbook"
MAX_MEMORY = 320 * 1024 * 1024
MAX_TEXT = 48 * 1024 * 1024
DAMAGED, TOO_LARGE, LOCKED = 10, 11, 12
_UNREAD = {
    "extras": rb"<office:annotation|<draw:(?:text-box|custom-shape)|<a:t>",
    "errors": rb' t="e"|-type="error"|</f>(?:<v ?/>|</c>)',
}
# Neither library reads an .xls's drawings. These records start its store of pictures, and a shape's text.
_XLS_DRAWING = re.compile(rb"\x01\xf0.{5}\x00\x07\xf0|\x00\x00\x0d\xf0\x00{4}", re.DOTALL)


class _Details(NamedTuple):
    """What the library passes over without a word. Cells are by worksheet, each as its row and column."""

    unread: set[str]
    percentages: defaultdict[str, set[tuple[int, int]]]
    # The top and the bottom cell of what an .ods merges down the page. The library gives the other formats'.
    merges: defaultdict[str, list[list[tuple[int, int]]]]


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
        if not _is_the_files_fault(error):
            raise
        # The library refuses some huge sheets by itself.
        huge = any(word in str(error).lower() for word in ("capacity", "limit", "exceed", "alloc"))
        return TOO_LARGE if huge else DAMAGED


def _is_the_files_fault(error: BaseException) -> bool:
    """Only a parser's refusal is. Any other exception is a fault of this program, and must be told as one."""
    from python_calamine import CalamineError, WorksheetNotFound, XmlError, ZipError

    return (
        # The other subclasses of `CalamineError` mean that the library was called wrongly.
        type(error) in (CalamineError, WorksheetNotFound, XmlError, ZipError)
        # Its panics have no class to import, and its reads past a file's end no error number.
        or type(error).__name__ == "PanicException"
        or (type(error) is OSError and error.errno is None)
        or isinstance(error, pyexpat.ExpatError | zipfile.BadZipFile | zlib.error | EOFError)
    )


def _unpack(source: str, out: TextIO) -> int:
    """After a line for what is not read, an object starts each worksheet. A row is its number, then its cells."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    written, is_ods = 0, source.endswith(".ods")
    with CalamineWorkbook.from_path(source) as book:
        details = _details(source)
        print(json.dumps(sorted(details.unread)), file=out)
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            if sheet.start is None:
                continue
            heading = {
                "name": about.name,
                "hidden": about.visible != SheetVisibleEnum.Visible,
                "merged": details.merges[about.name] if is_ods else sheet.merged_cell_ranges,
            }
            print(json.dumps(heading), file=out)
            margin, percentages = [""] * sheet.start[1], details.percentages[about.name]
            for number, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values):
                    cells = margin + [
                        value if isinstance(value, str) else _text(value, (number - 1, column) in percentages)
                        for column, value in enumerate(values, len(margin))
                    ]
                    while cells and cells[-1] == "":
                        cells.pop()
                    written += out.write(json.dumps([number, *cells], ensure_ascii=False) + "\n")
                    if written > MAX_TEXT:
                        return TOO_LARGE
            del sheet
    return 0


def _passed_over(archive: zipfile.ZipFile) -> Iterator[str]:
    """Which of `_UNREAD` an .xlsx or an .ods holds."""
    for name in archive.namelist():
        if name.startswith(("xl/comments", "xl/media/", "Pictures/")):
            yield "extras"
        elif name == "content.xml" or name.startswith(("xl/worksheets/", "xl/drawings/")):
            with archive.open(name) as xml:
                text = b""
                while more := xml.read(2**20):
                    text = text[-100:] + more
                    yield from (kind for kind, sign in _UNREAD.items() if re.search(sign, text))


def _details(source: str) -> _Details:
    details = _Details(set(), defaultdict(set), defaultdict(list))
    with Path(source).open("rb") as file:
        is_archive = file.read(2) == b"PK"
    if not is_archive:
        _scan_xls(source, details)
        return details
    with zipfile.ZipFile(source) as archive:
        details.unread.update(_passed_over(archive))
        if source.endswith(".ods"):
            _scan_ods(archive, details)
        else:
            _scan_xlsx(archive, details)
    return details


def _scan(archive: zipfile.ZipFile, name: str, start: Callable[[str, dict[str, str]], None]) -> None:
    # A workbook may lack its styles, or keep them elsewhere.
    if name not in archive.namelist():
        return
    with archive.open(name) as xml:
        # The standalone builds leave out the `xml` package, which only wraps this parser.
        parser = pyexpat.ParserCreate()
        parser.StartElementHandler = start
        parser.ParseFile(xml)


def _elements(archive: zipfile.ZipFile, name: str) -> list[tuple[str, dict[str, str]]]:
    """Those of a small file, in order, without their prefixes."""
    found: list[tuple[str, dict[str, str]]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append((_bare(tag), {_bare(key): value for key, value in attributes.items()}))

    _scan(archive, name, start)
    return found


def _number(attributes: dict[str, str], key: str, default: int) -> int:
    try:
        return int(attributes.get(key, default))
    except ValueError:
        raise pyexpat.ExpatError(f"{key} is not a number") from None


def _bare(name: str) -> str:
    return name.rpartition(":")[2]


def _is_percentage(number_format: str) -> bool:
    """A sign in quotes, or after a backslash, is only printed: it doesn't multiply."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)


def _scan_xlsx(archive: zipfile.ZipFile, details: _Details) -> None:
    formats = {"9": "0%", "10": "0.00%"}
    styles: list[bool] = []
    for tag, attributes in _elements(archive, "xl/styles.xml"):
        if tag == "numFmt":
            formats[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif tag == "cellXfs":
            styles.clear()
        elif tag == "xf":
            styles.append(_is_percentage(formats.get(attributes.get("numFmtId", ""), "")))
    wanted = {str(index) for index, is_percentage in enumerate(styles) if is_percentage}
    if not wanted:
        return
    paths = {
        each.get("Id"): each.get("Target", "") for _, each in _elements(archive, "xl/_rels/workbook.xml.rels")
    }
    sheet, row, column = "", -1, -1

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        if _bare(tag) == "row":
            row, column = _number(attributes, "r", row + 2) - 1, -1
        elif _bare(tag) == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            column = (
                reduce(lambda sum, letter: 26 * sum + ord(letter) - 64, letters, 0) - 1
                if letters
                else column + 1
            )
            if attributes.get("s", "0") in wanted:
                details.percentages[sheet].add((row, column))

    for tag, attributes in _elements(archive, "xl/workbook.xml"):
        if tag == "sheet":
            sheet, row = attributes.get("name", ""), -1
            _scan(archive, "xl/" + paths.get(attributes.get("id"), "").removeprefix("/xl/"), start)


def _scan_ods(archive: zipfile.ZipFile, details: _Details) -> None:
    sheet, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column
        if tag == "table:table":
            sheet, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += _number(attributes, "table:number-rows-repeated", 1)
        elif tag.endswith("table-cell"):
            if (height := _number(attributes, "table:number-rows-spanned", 1)) > 1:
                details.merges[sheet].append([(row, column), (row + height - 1, column)])
            first, column = column, column + _number(attributes, "table:number-columns-repeated", 1)
            if attributes.get("office:value-type") == "percentage":
                details.percentages[sheet].update(product(range(row, next_row), range(first, column)))

    _scan(archive, "content.xml", start)


def _scan_xls(source: str, details: _Details) -> None:
    import xlrd

    if _XLS_DRAWING.search(Path(source).read_bytes()):
        details.unread.add("extras")
    try:
        book = xlrd.open_workbook(
            source, formatting_info=True, ragged_rows=True, ignore_workbook_corruption=True
        )
    except Exception:
        # This library is the stricter of the two, and the other has opened the file.
        details.unread.add("formats")
        return
    formats = {key for key, each in book.format_map.items() if _is_percentage(each.format_str or "")}
    wanted = {style.xf_index for style in book.xf_list if style.format_key in formats}
    for sheet in book.sheets():
        if sheet.cell_note_map:
            details.unread.add("extras")
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    details.unread.add("errors")
                elif cell.xf_index in wanted:
                    details.percentages[sheet.name].add((row, column))


def _text(value: object, is_percentage: bool) -> str | bool:
    """A tick stays one, to be worded in the user's language."""
    if isinstance(value, bool):
        return value
    if isinstance(value, float | int):
        return f"{100 * value:.12g} %" if is_percentage else f"{value:.15g}"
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
