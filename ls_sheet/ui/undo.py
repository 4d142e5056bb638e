"""An undo step from one immutable value to the next."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QUndoCommand

from ls_sheet.ui.keeper import is_same

T = TypeVar("T")
# Keystrokes or clicks on one field are one undo step while they follow each other this closely.
_MERGE_SECONDS = 2.0
_MERGEABLE = 1


class ValueStep(QUndoCommand, Generic[T]):
    """Close steps with equal `merge` keys make one. Without a key, a step stands alone."""

    def __init__(
        self, label: str, before: T, after: T, become: Callable[[T], None], merge: object = None
    ) -> None:
        super().__init__(label)
        self._before, self._after, self._become, self._merge = before, after, become, merge
        self._time = time.monotonic()

    def redo(self) -> None:
        self._become(self._after)

    def undo(self) -> None:
        self._become(self._before)

    def id(self) -> int:
        return _MERGEABLE if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if (
            not isinstance(other, ValueStep)
            or other._merge != self._merge
            or other._time - self._time > _MERGE_SECONDS
        ):
            return False
        self._after, self._time = other._after, other._time
        self.setObsolete(is_same(self._after, self._before))
        return True
