"""One running program for each data folder. A second launch hands its request to the first, and ends.

They talk over a local socket (a named pipe on Windows) that only this user can open. It is no network connection.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from PySide6.QtCore import QLockFile, QObject, Signal

from ls_sheet.storage.disk.folders import data_folder

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

# The first program may itself be starting, and listens only once its window is up.
_PATIENCE_SECONDS = 15
_WAIT_MS = 100
_MAX_REQUEST_BYTES = 1 << 20
_TAKEN = b"ok\n"


class Launch(Struct, frozen=True):
    """What a launch asks for. Paths are file URIs, which keep any file name whole."""

    paths: tuple[str, ...] = ()
    rules_file: str | None = None
    seed: int | None = None
    language: str | None = None


class SingleInstance(QObject):
    """The lock that the first program holds, and the socket on which it hears later launches."""

    # The `Launch` of a later start. Open no dialog from it: Qt could delete the socket that it is reading.
    asked = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(str(data_folder() / "running.lock"))
        # Never stale by age: the program may run for days.
        self._lock.setStaleLockTime(0)
        # It holds the socket's name, which is random so that no other user can take it first.
        self._address = data_folder() / "running.address"
        self._server: QLocalServer | None = None

    def hand_over(self, launch: Launch) -> bool:
        """Whether a running program took `launch`. If none does, this one is to run.

        Running beside a program that doesn't answer is safe, since their saves are merged.
        """
        # Qt cannot tell that an empty lock, or one from another computer, is stale. This removes any that no
        # running program holds open, and fails on the others.
        self._lock.removeStaleLockFile()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            if _send(self._address, launch, deadline):
                return True
            if time.monotonic() > deadline:
                break
            time.sleep(_WAIT_MS / 1000)
        return False

    def listen(self) -> None:
        if not self._lock.isLocked():
            return
        from PySide6.QtNetwork import QLocalServer

        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        if self._server.listen(f"ls-sheet-{os.urandom(8).hex()}"):
            with suppress(OSError):
                self._address.write_bytes(os.fsencode(self._server.fullServerName()))

    def release(self) -> None:
        if self._server:
            self._server.close()
            with suppress(OSError):
                self._address.unlink()
        self._lock.unlock()

    def _accept(self) -> None:
        while self._server and (socket := self._server.nextPendingConnection()):
            self._serve(socket)

    def _serve(self, socket: "QLocalSocket") -> None:
        socket.setReadBufferSize(_MAX_REQUEST_BYTES)
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(lambda: self._read(socket))
        self._read(socket)

    def _read(self, socket: "QLocalSocket") -> None:
        if socket.canReadLine():
            try:
                launch = msgspec.json.decode(socket.readLine().data(), type=Launch)
            except msgspec.DecodeError:
                socket.abort()
            else:
                socket.write(_TAKEN)
                socket.flush()
                self.asked.emit(launch)


def _send(address: Path, launch: Launch, deadline: float) -> bool:
    from PySide6.QtNetwork import QLocalSocket

    socket = QLocalSocket()
    try:
        socket.connectToServer(os.fsdecode(address.read_bytes()))
    except OSError:
        return False
    if not socket.waitForConnected(_WAIT_MS):
        return False
    socket.write(msgspec.json.encode(launch) + b"\n")
    while not socket.canReadLine():
        if not socket.waitForReadyRead(max(_WAIT_MS, int(1000 * (deadline - time.monotonic())))):
            return False
    return socket.readLine().data() == _TAKEN
