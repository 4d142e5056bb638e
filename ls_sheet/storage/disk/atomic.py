"""The one way that a whole file is written: all or nothing, and synced."""

import errno
import fnmatch
import os
import stat
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

# Syncthing skips names with this start. Dropbox, Nextcloud and ownCloud skip `~*.tmp`.
TEMPORARY_NAMES = "~syncthing~ls-sheet-*.tmp"
_READ_AND_WRITE = 0o666
_ABANDONED_AFTER_SECONDS = 3600
# On Windows, an indexer or a sync tool that has the file open blocks the rename for a moment.
_REPLACE_PAUSES = (0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


def write_atomically(path: Path, data: bytes, *, through_link: bool = True, synced: bool = True) -> None:
    """Replace the file that `path` leads to, keeping its permissions. Raises `OSError`.

    A new file in a shared folder takes that folder's. Unless `through_link`, a link is itself replaced.
    Unless `synced`, the file survives a kill but perhaps not a power cut.
    """
    target = Path(os.path.realpath(path)) if through_link else path
    existing = None if target.is_symlink() else _replaceable(target)
    temporary = temporary_path(target.parent)
    try:
        with temporary.open("xb") as file:
            if existing:
                _copy_permissions(existing, temporary)
            else:
                _share_like_its_folder(temporary)
            file.write(data)
            file.flush()
            if synced:
                sync(file.fileno())
        _replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if synced:
        sync_folder(target.parent)


def temporary_path(folder: Path) -> Path:
    """A name that sync tools skip. Use it for files only: Syncthing looks inside a folder of that name."""
    return folder / TEMPORARY_NAMES.replace("*", os.urandom(6).hex())


def sync(descriptor: int) -> None:
    """Wait until what was written would survive a power cut. Raises `OSError`."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` stops at the drive's own cache. Some file systems, such as network ones, can do no more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut. Windows has no such call, and journals its renames."""
    if sys.platform == "win32":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        sync(descriptor)
    except OSError as error:
        # Some network and FUSE file systems cannot sync a folder at all.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


@cache
def remove_abandoned(folder: Path) -> None:
    """Delete the temporary files of writes that were killed long ago. A folder is swept once in a run."""
    with suppress(OSError):
        for name in fnmatch.filter(os.listdir(folder), TEMPORARY_NAMES):  # noqa: PTH208 (thousands)
            leftover = folder / name
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                leftover.unlink()


def _replaceable(target: Path) -> os.stat_result | None:
    try:
        existing = target.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(existing.st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    # A rename would get round a read-only flag, and would replace a device with a file.
    if not stat.S_ISREG(existing.st_mode) or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return existing


def _copy_permissions(existing: os.stat_result, temporary: Path) -> None:
    # FAT sticks have no owners or modes, and only root can give a file away.
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(temporary, existing.st_uid if os.geteuid() == 0 else -1, existing.st_gid)
    with suppress(OSError):
        temporary.chmod(stat.S_IMODE(existing.st_mode))


def _share_like_its_folder(file: Path) -> None:
    """Where a group may write, the umask must not shut its members out. Access lists pass on by themselves."""
    if sys.platform == "win32":
        return
    folder = file.parent.stat()
    # In a sticky folder such as /tmp, each user's files are their own.
    if folder.st_mode & stat.S_IWGRP and not folder.st_mode & stat.S_ISVTX:
        with suppress(OSError):
            os.chown(file, -1, folder.st_gid)
        with suppress(OSError):
            file.chmod(folder.st_mode & _READ_AND_WRITE)


def _replace(temporary: Path, target: Path) -> None:
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)
