"""The undo step of files that came or went."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand


class FilesStep(QUndoCommand):
    """Files that came or went, pushed once that is done. Each way gives the links for the way back."""

    def __init__(
        self,
        label: str,
        links: list[str],
        forward: Callable[[list[str]], list[str]],
        back: Callable[[list[str]], list[str]],
    ) -> None:
        super().__init__(label)
        self._links, self._forward, self._back = links, forward, back
        self._done = True

    def redo(self) -> None:
        if not self._done:
            self._links = self._forward(self._links)
        self._done = True

    def undo(self) -> None:
        self._links = self._back(self._links)
        self._done = False
