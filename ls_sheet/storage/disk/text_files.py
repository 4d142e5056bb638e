"""Bytes from disk, within a size limit, and the text that they hold in any ordinary encoding."""

import stat
from pathlib import Path

from ls_sheet.messages import UserError, msg

MAX_FILE_BYTES = 4 * 1024 * 1024

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NOT_TEXT = msg("This is not a text file, or it is damaged.")
_OTHER_ENCODING = msg("The text is in another encoding, or it is damaged.")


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


def detect_encoding(data: bytes, legacy: tuple[str, ...] = ("cp1252",)) -> str:
    """The codec's name: one of `UNICODE`, or one of the `legacy` code pages."""
    # Loaded late, since it takes longer than the whole of a command that reads no file.
    from chardet import EncodingEra

    # This is `chardet.detect` without its last step, which guesses the language. That step would load 35 MiB of
    # models for every launch and command, even when the text is plain UTF-8. The name is private, hence the exact pin.
    from chardet.pipeline.orchestrator import _run_pipeline_core

    found = _run_pipeline_core(
        data, EncodingEra.ALL, len(data) + 1, include_encodings=frozenset(UNICODE + legacy)
    )
    return found[0].encoding or "utf-8"


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """The text, with every line end made `\\n`. Without an `encoding`, it is Unicode or Windows-1252."""
    try:
        text = data.decode(encoding or detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise UserError(msg("The file stops in the middle of a letter: it was cut short.")) from None
        raise UserError(_NOT_TEXT if b"\0" in data else _OTHER_ENCODING) from None
    if "\0" in text:
        raise UserError(_NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
