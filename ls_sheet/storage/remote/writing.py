"""The pages of one run of the program. Only the MJ's later runs write them too, to erase what he hides."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.remote.outgoing import PublicLine
from ls_sheet.rules.remote.presence import Presence
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import MISSING, about_file
from ls_sheet.storage.journal.lines import Line, dump_line, entry_id, parse_line
from ls_sheet.storage.remote.folder import table_in
from ls_sheet.storage.remote.pages import (
    MAX_LINE_BYTES,
    MAX_LINES,
    MJ_PREFIX,
    dump_page,
    read_page,
    writer_of,
)
from ls_sheet.storage.remote.reading import Stamp, stamp_of

# A page is written whole at each change, so it is kept small.
_FULL_BYTES = 48 * 1024


def _erased_with(line: Line) -> str:
    """The id of the entry whose hiding erases this line.

    A withdrawal or a hiding has none. It tells nothing of its entry, and others may have yet to read it.
    """
    return (
        "" if isinstance(line, Amendment) and (line.withdrawn is not None or line.secret) else entry_id(line)
    )


class _OwnPage(Struct):
    # Each line, with the id of the entry whose hiding erases it.
    lines: list[tuple[str, bytes]] = []
    size: int = 0
    # `None` while the file lacks something.
    stamp: Stamp | None = None


class PageWriter:
    def __init__(self, table: Path, writer: str) -> None:
        self.writer, self._table = writer, table
        # The entries that have yet to be taken out of the pages of the MJ's other runs.
        self._erased: set[str] = set()
        self._pages = [_OwnPage()]

    @property
    def last_page(self) -> str:
        return self._name(len(self._pages))

    @property
    def is_behind(self) -> bool:
        return any(page.stamp is None for page in self._pages)

    @property
    def entries(self) -> set[str]:
        """The ids of the entries that this run's pages tell of."""
        return {key for page in self._pages for key, _ in page.lines if key}

    def add(self, public: PublicLine) -> None:
        data, page = dump_line(public.line), self._pages[-1]
        if len(data) > MAX_LINE_BYTES:
            return
        if page.size >= _FULL_BYTES or len(page.lines) >= MAX_LINES:
            self._pages.append(page := _OwnPage())
        page.lines.append((_erased_with(public.line), data))
        page.size, page.stamp = page.size + len(data), None

    def erase(self, ids: Collection[str]) -> None:
        """Take out what the MJ has written about these entries, on any computer, at the next `write`."""
        self._erased.update(ids)
        for page in self._pages:
            kept = [each for each in page.lines if each[0] not in ids]
            if len(kept) < len(page.lines):
                page.lines, page.stamp = kept, None

    def write(self, presence: Presence) -> None:
        """The last page, and any other that is behind, or that was deleted or changed. Raises `UserError`."""
        with about_file(self._table):
            if not table_in(self._table.parent):
                raise UserError(MISSING)
            self._pages[-1].stamp = None
            for number, page in enumerate(self._pages, 1):
                path = self._table / self._name(number)
                if page.stamp is None or page.stamp != stamp_of(path):
                    page.stamp = None
                    data = dump_page(presence, (data for _, data in page.lines))
                    write_atomically(path, data, through_link=False)
                    page.stamp = stamp_of(path)
            if self._erased:
                self._erase_from_earlier_pages()

    def _erase_from_earlier_pages(self) -> None:
        marks = [key.encode("utf-8", "replace") for key in self._erased]

        def is_erased(data: bytes) -> bool:
            line = any(mark in data for mark in marks) and parse_line(data)
            return bool(line and _erased_with(line) in self._erased)

        for path in list(self._table.iterdir()):
            # A sync tool's conflict copies of his pages too.
            if (
                path.name.startswith(MJ_PREFIX)
                and path.suffix == ".jsonl"
                and writer_of(path.name) != self.writer
            ):
                with suppress(UserError):
                    page = read_page(path)
                    kept = [data + b"\n" for data in page.lines if not is_erased(data)]
                    if len(kept) < len(page.lines):
                        write_atomically(path, dump_page(page.presence, kept), through_link=False)
        self._erased.clear()

    def _name(self, number: int) -> str:
        return f"{self.writer}-{number:04}.jsonl"
