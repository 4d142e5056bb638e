"""A page is the one kind of file in a table's folder: its writer's presence, then lines of the journal."""

import os
import re
import stat
import time
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.remote.incoming import tamed
from ls_sheet.rules.remote.presence import Notice, Presence
from ls_sheet.storage.disk.text_files import check_size
from ls_sheet.storage.journal.lines import json_line
from ls_sheet.storage.json.codec import encode
from ls_sheet.storage.json.formats import take_header

FORMAT = "ls-sheet/table"
VERSION = 2
MAX_PAGES = 20_000
MAX_PAGE_BYTES = 2**20
MAX_LINES = 200
MAX_LINE_BYTES = 64 * 1024
MJ_PREFIX = "mj-"
_PLAYER_PREFIX = "player-"
_NAME = re.compile(r"(?:mj|player)-[0-9]{14}-[0-9a-f]{12}-[0-9]{4,8}\.jsonl")
_SAFELY = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Page(Struct, frozen=True):
    """A page as it was read, whose `lines` are not parsed yet."""

    presence: Presence
    lines: list[bytes]


def now_ms() -> int:
    return time.time_ns() // 10**6


def new_writer(order: int, *, is_mj: bool) -> str:
    """The start of one run's file names. Chance keeps it apart from every other run, anywhere."""
    return f"{MJ_PREFIX if is_mj else _PLAYER_PREFIX}{order:014}-{os.urandom(6).hex()}"


def writer_of(page: str) -> str:
    return page.rpartition("-")[0]


def is_page(name: str) -> bool:
    """A sync tool's temporary files and conflict copies have other names."""
    return bool(_NAME.fullmatch(name))


def dump_page(presence: Presence, lines: Iterable[bytes]) -> bytes:
    header = {"format": FORMAT, "version": VERSION, **encode(presence, terse=True)}
    return b"".join((json_line(header), *lines))


def parse_page(data: bytes) -> Page:
    """Raises `UserError`, which is `TooNew` for a later version's."""
    first, *lines = [
        line for line in data.removeprefix(BOM_UTF8).split(b"\n", 2 * MAX_LINES) if line.strip()
    ] or [b""]
    damaged = UserError(msg("This is not a page of a shared table, or it is damaged."))
    try:
        header = msgspec.json.decode(first, type=dict)
        if "format" not in header:
            raise damaged
        take_header(header, FORMAT, VERSION)
        presence = tamed(msgspec.convert(header, Presence), now_ms())
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise damaged from None
    if presence is None:
        raise damaged
    if presence.notice:
        presence.notice.rules.check()
    return Page(presence, [line for line in lines[:MAX_LINES] if len(line) <= MAX_LINE_BYTES])


def read_page(path: Path) -> Page:
    """Only from an ordinary file, never through a link. Raises `OSError` or `UserError`."""
    if stat.S_ISREG(path.lstat().st_mode):
        with os.fdopen(os.open(path, _SAFELY), "rb") as file:
            data = file.read(MAX_PAGE_BYTES + 1) or b""
        check_size(len(data), MAX_PAGE_BYTES)
        return parse_page(data)
    raise UserError(msg("This is not an ordinary file."))


def _newest_presences(table: Path, prefix: str, count: int) -> list[Presence]:
    """Damaged pages are passed over, up to a point."""
    found: list[Presence] = []
    with suppress(OSError):
        names = (name for name in os.listdir(table) if name.startswith(prefix))  # noqa: PTH208 (thousands)
        for name in islice(filter(is_page, sorted(names, reverse=True)), 5 * count):
            with suppress(OSError, UserError):
                found.append(read_page(table / name).presence)
            if len(found) == count:
                break
    return found


def latest_notice(table: Path) -> Notice | None:
    """What the MJ last said. He may have had two computers, so a few of his pages are compared."""
    notices = (each.notice for each in _newest_presences(table, MJ_PREFIX, 3) if each.notice)
    return max(notices, key=lambda notice: notice.order, default=None)


def claimed(table: Path) -> dict[str, str]:
    """Who last played each sheet, by the sheet's id."""
    presences = sorted(_newest_presences(table, _PLAYER_PREFIX, 200), key=lambda each: each.order)
    return {claim.id: claim.player for each in presences for claim in each.claims}
