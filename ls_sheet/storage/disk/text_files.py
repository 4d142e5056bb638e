"""Bytes from disk, within a size limit, and the text that they hold in any ordinary encoding."""

import codecs
import re
import stat
from collections.abc import Callable
from pathlib import Path

from ls_sheet.messages import UserError, msg

MAX_FILE_BYTES = 4 * 1024 * 1024

# Accented Latin letters, punctuation and emoji.
_WESTERN = "[\xa0-\u017f\u0300-\u0327\u2000-\u27ff\U0001f000-\U0001faff]"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise UserError(msg("The file is too large: the limit is {limit} MiB.", limit=limit // 2**20))


def read_limited(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Raises `OSError`, like any read."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise UserError(msg("This is a folder, not a file."))
    if not stat.S_ISREG(status.st_mode):
        raise UserError(msg("This is not an ordinary file."))
    check_size(status.st_size, limit)
    return path.read_bytes()


def decode_text(data: bytes, older: Callable[[bytes], str] = lambda data: data.decode("cp1252")) -> str:
    """UTF-8, UTF-16 or else what `older` makes of it, with every line end made `\\n`."""
    encoding = _encoding(data)
    text: str | None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _in_older_encoding(data, older) if encoding == "utf-8" else None
        if text is None:
            if error.reason in ("unexpected end of data", "truncated data"):
                raise UserError(msg("The file stops in the middle of a letter: it was cut short.")) from None
            line = error.object[: error.start].count(b"\n") + 1
            raise UserError(
                msg("Line {line} is damaged, or in another encoding than the rest.", line=line)
            ) from None
    if "\0" in text:
        raise UserError(msg("This is not a text file, or it is damaged."))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _in_older_encoding(data: bytes, older: Callable[[bytes], str]) -> str | None:
    """`None` when that would garble letters that are already in UTF-8, or that it doesn't have."""
    as_utf8 = data.decode("utf-8", "ignore")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    broken = len(data) - len(as_utf8.encode())
    # French punctuation makes sound UTF-8 by accident ("é »" reads as a Chinese letter), but only here and there.
    if re.search(_WESTERN, as_utf8) or sound > 2 * broken:
        return None
    try:
        return older(data)
    except UnicodeDecodeError:
        return None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows as a zero beside the first letter.
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
