"""The system's file errors, as causes that a user can act on."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ls_sheet.messages import UserError, msg, problems_in

_DENIED = msg("Access was denied: the file or its folder is read-only, or another program holds it.")
MISSING = msg("The file or its folder is not there. Was it moved, or its drive removed?")
_FULL = msg("The disk is full.")
_CAUSES = {
    errno.ENOENT: MISSING,
    errno.ENOTDIR: MISSING,
    errno.ENODEV: MISSING,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
    errno.EROFS: _DENIED,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EISDIR: msg("This is a folder, not a file."),
    errno.ENAMETOOLONG: msg("The name is too long."),
    errno.EIO: msg("The disk did not answer. Was it removed?"),
}


@contextmanager
def about_file(path: Path) -> Iterator[None]:
    """Turn the system's errors into a `UserError`, and name `path` in every problem."""
    with problems_in(str(path)):
        try:
            yield
        except OSError as error:
            unusual = msg("The system refused: {reason}", reason=error.strerror or str(error))
            raise UserError(_CAUSES.get(error.errno or 0, unusual)) from error
