"""Two files that hold one character's id. Only the user knows whether they are one character or two."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.ids import with_ids, with_own_id
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.conflict_copies import bracketed_copies
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.wording.language import tr


class Pair(Struct, frozen=True):
    """Two files with one id. `original` keeps its id and its file, whatever the answer."""

    original: SheetDocument
    copy: Path
    copy_name: str


class Twins(QObject):
    """Finds a player's pairs, one at a time. They are read from the files, so the question survives restarts."""

    changed = Signal()
    # This open copy was merged into its original, and is to be closed.
    merged_away = Signal(object)

    def __init__(self, characters: OpenDocuments) -> None:
        super().__init__(characters)
        self._characters = characters
        self.pair: Pair | None = None
        # The id and name in each closed file that was looked at, by its path and date.
        self._seen: dict[tuple[Path, int], tuple[str, str]] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.look)

    def look_soon(self) -> None:
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def look(self) -> None:
        if (pair := self._find()) != self.pair:
            self.pair = pair
            self.changed.emit()

    def separate(self, pair: Pair) -> None:
        """They are two: the copy gets an id of its own. Raises `UserError`."""
        renumbered = partial(with_own_id, file_name=pair.copy.name)
        if copy := self._characters.at(pair.copy):
            copy.edit_without_undo(renumbered)
            copy.file.flush()
        else:
            file = TrackedFile(pair.copy, CHARACTER)
            file.save(renumbered(file.load().value))
        self.look_soon()

    def merge(self, pair: Pair) -> None:
        """They are one: the original takes in the copy's changes, as one undo step. Raises `UserError`."""
        if copy := self._characters.at(pair.copy):
            copy.file.flush()
        with pair.original.undo_stack.step(label := tr("Merge")):
            pair.original.merge_copy(label, pair.copy)
            self._put_away(pair, copy)
        self.look_soon()

    def _put_away(self, pair: Pair, copy: SheetDocument | None) -> None:
        """A sync tool's copy is removed, and stays in the history. Any other file is only closed."""
        if copy:
            self.merged_away.emit(copy)
        if pair.copy in bracketed_copies(pair.original.path) and pair.original.file.flush():
            with about_file(pair.copy):
                pair.copy.unlink()

    def _find(self) -> Pair | None:
        holders: dict[str, SheetDocument] = {}
        for document in self._characters.documents:
            if (first := holders.setdefault(document.identified.id, document)) is not document:
                original, copy = sorted(
                    (first, document), key=lambda each: seniority(each, (first, document))
                )
                return Pair(original, copy.path, copy.name)
        for id, document in holders.items():
            for path in bracketed_copies(document.path):
                if (found := self._who_is_in(path))[0] == id:
                    return Pair(document, path, found[1])
        return None

    def _who_is_in(self, path: Path) -> tuple[str, str]:
        with suppress(OSError, UserError):
            if (key := (path, path.stat().st_mtime_ns)) not in self._seen:
                self._seen[key] = "", ""
                sheet = with_ids(CHARACTER.read(path).value)
                self._seen[key] = sheet.id, sheet.name
            return self._seen[key]
        return "", ""


def seniority(document: SheetDocument, pair: tuple[SheetDocument, SheetDocument]) -> tuple[bool, int]:
    """Sorts the original first: it is not named as the other's copy, and is known to be the older file."""
    times = [version.nanoseconds for version in document.file.tracked.history.versions()]
    with suppress(OSError):
        times.append(document.path.stat().st_mtime_ns)
    return any(document.path in bracketed_copies(each.path) for each in pair), min(times, default=0)
