"""One open character. Every edit goes through `Document.edit`."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from ls_sheet.messages import Message, UserError
from ls_sheet.rules.character import Character, new_id
from ls_sheet.storage.codec import validated
from ls_sheet.storage.folders import drafts_folder
from ls_sheet.storage.formats import CHARACTER
from ls_sheet.storage.tracked import TrackedFile
from ls_sheet.ui.keeper import Keeper, is_same
from ls_sheet.ui.undo import ValueStep
from ls_sheet.wording.language import say_error, tr

Change = Callable[[Character], Character]
_RESCUED = "-rescued"


class Document(QObject):
    changed = Signal()
    # An edit was refused: the argument says why.
    refused = Signal(str)

    def __init__(
        self,
        file: TrackedFile[Character],
        character: Character,
        undo_stack: QUndoStack | None = None,
        warnings: tuple[Message, ...] = (),
    ) -> None:
        """Documents may share an `undo_stack`, so that one step can change several."""
        super().__init__()
        self.character = character
        self.warnings = warnings
        self.undo_stack = QUndoStack(self) if undo_stack is None else undo_stack
        self.keeper = Keeper(file, character, parent=self)
        self.keeper.reloaded.connect(self._reload)
        self.keeper.status_changed.connect(self._keep_rescue_copy)
        self._rescue: tuple[Path, Character] | None = None

    @classmethod
    def open(cls, path: Path) -> "Document":
        file = TrackedFile(path, CHARACTER)
        loaded = file.load()
        return cls(file, loaded.value, warnings=loaded.warnings)

    @classmethod
    def draft(cls, character: Character) -> "Document":
        """A character with no file of its own. From its first edit it is kept among the drafts."""
        with suppress(OSError):  # The first save reports it.
            drafts_folder().mkdir(parents=True, exist_ok=True)
        return cls(TrackedFile(_new_draft_path(), CHARACTER), character)

    @property
    def path(self) -> Path:
        return self.keeper.file.path

    @property
    def is_draft(self) -> bool:
        return self.path.parent == drafts_folder()

    @property
    def is_rescue_copy(self) -> bool:
        """Whether this draft holds edits that another document's file refused, in an earlier run."""
        return self.is_draft and self.path.stem.endswith(_RESCUED)

    @property
    def is_rescued(self) -> bool:
        """Whether edits that the file refused are safe among the drafts."""
        return self._rescue is not None and self._rescue[1] == self.character

    def edit(self, label: str, change: Change, merge: str = "", *, quiet: bool = False) -> bool:
        """Validate and apply one undoable change, and say whether it was accepted.

        Close edits with one `merge` key make one step. A `quiet` one, for half-typed text, is refused silently.
        """
        try:
            after = change(self.character)
            if is_same(after, self.character):
                return True
            after = validated(after if after.id else replace(after, id=new_id()))
        except UserError as error:
            if not quiet:
                self.refused.emit(say_error(error))
            return False
        self._push(label, after, merge)
        return True

    def restore(self, version: Character) -> None:
        """Go back to an earlier version as one undoable edit."""
        self.edit(tr("Restore an earlier version"), lambda sheet: replace(version, id=version.id or sheet.id))

    def save_as(self, path: Path) -> None:
        """Raises `UserError`."""
        draft = self.path if self.is_draft else None
        self.keeper.move_to(path)
        if draft and draft != path:
            with suppress(OSError):
                draft.unlink()

    def _push(self, label: str, after: Character, merge: str = "") -> None:
        self.undo_stack.push(ValueStep(label, self.character, after, self._become, merge and (self, merge)))

    def _become(self, character: Character) -> None:
        self.character = character
        self.keeper.set(character)
        self.changed.emit()

    def _reload(self, character: Character) -> None:
        # As an undo step: otherwise undoing an earlier edit would silently drop this change too.
        if not is_same(character, self.character):
            self._push(tr("Change from outside"), character)

    def _keep_rescue_copy(self) -> None:
        """While the file cannot take the edits, a draft holds them, and opens at the next start."""
        with suppress(UserError, OSError):
            if self.keeper.dirty and not self.is_rescued:
                path = self._rescue[0] if self._rescue else _new_draft_path(_RESCUED)
                path.parent.mkdir(parents=True, exist_ok=True)
                CHARACTER.write(path, self.character)
                self._rescue = (path, self.character)
            elif not self.keeper.dirty and self._rescue:
                path, self._rescue = self._rescue[0], None
                path.unlink()


def _new_draft_path(mark: str = "") -> Path:
    # Named by time, so that drafts reopen in the order that they were made.
    return drafts_folder() / f"{time.time_ns()}-{new_id()[:6]}{mark}.json"
