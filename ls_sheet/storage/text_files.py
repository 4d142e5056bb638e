"""Bytes from disk, within a size limit, and the text that they hold in any ordinary encoding."""

import codecs
import stat
from pathlib import Path

from ls_sheet.messages import UserError, msg

MAX_FILE_BYTES = 4 * 1024 * 1024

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


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with every line end made `\\n`."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data") and error.end == len(error.object):
            if encoding != "utf-8":
                raise UserError(msg("The file stops in the middle of a letter: it was cut short.")) from None
        elif encoding != "utf-8" or not data.decode(encoding, "ignore").isascii():
            # Falling back would garble the accents that are already in UTF-8.
            line = data.count(b"\n", 0, error.start) + 1
            raise UserError(
                msg("Line {line} is damaged, or in another encoding than the rest.", line=line)
            ) from None
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise UserError(msg("This is not a text file, or it is damaged."))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows as a zero beside the first letter.
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
